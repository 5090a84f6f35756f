# Written by `qnn-cases accept`.
known:
  - defect: refused-after-layout-change
    outcome: compile
    variants:
      - alexnet[bfloat16]
      - alexnet[uint16]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - alexnet[float16]
