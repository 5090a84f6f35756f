# yaml-language-server: $schema=../../schema/case.schema.json
# QNN has no sequences, so the provider takes one only where it is built and read at once.
anchors:
  - &three {op: SequenceConstruct, inputs: [a, b, c], outputs: [sequence]}
  - &at {op: SequenceAt, inputs: [sequence, position], outputs: [y]}
  - &length {op: SequenceLength, inputs: [sequence], outputs: [count]}

defaults: {tolerance: tight}

cases:
  - name: at
    matrix:
      position:
        - {id: static_middle, values: 1, dtype: int64, static: true}
        - {id: static_from_the_end, values: -3, dtype: int32, static: true}
        - {id: fed_int32, values: 2, dtype: int32}
        - {id: fed_from_the_end, values: -2, dtype: int64}
    inputs: {a: {shape: [2, 5]}, b: {shape: [2, 5]}, c: {shape: [2, 5]}, position: $position}
    nodes: [*three, *at]

  - name: at_element_type
    matrix: {type: [float16, int32]}
    inputs:
      a: &element {shape: [4, 5], dtype: $type}
      b: *element
      c: *element
      position: {values: -1, dtype: int32}
    nodes: [*three, *at]

  - name: at_only_element
    inputs: {a: {shape: [2, 5]}, position: {values: 0, dtype: int64}}
    nodes: [{op: SequenceConstruct, inputs: [a], outputs: [sequence]}, *at]

  - name: at_of_computed_operands
    inputs: {a: {shape: [2, 5]}, b: {shape: [2, 5], static: true}, x: {shape: [2, 5]}, step: {values: 1, dtype: int32}}
    nodes:
      - {op: Abs, inputs: [x], outputs: [c]}
      - *three
      - {op: Add, inputs: [step, step], outputs: [position]}
      - *at

  - name: at_read_by_an_op
    inputs: {a: {shape: [2, 5]}, b: {shape: [2, 5]}, c: {shape: [2, 5]}, position: {values: 1, dtype: int32}}
    nodes: [*three, *at, {op: Neg, inputs: [y], outputs: [z]}]

  - name: length
    matrix:
      data:
        - {id: float32, shape: [2, 5]}
        - {id: float16, shape: [2, 5], dtype: float16}
        - {id: sum_past_float16, shape: [16, 32], range: [100, 200]}
        - {id: masked, values: [1, -.inf, 2]}
    inputs: {a: $data, b: $data, c: $data}
    nodes: [*three, *length]
    expect: {values: {count: 3}}

  - name: length_as_a_factor
    inputs: {a: {shape: [2, 5]}}
    nodes:
      - {op: SequenceConstruct, inputs: [a, a], outputs: [sequence]}
      - *length
      - {op: Cast, attrs: {to: float32}, inputs: [count], outputs: [factor]}
      - {op: Mul, inputs: [a, factor], outputs: [y]}
