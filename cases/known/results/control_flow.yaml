# Written by `qnn-cases accept`.
known:
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - if[false-float32-chain]
      - if[false-float32-constant]
      - if[false-float32-not_finite]
      - if[false-float32-one_op]
      - if[false-float32-own_weight]
      - if[true-float32-chain]
      - if[true-float32-constant]
      - if[true-float32-one_op]
      - if[true-float32-own_weight]
      - if_computed_condition[0]
      - if_computed_condition[9]
