# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [And]
    variants:
      - binary[And-rank5]
  - outcome: assignment
    on_cpu: [Not]
    variants:
      - not[2x3x2x5x3]
  - outcome: assignment
    on_cpu: [Or]
    variants:
      - binary[Or-rank5]
  - outcome: assignment
    on_cpu: [Xor]
    variants:
      - binary[Xor-rank5]
