# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [ArgMax]
    variants:
      - axes[ArgMax-rank5-float32]
      - axes[ArgMax-rank5-uint8]
      - types[ArgMax-bfloat16]
  - outcome: assignment
    on_cpu: [ArgMin]
    variants:
      - axes[ArgMin-rank5-float32]
      - axes[ArgMin-rank5-uint8]
      - integers[ArgMin-int32]
      - integers[ArgMin-int64]
      - types[ArgMin-bfloat16]
  - defect: argmax-16-bit-index
    outcome: accuracy
    variants:
      - vocabulary[float16]
      - vocabulary[uint16]
