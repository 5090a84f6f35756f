# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Inverse]
    variants:
      - '2x2[float16-batch]'
      - '2x2[float16-one]'
      - '2x2[float16-rank4]'
  - defect: float16-intermediate-overflow
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - large_determinant
