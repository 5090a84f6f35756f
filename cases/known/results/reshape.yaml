# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Reshape]
    variants:
      - reshape[float16-rank6]
      - reshape[float32-rank6]
      - reshape[uint16-rank6]
      - reshape[uint8-rank6]
  - defect: int64-truncated
    outcome: accuracy
    variants:
      - int64_past_32_bits
