# yaml-language-server: $schema=../../schema/case.schema.json
# Single ops in sizes, types and scales that networks seldom have.
cases:
  - name: rms_norm_of_nine_rows
    op: RMSNormalization
    opset: 23
    matrix: {static: [true, false]}
    inputs: {x: {shape: [1, 9, 8, 8]}, scale: {shape: [8], static: $static}}

  - name: conv_of_one_channel_at_stride_3
    op: Conv
    attrs: {strides: [3]}
    inputs: {x: {shape: [1, 1, 7]}, w: {shape: [1, 1, 1], static: true}}

  - name: conv_of_one_channel_and_one_column
    op: Conv
    inputs: {x: {shape: [1, 1, 2, 1]}, w: {shape: [2, 1, 2, 1], static: true}}

  - name: depthwise_conv_with_int4_weights
    op: Conv
    attrs: {group: 4}
    quant: uint16
    inputs: {x: {shape: [1, 4, 6, 6]}, w: {shape: [4, 1, 1, 1], static: true, quant: {type: int4, symmetric: true, axis: 0}}}

  - name: conv_with_run_time_16_bit_weights
    op: Conv
    attrs: {dilations: [2], pads: [0, 1]}
    quant: uint16
    inputs: {x: {shape: [1, 2, 8]}, w: {shape: [3, 2, 1]}}
    tolerance: tight

  - name: conv_with_same_padding_and_groups
    op: Conv
    attrs: {strides: [4], auto_pad: SAME_UPPER, group: 2}
    inputs: {x: {shape: [1, 4, 3]}, w: {shape: [2, 2, 1]}}

  - name: quantized_conv_transpose_with_output_padding
    op: ConvTranspose
    attrs: {strides: [2], output_padding: [1]}
    quant: uint8
    inputs: {x: {shape: [1, 1, 3]}, w: {shape: [1, 1, 2]}}

  - name: max_pool_padded_all_round
    op: MaxPool
    attrs: {kernel_shape: [2, 2], strides: [2, 2], pads: [1, 1, 1, 1]}
    inputs: {x: {shape: [1, 2, 4, 4], range: [-2, -1]}}

  - name: average_of_one_column
    op: AveragePool
    attrs: {kernel_shape: [3, 3], pads: [1, 1, 1, 1]}
    quant: $type
    matrix: {type: [none, uint8]}
    inputs: {x: {shape: [1, 3, 4, 1], range: [0.5, 2]}}

  - name: int8_pad_with_zeros
    op: Pad
    quant: int8
    inputs: {x: {shape: [1, 4, 4]}, pads: [0, 0, 0, 0, 0, 1]}

  - name: quantized_rank5_product_with_weights
    op: MatMul
    quant: uint8
    inputs: {a: {shape: [1, 4, 4, 4, 4]}, b: {shape: [4, 4], static: true}}

  - name: int32_sum_at_rank5
    op: ReduceSum
    inputs: {x: {shape: [2, 3, 2, 2, 2], dtype: int32, range: [-5, 5]}, axes: [0]}

  - name: int64_at_rank5
    op: $op
    matrix: {op: [Max, Mul]}
    inputs: {a: {shape: [], dtype: int64, values: 2}, b: {shape: [1, 2, 1, 2, 2], dtype: int64, range: [0, 9]}}

  - name: float_split_of_many_rows
    op: Split
    attrs: {axis: 3}
    inputs: {x: {shape: [1, 1, 17, 8]}, split: [2, 3, 3]}
    outputs: [a, b, c]

  - name: float_split_with_an_unused_part
    inputs: {x: {shape: [1, 1, 17, 8]}, split: [2, 3, 3]}
    nodes:
      - {op: Split, attrs: {axis: 3}, inputs: [x, split], outputs: [a, b, c]}
    outputs: [a, c]

  - name: log_softmax_of_two
    op: LogSoftmax
    quant: uint16
    inputs: {x: {shape: [4, 2], range: [0.4, 0.6]}}
    tolerance: tight

  - name: gather_nd_from_one_column
    op: GatherND
    inputs: {x: {shape: [6, 1]}, indices: [[4, 0], [5, 0]]}

  - name: negative_index_into_integers
    op: Gather
    inputs: {x: {shape: [6], dtype: int32, sequence: [1, 1]}, indices: {values: [-2, -3], dtype: int32}}

  - name: negative_index_of_elements
    op: GatherElements
    inputs: {x: {shape: [6]}, indices: {values: [0, -1], dtype: int32}}

  - name: reduction_of_no_axes
    op: $op
    attrs: {keepdims: 0, noop_with_empty_axes: 1}
    matrix: {op: [ReduceMean, ReduceMin, ReduceSum]}
    inputs: {x: {shape: [6]}}

  - name: floor_of_tiny_values
    op: Floor
    quant: uint16
    inputs: {x: {shape: [16], range: [-0.0002, 0.0002]}}

  - name: selu_of_tiny_values
    op: Selu
    quant: uint8
    inputs: {x: {shape: [64], range: [-0.001, 0.001]}}

  - name: flatten_into_16_bits
    op: Flatten
    attrs: {axis: 2}
    quant: uint8
    inputs: {x: {shape: [8, 2, 1]}}
    tensors: {output: {quant: uint16}}
    tolerance: tight

  - name: gather_nd_of_static_indices_from_one_column
    op: GatherND
    inputs: {x: {shape: [6, 1]}, indices: [[[0, 0], [3, 0]], [[5, 0], [1, 0]]]}
    tolerance: tight

  - name: instance_norm_of_a_constant
    op: InstanceNormalization
    quant: uint8
    inputs: {x: {shape: [1, 2, 4], static: true}, scale: {shape: [2], static: true}, b: {shape: [2], static: true}}

  - name: large_scalar_subtracted
    op: Sub
    quant: uint8
    inputs: {a: {shape: [16], range: [-0.3, 0.3]}, b: {shape: [], range: [-5, -1]}}
    tensors: {output: {quant: {scale_factor: 4.3, zero_point: 191}}}

  - name: gather_along_an_axis_of_one
    op: Gather
    attrs: {axis: 1}
    matrix:
      form:
        - {id: uint8, quant: uint8, shape: [2, 1, 2, 1], indices: {dtype: int32, values: [[0, 0], [0, 0]]}}
        - {id: float, quant: none, shape: [2, 1, 2, 2], indices: {dtype: int32, values: [[0, 0]]}}
        - {id: static, quant: none, shape: [9, 1], indices: [[0]]}
    quant: $form.quant
    inputs: {x: {shape: $form.shape}, indices: $form.indices}

  - name: quantized_split_of_33_rows
    op: Split
    attrs: {axis: 1}
    quant: uint8
    inputs: {x: {shape: [33, 8]}, split: [2, 2, 4]}
    outputs: [a, b, c]

  - name: gemm_with_a_bias_times_zero
    op: Gemm
    attrs: {beta: 0}
    inputs: {a: {shape: [2, 2], static: true}, b: {shape: [2, 2], static: true}, c: {shape: []}}
    tolerance: tight

  - name: gemm_of_transposed_run_time_channels
    op: Gemm
    attrs: {transA: 1, transB: 1}
    quant: uint8
    inputs: {a: {shape: [1, 3]}, b: {shape: [3, 1], quant: {type: int8, symmetric: true, axis: 0}}}

  - name: batch_norm_of_eight_rows
    quant: uint8
    inputs:
      x: {shape: [8, 3]}
      scale: {shape: [3], static: true}
      b2: {shape: [3], range: [-2, 4], static: true}
      var: {shape: [3], static: true}
    nodes:
      - {op: BatchNormalization, inputs: [x, scale, b2, scale, var], outputs: [y]}
    tolerance: {range: 0.02}

  - name: layer_norm_with_an_asymmetric_int16_scale
    op: LayerNormalization
    quant: int16
    inputs: {x: {shape: [2, 2, 4]}, scale: {shape: [4], range: [-4, -1]}}
    tolerance: tight

  - name: softplus_of_nine_rows_into_float
    op: Softplus
    quant: uint8
    inputs: {x: {shape: [9, 2, 1]}}
    tensors: {output: {quant: none}}

  - name: resize_of_a_constant_to_its_own_size
    op: Resize
    quant: uint8
    inputs: {x: {shape: [1, 1, 2, 2], static: true}, roi: null, scales: null, sizes: [1, 1, 2, 2]}
