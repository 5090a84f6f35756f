# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, x: uint8, w: uint8, precision: null}
  - &uint16 {id: uint16, x: uint16, w: uint8, precision: null}
  - &float32 {id: float32, x: null, w: null, precision: null}
  - &float16 {id: float16, x: null, w: null, precision: float16}
  - &bfloat16 {id: bfloat16, x: null, w: null, precision: bfloat16}
  - &x {shape: [2, 5, 24], range: [-2, 3]}
  - &scale {shape: [24], range: [-1, 2], static: true, quant: $type.w}
  - &bias {shape: [24], static: true}
  - &lopsided_bias {<<: *bias, range: [-1, 4]}

defaults:
  op: LayerNormalization
  quant: $type.x
  precision: $type.precision
  inputs: {x: *x, scale: *scale, bias: *lopsided_bias}
  tolerance: tight

cases:
  - name: ranks
    matrix:
      type: [*uint8, *uint16, *float32, *float16]
      shape: [[24], [5, 24], [2, 5, 24], [2, 3, 2, 24], [2, 1, 3, 2, 24]]
    inputs: {x: {<<: *x, shape: $shape}, scale: *scale, bias: *lopsided_bias}
    when:
      - {if: {shape: 2x5x24, type: [uint8, uint16, float16]}, tags: [smoke]}

  - name: axes
    matrix:
      type: [*uint8, *float16]
      over: [{id: last, axis: 2, shape: [24]}, {id: last_two, axis: -2, shape: [5, 24]}, {id: all, axis: 0, shape: [2, 5, 24]}]
    attrs: {axis: $over.axis}
    inputs: {x: *x, scale: {<<: *scale, shape: $over.shape}, bias: {<<: *lopsided_bias, shape: $over.shape}}

  - name: operands
    matrix:
      type: [*uint8, *uint16, *float16]
      operands:
        - {id: no_bias, scale: *scale, bias: null}
        - {id: fed_scale, scale: {<<: *scale, static: false}, bias: null}
        - {id: fed_bias, scale: *scale, bias: {<<: *lopsided_bias, static: false}}
        - {id: leading_ones, scale: {<<: *scale, shape: [1, 1, 24]}, bias: {<<: *lopsided_bias, shape: [1, 1, 24]}}
        - {id: scale_per_token, scale: {<<: *scale, shape: [5, 24]}, bias: *bias}
        - {id: bias_per_sample, scale: *scale, bias: {<<: *bias, shape: [2, 1, 24]}}
    inputs: {x: *x, scale: $operands.scale, bias: $operands.bias}

  - name: large_separate_bias
    matrix:
      type: [*uint8]
    inputs: {x: *x, scale: *scale, bias: {<<: *bias, shape: [2, 1, 24], range: [3, 4]}}

  - name: types
    matrix:
      type:
        - {id: int8, x: int8, w: int8, precision: null}
        - {id: uint8_int8, x: uint8, w: {type: int8, symmetric: true}, precision: null}
        - {id: uint16_uint16, x: uint16, w: uint16, precision: null}
        - {id: uint16_int16, x: uint16, w: {type: int16, symmetric: true}, precision: null}
        - *bfloat16

  - name: bias_types
    matrix:
      type: [*uint8, *uint16]
      bias: [uint8, {id: doubled_scale, scale_factor: 2}]
    inputs: {x: *x, scale: *scale, bias: {<<: *lopsided_bias, quant: $bias}}

  - name: data
    matrix:
      type: [*uint8, *uint16, *float16]
      data:
        - {id: large_epsilon, range: [-1, 1], epsilon: 0.5}
        - {id: small_variance, range: [-0.005, 0.005], epsilon: null}
        - {id: far_from_zero, range: [20, 30], epsilon: null}
        - {id: squares_past_float16, range: [-500, 500], epsilon: 1e-12}
    attrs: {epsilon: $data.epsilon}
    inputs: {x: {<<: *x, range: $data.range}, scale: *scale, bias: *bias}

  - name: bert
    opset: 17
    qdq_domain: com.microsoft
    matrix:
      type: [*uint16, *float16]
    inputs: {x: {shape: [1, 9, 768], normal: [0.2, 1]}, scale: {<<: *scale, shape: [768]}, bias: {<<: *bias, shape: [768]}}

  - name: statistics_outputs
    description: QNN does not return the mean and deviation.
    matrix:
      type: [*float32]
    outputs: [y, mean, inverse_deviation]
    expect: {assignment: none}
