# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [GatherND]
    if: {provider: 2.7.0}
    variants:
      - bool_gathered_and_cast[GatherND]
  - defect: bool-gather-cast
    outcome: compile
    variants:
      - bool_gathered_and_cast[GatherElements]
      - bool_gathered_and_cast[Gather]
  - defect: bool-gather-cast
    outcome: compile
    if: {provider: 2.9.0}
    variants:
      - bool_gathered_and_cast[GatherND]
  - defect: bool-scalar-cast
    outcome: compile
    if: {arch: v69-v81}
    variants:
      - comparison_of_integer_scalars_cast
  - defect: cast-pair-dropped
    outcome: accuracy
    variants:
      - to_an_integer_and_back[int32-uint8]
      - to_an_integer_and_back[int64-none]
      - to_an_integer_and_back[int64-uint8]
  - defect: cast-rounds
    outcome: accuracy
    variants:
      - cast_to_int64_for_the_cpu
      - nine_quantized_rows_cast_to_integers
  - defect: div-by-two-floors
    outcome: accuracy
    variants:
      - int32_halved
  - defect: int64-add-between-reshapes
    outcome: accuracy
    variants:
      - int64_sum_between_reshapes
  - defect: int64-gather-after-cpu
    outcome: accuracy
    variants:
      - int64_gathered_for_the_cpu
  - defect: int64-gather-after-cpu
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - int64_gathered_after_the_cpu
  - defect: int64-output-after-transpose
    outcome: compile
    variants:
      - int64_result_transposed[Relu]
      - int64_transposed_and_padded
      - last_index_after_global_pool
  - defect: int64-output-after-transpose
    outcome: run
    variants:
      - index_after_average_pool
      - index_after_grouped_conv
      - int64_result_transposed[ReduceSum]
  - defect: int64-scalar-gather
    outcome: compile
    variants:
      - one_element_of_an_int64_product
  - defect: negative-run-time-index
    outcome: accuracy
    variants:
      - quantized_scatter_that_adds_from_the_end
      - scatter_elements_from_the_end[int32]
      - scatter_elements_from_the_end[int64]
      - scatter_nd_from_the_end[bool]
      - scatter_nd_from_the_end[int64]
  - defect: negative-run-time-index
    outcome: run
    if: {arch: v69-v81}
    variants:
      - gather_from_the_end_of_an_inner_axis
  - defect: scatter-uint8-one-less
    outcome: accuracy
    variants:
      - uint8_scatter_that_adds
  - defect: topk-ties
    outcome: accuracy
    variants:
      - top_of_equal_integers
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - gather_from_the_end_of_an_inner_axis
