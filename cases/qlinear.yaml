# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, a: uint8, a_range: [0, 255], a_zero: 60, b: uint8, b_range: [0, 255], b_zero: 90, y_zero: 50}
  - &int8 {id: int8, a: int8, a_range: [-128, 127], a_zero: -70, b: int8, b_range: [-60, 127], b_zero: 0, y_zero: -80}
  - &mixed {id: uint8_int8, a: uint8, a_range: [0, 255], a_zero: 60, b: int8, b_range: [-60, 127], b_zero: 0, y_zero: 50}
  - &inputs
    a: {shape: $form.a, dtype: $type.a, range: $type.a_range}
    a_scale: 0.02
    a_zero: {dtype: $type.a, values: $type.a_zero, static: true}
    b: {shape: $form.b, dtype: $type.b, range: $type.b_range, static: $form.static}
    b_scale: 0.01
    b_zero: {dtype: $type.b, values: $type.b_zero, static: true}
    y_scale: 0.14
    y_zero: {dtype: $type.a, values: $type.y_zero, static: true}
  # Integer outputs must match exactly. Dequantized, they may round the other way.
  - &dequantize {op: DequantizeLinear, inputs: [q, y_scale, y_zero], outputs: [y]}
  - &matrix {id: matrix, a: [5, 16], b: [16, 6], static: true}
  - &conv {id: padded, a: [1, 3, 6, 7], b: [4, 3, 3, 2], static: true, attrs: {pads: [1, 0, 1, 1]}}

defaults:
  backends: [htp]
  inputs: *inputs
  tolerance: tight
  when:
    # On x86 processors without VNNI, the CPU provider's sums of uint8 times int8 saturate.
    - {if: {type: uint8_int8}, reference: onnx}

cases:
  - name: matmul
    matrix:
      type: [*uint8, *int8, *mixed]
      form:
        - *matrix
        - {id: fed_batch, a: [2, 3, 5, 16], b: [2, 3, 16, 6], static: false}
        - {id: batch_by_matrix, a: [2, 5, 16], b: [16, 6], static: true}
        - {id: vector, a: [16], b: [16, 20], static: true}
    nodes:
      - &qlinear_matmul {op: QLinearMatMul, inputs: [a, a_scale, a_zero, b, b_scale, b_zero, y_scale, y_zero], outputs: [q]}
      - *dequantize
    when:
      - {if: {type: uint8, form: matrix}, tags: [smoke]}

  - name: matmul_scales
    description: The provider needs one static scale for each tensor.
    matrix:
      type: [*mixed]
      form: [*matrix]
      scale: [fed, per_column]
    nodes: [*qlinear_matmul]
    expect: {assignment: none}
    when:
      - {if: {scale: fed}, inputs: {a_scale: {values: 0.02}}}
      - if: {scale: per_column}
        inputs: {b_scale: {shape: [6], range: [0.005, 0.01], static: true}, b_zero: {shape: [6], dtype: int8, fill: 0, static: true}}

  - name: conv
    matrix:
      type: [*uint8, *int8, *mixed]
      form:
        - *conv
        - {id: depthwise, a: [1, 4, 8, 7], b: [4, 1, 4, 4], static: true, attrs: {group: 4, strides: [2, 2], auto_pad: SAME_LOWER}}
        - {id: dilated_1d, a: [2, 5, 12], b: [4, 5, 3], static: true, attrs: {dilations: [2]}}
        - {id: 3d, a: [1, 2, 4, 4, 5], b: [4, 2, 2, 2, 2], static: true, attrs: {}}
    inputs: &with_bias {<<: *inputs, bias: {shape: [4], dtype: int32, range: [20000, 80000], static: true}}
    nodes: &convolve
      - {op: QLinearConv, attrs: $form.attrs, inputs: [a, a_scale, a_zero, b, b_scale, b_zero, y_scale, y_zero, bias], outputs: [q]}
      - *dequantize
    when:
      - {if: {type: uint8, form: padded}, tags: [smoke]}

  - name: conv_per_channel
    matrix:
      type: [*int8, *mixed]
      form: [*conv]
    inputs: {<<: *with_bias, b_scale: [0.01, 0.004, 0.007, 0.002], b_zero: {shape: [4], dtype: int8, fill: 0, static: true}}
    nodes: *convolve

  - name: integer_results
    description: Outside the dynamic quantization pattern, QNN has no op that returns the int32 sums.
    matrix:
      form: [{id: matmul, op: MatMulInteger, a: [5, 16], b: [16, 6]}, {id: conv, op: ConvInteger, a: [1, 3, 6, 7], b: [4, 3, 3, 2]}]
    op: $form.op
    inputs:
      a: {shape: $form.a, dtype: uint8, range: [0, 255]}
      b: {shape: $form.b, dtype: uint8, range: [0, 255], static: true}
    expect: {assignment: none}
