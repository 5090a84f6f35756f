# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    if: {provider: 2.7.0}
    variants:
      - float_input_quantized_weights[Conv]
      - float_input_quantized_weights[MatMul]
  - outcome: assignment
    on_cpu: [Gemm]
    if: {arch: v68}
    variants:
      - gemm_of_blocks[integers_in-false]
      - gemm_of_blocks[transposed-false]
  - outcome: assignment
    on_cpu: [MatMul]
    if: {provider: 2.9.0, arch: [v68, v69]}
    variants:
      - by_fed_16_bit_vector
  - defect: lowering-missing-in-2-7
    outcome: [assignment, graph]
    on_cpu: [Gemm]
    if: {provider: 2.7.0, arch: v68}
    variants:
      - gemm_of_blocks[integers_in-true]
      - gemm_of_blocks[transposed-true]
  - defect: lowering-missing-in-2-7
    outcome: graph
    if: {provider: 2.7.0, arch: v69-v81}
    variants:
      - gemm_of_blocks[integers_in-true]
      - gemm_of_blocks[transposed-true]
  - defect: lowering-missing-in-2-7
    outcome: graph
    if: {provider: 2.7.0}
    variants:
      - native_matmul[by_static_vector]
      - native_matmul[gemm_with_bias]
  - defect: lpbq-matmul-vector
    outcome: crash
    variants:
      - vector_by_low_power_blocks
  - defect: matmul-operand-narrowed
    outcome: accuracy
    if: {provider: 2.7.0}
    variants:
      - by_fed_16_bit_vector
