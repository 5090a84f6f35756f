# Written by `qnn-cases accept`.
known:
  - defect: shared-constant-rewritten
    outcome: accuracy
    variants:
      - conv_and_add
  - defect: shared-constant-rewritten
    outcome: compile
    variants:
      - conv_before_a_refused_pool_and_add
      - depthwise_conv_and_add
  - defect: shared-constant-rewritten
    outcome: crash
    variants:
      - reshaped_gemm_and_add[scalar]
      - reshaped_gemm_and_add[whole]
  - defect: shared-constant-rewritten
    outcome: crash
    if: {arch: v69-v81}
    variants:
      - gemm_and_comparison
      - gemm_and_comparison_of_a_wider_result
      - matmul_with_bias_and_add
  - defect: shared-constant-rewritten
    outcome: run
    if: {arch: v68}
    variants:
      - gemm_and_comparison
      - gemm_and_comparison_of_a_wider_result
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - matmul_with_bias_and_add
