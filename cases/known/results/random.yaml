# Written by `qnn-cases accept`.
known:
  - defect: bernoulli-certain
    outcome: accuracy
    variants:
      - bernoulli_always
  - defect: random-shape-input
    outcome: run
    variants:
      - alone[RandomNormalLike]
      - alone[RandomUniformLike]
  - defect: random-uniform-seeded-range
    outcome: accuracy
    variants:
      - moments[seeded_above_zero-float16]
