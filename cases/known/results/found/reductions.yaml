# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Conv]
    if: {provider: 2.9.0, arch: v68}
    variants:
      - leading_axes_of_one_after_conv
  - outcome: assignment
    on_cpu: [Gemm]
    if: {arch: [v68, v69]}
    variants:
      - sum_of_one_element_before_gemm
  - outcome: assignment
    on_cpu: [MatMul]
    if: {provider: 2.9.0, arch: [v68, v69]}
    variants:
      - leading_axes_of_one_after_product
  - defect: argmin-of-two
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - argmin_of_two
  - defect: float16-intermediate-overflow
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - l2_of_tiny_values[uint16]
      - l2_of_tiny_values[uint8]
  - defect: log-softmax-axis-of-one
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - log_softmax_along_axis_of_one
      - log_softmax_along_first_axis_of_one
  - defect: log-softmax-wide-output
    outcome: accuracy
    variants:
      - log_softmax_into_a_wide_range
  - defect: noop-reduction
    outcome: accuracy
    variants:
      - no_axes[ReduceL2]
      - no_axes[ReduceMax]
  - defect: noop-reduction
    outcome: run
    if: {arch: v69-v81}
    variants:
      - no_axes_log_sum_exp
  - defect: reduce-int32-rank5
    outcome: accuracy
    variants:
      - int32_min_at_rank5
  - defect: reduce-max-axis-of-one
    outcome: accuracy
    variants:
      - max_along_axis_of_one
      - min_along_first_axis_of_one[uint16]
      - min_along_first_axis_of_one[uint8]
  - defect: refused-after-layout-change
    outcome: compile
    if: {arch: v69}
    variants:
      - leading_axes_of_one_after_conv
  - defect: refused-after-layout-change
    outcome: compile
    if: {provider: 2.7.0, arch: [v68, v69]}
    variants:
      - leading_axes_of_one_after_conv
  - defect: rms-norm-axis-of-one
    outcome: compile
    variants:
      - rms_quantized_along_axis_of_one
  - defect: rms-norm-scale-broadcast
    outcome: accuracy
    if: {provider: 2.7.0, arch: v69-v81}
    variants:
      - rms_with_one_scale
  - defect: softmax-large-logits
    outcome: accuracy
    variants:
      - log_softmax_of_coarse_logits
  - defect: softmax-output-range
    outcome: accuracy
    variants:
      - softmax_of_narrow_range
      - softmax_of_nearly_equal_logits
  - defect: softmax-zero-point
    outcome: accuracy
    variants:
      - int8_softmax_with_zero_point
      - softmax_with_zero_point
  - defect: sum-16-bit-axes-of-one
    outcome: accuracy
    variants:
      - mean_of_all_after[GlobalAveragePool]
      - mean_of_all_after[GlobalMaxPool]
      - two_axes_after_a_pool_of_the_whole_image
      - two_axes_of_one_after_global_average
  - defect: sum-16-bit-axes-of-one
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - mean_after_widening
  - defect: sum-16-bit-axes-of-one
    outcome: accuracy
    if: {arch: v73-v81}
    variants:
      - leading_axes_of_one_after_conv
      - leading_axes_of_one_after_product
      - sum_of_one_element_before_gemm
  - defect: sum-16-bit-axes-of-one
    outcome: accuracy
    if: {provider: 2.7.0}
    variants:
      - leading_axes_of_one_after_product
  - defect: sum-16-bit-axes-of-one
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - mean_after_widening
  - defect: sum-16-bit-axes-of-one
    outcome: accuracy
    varies: true
    variants:
      - two_axes_of_one_after[GlobalMaxPool-ReduceSum]
  - defect: sum-16-bit-axes-of-one
    outcome: accuracy
    varies: true
    if: {arch: v69-v81}
    variants:
      - two_axes_of_one_after[com.microsoft.QuickGelu-ReduceMean]
      - two_axes_of_one_after[com.microsoft.QuickGelu-ReduceSum]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - no_axes_log_sum_exp
      - rms_with_one_scale
