# yaml-language-server: $schema=../schema/case.schema.json
defaults: {tolerance: tight}

cases:
  - name: binary
    op: $op
    matrix:
      op: [And, Or, Xor]
      dims:
        - {id: same_shape, a: [2, 3, 5, 7], b: [2, 3, 5, 7], static: false}
        - {id: static_row, a: [9, 31], b: [31], static: true}
        - {id: both_ways, a: [2, 1, 9, 1], b: [3, 1, 7], static: false}
        - {id: rank5, a: [2, 1, 3, 4, 5], b: [2, 3, 1, 4, 1], static: false}
    inputs:
      a: {shape: $dims.a, dtype: bool}
      b: {shape: $dims.b, dtype: bool, static: $dims.static}
    when:
      - {if: {dims: same_shape}, tags: [smoke]}

  - name: not
    op: Not
    matrix: {shape: [[], [131], [2, 3, 5, 7], [2, 3, 2, 5, 3]]}
    inputs:
      x: {shape: $shape, dtype: bool}
    when:
      - {if: {shape: 2x3x5x7}, tags: [smoke]}

  - name: bitwise
    description: The provider has no builder for these ops.
    op: $op
    expect: {assignment: none}
    matrix: {op: [BitwiseAnd, BitwiseOr, BitwiseXor]}
    inputs:
      a: {shape: [3, 7], dtype: int32, range: [0, 255]}
      b: {shape: [3, 7], dtype: int32, range: [0, 255]}
