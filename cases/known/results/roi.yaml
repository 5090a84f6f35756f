# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [RoiAlign]
    variants:
      - align_modes[float32-max]
      - align_modes[uint8-max]
  - defect: opset10-coordinates
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - align_modes[float32-opset10_is_not]
      - align_modes[uint8-opset10_is_not]
  - defect: refused-after-layout-change
    outcome: compile
    variants:
      - max_pool_quantized_boxes
  - defect: roi-align-quantized
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - align[uint16-adaptive_samples]
      - align[uint16-past_the_edge]
      - align[uint8-adaptive_samples]
      - align[uint8-past_the_edge]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - align[float32-adaptive_samples]
      - align[float32-four_samples]
      - align[float32-one_sample]
      - align[float32-past_the_edge]
      - align[float32-second_image]
      - align[float32-spatial_scale]
      - align[float32-under_a_pixel]
      - align[uint16-adaptive_samples]
      - align[uint16-four_samples]
      - align[uint16-one_sample]
      - align[uint16-past_the_edge]
      - align[uint16-second_image]
      - align[uint16-spatial_scale]
      - align[uint16-under_a_pixel]
      - align[uint8-adaptive_samples]
      - align[uint8-four_samples]
      - align[uint8-one_sample]
      - align[uint8-past_the_edge]
      - align[uint8-second_image]
      - align[uint8-spatial_scale]
      - align[uint8-under_a_pixel]
      - align_modes[float32-default_is_half_pixel]
      - align_modes[float32-half_pixel]
      - align_modes[float32-opset10_is_not]
      - align_modes[uint8-default_is_half_pixel]
      - align_modes[uint8-half_pixel]
      - align_modes[uint8-opset10_is_not]
