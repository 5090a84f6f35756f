# Written by `qnn-cases accept`.
known:
  - defect: refused-after-layout-change
    outcome: compile
    variants:
      - fed_scales
      - rank5[nearest]
  - defect: resize-linear-rank5
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - rank5[linear]
