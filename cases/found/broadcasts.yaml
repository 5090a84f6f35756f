# yaml-language-server: $schema=../../schema/case.schema.json
# Operands of other shapes than the result, beside other ops.
cases:
  - name: column_plus_static_row_scaled
    inputs: {a: {shape: [3, 1]}, b: {shape: [3], static: true}, scale: {shape: [], static: true}}
    nodes:
      - {op: Add, inputs: [a, b], outputs: [sum]}
      - {op: Mul, inputs: [sum, scale], outputs: [y]}
    tolerance: tight

  - name: column_plus_static_row_expanded
    inputs: {a: {shape: [3, 1]}, b: {shape: [3], static: true}, shape: [3, 3]}
    nodes:
      - {op: Add, inputs: [a, b], outputs: [sum]}
      - {op: Expand, inputs: [sum, shape], outputs: [y]}
    tolerance: tight

  - name: sigmoid_of_a_product_of_columns
    inputs: {a: {shape: [16, 1]}, b: {shape: [3, 16, 1]}}
    nodes:
      - {op: Mul, inputs: [a, b], outputs: [product]}
      - {op: Sigmoid, inputs: [product], outputs: [y]}
    tolerance: tight

  - name: gate_by_a_global_maximum
    inputs: {x: {shape: [2, 3, 1, 2]}, other: {shape: [2, 3, 1, 3]}}
    nodes:
      - {op: GlobalMaxPool, inputs: [x], outputs: [most]}
      - {op: Mul, inputs: [other, most], outputs: [gated]}
      - {op: Neg, inputs: [gated], outputs: [y]}
    tolerance: tight

  - name: comparison_of_a_column_as_a_mask
    quant: uint8
    inputs: {a: {shape: [16, 1]}, b: {shape: [16, 2], static: true}, one: 1}
    nodes:
      - {op: Greater, inputs: [a, b], outputs: [is_greater]}
      - {op: Cast, attrs: {to: float32}, inputs: [is_greater], outputs: [mask]}
      - {op: Mul, inputs: [mask, one], outputs: [y]}

  - name: prelu_by_rows_after_gemm
    quant: uint8
    inputs:
      a: {shape: [16, 1]}
      b: {shape: [1, 2], static: true, quant: {symmetric: true, axis: 1}}
      slope: {shape: [16, 1], static: true}
    nodes:
      - {op: Gemm, inputs: [a, b], outputs: [product]}
      - {op: PRelu, inputs: [product, slope], outputs: [y]}
    tolerance: {range: 0.02}

  - name: prelu_of_means
    quant: uint8
    inputs: {x: {shape: [2, 8, 6, 2]}, axes: [3, 2], slope: {shape: [8], static: true}}
    nodes:
      - {op: ReduceMean, attrs: {keepdims: 0}, inputs: [x, axes], outputs: [means]}
      - {op: PRelu, inputs: [means, slope], outputs: [y]}
    tolerance: {range: 0.02}

  - name: prelu_by_rows_after_threshold
    quant: uint16
    inputs: {x: {shape: [2, 2, 2], range: [2, 5]}, slope: {shape: [2, 1]}}
    nodes:
      - {op: ThresholdedRelu, inputs: [x], outputs: [activated]}
      - {op: PRelu, inputs: [activated, slope], outputs: [y]}
    tolerance: tight

  - name: int8_where_of_a_column_and_a_row
    quant: int8
    inputs: {x: {dtype: bool, values: [[1], [0]]}, flag: {dtype: bool, values: 1}, a: {shape: []}, b: {shape: [2]}}
    nodes:
      - {op: Not, inputs: [x], outputs: [negated]}
      - {op: Equal, inputs: [negated, flag], outputs: [condition]}
      - {op: Where, inputs: [condition, a, b], outputs: [y]}

  - name: int8_where_after_the_cpu
    quant: int8
    inputs: {condition: {dtype: bool, values: 1}, a: {shape: [2, 1], range: [1, 3]}, b: {shape: [2]}}
    nodes:
      - {op: Shrink, inputs: [a], outputs: [shrunk]}
      - {op: Where, inputs: [condition, shrunk, b], outputs: [y]}
    expect: {on_cpu: [Shrink]}

  - name: where_by_a_comparison_of_int64
    inputs:
      a: {dtype: int64, values: 5}
      b: {dtype: int64, values: 2}
      c: {dtype: int64, values: [1, 7]}
      first: {shape: []}
      second: {shape: []}
    nodes:
      - {op: Max, inputs: [a, b, c], outputs: [most]}
      - {op: Equal, inputs: [most, a], outputs: [is_most]}
      - {op: Where, inputs: [is_most, first, second], outputs: [y]}

  - name: product_of_one_element_added_to_a_vector
    inputs: {a: {shape: [1]}, b: {shape: [1, 1]}, other: {shape: [4]}}
    nodes:
      - {op: MatMul, inputs: [a, b], outputs: [product]}
      - {op: Add, inputs: [other, product], outputs: [y]}
    tolerance: tight

  - name: rows_added_to_a_grouped_transposed_conv
    quant: uint8
    inputs: {x: {shape: [1, 3, 3], range: [-3, 3]}, w: {shape: [3, 3, 1]}, b: {shape: [9, 1], range: [-2, 4]}}
    nodes:
      - {op: ConvTranspose, attrs: {group: 3}, inputs: [x, w], outputs: [features]}
      - {op: Add, inputs: [features, b], outputs: [y]}
    tolerance: {range: 0.02}

  - name: equal_columns_as_a_mask
    quant: uint8
    inputs: {a: {shape: [16, 1], dtype: int64}, b: {shape: [16, 1], dtype: int64, static: true}, w: {shape: [1, 1]}}
    nodes:
      - {op: Equal, inputs: [a, b], outputs: [is_equal]}
      - {op: Cast, attrs: {to: float32}, inputs: [is_equal], outputs: [mask]}
      - {op: MatMul, inputs: [mask, w], outputs: [y]}

  - name: floats_gated_by_a_quantized_conv
    quant: uint8
    inputs: {x: {shape: [3, 1, 1, 1]}, w: {shape: [2, 1, 1, 1]}, other: {shape: [3, 2, 1, 2], quant: none}}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [gate]}
      - {op: Mul, inputs: [other, gate], outputs: [y]}
    tolerance: {range: 0.02}

  - name: prelu_by_columns_after_a_square
    quant: uint16
    inputs: {x: {shape: [1, 1, 3, 3]}, slope: {shape: [2]}}
    nodes:
      - {op: MaxPool, attrs: {kernel_shape: [1, 1], strides: [1, 2]}, inputs: [x], outputs: [pooled]}
      - {op: Mul, inputs: [pooled, pooled], outputs: [squares]}
      - {op: PRelu, inputs: [squares, slope], outputs: [y]}
    tolerance: tight
