# Written by `qnn-cases accept`.
known:
  - defect: average-pool-3d-counted
    outcome: accuracy
    variants:
      - average_3d
  - defect: average-pool-padding
    outcome: accuracy
    variants:
      - average_with_uneven_pads
  - defect: average-pool-padding
    outcome: accuracy
    if: {arch: v68}
    variants:
      - average_with_end_pad
  - defect: average-pool-padding
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - average_wider_than_image
  - defect: float-pool-crash
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - lp_of_one_column
  - defect: float-pool-crash
    outcome: crash
    if: {arch: v69-v81}
    variants:
      - average_with_end_pad
      - max_of_one_column
  - defect: float-pool-crash
    outcome: crash
    if: {provider: 2.7.0}
    variants:
      - lp_of_one_column
  - defect: grid-sample-one-pixel
    outcome: accuracy
    variants:
      - grid_sample_of_one_pixel
  - defect: same-padding-underflow
    outcome: crash
    variants:
      - same_padding_with_stride_past_kernel
