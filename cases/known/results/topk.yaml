# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [TopK]
    variants:
      - refused_axes[rank5]
      - types[0-bfloat16]
      - types[1-bfloat16]
  - outcome: assignment
    on_cpu: [TopK]
    if: {provider: 2.7.0}
    variants:
      - refused_axes[negative]
  - defect: topk-ties
    outcome: accuracy
    variants:
      - ties[float32]
      - ties[uint16]
      - ties[uint8]
