# yaml-language-server: $schema=../../schema/case.schema.json
anchors:
  # Integers are fed, so that a Quantize that is one step off is not magnified and blamed on the op.
  - &types
    - {id: uint8, quant: uint8, fed: {stored: true}, precision: null}
    - {id: uint16, quant: uint16, fed: {stored: true}, precision: null}
    - {id: float16, quant: null, fed: null, precision: float16}
  - &a {shape: [1, 32, 6, 5], range: [-1.3, 5], quant: $type.fed}
  - &b {<<: *a, range: [-0.7, 2.3]}

defaults:
  quant: $type.quant
  precision: $type.precision
  tolerance: tight
  inputs: {a: *a, b: *b}
  when:
    - {if: {type: uint8}, sweeps: [encodings, partial, shared_input+unoptimized, cpu_before, not wide_output]}
    - {if: {type: uint16}, sweeps: [encodings, partial+unoptimized, offloaded_edges, not wide_input]}
    - {if: {type: float16}, sweeps: [cpu_before+cpu_after, shared_input, constant_operand]}

cases:
  - name: arithmetic
    op: $op
    matrix: {op: [Add, Sub, Mul, Div, Max, Min, Sum, Mean], type: *types}
    exclude: [{op: Mean, type: float16}]
    when:
      - {if: {op: Div}, inputs: {b: {<<: *b, range: [1, 2.3]}}}
      # These run in float16.
      - {if: {op: [Sum, Mean], type: uint16}, tolerance: {range: 0.0003, rel: 0.001}}

  - name: comparison
    op: $op
    matrix: {op: [Greater, GreaterOrEqual, Less, LessOrEqual], type: *types}
    tolerance: null
    # The values are far enough apart that no encoding makes a near tie of them.
    inputs:
      a: {values: [[-2], [-0.9], [0], [1.1], [3]], quant: $type.fed}
      b: &levels {values: [-4, -1.5, -0.4, 0, 0.5, 1.7], quant: $type.fed}

  - name: equal
    op: Equal
    matrix: {type: *types}
    tolerance: null
    inputs: {a: {values: [[-2], [-0.9], [0], [1.1], [3]], quant: $type.fed}, b: *levels}

  - name: pow
    op: Pow
    matrix: {type: *types}
    inputs: {a: *a, exponent: 2}
    when:
      # The exponent stays exactly 2, or a negative base would have no power.
      - {if: {type: [uint8, uint16]}, inputs: {exponent: {values: 2, static: true, quant: {scale: 0.25}}}}
      # A square doubles the error of a base that is rounded to float16.
      - {if: {type: uint8, sweep: other_output_width}, tolerance: {range: 0.0003, rel: 0.002}}

  - name: prelu
    op: PRelu
    matrix: {type: *types}
    inputs: {a: {<<: *a, shape: [1, 30, 32]}, slope: {shape: [32], range: [0.05, 0.6], static: true}}

  - name: where
    op: Where
    matrix: {type: *types}
    inputs: {condition: {shape: [1, 32, 6, 5], dtype: bool}, a: *a, b: *b}

  - name: concat
    op: Concat
    attrs: {axis: 1}
    matrix: {type: *types}

  - name: scatter_elements
    op: ScatterElements
    matrix: {type: *types}
    inputs: {a: {<<: *a, shape: [6, 32]}, indices: {shape: [1, 32], dtype: int64, range: [0, 5]}, b: {<<: *a, shape: [1, 32]}}
    when: [{if: {type: [uint8, uint16]}, tensors: {output: {quant: {like: a}}}}]

  - name: scatter_nd
    op: ScatterND
    matrix: {type: *types}
    inputs: {a: {<<: *a, shape: [6, 32]}, indices: [[4], [1]], b: {<<: *b, shape: [2, 32]}}
