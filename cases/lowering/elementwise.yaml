# yaml-language-server: $schema=../../schema/case.schema.json
defaults: {tolerance: tight}

cases:
  - name: softmax_symmetric_output
    description: The provider computes Softmax in its natural encoding, and converts the result.
    op: Softmax
    quant: $type
    matrix: {type: [uint8, uint16], axis: [-1, 1]}
    attrs: {axis: $axis}
    inputs: {x: {shape: [2, 6, 8], range: [-4, 4]}}
    tensors: {output: {quant: {symmetric: true}}}
    expect: {qnn_ops: {Softmax: 1, Convert: 1}}

  - name: gelu_then_transpose
    description: The provider moves the Transpose before the Gelu, and flattens the tensor for it.
    precision: $precision
    matrix: {precision: [null, float16]}
    inputs: {x: {shape: [2, 5, 12], range: [-3, 3]}}
    nodes:
      - {op: Gelu, inputs: [x], outputs: [active]}
      - {op: Transpose, attrs: {perm: [0, 2, 1]}, inputs: [active], outputs: [y]}

  - name: three_operands
    op: $op
    matrix:
      op: [Sum, Max, Min]
      data: [{id: uint8, shape: [3, 8], quant: uint8}, {id: int64, shape: [3, 8], dtype: int64, range: [-50, 50]}]
    exclude: [{op: Sum, data: int64}]
    inputs: {a: $data, b: $data, c: $data}
    tensors: {output: {quant: uint8}}
    when:
      - {if: {data: int64}, tensors: null}

  - name: constant_converted_and_transposed
    description: The provider folds a constant's change of type, and a Transpose after it.
    session: {graph_optimization: none}
    quant: uint16
    inputs: {x: {shape: [6, 4]}, k: {shape: [4, 6], static: true, quant: [uint8, uint16]}}
    nodes:
      - {op: Transpose, inputs: [k], outputs: [turned]}
      - {op: Add, inputs: [x, turned], outputs: [y]}
    expect: {folded: [Transpose], qnn_ops: {Convert: 0, Transpose: 0}}
