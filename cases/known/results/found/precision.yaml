# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Conv]
    if: {provider: 2.9.0, arch: v68}
    variants:
      - run_time_16_bit_weights_at_their_maximum
  - defect: attention-16-bit-precision
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - attention
      - attention_with_shared_keys_and_values
  - defect: eight-bit-requantized-weights
    outcome: accuracy
    variants:
      - conv_transpose_of_float_weights
      - einsum_of_8_bit_weights
      - gemm_of_float_weights
  - defect: elu-tiny-scale
    outcome: accuracy
    variants:
      - elu_of_small_negative_values
  - defect: gelu-family-precision
    outcome: accuracy
    if: {arch: v73-v81}
    variants:
      - sigmoid_of_a_float_conv
      - sigmoid_of_a_float_product
  - defect: int16-weights-clipped
    outcome: accuracy
    if: {arch: v73-v81}
    variants:
      - run_time_16_bit_weights_at_their_maximum
  - defect: refused-after-layout-change
    outcome: compile
    if: {arch: v69}
    variants:
      - run_time_16_bit_weights_at_their_maximum
  - defect: refused-after-layout-change
    outcome: compile
    if: {provider: 2.7.0, arch: [v68, v69]}
    variants:
      - run_time_16_bit_weights_at_their_maximum
