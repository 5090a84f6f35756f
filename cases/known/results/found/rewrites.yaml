# Written by `qnn-cases accept`.
known:
  - defect: concat-not-rescaled
    outcome: accuracy
    variants:
      - concat_of_gathered_elements
  - defect: first-power
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - first_power_of_a_concat
  - defect: float-pool-crash
    outcome: crash
    if: {arch: v69-v81}
    variants:
      - widely_padded_average_of_a_result
  - defect: gemm-reshape-fusion
    outcome: accuracy
    if: {arch: v69}
    variants:
      - squeeze_gemm_reshape
  - defect: gemm-reshape-fusion
    outcome: accuracy
    if: {provider: 2.9.0, arch: v69}
    variants:
      - means_as_a_column_by_a_vector
  - defect: gemm-reshape-fusion
    outcome: compile
    if: {arch: v73-v81}
    variants:
      - squeeze_gemm_reshape
  - defect: gemm-reshape-fusion
    outcome: compile
    if: {provider: 2.9.0, arch: v73-v81}
    variants:
      - means_as_a_column_by_a_vector
  - defect: hard-sigmoid-ninth-row
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - hard_sigmoid_after_clip_of_nine_rows
  - defect: layer-norm-fusion-output
    outcome: run
    if: {provider: 2.9.0}
    variants:
      - layer_norm_written_out_with_its_centred_input_exposed
  - defect: leaky-relu-wraps
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - leaky_relu_into_symmetric_8_bits
  - defect: matmul-by-vector-with-neighbour
    outcome: accuracy
    if: {provider: 2.9.0, arch: v69-v81}
    variants:
      - sigmoid_of_pooled_rows_by_a_vector
  - defect: pad-axes-after-layout-change
    outcome: [run, assignment]
    on_cpu: [Gather, Pad]
    variants:
      - pad_of_some_axes_after_pool
  - defect: rms-norm-of-scalar
    outcome: compile
    variants:
      - rms_norm_of_a_scalar_written_out
  - defect: shared-constant-rewritten
    outcome: accuracy
    variants:
      - bias_shared_by_two_convs
  - defect: silu-after-broadcast
    outcome: accuracy
    variants:
      - silu_of_a_sum
  - defect: softmax-first-axis-reduced
    outcome: compile
    if: {provider: 2.9.0}
    variants:
      - top_after_softmax_along_other_axes
  - defect: sum-16-bit-axes-of-one
    outcome: accuracy
    variants:
      - distance_from_the_mean_of_means
  - defect: transpose-reshape-crash
    outcome: crash
    variants:
      - means_flattened_and_transposed
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - hard_sigmoid_after_clip_of_nine_rows
