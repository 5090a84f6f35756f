# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, x: uint8, w: uint8, precision: null}
  - &uint16 {id: uint16, x: uint16, w: uint8, precision: null}
  - &float32 {id: float32, x: null, w: null, precision: null}
  - &float16 {id: float16, x: null, w: null, precision: float16}
  - &bfloat16 {id: bfloat16, x: null, w: null, precision: bfloat16}
  - &x {shape: [2, 6, 4, 5], range: [-2, 3]}
  - &scale {shape: [6], range: [-1, 2], static: true, quant: $type.w}
  - &bias {shape: [6], static: true}

defaults:
  op: GroupNormalization
  quant: $type.x
  precision: $type.precision
  attrs: {num_groups: 2}
  inputs: {x: *x, scale: *scale, bias: *bias}
  tolerance: tight

cases:
  - name: groups
    matrix:
      type: [*float32, *float16]
      groups: [1, 2, 6]
    attrs: {num_groups: $groups}
    when:
      - {if: {groups: 2, type: float16}, tags: [smoke]}
      - {if: {groups: 2, type: float16}, tags: [smoke]}

  - name: ranks
    matrix:
      type: [*float16]
      shape: [[1, 6, 11], [2, 6, 11], [1, 6, 2, 3, 4]]
    inputs: {x: {<<: *x, shape: $shape}, scale: *scale, bias: *bias}

  - name: data
    matrix:
      type: [*float16]
      data:
        - {id: large_epsilon, range: [-1, 1], epsilon: 0.5}
        - {id: squares_past_float16, range: [-500, 500], epsilon: null}
        - {id: far_from_zero, range: [20, 30], epsilon: null}
    attrs: {epsilon: $data.epsilon}
    inputs: {x: {<<: *x, range: $data.range}, scale: *scale, bias: *bias}

  - name: fed_parameters
    matrix:
      type: [*float32]
    inputs: {x: *x, scale: {<<: *scale, static: false}, bias: {shape: [6]}}

  - name: unet_block
    matrix:
      type: [*float16]
    attrs: {num_groups: 32}
    inputs: {x: {<<: *x, shape: [1, 128, 4, 4]}, scale: {<<: *scale, shape: [128]}, bias: {<<: *bias, shape: [128]}}

  - name: types
    matrix:
      type: [*uint8, *uint16, *bfloat16]
