# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Conv]
    if: {provider: 2.9.0, arch: v68}
    variants:
      - clip_after_16_bit_op[Conv]
  - outcome: assignment
    on_cpu: [ConvTranspose]
    if: {provider: 2.9.0, arch: v68}
    variants:
      - silu_after_transposed_conv_of_nine_rows
  - outcome: assignment
    on_cpu: [LayerNormalization]
    if: {arch: [v68, v69]}
    variants:
      - silu_after_normalization[LayerNormalization]
  - outcome: assignment
    on_cpu: [MatMul]
    if: {arch: [v68, v69]}
    variants:
      - clip_of_a_dot_product
  - defect: cancelling-terms
    outcome: accuracy
    variants:
      - terms_that_cancel[float16]
      - terms_that_cancel[uint8]
  - defect: cancelling-terms
    outcome: compile
    variants:
      - softmax_after_terms_that_cancel
  - defect: clip-dropped
    outcome: accuracy
    variants:
      - clip_after_16_bit_op[Add]
      - clip_after_16_bit_op[Sub]
  - defect: clip-dropped
    outcome: accuracy
    if: {arch: v73-v81}
    variants:
      - clip_after_16_bit_op[Conv]
      - clip_of_a_dot_product
  - defect: clip-leaky-relu-crash
    outcome: crash
    if: {arch: v69-v81}
    variants:
      - product_of_clip_and_leaky_relu
  - defect: first-power
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - first_power_after_prelu
  - defect: folded-relu-lost
    outcome: accuracy
    variants:
      - relu_between_scale_and_offset
  - defect: folded-relu-lost
    outcome: accuracy
    if: {arch: v73-v81}
    variants:
      - prelu_after_relu
  - defect: hard-sigmoid-ninth-row
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - hard_sigmoid_after_transposed_conv_of_nine_rows
      - hard_sigmoid_of_nine_joined_rows
  - defect: hard-swish-negative-products
    outcome: accuracy
    if: {arch: v73-v81}
    variants:
      - hard_swish_of_negative_products[Conv]
      - hard_swish_of_negative_products[Gemm]
      - hard_swish_of_negative_products[MatMul]
  - defect: l2-norm-fusion-epsilon
    outcome: accuracy
    variants:
      - l2_norm_of_values_near_its_floor
  - defect: prelu-scalar-slope
    outcome: accuracy
    variants:
      - prelu_after_gated_means
      - prelu_with_a_run_time_scalar_slope[LayerNormalization]
      - prelu_with_a_run_time_scalar_slope[MatMul]
  - defect: refused-after-layout-change
    outcome: compile
    if: {arch: v69}
    variants:
      - clip_after_16_bit_op[Conv]
      - silu_after_transposed_conv_of_nine_rows
  - defect: refused-after-layout-change
    outcome: compile
    if: {provider: 2.7.0, arch: [v68, v69]}
    variants:
      - clip_after_16_bit_op[Conv]
      - silu_after_transposed_conv_of_nine_rows
  - defect: saturation-lost-before-concat
    outcome: accuracy
    variants:
      - clip_between_conv_and_concat
  - defect: silu-after-broadcast
    outcome: accuracy
    variants:
      - silu_after_normalization[RMSNormalization]
  - defect: silu-after-broadcast
    outcome: accuracy
    if: {arch: v73-v81}
    variants:
      - silu_after_normalization[LayerNormalization]
      - silu_after_transposed_conv_of_nine_rows
  - defect: silu-wide-input
    outcome: accuracy
    variants:
      - silu_of_a_wide_range
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - hard_sigmoid_after_transposed_conv_of_nine_rows
      - hard_sigmoid_of_nine_joined_rows
