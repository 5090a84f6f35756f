# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: Cast
  attrs: {to: $to}
  tolerance: tight

cases:
  # Every value fits every type; ONNX leaves a float that does not fit undefined.
  - name: pairs
    matrix:
      from: [float32, float16, int32, int64, uint8]
      to: [float32, float16, int32, int64, uint8, int8, uint16, uint32]
    exclude:
      - {from: float32, to: float32}
      - {from: float16, to: float16}
      - {from: int32, to: int32}
      - {from: int64, to: int64}
      - {from: uint8, to: uint8}
    inputs:
      x: {shape: [3, 5, 7], dtype: $from, range: [0, 120]}
    when:
      - {if: {from: int32, to: float32}, tags: [smoke]}

  - name: negative
    description: A float is cut toward zero.
    attrs: {to: int32}
    matrix: {from: [float32, float16, int8]}
    inputs:
      x: {shape: [3, 5, 7], dtype: $from, range: [-100, 100]}

  # From a bool, here and in into_quantized, the result has only two values.
  - name: from_bool
    matrix: {to: [float32, float16, int32, int64, uint8]}
    inputs:
      x: {shape: [3, 5, 7], dtype: bool}

  - name: to_bool
    attrs: {to: bool}
    matrix: {from: [float32, float16, int32, int64]}
    inputs:
      x: {values: [[0, 1, -1, 0, 256], [2, 0, -300, 0, 0]], dtype: $from}

  - name: fractions_to_bool
    attrs: {to: bool}
    inputs:
      x: {values: [[0, 0.25, -0.5, -0.0, 0.001], [0.75, 0, -0.01, 0, 0]]}

  - name: large_integers
    matrix: {pair: [{from: int32, to: int64}, {from: int64, to: int32}, {from: int32, to: float32}]}
    attrs: {to: $pair.to}
    inputs:
      x: {shape: [3, 5, 7], dtype: $pair.from, range: [-2000000000, 2000000000]}

  - name: wraps
    attrs: {to: uint8}
    inputs:
      x: {shape: [3, 5, 7], dtype: int32, range: [-1000, 1000]}

  - name: ranks
    attrs: {to: float32}
    matrix: {shape: [[], [2, 3, 2, 5, 3], [2, 1, 3, 2, 5, 3]]}
    inputs:
      x: {shape: $shape, dtype: int32, range: [-100, 100]}

  - name: into_quantized
    attrs: {to: float32}
    quant: $quant
    matrix: {from: [uint8, int32, bool], quant: [uint8, uint16]}
    inputs:
      x: {shape: [3, 5, 7], dtype: $from, range: [0, 120]}
    when:
      - {if: {from: bool}, inputs: {x: {shape: [3, 5, 7], dtype: bool}}}

  - name: cast_like
    description: ONNX Runtime expands it to a Cast.
    op: CastLike
    attrs: null
    inputs:
      x: {shape: [3, 5, 7], dtype: int32, range: [-100, 100]}
      like: {values: 0, static: true}
