# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: Pow
  tolerance: tight
  when:
    # Integers at the edges, so that a Quantize that is one step off is not magnified and blamed on the op.
    - {if: {type: [uint8, int8, uint16, int16]}, quant: {type: $type, stored: true}}
    - {if: {type: [float16, bfloat16]}, precision: $type}

cases:
  - name: constant_exponent
    matrix:
      power:
        - {id: square, exponent: 2, base: [-4, 3]}
        - {id: cube, exponent: 3, base: [-4, 3]}
        - {id: root, exponent: 0.5, base: [0, 9]}
        - {id: inverse_root, exponent: -0.5, base: [0.5, 9]}
        - {id: fraction, exponent: 2.25, base: [0, 3]}
      type: [uint8, uint16, float32, float16]
    inputs:
      x: {shape: [2, 3, 5, 7], range: $power.base}
      y: {values: $power.exponent, static: true}
    when:
      - {if: {power: square, type: float32}, tags: [smoke]}
      - if: {type: [uint8, uint16]}
        # The exponent must be exact, or a negative base has no power.
        inputs:
          y: {values: $power.exponent, static: true, quant: {scale: 0.25, zero_point: 8}}
      # A 16-bit power comes from a table, which is coarse where the curve is steep.
      - {if: {type: uint16, power: [root, inverse_root, fraction]}, tolerance: null}

  - name: run_time_exponent
    matrix:
      type: [uint8, int8, uint16, float32, float16, bfloat16]
      shape: [[2, 3, 5, 7], [3, 1, 7]]
    inputs:
      x: {shape: [2, 3, 5, 7], range: [0.5, 3]}
      y: {shape: $shape, range: [-1, 2]}

  - name: constant_base
    matrix: {type: [uint8, float32]}
    inputs:
      x: {values: 10000, static: true}
      y: {shape: [64], range: [-0.5, 0]}

  - name: integer_exponent
    description: HTP wants both operands in one type.
    expect: {assignment: none}
    matrix: {dtype: [int32, int64]}
    inputs:
      x: {shape: [5, 13], range: [-3, 3]}
      y: {values: 3, dtype: $dtype, static: true}

  - name: integers
    description: HTP has no integer Pow.
    expect: {assignment: none}
    inputs:
      x: {shape: [5, 13], dtype: int32, range: [-9, 9]}
      y: {shape: [13], dtype: int32, range: [0, 4]}

  - name: rank5
    matrix: {type: [uint8, float32]}
    inputs:
      x: {shape: [2, 3, 2, 5, 3], range: [0.5, 3]}
      y: {shape: [5, 1], range: [-1, 2]}
