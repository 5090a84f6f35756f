# Written by `qnn-cases accept`.
known:
  - defect: refused-after-layout-change
    outcome: compile
    variants:
      - alexnet[bfloat16]
      - alexnet[uint16]
  - defect: v68-float-not-finalized
    outcome: compile
    if: {arch: v68}
    variants:
      - alexnet[float16]
