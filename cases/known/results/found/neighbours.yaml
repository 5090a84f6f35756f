# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [BatchNormalization]
    if: {provider: 2.7.0}
    variants:
      - batch_norm_before_widening_product
  - outcome: assignment
    on_cpu: [Tanh]
    if: {provider: 2.7.0}
    variants:
      - rank5_concat_of_a_result[Tanh]
  - defect: batch-norm-before-widening-matmul
    outcome: compile
    variants:
      - mask_before_a_widening_gemm
  - defect: batch-norm-before-widening-matmul
    outcome: compile
    if: {provider: 2.9.0}
    variants:
      - batch_norm_before_widening_product
  - defect: cast-pair-dropped
    outcome: accuracy
    variants:
      - float_to_integer_and_back
  - defect: clip-dropped
    outcome: accuracy
    variants:
      - clip_inside_the_outputs_range[Add]
      - clip_inside_the_outputs_range[Sub]
  - defect: concat-not-rescaled
    outcome: accuracy
    variants:
      - rank5_concat_of_a_result[LeakyRelu]
  - defect: concat-not-rescaled
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - rank5_concat_of_a_result[Tanh]
  - defect: conv-depthwise-two-channels
    outcome: accuracy
    variants:
      - depthwise_after_split
  - defect: fixed-output-parameters
    outcome: accuracy
    variants:
      - hard_sigmoid_that_is_only_moved[Flatten]
      - hard_sigmoid_that_is_only_moved[Squeeze]
      - table_result_read_by_the_cpu[HardSigmoid-Max]
      - table_result_read_by_the_cpu[HardSigmoid-Min]
      - table_result_read_by_the_cpu[Sigmoid-Max]
      - table_result_read_by_the_cpu[Sigmoid-Min]
      - table_result_read_by_the_cpu[Tanh-Max]
      - table_result_read_by_the_cpu[Tanh-Min]
      - table_result_resized_by_the_cpu[HardSigmoid]
      - table_result_resized_by_the_cpu[Sigmoid]
      - table_result_resized_by_the_cpu[Tanh]
  - defect: fixed-output-parameters
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - hard_sigmoid_before_narrower_conv
  - defect: folded-relu-lost
    outcome: accuracy
    variants:
      - relu_after_terms_that_cancel
  - defect: gather-nd-scalar-result
    outcome: compile
    variants:
      - tan_of_one_gathered_element
  - defect: gelu-fusion-constants
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - gelu_with_another_offset
  - defect: gemm-unused-bias
    outcome: run
    variants:
      - gemm_with_a_bias_times_zero_beside_another_op
  - defect: grid-sample-pad-pool
    outcome: accuracy
    varies: true
    if: {arch: v69-v81}
    variants:
      - pool_of_padded_samples
  - defect: instance-norm-after-grouped-conv
    outcome: accuracy
    variants:
      - instance_norm_after_grouped_conv
      - instance_norm_after_grouped_transposed_conv
  - defect: int64-output-after-transpose
    outcome: compile
    variants:
      - index_after_conv[ArgMax-1]
      - index_after_conv[ArgMin-1]
  - defect: int64-output-after-transpose
    outcome: run
    variants:
      - index_after_conv[ArgMax-0]
      - index_after_conv[ArgMin-0]
      - int64_choice_after_resize
      - int64_through_transpose[Add]
      - int64_through_transpose[Mul]
      - int64_through_transpose[Sub]
  - defect: int8-attention-after-cpu
    outcome: compile
    variants:
      - int8_attention_with_keys_from_cpu
  - defect: matmul-by-vector-with-neighbour
    outcome: accuracy
    if: {provider: 2.9.0, arch: v69-v81}
    variants:
      - activation_after_product_with_vector[HardSwish]
      - activation_after_product_with_vector[Relu]
      - activation_after_product_with_vector[Tanh]
      - product_with_vector_after_unsqueeze
  - defect: matmul-scalar-bias
    outcome: accuracy
    variants:
      - scalar_added_to_product_without_optimizer
  - defect: max-of-conv-and-product
    outcome: accuracy
    if: {provider: 2.9.0, arch: v69-v81}
    variants:
      - maximum_of_a_conv_and_its_product
  - defect: offloaded-edges-not-rescaled
    outcome: accuracy
    variants:
      - rescaled_between_offloaded_edges
      - rescaled_copy_between_offloaded_edges[Flatten]
      - rescaled_copy_between_offloaded_edges[Squeeze]
      - rescaled_copy_between_offloaded_edges[Transpose]
  - defect: pow-scalar-base
    outcome: crash
    variants:
      - power_of_a_scalar_before_product
      - power_of_means
  - defect: prelu-after-few-columns
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - prelu_after_product_of_one_column
  - defect: prelu-scalar-slope
    outcome: accuracy
    variants:
      - prelu_after_global_pool
  - defect: rank5-not-refused
    outcome: compile
    if: {arch: v69-v81}
    variants:
      - hard_swish_written_out_at_rank5[none]
  - defect: rank5-not-refused
    outcome: crash
    variants:
      - hard_swish_written_out_at_rank5[uint16]
  - defect: rank5-not-refused
    outcome: crash
    if: {arch: v68}
    variants:
      - hard_swish_written_out_at_rank5[none]
  - defect: shared-constant-rewritten
    outcome: accuracy
    variants:
      - weights_shared_with_add
  - defect: shared-constant-rewritten
    outcome: compile
    variants:
      - conv_weights_shared_with_add
  - defect: softmax-first-axis-reduced
    outcome: compile
    variants:
      - sum_after_softmax_along_first_axis
  - defect: softmax-of-zeros
    outcome: accuracy
    variants:
      - softmax_of_zeros_before_product
  - defect: sum-16-bit-axes-of-one
    outcome: accuracy
    variants:
      - sum_of_a_softmax
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - gelu_with_another_offset
      - pool_of_padded_samples
  - defect: v68-no-kernel
    outcome: compile
    if: {provider: 2.7.0, arch: v68}
    variants:
      - maximum_of_a_conv_and_its_product
  - defect: where-conv-concat-crash
    outcome: crash
    variants:
      - choice_and_its_conv_joined
  - defect: written-softmax-all-axes
    outcome: accuracy
    variants:
      - softmax_written_out_over_all_axes[uint16]
      - softmax_written_out_over_all_axes[uint8]
      - softmax_written_out_over_one_long_row
