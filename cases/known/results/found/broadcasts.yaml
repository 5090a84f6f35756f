# Written by `qnn-cases accept`.
known:
  - defect: bool-scalar-cast
    outcome: compile
    variants:
      - where_by_a_comparison_of_int64
  - defect: compare-column-before-cast
    outcome: accuracy
    variants:
      - comparison_of_a_column_as_a_mask
      - equal_columns_as_a_mask
  - defect: conv-gate-of-floats
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - floats_gated_by_a_quantized_conv
  - defect: conv-transpose-groups-with-neighbour
    outcome: accuracy
    variants:
      - rows_added_to_a_grouped_transposed_conv
  - defect: gate-by-global-max
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - gate_by_a_global_maximum
  - defect: matmul-scalar-result-added
    outcome: accuracy
    if: {arch: v69}
    variants:
      - product_of_one_element_added_to_a_vector
  - defect: matmul-scalar-result-added
    outcome: run
    if: {arch: [v68, v73, v75, v79, v81]}
    variants:
      - product_of_one_element_added_to_a_vector
  - defect: outer-broadcast-with-neighbour
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - column_plus_static_row_scaled
  - defect: outer-broadcast-with-neighbour
    outcome: accuracy
    if: {provider: 2.9.0, arch: v69-v81}
    variants:
      - column_plus_static_row_expanded
  - defect: prelu-after-few-columns
    outcome: accuracy
    variants:
      - prelu_by_columns_after_a_square
      - prelu_by_rows_after_gemm
      - prelu_of_means
  - defect: prelu-after-few-columns
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - prelu_by_rows_after_threshold
  - defect: sigmoid-of-broadcast-columns
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - sigmoid_of_a_product_of_columns
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - prelu_by_rows_after_threshold
  - defect: where-signed-broadcast
    outcome: compile
    variants:
      - int8_where_after_the_cpu
      - int8_where_of_a_column_and_a_row
