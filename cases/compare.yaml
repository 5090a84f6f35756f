# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: $op
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    - {if: {type: [float16, bfloat16]}, precision: $type}

cases:
  # Few values, each exact in every type, so that many pairs are equal and none is nearly so.
  - name: types
    matrix:
      op: &ops [Equal, Greater, GreaterOrEqual, Less, LessOrEqual]
      type: [uint8, int8, uint16, float32, float16, bfloat16]
    inputs:
      a: &column {shape: [1, 2, 7, 1], values: [3, -2, 0, 1.5, -4, 0.25, 2, -0.25, 1, 1.5, -3, 0, 2.75, -2]}
      b: &row {shape: [1, 1, 1, 9], values: [1.5, -2, 0.25, 3, 0, -4, 1, -0.25, 2]}
    when:
      - &exact {if: {type: [uint8, int8, uint16]}, quant: {type: $type, scale: 0.25, zero_point: 20}}
      - {if: {type: uint8}, tags: [smoke]}

  - name: unlike_scales
    description: Equal values have different integers, and equal integers stand for different values.
    matrix: {op: *ops, type: [uint8, uint16]}
    inputs:
      a: {<<: *column, quant: {scale: 0.25, zero_point: 20}}
      b: {<<: *row, quant: {scale: 0.125, zero_point: 100}}

  - name: random
    matrix:
      op: [Greater, LessOrEqual]
      dims:
        - {id: same_shape, a: [2, 3, 5, 7], b: [2, 3, 5, 7], static: false}
        - {id: threshold, a: [3, 131], b: [], static: true}
        - {id: rank5, a: [2, 1, 3, 4, 5], b: [2, 3, 1, 4, 1], static: false}
      type: [uint8, uint16, float32]
    inputs:
      a: {shape: $dims.a, range: [-6, 4]}
      b: {shape: $dims.b, range: [-6, 4], static: $dims.static}

  - name: integers
    matrix: {op: *ops, dtype: [int32, int64]}
    inputs:
      a: {shape: [5, 13], dtype: $dtype, range: [-2, 2]}
      b: {shape: [13], dtype: $dtype, range: [-2, 2]}

  - name: large_integers
    description: Neighbours that float16 and float32 cannot tell apart.
    matrix: {op: [Equal, Less]}
    inputs:
      a: {shape: [5, 13], dtype: int32, range: [100000000, 100000003]}
      b: {shape: [13], dtype: int32, range: [100000000, 100000003]}

  - name: bools
    description: HTP does not compare bools.
    op: Equal
    expect: {assignment: none}
    inputs:
      a: {shape: [5, 13], dtype: bool}
      b: {shape: [5, 13], dtype: bool}

  - name: nan
    description: Every comparison with NaN is false.
    matrix: {op: *ops}
    inputs:
      a: {values: [.nan, 1, .nan, 2, 1, 3, 0]}
      b: {values: [1, .nan, .nan, 2, 3, 1, -0.0]}

  - name: then_cast
    description: A mask of zeros and ones.
    op: null
    matrix: {type: [uint8, float32]}
    nodes:
      - {op: Equal, inputs: [a, b], outputs: [same]}
      - {op: Cast, attrs: {to: float32}, inputs: [same], outputs: [y]}
    tensors: {y: {quant: none}}
    inputs: {a: *column, b: *row}
    when:
      - {<<: *exact, if: {type: uint8}}
