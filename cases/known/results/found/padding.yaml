# Written by `qnn-cases accept`.
known:
  - defect: conv-float-leading-pad
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - before_a_conv_with_a_leading_pad
  - defect: float-pool-crash
    outcome: accuracy
    if: {arch: v68}
    variants:
      - between_conv_and_padded_pool
  - defect: float-pool-crash
    outcome: crash
    if: {arch: v69-v81}
    variants:
      - between_conv_and_padded_pool
  - defect: pad-after-quantized-add
    outcome: accuracy
    variants:
      - channels_of_a_residual
  - defect: pad-axes-after-layout-change
    outcome: [run, assignment]
    on_cpu: [Gather, Pad]
    variants:
      - some_axes_after_layout_change[AveragePool]
      - some_axes_after_layout_change[DepthToSpace]
  - defect: pad-axes-after-layout-change
    outcome: [run, assignment]
    on_cpu: [Pad]
    variants:
      - reordered_axes_after_conv
  - defect: pad-before-mean-crash
    outcome: crash
    if: {arch: v69-v81}
    variants:
      - between_an_op_and_a_mean
  - defect: pad-end-unfilled
    outcome: accuracy
    variants:
      - before_a_pool_of_the_whole_image
  - defect: pad-end-unfilled
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - channels_after_prelu
      - constant_after_prelu
      - ends_of_a_maximum
      - last_axis_of_a_sum
  - defect: pad-end-unfilled
    outcome: accuracy
    if: {arch: v73-v81}
    variants:
      - before_a_16_bit_conv
  - defect: pad-end-unfilled
    outcome: [accuracy, assignment]
    on_cpu: [Conv]
    if: {provider: 2.9.0, arch: v68}
    variants:
      - before_a_16_bit_conv
  - defect: refused-after-layout-change
    outcome: compile
    if: {arch: v69}
    variants:
      - before_a_16_bit_conv
  - defect: refused-after-layout-change
    outcome: compile
    if: {provider: 2.7.0, arch: [v68, v69]}
    variants:
      - before_a_16_bit_conv
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - last_axis_of_a_sum
