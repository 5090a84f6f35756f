# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, x: uint8, w: uint8, precision: null}
  - &uint16 {id: uint16, x: uint16, w: uint8, precision: null}
  - &float32 {id: float32, x: null, w: null, precision: null}
  - &float16 {id: float16, x: null, w: null, precision: float16}
  - &bfloat16 {id: bfloat16, x: null, w: null, precision: bfloat16}
  - &rms {id: rms, name: RMSNormalization, opset: 23}
  - &simplified {id: simplified, name: SimplifiedLayerNormalization, opset: 21}
  - &x {shape: [2, 5, 24], range: [-1, 3]}
  - &scale {shape: [24], range: [-0.5, 2], static: true, quant: $type.w}

defaults:
  op: $op.name
  opset: $op.opset
  quant: $type.x
  precision: $type.precision
  inputs: {x: *x, scale: *scale}
  tolerance: tight

cases:
  - name: ranks
    matrix:
      op: [*rms, *simplified]
      type: [*uint8, *uint16, *float32, *float16]
      shape: [[24], [5, 24], [2, 5, 24], [2, 3, 2, 24], [2, 1, 3, 2, 24]]
    exclude: [{op: simplified, type: float32}]
    inputs: {x: {<<: *x, shape: $shape}, scale: *scale}
    when:
      - {if: {shape: 2x5x24, type: [uint16, float16]}, tags: [smoke]}

  - name: axes
    matrix:
      op: [*rms, *simplified]
      type: [*uint8, *float16]
      over: [{id: last, axis: 2, shape: [24]}, {id: all, axis: 0, shape: [2, 5, 24]}]
    attrs: {axis: $over.axis}
    inputs: {x: *x, scale: {<<: *scale, shape: $over.shape}}

  - name: scales
    matrix:
      op: [*rms]
      type: [*uint8, *uint16, *float16]
      scale:
        - {id: fed, shape: [24], static: false}
        - {id: leading_ones, shape: [1, 1, 24], static: true}
        - {id: per_token, shape: [5, 24], static: true}
    inputs: {x: *x, scale: {<<: *scale, shape: $scale.shape, static: $scale.static}}

  - name: types
    matrix:
      op: [*rms]
      type:
        - {id: int8, x: int8, w: int8, precision: null}
        - {id: uint16_uint16, x: uint16, w: uint16, precision: null}
        - {id: uint16_int16, x: uint16, w: {type: int16, symmetric: true}, precision: null}
        - {id: uint16_int16_asymmetric, x: uint16, w: int16, precision: null}
        - *bfloat16

  - name: data
    matrix:
      op: [*simplified]
      type: [*uint8, *uint16, *float16]
      data:
        - {id: large_epsilon, range: [-1, 1], epsilon: 0.5}
        - {id: small_values, range: [-0.005, 0.005], epsilon: null}
        - {id: squares_past_float16, range: [-500, 500], epsilon: 1e-6}
    attrs: {epsilon: $data.epsilon}
    inputs: {x: {<<: *x, range: $data.range}, scale: *scale}

  - name: llama
    matrix:
      op: [*rms]
      type: [*uint16, *float16]
    inputs: {x: {shape: [1, 1, 4096], normal: [0, 1]}, scale: {<<: *scale, shape: [4096]}}

  - name: deviation_output
    description: QNN does not return the inverse deviation.
    matrix:
      op: [*simplified]
      type: [*float32]
    outputs: [y, inverse_deviation]
    expect: {assignment: none}
