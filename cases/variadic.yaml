# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: $op
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    - {if: {type: [float16, bfloat16]}, precision: $type}

cases:
  - name: types
    matrix:
      op: &ops [Max, Min, Sum, Mean]
      type: [uint8, int8, uint16, float32, float16, bfloat16]
    inputs:
      a: &a {shape: [2, 3, 5, 7], range: [-6, 4]}
      b: &b {shape: [2, 3, 5, 7], range: [-3, 5]}
    when:
      - {if: {type: uint8}, tags: [smoke]}

  - name: broadcast
    matrix:
      op: *ops
      dims:
        - {id: static_scalar, a: [3, 5, 7], b: [], static: true}
        - {id: both_ways, a: [2, 1, 5, 1], b: [3, 1, 7], static: false}
        - {id: rank5, a: [2, 1, 3, 4, 5], b: [2, 3, 1, 4, 1], static: false}
      type: [uint8, float32]
    inputs:
      a: {<<: *a, shape: $dims.a}
      b: {<<: *b, shape: $dims.b, static: $dims.static}

  - name: shared_parameters
    quant: {type: $type, range: [-6, 5]}
    when: null
    matrix: {op: [Max, Min], type: [uint8, uint16]}
    inputs: {a: *a, b: *b}

  - name: integers
    matrix: {op: [Max, Min], dtype: [int32, int64]}
    inputs:
      a: {shape: [5, 13], dtype: $dtype, range: [-100000, 100000]}
      b: {shape: [13], dtype: $dtype, range: [-100000, 100000]}

  - name: one_operand
    description: The provider wants two operands or more.
    expect: {assignment: none}
    matrix: {op: *ops}
    quant: uint8
    inputs: {a: *a}

  - name: three_operands
    matrix: {op: *ops}
    inputs: {a: *a, b: *b, c: *b}

  - name: mean_of_four
    op: Mean
    matrix: {type: [uint8, uint16, float32, float16]}
    inputs: {a: *a, b: *b, c: *a, d: *b}
