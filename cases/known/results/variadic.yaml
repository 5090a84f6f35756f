# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Max]
    variants:
      - broadcast[Max-rank5-float32]
      - types[Max-bfloat16]
  - outcome: assignment
    on_cpu: [Min]
    variants:
      - broadcast[Min-rank5-float32]
      - types[Min-bfloat16]
  - defect: mean-float16
    outcome: compile
    variants:
      - mean_of_four[float16]
      - types[Mean-float16]
