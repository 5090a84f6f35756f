# Written by `qnn-cases accept`.
known:
  - defect: conv-depthwise-two-channels
    outcome: compile
    variants:
      - depthwise_conv_of_one_column
  - defect: offloaded-float-input
    outcome: compile
    variants:
      - float_input_added_and_transposed
      - float_input_beside_its_slice
  - defect: offloaded-float-input
    outcome: run
    variants:
      - float_input_of_two_ops[Cos-Transpose]
      - float_input_of_two_ops[Squeeze-LeakyRelu]
  - defect: roi-align-quantized
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - roi_align
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - roi_align
  - defect: where-int16-offloaded
    outcome: compile
    variants:
      - int16_where
