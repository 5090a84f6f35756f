# Written by `qnn-cases accept`.
known:
  - defect: shared-constant-rewritten
    outcome: accuracy
    variants:
      - weights[float32-conv_1d_and_transposed]
      - weights[float32-conv_and_transposed]
      - weights[float32-gemm_and_transposed]
      - weights[uint8-conv_1d_and_transposed]
      - weights[uint8-conv_and_transposed]
      - weights[uint8-gemm_and_transposed]
  - defect: shared-constant-rewritten
    outcome: assignment
    on_cpu: [Add]
    variants:
      - weights[float32-conv_and_add]
      - weights[uint8-conv_and_add]
  - defect: shared-constant-rewritten
    outcome: assignment
    on_cpu: [ScatterND]
    if: {provider: 2.9.0, arch: v69-v81}
    variants:
      - negative_indices[float32-ScatterND]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - negative_indices[float32-GatherElements]
      - negative_indices[float32-Gather]
      - negative_indices[float32-ScatterElements]
      - negative_indices[float32-ScatterND]
      - recurrent[float32-GRU]
      - recurrent[float32-LSTM]
      - tied_embedding[float32]
