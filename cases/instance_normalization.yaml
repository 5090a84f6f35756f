# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, x: uint8, w: uint8, precision: null}
  - &uint16 {id: uint16, x: uint16, w: uint8, precision: null}
  - &float32 {id: float32, x: null, w: null, precision: null}
  - &float16 {id: float16, x: null, w: null, precision: float16}
  - &bfloat16 {id: bfloat16, x: null, w: null, precision: bfloat16}
  - &x {shape: [2, 5, 4, 6], range: [-2, 3]}
  - &scale {shape: [5], range: [-1, 2], static: true, quant: $type.w}
  - &bias {shape: [5], range: [-1, 4], static: true}

defaults:
  op: InstanceNormalization
  quant: $type.x
  precision: $type.precision
  inputs: {x: *x, scale: *scale, bias: *bias}
  tolerance: tight

cases:
  - name: ranks
    matrix:
      type: [*uint8, *uint16, *float32, *float16]
      shape: [[1, 5, 19], [3, 5, 19], [1, 5, 7, 9], [2, 5, 4, 6], [1, 5, 2, 3, 4]]
    inputs: {x: {<<: *x, shape: $shape}, scale: *scale, bias: *bias}
    when:
      - {if: {shape: 2x5x4x6, type: [uint8, float16]}, tags: [smoke]}
      - {if: {shape: 2x5x4x6, type: float16}, tags: [smoke]}

  - name: types
    matrix:
      type:
        - {id: int8, x: int8, w: int8, precision: null}
        - {id: uint8_int8, x: uint8, w: {type: int8, symmetric: true}, precision: null}
        - {id: uint16_uint16, x: uint16, w: uint16, precision: null}
        - *bfloat16

  - name: fed_parameters
    matrix:
      type: [*uint8, *float16]
    inputs: {x: *x, scale: {<<: *scale, static: false}, bias: {shape: [5]}}

  - name: data
    matrix:
      type: [*uint8, *uint16, *float16]
      data:
        - {id: large_epsilon, range: [-1, 1], epsilon: 0.5}
        - {id: small_variance, range: [-0.005, 0.005], epsilon: null}
        - {id: far_from_zero, range: [20, 30], epsilon: null}
        - {id: squares_past_float16, range: [-500, 500], epsilon: null}
    attrs: {epsilon: $data.epsilon}
    inputs: {x: {<<: *x, range: $data.range}, scale: *scale, bias: *bias}

  - name: zero_epsilon
    description: QNN needs a positive epsilon.
    matrix:
      type: [*float32]
    attrs: {epsilon: 0}
    expect: {assignment: none}
    when: null
