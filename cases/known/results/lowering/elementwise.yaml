# Written by `qnn-cases accept`.
known:
  - defect: lowering-missing-in-2-7
    outcome: graph
    if: {provider: 2.7.0}
    variants:
      - constant_converted_and_transposed
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - gelu_then_transpose[null]
