# Written by `qnn-cases accept`.
known:
  - defect: saturation-lost-before-concat
    outcome: accuracy
    variants:
      - input_in_two_encodings[false]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - unnamed_nodes
