# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Conv]
    if: {provider: 2.9.0, arch: v68}
    variants:
      - depthwise_of_one_pixel_at_stride_2
      - depthwise_pointwise_16_bits
  - defect: conv-depthwise-int4
    outcome: crash
    if: {provider: 2.9.0}
    variants:
      - depthwise_1d_int4
  - defect: conv-depthwise-two-channels
    outcome: accuracy
    if: {arch: [v68, v69]}
    variants:
      - depthwise_pointwise
  - defect: conv-depthwise-two-channels
    outcome: accuracy
    if: {arch: v73-v81}
    variants:
      - depthwise_pointwise_16_bits
      - depthwise_pointwise_with_stride
  - defect: conv-depthwise-two-channels
    outcome: compile
    if: {arch: v73-v81}
    variants:
      - depthwise_of_one_pixel_at_stride_2
  - defect: conv-float-leading-pad
    outcome: accuracy
    variants:
      - leading_pad_at_stride_2
      - leading_pad_on_one_column
  - defect: conv-groups-stride4
    outcome: run
    if: {arch: v69-v81}
    variants:
      - padded_groups_with_stride
  - defect: conv-one-channel-one-column
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - one_channel_that_the_kernel_covers
  - defect: conv-transpose-3d-geometry
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - transposed_3d_groups
      - transposed_3d_unequal_strides
  - defect: conv-transpose-output-padding
    outcome: accuracy
    variants:
      - transposed_depthwise_output_padding
  - defect: conv-transpose-output-padding
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - transposed_output_padding
  - defect: conv-transpose-output-padding
    outcome: compile
    variants:
      - transposed_output_padding_in_batch
  - defect: conv-transpose-output-padding
    outcome: crash
    if: {arch: v69-v81}
    variants:
      - transposed_output_padding_and_pads
  - defect: conv3d-int4
    outcome: crash
    variants:
      - transposed_3d_int4_bias
  - defect: refused-after-layout-change
    outcome: compile
    if: {arch: v69}
    variants:
      - depthwise_of_one_pixel_at_stride_2
      - depthwise_pointwise_16_bits
  - defect: refused-after-layout-change
    outcome: compile
    if: {provider: 2.7.0, arch: [v68, v69]}
    variants:
      - depthwise_of_one_pixel_at_stride_2
      - depthwise_pointwise_16_bits
  - defect: refused-after-layout-change
    outcome: compile
    if: {provider: 2.7.0}
    variants:
      - depthwise_1d_int4
  - defect: same-padding-underflow
    outcome: crash
    variants:
      - same_padding_with_stride_past_kernel[SAME_LOWER]
      - same_padding_with_stride_past_kernel[SAME_UPPER]
  - defect: v68-conv-transpose-mixed-signs
    outcome: accuracy
    if: {arch: v68}
    variants:
      - transposed_mixed_signs
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - transposed_3d_groups
      - transposed_3d_unequal_strides
