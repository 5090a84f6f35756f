# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, quant: uint8, precision: null}
  - &uint16 {id: uint16, quant: uint16, precision: null}
  - &float32 {id: float32, quant: null, precision: null}
  - &float16 {id: float16, quant: null, precision: float16}
  - &bfloat16 {id: bfloat16, quant: null, precision: bfloat16}

defaults:
  op: LpNormalization
  quant: $type.quant
  precision: $type.precision
  tolerance: tight

cases:
  - name: axes
    matrix:
      type: [*uint8, *uint16, *float32, *float16]
      over:
        - {id: vector, shape: [19], axis: null}
        - {id: rows, shape: [5, 33], axis: -1}
        - {id: columns, shape: [5, 7], axis: 0}
        - {id: middle, shape: [2, 5, 7], axis: -2}
        - {id: channels, shape: [2, 5, 3, 4], axis: 1}
        - {id: last_of_four, shape: [2, 3, 4, 5], axis: 3}
    attrs: {axis: $over.axis}
    inputs: {x: {shape: $over.shape, range: [-2, 3]}}
    when:
      - {if: {over: rows, type: uint8}, tags: [smoke]}

  - name: data
    matrix:
      type: [*uint16, *float16]
      range: [[-0.002, 0.003], [-500, 500]]
    inputs: {x: {shape: [4, 16], range: $range}}

  - name: l1
    description: QNN has only the L2 norm.
    matrix:
      type: [*uint8, *float32]
    attrs: {p: 1}
    inputs: {x: {shape: [4, 6]}}
    expect: {assignment: none}

  - name: bfloat16
    description: HTP has no bfloat16 kernel.
    matrix:
      type: [*bfloat16]
    inputs: {x: {shape: [4, 6]}}
    expect: {assignment: none}
