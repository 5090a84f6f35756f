# yaml-language-server: $schema=../../schema/case.schema.json
# Short chains that go wrong when the provider or the SDK fuses them or changes their layout.
cases:
  - name: silu_of_a_sum
    quant: uint16
    inputs: {a: {shape: []}, b: {shape: [17, 1, 1]}}
    nodes:
      - {op: Add, inputs: [a, b], outputs: [sum]}
      - {op: Sigmoid, inputs: [sum], outputs: [gate]}
      - {op: Mul, inputs: [sum, gate], outputs: [y]}
    tolerance: tight

  - name: hard_sigmoid_after_clip_of_nine_rows
    inputs: {x: {shape: [9, 1, 1]}}
    nodes:
      - {op: Clip, inputs: [x], outputs: [clipped]}
      - {op: HardSigmoid, inputs: [clipped], outputs: [y]}

  - name: distance_from_the_mean_of_means
    quant: uint16
    inputs: {x: {shape: [1, 2, 2]}}
    nodes:
      - {op: GlobalAveragePool, inputs: [x], outputs: [means]}
      - {op: ReduceMean, inputs: [means], outputs: [mean]}
      - {op: Sub, inputs: [mean, x], outputs: [y]}
    tolerance: tight

  - name: first_power_of_a_concat
    inputs: {a: {shape: [1, 1, 1, 2]}, b: {shape: [1, 1, 1, 2], static: true}, exponent: 1}
    nodes:
      - {op: Concat, attrs: {axis: 0}, inputs: [a, b], outputs: [both]}
      - {op: Pow, inputs: [both, exponent], outputs: [y]}

  - name: concat_of_gathered_elements
    quant: uint8
    inputs: {x: {shape: [1, 2]}, indices: {values: [[0, 0], [0, 0]], dtype: int32}, b: {shape: [1, 4]}}
    nodes:
      - {op: GatherElements, inputs: [x, indices], outputs: [picked]}
      - {op: Flatten, attrs: {axis: 0}, inputs: [picked], outputs: [row]}
      - {op: Concat, attrs: {axis: 0}, inputs: [row, b], outputs: [y]}

  - name: pad_of_some_axes_after_pool
    inputs: {x: {shape: [1, 2, 3, 3]}, pads: [0, 1, 0, 1], axes: [1, 2]}
    nodes:
      - {op: GlobalAveragePool, inputs: [x], outputs: [means]}
      - {op: Pad, inputs: [means, pads, null, axes], outputs: [y]}

  - name: bias_shared_by_two_convs
    quant: uint8
    inputs:
      x: {shape: [1, 1, 4]}
      w: {shape: [2, 1, 1], static: true, quant: {type: uint8, symmetric: true, axis: 0}}
      b: {shape: [2], static: true}
      w2: {shape: [2, 2, 1]}
    nodes:
      - {op: Conv, inputs: [x, w, b], outputs: [features]}
      - {op: Conv, inputs: [features, w2, b], outputs: [y]}
    tolerance: {range: 0.02}

  - name: leaky_relu_into_symmetric_8_bits
    op: LeakyRelu
    quant: uint16
    inputs: {x: {shape: [16], range: [-2, 4]}}
    tensors: {output: {quant: {type: uint8, symmetric: true}}}

  - name: widely_padded_average_of_a_result
    inputs: {x: {shape: [2, 3, 4, 4]}}
    nodes:
      - {op: Neg, inputs: [x], outputs: [negated]}
      - {op: AveragePool, attrs: {kernel_shape: [3, 3], pads: [2, 1, 2, 2]}, inputs: [negated], outputs: [y]}
    tolerance: tight

  - name: means_flattened_and_transposed
    inputs: {x: {shape: [1, 4, 3]}, flat: [-1]}
    nodes:
      - {op: GlobalAveragePool, inputs: [x], outputs: [means]}
      - {op: Reshape, inputs: [means, flat], outputs: [vector]}
      - {op: Transpose, inputs: [vector], outputs: [y]}
    tolerance: tight

  - name: top_after_softmax_along_other_axes
    inputs: {x: {shape: [2, 2, 5]}, k: [1]}
    nodes:
      - {op: Softmax, attrs: {axis: 0}, inputs: [x], outputs: [weights]}
      - {op: TopK, attrs: {axis: 1}, inputs: [weights, k], outputs: [values, indices]}
    outputs: [indices]
    tolerance: tight

  - name: rms_norm_of_a_scalar_written_out
    inputs: {x: {shape: []}, two: 2, epsilon: 0.001, scale: {shape: [], static: true}}
    nodes:
      - {op: Pow, inputs: [x, two], outputs: [square]}
      - {op: ReduceMean, inputs: [square], outputs: [mean]}
      - {op: Add, inputs: [mean, epsilon], outputs: [sum]}
      - {op: Sqrt, inputs: [sum], outputs: [root]}
      - {op: Reciprocal, inputs: [root], outputs: [factor]}
      - {op: Mul, inputs: [x, factor], outputs: [normalized]}
      - {op: Mul, inputs: [scale, normalized], outputs: [y]}
    tolerance: tight

  - name: means_as_a_column_by_a_vector
    inputs: {x: {shape: [1, 2, 1, 1]}, column: [2, 1], w: {shape: [1]}}
    nodes:
      - {op: GlobalAveragePool, inputs: [x], outputs: [means]}
      - {op: Reshape, inputs: [means, column], outputs: [a]}
      - {op: MatMul, inputs: [a, w], outputs: [y]}
    tolerance: tight

  - name: sigmoid_of_pooled_rows_by_a_vector
    inputs: {x: {shape: [1, 3, 1]}, w: {shape: [1]}}
    nodes:
      - {op: AveragePool, attrs: {kernel_shape: [1]}, inputs: [x], outputs: [pooled]}
      - {op: MatMul, inputs: [pooled, w], outputs: [product]}
      - {op: Sigmoid, inputs: [product], outputs: [y]}
    tolerance: tight

  - name: squeeze_gemm_reshape
    inputs: {x: {shape: [2, 1, 1, 2]}, w: {shape: [2, 1]}, flat: [2]}
    nodes:
      - {op: Squeeze, inputs: [x], outputs: [a]}
      - {op: Gemm, inputs: [a, w], outputs: [product]}
      - {op: Reshape, inputs: [product, flat], outputs: [y]}
    tolerance: tight

  - name: layer_norm_written_out_with_its_centred_input_exposed
    inputs: {x: {shape: [8]}, axes: [0], two: 2, epsilon: 0.001}
    nodes:
      - {op: ReduceMean, inputs: [x, axes], outputs: [mean]}
      - {op: Sub, inputs: [x, mean], outputs: [centred]}
      - {op: Pow, inputs: [centred, two], outputs: [squares]}
      - {op: ReduceMean, inputs: [squares, axes], outputs: [variance]}
      - {op: Add, inputs: [variance, epsilon], outputs: [sum]}
      - {op: Sqrt, inputs: [sum], outputs: [deviation]}
      - {op: Div, inputs: [centred, deviation], outputs: [normalized]}
      - {op: Neg, inputs: [normalized], outputs: [y]}
    outputs: [y, centred]
    tolerance: tight
