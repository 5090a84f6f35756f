# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Gemm]
    if: {arch: [v68, v69]}
    variants:
      - sum_reshaped_into_8_bits
  - outcome: assignment
    on_cpu: [Neg, Tanh]
    if: {provider: 2.7.0}
    variants:
      - rank5_tanh_read_by_the_cpu
  - defect: concat-not-rescaled
    outcome: accuracy
    variants:
      - concat_of_a_slice_of_a_conv
      - concat_of_a_tiny_mean
      - concat_of_an_unsqueeze_after_the_cpu
      - concat_of_blocks_of_one
      - concat_of_gathered_vector
      - rank5_concat_after_the_cpu
      - rank5_concat_of_a_transpose_after_the_cpu
  - defect: fixed-output-parameters
    outcome: accuracy
    variants:
      - concat_of_a_hard_sigmoid
      - sigmoid_in_another_partition
  - defect: fixed-output-parameters
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - rank5_tanh_read_by_the_cpu
  - defect: layer-norm-mixed-widths-refused
    outcome: assignment
    on_cpu: [LayerNormalization]
    if: {provider: 2.9.0, arch: [v68, v69]}
    variants:
      - layer_norm_after_narrowing_add
  - defect: offloaded-edges-not-rescaled
    outcome: accuracy
    variants:
      - whole_slice_between_offloaded_edges
  - defect: offloaded-edges-not-rescaled
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - concat_of_a_transpose_between_offloaded_edges
  - defect: output-parameters-ignored
    outcome: accuracy
    variants:
      - depth_to_space_after_gelu
  - defect: reshape-rescaled
    outcome: accuracy
    if: {provider: 2.9.0, arch: v69-v81}
    variants:
      - reshape_to_a_column
  - defect: reshape-rescaled
    outcome: accuracy
    if: {provider: 2.9.0, arch: v73-v81}
    variants:
      - layer_norm_after_narrowing_add
      - sum_reshaped_into_8_bits
  - defect: reshape-rescaled
    outcome: crash
    if: {provider: 2.9.0, arch: v69-v81}
    variants:
      - flatten_of_24_rows_into_16_bits
      - flatten_to_a_long_column
      - mean_of_a_conv_into_16_bits
      - reduction_into_16_bits
      - reshape_to_many_rows
