# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Einsum]
    if: {arch: [v68, v69]}
    variants:
      - int16_einsum
  - defect: cast-rounds
    outcome: accuracy
    variants:
      - cast_to_uint8
  - defect: conv-depthwise-two-channels
    outcome: compile
    variants:
      - depthwise_conv_of_one_column
  - defect: einsum-int16-offloaded
    outcome: compile
    if: {arch: v73-v81}
    variants:
      - int16_einsum
  - defect: gemm-int8-offloaded-crash
    outcome: crash
    variants:
      - int8_gemm_with_run_time_bias
  - defect: offloaded-edges-not-rescaled
    outcome: accuracy
    variants:
      - pool_of_one_pixel_after_an_empty_pad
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
  - defect: where-signed-broadcast
    outcome: compile
    variants:
      - int16_where
