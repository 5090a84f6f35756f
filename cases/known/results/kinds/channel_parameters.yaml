# Written by `qnn-cases accept`.
known:
  - defect: batch-norm-one-folded-scale
    outcome: accuracy
    variants:
      - batch_normalization[variance]
  - defect: per-channel-operand-not-composed
    outcome: compile
    variants:
      - elementwise[Add]
      - elementwise[Mul]
      - elementwise[PRelu]
      - normalization[InstanceNormalization]
      - normalization[LayerNormalization]
      - normalization[RMSNormalization]
