# Written by `qnn-cases accept`.
known:
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - axes[float32-channels]
      - axes[float32-columns]
      - axes[float32-last_of_four]
      - axes[float32-middle]
      - axes[float32-rows]
      - axes[float32-vector]
