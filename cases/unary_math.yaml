# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: $f.op
  tolerance: tight
  when:
    # Integers at the edges, so that a Quantize that is one step off is not magnified and blamed on the op.
    - {if: {type: [uint8, int8, uint16, int16]}, quant: {type: $type, stored: true}}
    - {if: {type: [float16, bfloat16]}, precision: $type}

cases:
  - name: types
    matrix:
      f: &functions
        - {id: Abs, op: Abs, range: [-7, 4]}
        - {id: Neg, op: Neg, range: [-7, 4]}
        - {id: Sqrt, op: Sqrt, range: [0, 20]}
        - {id: Reciprocal, op: Reciprocal, range: [0.5, 4]}
        - {id: Exp, op: Exp, range: [-3, 2]}
        - {id: Log, op: Log, range: [0.3, 9]}
        - {id: Sin, op: Sin, range: [-3, 3.1]}
        - {id: Cos, op: Cos, range: [-3, 3.1]}
        - {id: Tan, op: Tan, range: [-1.1, 1.2]}
        - {id: Asin, op: Asin, range: [-0.9, 0.95]}
        - {id: Atan, op: Atan, range: [-4, 6]}
      type: [uint8, int8, uint16, int16, float32, float16, bfloat16]
    inputs:
      x: {shape: [2, 5, 7, 9], range: $f.range}
    when:
      - {if: {type: uint8}, tags: [smoke]}
      # These come from tables and polynomials.
      - {if: {f: Tan, type: [float32, float16]}, tolerance: null}
      - {if: {f: [Reciprocal, Sqrt], type: [uint16, int16]}, tolerance: null}
      # Tan runs in float16, whose steps its slope magnifies.
      - {if: {f: Tan, type: [uint16, int16]}, tolerance: 0.002}

  # Where an approximation or a table runs out: many periods, poles, steep ends, large and tiny values.
  - name: domain
    matrix:
      f:
        - {id: Abs_negative, op: Abs, range: [-900, -100]}
        - {id: Sqrt_small, op: Sqrt, range: [0, 0.01]}
        - {id: Sqrt_large, op: Sqrt, range: [100, 60000]}
        - {id: Reciprocal_negative, op: Reciprocal, range: [-8, -0.5]}
        - {id: Reciprocal_small, op: Reciprocal, range: [0.1, 0.5]}
        - {id: Reciprocal_large, op: Reciprocal, range: [100, 900]}
        - {id: Exp_negative, op: Exp, range: [-20, 0]}
        - {id: Exp_large, op: Exp, range: [5, 10]}
        - {id: Log_small, op: Log, range: [0.001, 0.1]}
        - {id: Log_large, op: Log, range: [200, 50000]}
        - {id: Sin_periods, op: Sin, range: [-30, 50]}
        - {id: Cos_periods, op: Cos, range: [-30, 50]}
        - {id: Tan_next_period, op: Tan, range: [2, 4.3]}
        - {id: Asin_ends, op: Asin, range: [-0.995, 0.995]}
        - {id: Atan_flat, op: Atan, range: [-100, 60]}
      type: [uint8, uint16, float32]
    exclude: [{f: Asin_ends, type: float32}]
    inputs:
      x: {shape: [257, 3], range: $f.range}
    when:
      # A table is coarse where the curve is steep, and Tan runs in float16, whose steps its slope magnifies.
      - {if: {f: [Sqrt_small, Sqrt_large, Log_small], type: uint16}, tolerance: null}
      - {if: {f: Tan_next_period, type: uint16}, tolerance: 0.0045}
      - {if: {f: Tan_next_period, type: float32}, tolerance: null}

  - name: scalar
    op: $op
    matrix: {op: [Neg, Sqrt, Exp], type: [uint8, float32]}
    inputs:
      x: {values: 1.75}

  - name: rank5
    matrix: {f: *functions, type: [uint8, float32]}
    exclude: [{f: Tan, type: uint8}]
    inputs:
      x: {shape: [2, 3, 2, 5, 3], range: $f.range}

  - name: rank6
    op: $op
    matrix: {op: [Abs, Exp, Reciprocal]}
    inputs:
      x: {shape: [2, 1, 3, 2, 5, 3], range: [0.5, 2]}

  - name: integers
    op: $op
    matrix: {op: [Abs, Neg], dtype: [int32, int64]}
    inputs:
      x: {shape: [5, 13], dtype: $dtype, range: [-100000, 100000]}

  - name: not_taken
    description: The provider has no builder for these ops.
    op: $op
    expect: {assignment: none}
    matrix: {op: [Acos, Asinh, Atanh, Cosh, Sinh, Erf]}
    inputs:
      x: {shape: [3, 7]}
