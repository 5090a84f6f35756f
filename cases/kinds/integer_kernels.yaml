# yaml-language-server: $schema=../../schema/case.schema.json
# An op that the provider forgets to group with its Q/DQ still gets the right values, in float and far more slowly.
# With integers at the graph's edges, any Quantize or Dequantize in the lowered graph shows that.
anchors:
  - &x {shape: [1, 8, 4, 4], range: [0.5, 3], quant: {stored: true}}
  - &signed {<<: *x, range: [-2, 3]}
  - &scale {shape: [4], range: [0.5, 2], static: true}
  - &channels {<<: *scale, shape: [8]}
  - &weights {shape: [8, 8, 1, 1], static: true}

defaults:
  quant: uint8
  tolerance: tight
  tensors: {output: {quant: {stored: true}}}
  expect: {qnn_ops: {Quantize: 0, Dequantize: 0}}

cases:
  - name: activation
    link: https://github.com/onnxruntime/onnxruntime-qnn/pull/644
    op: $op
    matrix: {op: [Elu, Gelu, HardSigmoid, HardSwish, LeakyRelu, LogSoftmax, Relu, Sigmoid, Softmax, Softplus, Tanh]}
    inputs: {x: *signed}

  - name: unary
    op: $op
    matrix:
      op: [Abs, Atan, Ceil, Cos, Exp, Floor, Log, Neg, Sin, Sqrt, GlobalAveragePool, GlobalMaxPool, LpNormalization]
    inputs: {x: *x}

  - name: binary
    op: $op
    matrix: {op: [Add, Sub, Mul, Div, Max, Min, MatMul]}
    inputs: {a: *x, b: *x}

  - name: reduction
    op: $op
    matrix: {op: [ReduceMax, ReduceMean, ReduceMin, ReduceSum]}
    inputs: {x: *signed, axes: [3]}

  - name: with_parameters
    link: https://github.com/onnxruntime/onnxruntime-qnn/pull/338
    op: $op.id
    opset: $op.opset
    matrix:
      op:
        - {id: SimplifiedLayerNormalization, opset: 21, w: *scale, b: null}
        - {id: RMSNormalization, opset: 23, w: *scale, b: null}
        - {id: LayerNormalization, opset: 21, w: *scale, b: *scale}
        - {id: InstanceNormalization, opset: 21, w: *channels, b: *channels}
        - {id: PRelu, opset: 21, w: {<<: *scale, shape: [8, 1, 1]}, b: null}
        - {id: Conv, opset: 21, w: *weights, b: *channels}
        - {id: ConvTranspose, opset: 21, w: *weights, b: *channels}
    inputs: {x: *signed, w: $op.w, b: $op.b}
