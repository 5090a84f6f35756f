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
      op: &ops [Add, Sub, Mul, Div]
      type: [uint8, int8, uint16, int16, float32, float16, bfloat16]
    inputs:
      a: &a {shape: [2, 3, 5, 7], range: [-6, 4]}
      b: &b {shape: [2, 3, 5, 7], range: [1, 5]}
    when:
      - {if: {type: uint8}, tags: [smoke]}

  - name: broadcast
    matrix:
      op: *ops
      dims:
        - {id: scalar_first, a: [], b: [3, 5, 7]}
        - {id: channels, a: [2, 6, 5, 7], b: [6, 1, 1]}
        - {id: both_ways, a: [2, 1, 5, 1], b: [3, 1, 7]}
        - {id: rank5, a: [2, 1, 3, 4, 5], b: [2, 3, 1, 4, 1]}
      type: [uint8, uint16, float32]
    inputs:
      a: {<<: *a, shape: $dims.a}
      b: {<<: *b, shape: $dims.b}

  - name: static
    matrix:
      op: *ops
      operand:
        - {id: first, a: true, b: false, shape: [7]}
        - {id: second, a: false, b: true, shape: [7]}
        - {id: scalar, a: false, b: true, shape: []}
      type: [uint8, float16]
    inputs:
      a: {<<: *a, static: $operand.a}
      b: {<<: *b, static: $operand.b, shape: $operand.shape}

  - name: mixed_types
    matrix:
      op: *ops
      types:
        - {a: uint16, b: uint8, output: uint16}
        - {a: uint8, b: int8, output: uint8}
        - {a: uint8, b: uint8, output: uint16}
    tensors: {output: {quant: $types.output}}
    inputs:
      a: {<<: *a, quant: $types.a}
      b: {<<: *b, quant: $types.b}

  # Integers at the edges, so that a Quantize that is one step off is not magnified and blamed on the op.
  - name: data
    op: $f.op
    matrix:
      f:
        - {id: Add_unlike_scales, op: Add, a: [-100, 100], b: [-3, 3]}
        - {id: Sub_cancelling, op: Sub, a: [80, 100], b: [80, 100]}
        - {id: Mul_mixed_signs, op: Mul, a: [-6, 4], b: [-3, 5]}
        - {id: Mul_tiny, op: Mul, a: [-0.02, 0.03], b: [-0.05, 0.01]}
        - {id: Div_negative, op: Div, a: [-6, 4], b: [-5, -1]}
        - {id: Div_small_divisor, op: Div, a: [-6, 4], b: [0.05, 1]}
        - {id: Div_large_divisor, op: Div, a: [-6, 4], b: [200, 900]}
      type: [uint8, uint16, float32]
    inputs:
      a: {shape: [131, 3], range: $f.a}
      b: {shape: [131, 3], range: $f.b}
    when:
      - {if: {type: [uint8, uint16]}, quant: {type: $type, stored: true}}

  - name: same_operand_twice
    op: null
    nodes: [{op: $op, inputs: [a, a], outputs: [y]}]
    matrix: {op: [Add, Mul], type: [uint8, float32]}
    inputs: {a: *a}

  - name: chain
    description: The sum is both an output and the next op's operand.
    nodes:
      - {op: Add, inputs: [a, b], outputs: [sum]}
      - {op: Mul, inputs: [sum, b], outputs: [product]}
    op: null
    outputs: [sum, product]
    matrix: {type: [uint16, float32, bfloat16]}
    inputs: {a: *a, b: *b}

  - name: both_static
    description: ONNX Runtime computes the sum itself, and the backend gets it as a constant.
    nodes:
      - {op: Add, inputs: [b, c], outputs: [sum]}
      - {op: Mul, inputs: [a, sum], outputs: [y]}
    op: null
    expect: {folded: [Add]}
    matrix: {type: [float32, bfloat16]}
    inputs: {a: *a, b: {<<: *b, static: true}, c: {<<: *b, static: true}}

  - name: saturating_output
    tensors: {output: {quant: {range: [-4, 4]}}}
    matrix: {op: [Add, Mul], type: [uint8, uint16]}
    inputs: {a: *a, b: {<<: *b, range: [0, 2]}}

  - name: integers
    matrix: {op: *ops, dtype: [int32, int64, uint8]}
    inputs:
      a: {shape: [5, 13], dtype: $dtype, range: [-30000, 30000]}
      b: {shape: [13], dtype: $dtype, range: [2, 900]}
    when:
      - if: {dtype: uint8}
        inputs:
          a: {shape: [5, 13], dtype: uint8, range: [10, 25]}
          b: {shape: [13], dtype: uint8, range: [2, 10]}

  - name: rank0
    matrix: {op: [Sub, Mul], type: [uint8, float32]}
    inputs:
      a: {<<: *a, shape: []}
      b: {<<: *b, shape: []}

  - name: rank6
    description: HTP stops at rank 5.
    expect: {assignment: none}
    matrix: {op: [Add, Div], type: [uint8, float32]}
    inputs:
      a: {<<: *a, shape: [2, 1, 3, 2, 5, 3]}
      b: {<<: *b, shape: [2, 2, 1, 2, 1, 3]}

  - name: models
    op: $f.op
    matrix:
      f:
        - {id: attention_mask, op: Add, a: [1, 12, 64, 64], b: [1, 1, 1, 64]}
        - {id: squeeze_excite, op: Mul, a: [1, 240, 14, 14], b: [1, 240, 1, 1]}
        - {id: subtract_mean, op: Sub, a: [1, 3, 96, 96], b: [1, 3, 1, 1]}
        - {id: divide_by_norm, op: Div, a: [1, 49, 768], b: [1, 49, 1]}
      type: [uint8, uint16]
    inputs:
      a: {<<: *a, shape: $f.a}
      b: {<<: *b, shape: $f.b}
