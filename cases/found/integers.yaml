# yaml-language-server: $schema=../../schema/case.schema.json
# Integer and bool tensors, and the casts to and from them.
anchors:
  - &int64 {shape: [3, 4], dtype: int64, range: [-9, 9]}

cases:
  - name: int64_result_transposed
    matrix: {op: [Relu, ReduceSum]}
    inputs: {x: *int64}
    nodes:
      - {op: $op, inputs: [x], outputs: [result]}
      - {op: Transpose, inputs: [result], outputs: [y]}
    tolerance: tight

  - name: int64_transposed_and_padded
    inputs: {x: *int64, pads: [0, 1, 0, 0]}
    nodes:
      - {op: Transpose, inputs: [x], outputs: [columns]}
      - {op: Pad, inputs: [columns, pads], outputs: [y]}
    tolerance: tight

  - name: index_after_average_pool
    inputs: {x: {shape: [4, 3, 4]}}
    nodes:
      - {op: AveragePool, attrs: {kernel_shape: [2]}, inputs: [x], outputs: [means]}
      - {op: ArgMin, inputs: [means], outputs: [y]}
    tolerance: tight

  - name: last_index_after_global_pool
    inputs: {x: {shape: [4, 6, 4]}}
    nodes:
      - {op: GlobalAveragePool, inputs: [x], outputs: [means]}
      - {op: ArgMax, attrs: {select_last_index: 1}, inputs: [means], outputs: [y]}
    tolerance: tight

  - name: index_after_grouped_conv
    inputs: {x: {shape: [4, 9, 2]}, w: {shape: [3, 3, 1]}}
    nodes:
      - {op: Conv, attrs: {group: 3}, inputs: [x, w], outputs: [scores]}
      - {op: ArgMax, inputs: [scores], outputs: [y]}
    tolerance: tight

  - name: one_element_of_an_int64_product
    inputs: {a: {dtype: int64, values: 3}, b: *int64, row: {dtype: int32, values: 1}, column: {dtype: int32, values: 2}}
    nodes:
      - {op: Mul, inputs: [a, b], outputs: [product]}
      - {op: Gather, attrs: {axis: 1}, inputs: [product, column], outputs: [picked]}
      - {op: Gather, inputs: [picked, row], outputs: [y]}

  - name: scatter_elements_from_the_end
    op: ScatterElements
    matrix: {type: [int32, int64]}
    inputs:
      x: {shape: [6], dtype: $type, sequence: [1, 1]}
      indices: {dtype: int32, values: [-2, 0, -5]}
      updates: {dtype: $type, values: [20, 30, 40]}

  - name: scatter_nd_from_the_end
    op: ScatterND
    matrix: {type: [int64, bool]}
    inputs:
      x: {shape: [3, 4], dtype: $type, fill: 0}
      indices: {dtype: int64, values: [[-3, -4], [1, -1]]}
      updates: {dtype: $type, values: [1, 1]}

  - name: gather_from_the_end_of_an_inner_axis
    op: Gather
    attrs: {axis: 2}
    inputs: {x: {shape: [1, 1, 4, 2]}, indices: {dtype: int32, values: [0, 2, -1]}}

  - name: uint8_scatter_that_adds
    op: ScatterElements
    attrs: {reduction: add}
    inputs:
      x: {shape: [8], dtype: uint8, sequence: [10, 7]}
      indices: {dtype: int32, values: [0, 5, 2, 7]}
      updates: {dtype: uint8, values: [1, 20, 33, 90]}

  - name: top_of_equal_integers
    op: TopK
    inputs: {x: {dtype: int32, values: [4, 1, 4, 0, 4, 1]}, k: [4]}
    outputs: [values, indices]

  - name: int32_halved
    op: Div
    inputs: {a: {shape: [16], dtype: int32, sequence: [-9, 1]}, b: {dtype: int32, values: 2, static: true}}

  - name: bool_gathered_and_cast
    matrix:
      gather:
        - {id: Gather, op: Gather, indices: [2, 0, 1, 3]}
        - {id: GatherElements, op: GatherElements, indices: [2, 0, 1, 3]}
        - {id: GatherND, op: GatherND, indices: [[2], [0], [1], [3]]}
    quant: uint8
    inputs: {x: {dtype: bool, values: [1, 0, 0, 1]}, indices: {dtype: int64, values: $gather.indices}}
    nodes:
      - {op: $gather.op, inputs: [x, indices], outputs: [picked]}
      - {op: Cast, attrs: {to: float32}, inputs: [picked], outputs: [y]}

  - name: comparison_of_integer_scalars_cast
    inputs: {a: {dtype: int32, values: 2}, b: {dtype: int32, values: 5}, c: {dtype: int32, values: 7, static: true}}
    nodes:
      - {op: Min, inputs: [a, b, c], outputs: [least]}
      - {op: Equal, inputs: [least, a], outputs: [is_least]}
      - {op: Cast, attrs: {to: float32}, inputs: [is_least], outputs: [y]}

  - name: to_an_integer_and_back
    matrix: {type: [int32, int64], quant: [none, uint8]}
    exclude: [{type: int32, quant: none}]
    quant: $quant
    inputs: {x: {values: [-7.6, -3.5, -0.4, 0.7, 1.5, 2.3, 4.6, 5.4]}}
    nodes:
      - {op: Cast, attrs: {to: $type}, inputs: [x], outputs: [whole]}
      - {op: Cast, attrs: {to: float32}, inputs: [whole], outputs: [y]}

  - name: nine_quantized_rows_cast_to_integers
    quant: uint8
    inputs: {x: {shape: [9, 1, 1], values: [1.1, -0.7, 1.8, -1.2, -2.4, -2.7, 0.8, 1.6, 0.3]}}
    nodes:
      - {op: Neg, inputs: [x], outputs: [negated]}
      - {op: Cast, attrs: {to: int32}, inputs: [negated], outputs: [y]}

  - name: cast_to_int64_for_the_cpu
    inputs: {x: {values: [1.1, -0.7, 1.8, -1.2, -2.4, -2.7, 0.8, 1.6]}}
    nodes:
      - {op: Cast, attrs: {to: int64}, inputs: [x], outputs: [whole]}
      - {op: Neg, inputs: [whole], outputs: [y]}
    expect: {assignment: some}
    tolerance: tight

  - name: int64_gathered_after_the_cpu
    inputs: {x: {shape: [1, 1, 4], dtype: int64, values: [-5, 3, -2, 0]}, first: {dtype: int32, values: 0}}
    nodes:
      - {op: Sign, inputs: [x], outputs: [signs]}
      - {op: Gather, inputs: [signs, first], outputs: [matrix]}
      - {op: Gather, inputs: [matrix, first], outputs: [y]}
    expect: {assignment: some}

  - name: int64_gathered_for_the_cpu
    inputs:
      condition: {shape: [1, 1, 3], dtype: bool, values: [1, 0, 1]}
      a: {dtype: int64, values: -1}
      b: {shape: [3, 1], dtype: int64, values: [2, -3, 4]}
      first: {dtype: int32, values: 0}
      w: {shape: [3, 3], dtype: int64, range: [-3, 3]}
    nodes:
      - {op: Where, inputs: [condition, a, b], outputs: [chosen]}
      - {op: Gather, inputs: [chosen, first], outputs: [matrix]}
      - {op: MatMul, inputs: [matrix, w], outputs: [y]}
    expect: {assignment: some}

  - name: quantized_scatter_that_adds_from_the_end
    op: ScatterND
    attrs: {reduction: add}
    quant: uint8
    inputs: {x: {shape: [4], range: [-3, 3]}, indices: {dtype: int64, values: [[-2], [-1]]}, updates: {values: [1, -2]}}

  - name: int64_sum_between_reshapes
    inputs: {x: *int64, rows: [2, -1], b: {dtype: int64, values: 3, static: true}, axes: [1]}
    nodes:
      - {op: Reshape, inputs: [x, rows], outputs: [matrix]}
      - {op: Add, inputs: [matrix, b], outputs: [sum]}
      - {op: Unsqueeze, inputs: [sum, axes], outputs: [y]}
