# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Neg, SequenceAt, SequenceConstruct]
    if: {provider: 2.7.0}
    variants:
      - at_read_by_an_op
  - outcome: assignment
    on_cpu: [SequenceAt, SequenceConstruct]
    variants:
      - at_element_type[int32]
  - outcome: assignment
    on_cpu: [SequenceAt, SequenceConstruct]
    if: {provider: 2.7.0}
    variants:
      - at[fed_from_the_end]
      - at[fed_int32]
      - at[static_from_the_end]
      - at[static_middle]
      - at_element_type[float16]
      - at_of_computed_operands
      - at_only_element
  - outcome: assignment
    on_cpu: [SequenceConstruct, SequenceLength]
    if: {provider: 2.7.0}
    variants:
      - length[float16]
      - length[float32]
      - length[masked]
      - length[sum_past_float16]
      - length_as_a_factor
  - defect: sequence-at-unknown-shape
    outcome: [run, assignment]
    on_cpu: [Neg]
    if: {provider: 2.9.0, arch: v69-v81}
    variants:
      - at_read_by_an_op
  - defect: v68-no-kernel
    outcome: compile
    if: {provider: 2.9.0, arch: v68}
    variants:
      - at[fed_from_the_end]
      - at[fed_int32]
      - at_of_computed_operands
      - at_only_element
      - at_read_by_an_op
      - length[float32]
      - length[masked]
      - length[sum_past_float16]
      - length_as_a_factor
