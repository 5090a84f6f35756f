# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Conv]
    if: {provider: 2.9.0, arch: v68}
    variants:
      - conv_with_run_time_16_bit_weights
  - outcome: assignment
    on_cpu: [LayerNormalization]
    if: {arch: [v68, v69]}
    variants:
      - layer_norm_with_an_asymmetric_int16_scale
  - outcome: assignment
    on_cpu: [LayerNormalization]
    if: {provider: 2.7.0}
    variants:
      - layer_norm_with_an_asymmetric_int16_scale
  - outcome: assignment
    on_cpu: [MatMul]
    if: {provider: 2.7.0}
    variants:
      - quantized_rank5_product_with_weights
  - defect: average-pool-one-column
    outcome: accuracy
    variants:
      - average_of_one_column[uint8]
  - defect: average-pool-one-column
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - average_of_one_column[none]
  - defect: batch-norm-bias-overflow
    outcome: accuracy
    variants:
      - batch_norm_of_eight_rows
  - defect: ceil-tiny-scale
    outcome: accuracy
    variants:
      - floor_of_tiny_values
  - defect: conv-depthwise-int4
    outcome: crash
    variants:
      - depthwise_conv_with_int4_weights
  - defect: conv-one-channel-one-column
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - conv_of_one_channel_and_one_column
  - defect: conv-one-channel-stride3
    outcome: accuracy
    varies: true
    if: {arch: v73-v81}
    variants:
      - conv_of_one_channel_at_stride_3
  - defect: conv-transpose-output-padding
    outcome: accuracy
    variants:
      - quantized_conv_transpose_with_output_padding
  - defect: gather-axis-of-one
    outcome: accuracy
    variants:
      - gather_along_an_axis_of_one[static]
      - gather_along_an_axis_of_one[uint8]
  - defect: gather-axis-of-one
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - gather_along_an_axis_of_one[float]
  - defect: gather-nd-one-row
    outcome: accuracy
    variants:
      - gather_nd_from_one_column
      - gather_nd_of_static_indices_from_one_column
  - defect: gemm-transposed-per-channel
    outcome: [accuracy, assignment]
    variants:
      - gemm_of_transposed_run_time_channels
  - defect: gemm-unused-bias
    outcome: compile
    variants:
      - gemm_with_a_bias_times_zero
  - defect: instance-norm-of-constant
    outcome: compile
    variants:
      - instance_norm_of_a_constant
  - defect: layer-norm-int16-scale
    outcome: accuracy
    if: {provider: 2.9.0, arch: v73-v81}
    variants:
      - layer_norm_with_an_asymmetric_int16_scale
  - defect: log-softmax-of-two
    outcome: accuracy
    variants:
      - log_softmax_of_two
  - defect: matmul-operand-narrowed
    outcome: accuracy
    if: {arch: v73-v81}
    variants:
      - conv_with_run_time_16_bit_weights
  - defect: matmul-rank5-weights
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - quantized_rank5_product_with_weights
  - defect: max-pool-stale-padding
    outcome: accuracy
    varies: true
    if: {arch: v69-v81}
    variants:
      - max_pool_padded_all_round
  - defect: negative-run-time-index
    outcome: accuracy
    variants:
      - negative_index_into_integers
  - defect: negative-run-time-index
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - negative_index_of_elements
  - defect: noop-reduction
    outcome: accuracy
    variants:
      - reduction_of_no_axes[ReduceMean]
      - reduction_of_no_axes[ReduceMin]
      - reduction_of_no_axes[ReduceSum]
  - defect: pad-int8-zero
    outcome: accuracy
    variants:
      - int8_pad_with_zeros
  - defect: partition-without-inputs
    outcome: compile
    variants:
      - resize_of_a_constant_to_its_own_size
  - defect: rank5-not-refused
    outcome: compile
    variants:
      - int64_at_rank5[Max]
      - int64_at_rank5[Mul]
  - defect: reduce-int32-rank5
    outcome: accuracy
    if: {platform: linux-x86_64}
    variants:
      - int32_sum_at_rank5
  - defect: reduce-int32-rank5
    outcome: crash
    if: {platform: windows-x86_64}
    variants:
      - int32_sum_at_rank5
  - defect: refused-after-layout-change
    outcome: compile
    if: {arch: v69}
    variants:
      - conv_with_run_time_16_bit_weights
  - defect: refused-after-layout-change
    outcome: compile
    if: {provider: 2.7.0, arch: [v68, v69]}
    variants:
      - conv_with_run_time_16_bit_weights
  - defect: reshape-rescaled
    outcome: accuracy
    if: {provider: 2.9.0, arch: v69-v81}
    variants:
      - flatten_into_16_bits
  - defect: rms-norm-over-eight-rows
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - rms_norm_of_nine_rows[false]
      - rms_norm_of_nine_rows[true]
  - defect: same-padding-underflow
    outcome: crash
    variants:
      - conv_with_same_padding_and_groups
  - defect: selu-tiny-scale
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - selu_of_tiny_values
  - defect: softplus-mixed-widths
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - softplus_of_nine_rows_into_float
  - defect: split-rows
    outcome: accuracy
    variants:
      - float_split_of_many_rows
      - float_split_with_an_unused_part
      - quantized_split_of_33_rows
  - defect: sub-large-scalar
    outcome: accuracy
    variants:
      - large_scalar_subtracted
  - defect: v68-max-pool-zero-padding
    outcome: accuracy
    if: {arch: v68}
    variants:
      - max_pool_padded_all_round
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - gather_along_an_axis_of_one[float]
      - negative_index_of_elements
      - rms_norm_of_nine_rows[false]
      - rms_norm_of_nine_rows[true]
      - selu_of_tiny_values
