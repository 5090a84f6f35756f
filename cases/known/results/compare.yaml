# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Greater]
    variants:
      - types[Greater-bfloat16]
  - outcome: assignment
    on_cpu: [GreaterOrEqual]
    variants:
      - types[GreaterOrEqual-bfloat16]
  - outcome: assignment
    on_cpu: [Less]
    variants:
      - types[Less-bfloat16]
  - outcome: assignment
    on_cpu: [LessOrEqual]
    variants:
      - types[LessOrEqual-bfloat16]
  - defect: compare-nan
    outcome: accuracy
    if: {provider: 2.9.0, arch: v69-v79}
    variants:
      - nan[GreaterOrEqual]
      - nan[Greater]
      - nan[LessOrEqual]
      - nan[Less]
