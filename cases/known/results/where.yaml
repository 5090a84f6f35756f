# Written by `qnn-cases accept`.
known:
  - defect: float32-infinity
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - masked_with_infinity[float32]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - broadcast[all_three-float32]
      - broadcast[causal_mask-float32]
      - broadcast[condition-float32]
      - broadcast[rank5-float32]
      - broadcast[scalars-float32]
      - masked_with_infinity[float32]
      - static[condition-float32]
      - static[values-float32]
      - types[float32]
