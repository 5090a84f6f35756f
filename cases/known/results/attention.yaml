# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Attention]
    variants:
      - attributes[float16-softmax_precision]
      - masks[float32-boolean-0]
      - masks[float32-boolean-1]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - scores_output[float32-0]
      - scores_output[float32-1]
      - scores_output[float32-2]
      - scores_output[float32-3]
  - defect: v81-softmax-infinity
    outcome: accuracy
    if: {arch: v81}
    variants:
      - masks[float32-lowest_float-0]
      - masks[float32-lowest_float-1]
      - masks[float32-padding-1]
