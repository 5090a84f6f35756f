# yaml-language-server: $schema=../../schema/case.schema.json
# The provider rewrites constants: it folds, transposes, requantizes and wraps them. Exporters merge equal constants, so two nodes
# may need different rewrites of the same one. Each case has two such nodes.
anchors:
  - &uint8 {id: uint8, quant: uint8, fed: {stored: true}}
  - &float32 {id: float32, quant: null, fed: null}
  - &types [*uint8, *float32]
  - &x {shape: [1, 8, 4, 6], range: [-2, 3], quant: $type.fed}
  - &weights {shape: [8, 8, 2, 2], static: true}
  - &positive {shape: [8], range: [0.5, 2], static: true}
  - &statistic {<<: *positive, quant: none}

defaults:
  quant: $type.quant
  tolerance: tight

cases:
  - name: batch_normalization
    link: https://github.com/onnxruntime/onnxruntime-qnn/pull/582
    matrix:
      type: *types
      shared:
        - {id: scale, second: [x, scale, bias2, mean2, var2], scale2: null, bias2: &bias {<<: *statistic, range: [-2, -0.5]}}
        - {id: bias, second: [x, scale2, bias, mean2, var2], scale2: *positive, bias2: null}
    inputs:
      x: *x
      scale: *positive
      bias: *bias
      mean: *statistic
      var: *statistic
      scale2: $shared.scale2
      bias2: $shared.bias2
      mean2: *statistic
      var2: *statistic
    nodes:
      - {op: BatchNormalization, inputs: [x, scale, bias, mean, var], outputs: [y]}
      - {op: BatchNormalization, inputs: $shared.second, outputs: [z]}

  - name: bias
    description: The nodes' inputs have different scales, so the bias needs two encodings.
    matrix:
      type: [*uint8]
      op:
        - {id: Conv, x: [1, 8, 4, 6], w: *weights}
        - {id: ConvTranspose, x: [1, 8, 4, 6], w: *weights}
        - {id: Gemm, x: [6, 8], w: {shape: [8, 8], static: true}}
        - {id: InstanceNormalization, x: [1, 8, 4, 6], w: *positive}
        - {id: LayerNormalization, x: [1, 6, 8], w: *positive}
    inputs: {x: {<<: *x, shape: $op.x}, small: {<<: *x, shape: $op.x, range: [-0.5, 0.4]}, w: $op.w, b: *positive}
    nodes:
      - {op: $op.id, inputs: [x, w, b], outputs: [y]}
      - {op: $op.id, inputs: [small, w, b], outputs: [z]}

  - name: weights
    description: The nodes need the weights in different layouts.
    matrix:
      type: *types
      pair:
        - {id: conv_and_transposed, first: Conv, second: ConvTranspose, attrs: {}, x: [1, 8, 4, 6], w: [8, 8, 2, 2]}
        - {id: conv_1d_and_transposed, first: Conv, second: ConvTranspose, attrs: {}, x: [1, 8, 6], w: [8, 8, 2]}
        - {id: gemm_and_transposed, first: Gemm, second: Gemm, attrs: {transB: 1}, x: [6, 8], w: [8, 8]}
        - {id: matmul_and_gemm, first: MatMul, second: Gemm, attrs: {transB: 1}, x: [6, 8], w: [8, 8]}
        - {id: matmul_and_mul, first: MatMul, second: Mul, attrs: {}, x: [8, 8], w: [8, 8]}
        - {id: conv_and_add, first: Conv, second: Add, attrs: {}, x: [8, 8, 2, 2], w: [8, 8, 2, 2]}
    inputs: {x: {<<: *x, shape: $pair.x}, w: {shape: $pair.w, static: true}}
    nodes:
      - {op: $pair.first, inputs: [x, w], outputs: [y]}
      - {op: $pair.second, attrs: $pair.attrs, inputs: [x, w], outputs: [z]}

  - name: tied_embedding
    matrix: {type: *types}
    inputs: {x: {<<: *x, shape: [3, 8]}, table: {shape: [12, 8], static: true}, ids: {dtype: int32, values: [11, 0, 4]}}
    nodes:
      - {op: Gather, inputs: [table, ids], outputs: [y]}
      - {op: Gemm, attrs: {transB: 1}, inputs: [x, table], outputs: [z]}

  - name: negative_indices
    description: The indices count back from the ends of axes of different sizes.
    matrix:
      type: [*float32]
      op:
        - {id: Gather, indices: [-1, 0, -3], updates: null, operands: [x, indices], others: [longer, indices]}
        - {id: GatherElements, indices: [[-1, 0], [-3, 1]], updates: null, operands: [x, indices], others: [longer, indices]}
        - {id: GatherND, indices: [[-1], [-3]], updates: null, operands: [x, indices], others: [longer, indices]}
        - {id: ScatterElements, indices: [[-1, 0], [-3, 1]], updates: {shape: [2, 2]}, operands: &scatter [x, indices, updates], others: &other [longer, indices, updates]}
        - {id: ScatterND, indices: [[-1], [-3]], updates: {shape: [2, 2]}, operands: *scatter, others: *other}
    inputs: {x: {shape: [4, 2]}, longer: {shape: [7, 2]}, indices: $op.indices, updates: $op.updates}
    nodes:
      - {op: $op.id, inputs: $op.operands, outputs: [y]}
      - {op: $op.id, inputs: $op.others, outputs: [z]}

  - name: recurrent
    description: The cells run in opposite directions.
    matrix:
      type: [*float32]
      cell: [{id: GRU, gates: [1, 12, 4]}, {id: LSTM, gates: [1, 16, 4]}]
    # A cell runs in float16, whose rounding adds up over its gates and steps.
    tolerance: null
    inputs: {x: {shape: [2, 1, 4]}, w: &gates {shape: $cell.gates, static: true}, r: *gates}
    nodes:
      - {op: $cell.id, attrs: {hidden_size: 4}, inputs: [x, w, r], outputs: [y]}
      - {op: $cell.id, attrs: {hidden_size: 4, direction: reverse}, inputs: [x, r, w], outputs: [z]}
