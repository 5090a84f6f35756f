# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    variants:
      - lpbq_gemm[gemm_transposed-quantized_in_graph-zero]
      - lpbq_matmul[batch-quantized_in_graph-16]
      - lpbq_matmul[batch-quantized_in_graph-32]
      - lpbq_matmul[matmul-quantized_in_graph-16]
      - lpbq_matmul[matmul-quantized_in_graph-32]
  - outcome: assignment
    on_cpu: [Gemm]
    variants:
      - lpbq_gemm_other_bias[gemm_transposed-absent]
      - lpbq_gemm_other_bias[gemm_transposed-int32]
  - outcome: assignment
    on_cpu: [Gemm]
    if: {arch: v68}
    variants:
      - bias[gemm]
      - blocked[gemm-int4]
      - blocked[gemm-int8]
      - blocked[gemm_transposed-int4]
      - blocked[gemm_transposed-int8]
      - zero_points[gemm_transposed-int4_asymmetric]
      - zero_points[gemm_transposed-uint4_symmetric]
  - outcome: assignment
    on_cpu: [MatMul]
    variants:
      - activations[matmul-uint8]
  - outcome: assignment
    on_cpu: [MatMul]
    if: {arch: v68}
    variants:
      - activations[matmul-int16]
      - blocked[batch-int4]
      - blocked[batch-int8]
      - blocked[matmul-int4]
      - blocked[matmul-int8]
      - blocked[tokens-int4]
      - blocked[tokens-int8]
      - zero_points[matmul-int4_asymmetric]
      - zero_points[matmul-uint4_symmetric]
  - defect: blocked-matmul-batch
    outcome: compile
    if: {arch: v69-v81}
    variants:
      - blocked[batch-int4]
      - blocked[batch-int8]
  - defect: blocked-zero-points
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - zero_points[gemm_transposed-int4_asymmetric]
      - zero_points[gemm_transposed-uint4_symmetric]
      - zero_points[matmul-int4_asymmetric]
      - zero_points[matmul-uint4_symmetric]
      - zero_points[pointwise-int4_asymmetric]
      - zero_points[pointwise-uint4_symmetric]
  - defect: lpbq-gemm-bias
    outcome: accuracy
    variants:
      - lpbq_gemm[gemm_transposed-integers-float]
  - defect: lpbq-gemm-bias
    outcome: accuracy
    varies: true
    variants:
      - lpbq_gemm[gemm_transposed-integers-zero]
  - defect: lpbq-gemm-bias
    outcome: [accuracy, assignment]
    variants:
      - lpbq_gemm[gemm_transposed-quantized_in_graph-float]
  - defect: lpbq-gemm-bias
    outcome: crash
    variants:
      - lpbq_gemm_other_bias[gemm_transposed-uint16]
  - defect: lpbq-gemm-untransposed
    outcome: accuracy
    variants:
      - lpbq_gemm[gemm-integers-zero]
  - defect: lpbq-gemm-untransposed
    outcome: [accuracy, assignment]
    variants:
      - lpbq_gemm[gemm-quantized_in_graph-zero]
  - defect: refused-after-layout-change
    outcome: compile
    variants:
      - blocked[conv-int4]
      - blocked[conv-int8]
  - defect: refused-after-layout-change
    outcome: compile
    if: {arch: v68}
    variants:
      - bias[pointwise]
      - blocked[pointwise-int4]
      - blocked[pointwise-int8]
      - zero_points[pointwise-int4_asymmetric]
      - zero_points[pointwise-uint4_symmetric]
