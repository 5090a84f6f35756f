# Written by `qnn-cases accept`.
known:
  - defect: mish-context-not-saved
    outcome: compile
    variants:
      - function_op
