# Written by `qnn-cases accept`.
known:
  - defect: saturation-lost-before-concat
    outcome: accuracy
    variants:
      - saturation_before_concat[uint16]
      - saturation_before_concat[uint8]
  - defect: v69-matmul-few-rows
    outcome: accuracy
    if: {arch: v69}
    variants:
      - few_rows_per_head[softmax]
  - defect: v69-matmul-few-rows
    outcome: accuracy
    if: {provider: 2.7.0, arch: v69}
    variants:
      - few_rows_per_head[transpose]
