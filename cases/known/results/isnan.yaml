# Written by `qnn-cases accept`.
known:
  - defect: float32-infinity
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - infinity[float32]
