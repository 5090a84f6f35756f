# yaml-language-server: $schema=../../schema/case.schema.json
# The provider's default leaves the Q and DQ at a graph's edges to the CPU.
defaults:
  quant: uint8
  options: {offload_graph_io_quantization: 1}

cases:
  - name: float_input_of_two_ops
    matrix: {ops: [{id: Cos-Transpose, first: Cos, second: Transpose}, {id: Squeeze-LeakyRelu, first: Squeeze, second: LeakyRelu}]}
    inputs: {x: {shape: [1, 4, 4], quant: none}}
    nodes:
      - {op: $ops.first, inputs: [x], outputs: [a]}
      - {op: $ops.second, inputs: [x], outputs: [b]}
    tolerance: tight

  - name: float_input_beside_its_slice
    inputs: {x: {shape: [1, 1, 2, 4], quant: none}, starts: [0], ends: [1]}
    nodes:
      - {op: Slice, inputs: [x, starts, ends], outputs: [part]}
      - {op: Concat, attrs: {axis: 3}, inputs: [part, x], outputs: [y]}
    tolerance: tight

  - name: float_input_added_and_transposed
    inputs: {a: {shape: [8]}, b: {shape: [8], quant: none}}
    nodes:
      - {op: Add, inputs: [a, b], outputs: [sum]}
      - {op: Transpose, inputs: [b], outputs: [transposed]}
      - {op: Neg, inputs: [sum], outputs: [negated]}
      - {op: com.microsoft.QuickGelu, inputs: [negated], outputs: [y]}
    tolerance: tight

  - name: int16_where
    op: Where
    quant: int16
    inputs: {condition: {dtype: bool, values: [1, 0, 0, 1]}, a: {shape: [4, 1]}, b: {shape: []}}
    tolerance: tight

  - name: depthwise_conv_of_one_column
    op: Conv
    attrs: {strides: [1, 3], group: 2}
    inputs: {x: {shape: [1, 2, 4, 1]}, w: {shape: [2, 1, 1, 1]}}

  - name: roi_align
    op: RoiAlign
    attrs: {output_height: 2}
    quant: uint16
    inputs: {x: {shape: [1, 4, 4, 6]}, rois: {values: [[1, 1, 3, 3], [0, 0, 5, 3]]}, batch: [0, 0]}
    tolerance: tight

  - name: pool_of_one_pixel_after_an_empty_pad
    inputs: {x: {shape: [1, 2, 2, 3]}, pads: [0, 0, 0, 0, 0, 0, 0, 0]}
    nodes:
      - {op: Pad, attrs: {mode: edge}, inputs: [x, pads], outputs: [padded]}
      - {op: MaxPool, attrs: {kernel_shape: [1, 1]}, inputs: [padded], outputs: [y]}
    tensors: {padded: {quant: none}}
    tolerance: tight

  - name: cast_to_uint8
    op: Cast
    attrs: {to: uint8}
    inputs: {x: {values: [0.3, 0.7, 1.6, 2.2, 2.8, 3.7, 4.4, 5.8]}}

  - name: int8_gemm_with_run_time_bias
    op: Gemm
    quant: int8
    inputs: {a: {shape: [1, 2]}, b: {shape: [2, 2], static: true, quant: {symmetric: true, axis: 1}}, c: {shape: [2]}}

  - name: int16_einsum
    op: Einsum
    attrs: {equation: "bhij,bhjk->bhik"}
    quant: int16
    inputs: {a: {shape: [1, 2, 1, 1]}, b: {shape: [1, 2, 1, 1]}}
    tolerance: tight
