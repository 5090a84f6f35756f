# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Expand]
    variants:
      - far_from_zero[int16]
      - integers[uint8]
      - shapes[float16-rank6]
      - shapes[float32-rank6]
      - shapes[uint16-rank6]
      - shapes[uint8-rank6]
  - defect: expand-one-step-off
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - shapes[uint8-repeat_kv_heads]
