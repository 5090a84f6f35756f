# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: Mod
  tolerance: tight

cases:
  - name: signs
    description: The result takes the divisor's sign.
    matrix:
      dtype: [int32, int64]
      divisor: [{id: positive, range: [2, 17]}, {id: negative, range: [-17, -2]}]
      operand: [{id: fed, static: false}, {id: static, static: true}]
    inputs:
      a: {shape: [7, 19], dtype: $dtype, range: [-200, 200]}
      b: {shape: [7, 19], dtype: $dtype, range: $divisor.range, static: $operand.static}

  - name: powers_of_two
    matrix: {dtype: [int32, int64, uint8]}
    inputs:
      a: {shape: [2, 4], dtype: $dtype, range: [0, 200]}
      b: {values: [[2, 4, 8, 16], [32, 16, 8, 4]], dtype: $dtype}
    when:
      - {if: {dtype: int64}, tags: [smoke]}

  - name: broadcast
    matrix:
      dims:
        - {id: scalar, a: [7, 19], b: []}
        - {id: divisor, a: [7, 19], b: [19]}
        - {id: dividend, a: [19], b: [7, 19]}
    inputs:
      a: {shape: $dims.a, dtype: int32, range: [-200, 200]}
      b: {shape: $dims.b, dtype: int32, fill: 8}

  - name: large
    inputs:
      a: {shape: [7, 19], dtype: int32, range: [5000, 60000]}
      b: {shape: [7, 19], dtype: int32, fill: 16}

  - name: fmod
    description: The provider takes only the integer remainder.
    attrs: {fmod: 1}
    expect: {assignment: none}
    matrix: {dtype: [float32, int32]}
    inputs:
      a: {shape: [7, 19], dtype: $dtype, range: [-200, 200]}
      b: {shape: [19], dtype: $dtype, range: [2, 17]}
