# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [MatMulNBits]
    if: {arch: v68}
    variants:
      - nbits_of_one_column
  - defect: clip-dropped
    outcome: accuracy
    variants:
      - clip_after[Add]
      - clip_after[Gemm]
      - clip_after[Mul]
  - defect: gemm-reshape-fusion
    outcome: accuracy
    variants:
      - gemm_then_reshape
  - defect: gemm-reshape-fusion
    outcome: accuracy
    if: {arch: v69}
    variants:
      - reshape_gemm_reshape
  - defect: gemm-reshape-fusion
    outcome: compile
    if: {arch: v73-v81}
    variants:
      - reshape_gemm_reshape
  - defect: nbits-one-column
    outcome: accuracy
    if: {provider: 2.7.0, arch: v69-v81}
    variants:
      - nbits_of_one_column
  - defect: one-element-product-hangs
    outcome: timeout
    if: {provider: 2.7.0}
    variants:
      - one_element_by_per_channel_weights[Gemm]
      - one_element_by_per_channel_weights[MatMul]
