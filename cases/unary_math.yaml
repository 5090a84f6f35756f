# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &refused {expect: {assignment: none}}
  - &v68_float32
    tags: [defect]
    xfail: {kind: compile, reason: v68 accepts a float32 graph that it then cannot finalize.}
  - &log16
    tags: [defect]
    xfail:
      kind: accuracy
      reason: For some input ranges, such as 0.3 to 9, a 16-bit Log returns the output's minimum throughout.
  - &numerator
    tags: [defect]
    xfail:
      kind: accuracy
      reason: A quantized Reciprocal rounds and clamps its numerator, 1, to the input's parameters.
  - &coarse16
    tags: [defect]
    xfail: {kind: accuracy, reason: "A 16-bit Sqrt, Log, Tan or Pow is off by 0.1% to 0.4% of its range."}
  - &periods
    tags: [defect]
    xfail: {kind: accuracy, reason: "A float16 Sin or Cos loses accuracy with each period, and is off by 0.03 near 50."}
  - &rank_compile
    tags: [defect]
    xfail: {kind: compile, reason: "Tan, Sign and Reciprocal are accepted at a rank that HTP then cannot finalize."}
  - &rank_crash
    tags: [defect]
    xfail: {kind: crash, reason: "On v68, a Relu, Sign or Tan of rank 5 kills the process."}

defaults:
  op: $f.op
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
      - {<<: *refused, if: {type: int16, f: [Abs, Neg, Exp, Log, Sin, Cos, Asin, Atan]}}
      - {<<: *refused, if: {type: int8, f: Neg}}
      - {<<: *refused, if: {type: [float32, float16], f: Asin}}
      - {<<: *refused, if: {type: bfloat16, f: [Abs, Neg, Log, Sin, Cos, Asin, Atan]}}
      - {<<: *v68_float32, if: {arch: v68, type: float32, f: Atan}}
      - {<<: *log16, if: {type: uint16, f: Log}}
      - {<<: *coarse16, if: {type: [uint16, int16], f: Sqrt}}
      - {<<: *coarse16, if: {arch: [v73, v81], type: [uint16, int16], f: Tan}}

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
      x: {shape: [3, 257], range: $f.range}
    when:
      - {<<: *v68_float32, if: {arch: v68, type: float32, f: Atan_flat}}
      - {<<: *numerator, if: {type: [uint8, uint16], f: [Reciprocal_negative, Reciprocal_small, Reciprocal_large]}}
      - {<<: *coarse16, if: {type: uint16, f: [Sqrt_small, Sqrt_large, Log_small]}}
      - {<<: *coarse16, if: {arch: [v73, v81], type: uint16, f: Tan_next_period}}
      - {<<: *periods, if: {arch: [v73, v81], type: float32, f: [Sin_periods, Cos_periods]}}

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
    when:
      - {<<: *refused, if: {f: [Neg, Sqrt, Log, Sin, Cos, Asin, Atan]}}
      - {<<: *rank_compile, if: {f: Tan}}
      - {<<: *rank_crash, if: {f: Tan, arch: v68}}

  - name: rank6
    op: $op
    matrix: {op: [Abs, Exp, Reciprocal]}
    inputs:
      x: {shape: [2, 1, 3, 2, 5, 3], range: [0.5, 2]}
    when:
      - {<<: *refused, if: {op: [Abs, Exp]}}
      - {<<: *rank_compile, if: {op: Reciprocal}}

  - name: integers
    op: $op
    matrix: {op: [Abs, Neg], dtype: [int32, int64]}
    inputs:
      x: {shape: [5, 13], dtype: $dtype, range: [-100000, 100000]}
    when:
      - {<<: *refused, if: {op: Neg}}

  - name: not_taken
    description: The provider has no builder for these ops.
    op: $op
    expect: {assignment: none}
    matrix: {op: [Acos, Asinh, Atanh, Cosh, Sinh, Erf]}
    inputs:
      x: {shape: [3, 7]}
