# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Concat]
    variants:
      - axes[float16-rank6]
      - axes[float32-rank6]
      - axes[uint16-rank6]
      - axes[uint8-rank6]
      - integers[uint8]
  - defect: empty-tensor
    outcome: compile
    variants:
      - operands[uint8-empty_fed]
  - defect: empty-tensor
    outcome: run
    variants:
      - operands[float16-empty_fed]
