# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Einsum]
    if: {arch: [v68, v69]}
    variants:
      - products[Einsum]
  - outcome: assignment
    on_cpu: [Gemm]
    if: {arch: [v68, v69]}
    variants:
      - products[Gemm]
  - outcome: assignment
    on_cpu: [MatMul]
    if: {provider: 2.9.0, arch: [v68, v69]}
    variants:
      - two_operands[MatMul]
  - defect: float16-intermediate-overflow
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - products[com.microsoft.FusedMatMul]
      - reduction[ReduceL2]
  - defect: matmul-operand-narrowed
    outcome: accuracy
    if: {provider: 2.7.0}
    variants:
      - two_operands[MatMul]
  - defect: softplus-large-negative
    outcome: accuracy
    variants:
      - one_operand[Softplus]
