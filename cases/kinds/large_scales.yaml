# yaml-language-server: $schema=../../schema/case.schema.json
# A quantized op should not care how large its real values are. The provider does where it picks a lowering by the size of a
# scale, and HTP does where it computes in float16. Activations of language models reach the hundreds.
anchors:
  - &x {shape: [1, 4, 8, 8], range: [-400, 900], quant: {stored: true}}
  - &scale {shape: [8], range: [0.5, 2], static: true, quant: uint8}
  - &weights {shape: [4, 4, 1, 1], static: true, quant: {type: int8, symmetric: true}}

defaults:
  quant: uint16
  tolerance: tight

cases:
  - name: two_operands
    link: https://github.com/onnxruntime/onnxruntime-qnn/pull/793
    op: $op
    matrix: {op: [MatMul, Add, Sub, Mul, Max, Min]}
    inputs: {a: *x, b: *x}
    # The provider re-encodes the second operand as symmetric, which costs it about a bit.
    when: [{if: {op: MatMul}, tolerance: null}]

  - name: products
    op: $op.id
    attrs: $op.attrs
    matrix:
      op:
        - {id: Gemm, attrs: {}}
        - {id: Einsum, attrs: {equation: "ij,jk->ik"}}
        - {id: com.microsoft.FusedMatMul, attrs: {transB: 1}}
    inputs: {a: &matrix {<<: *x, shape: [8, 8]}, b: {<<: *matrix, quant: {stored: true, symmetric: true}}}

  - name: one_operand
    op: $op
    matrix: {op: [Abs, Neg, LeakyRelu, Elu, Gelu, HardSwish, Softplus, GlobalAveragePool, LpNormalization]}
    inputs: {x: *x}

  - name: reduction
    op: $op
    matrix: {op: [ReduceL2, ReduceMean, ReduceSum]}
    inputs: {x: *x, axes: [3]}

  - name: with_parameters
    op: $op.id
    opset: 23
    matrix:
      op:
        - {id: LayerNormalization, w: *scale, b: null}
        - {id: RMSNormalization, w: *scale, b: null}
        - {id: InstanceNormalization, w: {<<: *scale, shape: [4]}, b: {shape: [4], static: true}}
        - {id: Conv, w: *weights, b: null}
        - {id: ConvTranspose, w: *weights, b: null}
        - {id: MatMul, w: {<<: *weights, shape: [8, 8]}, b: null}
    inputs: {x: *x, w: $op.w, b: $op.b}
