# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [CumSum]
    variants:
      - axes[rank5-float32]
      - axes[rank5-uint16]
      - types[bfloat16]
      - types[int8]
  - defect: cumsum-uint8
    outcome: accuracy
    variants:
      - axes[first-uint8]
      - axes[negative-uint8]
      - axes[vector-uint8]
      - types[uint8]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - axes[first-float32]
      - axes[negative-float32]
      - axes[vector-float32]
      - types[float16]
      - types[float32]
