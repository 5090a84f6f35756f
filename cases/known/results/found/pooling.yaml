# Written by `qnn-cases accept`.
known:
  - defect: average-pool-3d-counted
    outcome: accuracy
    variants:
      - average_3d
      - float_average_3d_at_stride_2
  - defect: average-pool-counted-same
    outcome: accuracy
    variants:
      - counted_same_padding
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
      - lp_of_one_pixel
      - lp_with_same_padding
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
      - counted_average_at_stride_4
      - lp_with_end_pad
      - lp_with_explicit_end_pad
      - max_of_one_column
  - defect: float-pool-crash
    outcome: crash
    if: {provider: 2.7.0}
    variants:
      - lp_of_one_column
  - defect: float16-intermediate-overflow
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - lp_of_tiny_values[uint16]
      - lp_of_tiny_values[uint8]
  - defect: grid-sample-one-pixel
    outcome: accuracy
    variants:
      - grid_sample_of_one_pixel
  - defect: max-pool-16-bit-stride4
    outcome: crash
    variants:
      - max_of_16_bits_at_stride_4
  - defect: same-padding-underflow
    outcome: crash
    variants:
      - float_same_padding_with_stride_past_kernel
      - lp_with_stride_past_kernel
      - same_padding_with_stride_past_kernel
