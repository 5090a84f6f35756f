# yaml-language-server: $schema=../../schema/case.schema.json
# Ops that are right by themselves, and wrong beside these others.
cases:
  - name: softmax_written_out_over_all_axes
    quant: $type
    matrix: {type: [uint8, uint16]}
    inputs: {x: {shape: [4, 8]}}
    nodes:
      - {op: Exp, inputs: [x], outputs: [powers]}
      - {op: ReduceSum, inputs: [powers], outputs: [sum]}
      - {op: Div, inputs: [powers, sum], outputs: [y]}
    tolerance: tight

  - name: relu_after_terms_that_cancel
    quant: uint8
    inputs: {a: {shape: [4, 8]}, b: {shape: [4, 8]}}
    nodes:
      - {op: Sub, inputs: [a, b], outputs: [difference]}
      - {op: Add, inputs: [difference, b], outputs: [sum]}
      - {op: Relu, inputs: [sum], outputs: [y]}
    tolerance: {range: 0.02}

  - name: pool_of_padded_samples
    inputs: {x: {shape: [1, 4, 3, 3]}, grid: {shape: [1, 3, 3, 2]}, pads: [0, 0, 0, 1, 0, 0, 1, 0]}
    nodes:
      - {op: GridSample, inputs: [x, grid], outputs: [samples]}
      - {op: Pad, inputs: [samples, pads], outputs: [padded]}
      - {op: AveragePool, attrs: {kernel_shape: [2, 1]}, inputs: [padded], outputs: [y]}

  - name: int8_attention_with_keys_from_cpu
    quant: int8
    inputs: {x: {shape: [2, 4, 4]}, k: {shape: [2, 4, 4]}}
    nodes:
      - {op: Shrink, attrs: {lambd: 0}, inputs: [k], outputs: [keys]}
      - {op: MatMul, inputs: [x, keys], outputs: [scores]}
      - {op: Softmax, inputs: [scores], outputs: [weights]}
      - {op: MatMul, inputs: [weights, x], outputs: [y]}
    expect: {on_cpu: [Shrink]}
    tolerance: {range: 0.03}

  - name: hard_swish_written_out_at_rank5
    quant: $type
    matrix: {type: [none, uint16]}
    inputs: {x: {shape: [1, 2, 2, 2, 4], range: [-4, 4]}, three: 3, zero: 0, six: 6, sixth: 0.16666667}
    nodes:
      - {op: Add, inputs: [x, three], outputs: [shifted]}
      - {op: Clip, inputs: [shifted, zero, six], outputs: [clipped]}
      - {op: Mul, inputs: [clipped, sixth], outputs: [gate]}
      - {op: Mul, inputs: [x, gate], outputs: [y]}
    tolerance: tight

  - name: gelu_with_another_offset
    inputs: {x: {shape: [16], range: [-3, 3]}, root_half: 0.70710678, two: 2, half: 0.5}
    nodes:
      - {op: Mul, inputs: [x, root_half], outputs: [scaled]}
      - {op: Erf, inputs: [scaled], outputs: [curve]}
      - {op: Add, inputs: [curve, two], outputs: [gate]}
      - {op: Mul, inputs: [x, half], outputs: [halved]}
      - {op: Mul, inputs: [halved, gate], outputs: [y]}

  - name: rescaled_between_offloaded_edges
    description: The provider's default leaves the Q and DQ at the edges to the CPU.
    quant: uint8
    options: {offload_graph_io_quantization: 1}
    inputs: {x: {shape: [4, 3, 2]}, shape: [4, 6], other: {shape: [4, 6], range: [-3, 3]}}
    nodes:
      - {op: Reshape, inputs: [x, shape], outputs: [rows]}
      - {op: Concat, attrs: {axis: 1}, inputs: [rows, other], outputs: [y]}

  - name: rescaled_copy_between_offloaded_edges
    quant: uint8
    options: {offload_graph_io_quantization: 1}
    matrix: {op: [Flatten, Squeeze, Transpose]}
    inputs: {x: {shape: [1, 24, 1]}}
    nodes:
      - {op: $op, inputs: [x], outputs: [moved]}
      - {op: Concat, attrs: {axis: 0}, inputs: [moved], outputs: [y]}
    tensors: {y: {quant: {range: [-2, 3]}}}

  - name: rank5_concat_of_a_result
    quant: uint8
    matrix: {op: [Abs, LeakyRelu, Tanh]}
    inputs: {x: {shape: [1, 2, 2, 3, 4]}, other: {shape: [1, 2, 2, 3, 4], range: [-3, 3]}}
    nodes:
      - {op: $op, inputs: [x], outputs: [result]}
      - {op: Concat, attrs: {axis: 1}, inputs: [result, other], outputs: [y]}

  - name: prelu_after_global_pool
    quant: uint8
    inputs: {x: {shape: [1, 8, 2, 2]}, slope: {shape: [], range: [0.2, 0.5]}}
    nodes:
      - {op: GlobalAveragePool, inputs: [x], outputs: [means]}
      - {op: PRelu, inputs: [means, slope], outputs: [y]}
    tolerance: {range: 0.02}

  - name: prelu_after_product_of_one_column
    inputs: {a: {shape: [33, 4]}, b: {shape: [4, 1]}, slope: {shape: [33, 1], static: true}}
    nodes:
      - {op: MatMul, inputs: [a, b], outputs: [product]}
      - {op: PRelu, inputs: [product, slope], outputs: [y]}

  - name: activation_after_product_with_vector
    matrix: {op: [HardSwish, Relu, Tanh]}
    inputs: {a: {shape: [2, 2, 2, 4]}, b: {shape: [4]}}
    nodes:
      - {op: MatMul, inputs: [a, b], outputs: [product]}
      - {op: $op, inputs: [product], outputs: [y]}

  - name: product_with_vector_after_unsqueeze
    inputs: {x: {shape: [2, 1, 1]}, axes: [1], b: {shape: [1]}}
    nodes:
      - {op: Unsqueeze, inputs: [x, axes], outputs: [a]}
      - {op: MatMul, inputs: [a, b], outputs: [y]}

  - name: scalar_added_to_product_without_optimizer
    quant: uint8
    session: {graph_optimization: none}
    inputs:
      a: {shape: [4, 5], range: [-3, 3]}
      b: {shape: [5, 3], range: [-3, 3]}
      c: {values: 2, static: true, quant: {stored: false}}
    nodes:
      - {op: MatMul, inputs: [a, b], outputs: [product]}
      - {op: Add, inputs: [product, c], outputs: [y]}
    tolerance: {range: 0.01}

  - name: instance_norm_after_grouped_conv
    quant: uint8
    inputs:
      x: {shape: [1, 3, 8]}
      w: {shape: [9, 1, 1], static: true, quant: {type: int8, symmetric: true, axis: 0}}
      scale: {shape: [9]}
      b: {shape: [9]}
    nodes:
      - {op: Conv, attrs: {group: 3}, inputs: [x, w], outputs: [features]}
      - {op: InstanceNormalization, inputs: [features, scale, b], outputs: [y]}
    tolerance: {range: 0.05}

  - name: sum_after_softmax_along_first_axis
    quant: uint16
    inputs: {x: {shape: [3, 2, 4]}, axes: [2]}
    nodes:
      - {op: Softmax, attrs: {axis: 0}, inputs: [x], outputs: [weights]}
      - {op: ReduceSum, attrs: {keepdims: 0}, inputs: [weights, axes], outputs: [y]}
    tolerance: tight

  - name: sum_of_a_softmax
    quant: uint16
    inputs: {x: {shape: [1, 3]}}
    nodes:
      - {op: Softmax, inputs: [x], outputs: [weights]}
      - {op: ReduceSum, inputs: [weights], outputs: [y]}
    tolerance: tight

  - name: float_to_integer_and_back
    inputs: {x: {shape: [16], range: [-4, 4]}}
    nodes:
      - {op: Cast, attrs: {to: int32}, inputs: [x], outputs: [whole]}
      - {op: Cast, attrs: {to: float32}, inputs: [whole], outputs: [y]}

  - name: index_after_conv
    matrix: {op: [ArgMax, ArgMin], last: [0, 1]}
    inputs: {x: {shape: [1, 2, 4, 4]}, w: {shape: [3, 2, 1, 1], static: true}}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [scores]}
      - {op: $op, attrs: {axis: 1, select_last_index: $last}, inputs: [scores], outputs: [y]}

  - name: int64_choice_after_resize
    inputs:
      x: {shape: [1, 2, 4]}
      scales: [1, 1, 2]
      limit: 0
      a: {shape: [], dtype: int64, values: 5}
      b: {shape: [], dtype: int64, values: 3}
    nodes:
      - {op: Resize, attrs: {mode: linear}, inputs: [x, null, scales], outputs: [resized]}
      - {op: GreaterOrEqual, inputs: [resized, limit], outputs: [test]}
      - {op: Where, inputs: [test, a, b], outputs: [y]}

  - name: int64_through_transpose
    matrix: {op: [Add, Mul, Sub]}
    inputs: {a: {shape: [], dtype: int64, values: 5}, b: {shape: [], dtype: int64, values: 3}}
    nodes:
      - {op: $op, inputs: [a, b], outputs: [result]}
      - {op: Transpose, inputs: [result], outputs: [y]}

  - name: weights_shared_with_add
    quant: uint8
    inputs: {x: {shape: [1, 8]}, w: {shape: [8, 8], static: true}, other: {shape: [8, 8]}}
    nodes:
      - {op: Gemm, inputs: [x, w], outputs: [product]}
      - {op: Add, inputs: [other, w], outputs: [sum]}

  - name: conv_weights_shared_with_add
    inputs: {x: {shape: [1, 2, 4]}, w: {shape: [2, 2, 1], static: true}, other: {shape: [2, 2, 1]}}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [features]}
      - {op: LpNormalization, inputs: [features], outputs: [y]}
      - {op: Add, inputs: [other, w], outputs: [sum]}

  - name: clip_inside_the_outputs_range
    quant: uint8
    matrix: {op: [Add, Sub]}
    inputs: {a: {shape: [4, 4], range: [-2, 2]}, b: {shape: [4, 4]}, low: 1}
    nodes:
      - {op: $op, inputs: [a, b], outputs: [result]}
      - {op: Clip, inputs: [result, low], outputs: [y]}
    tolerance: {range: 0.02}

  - name: hard_sigmoid_that_is_only_moved
    quant: uint16
    matrix: {op: [Flatten, Squeeze]}
    inputs: {x: {shape: [1, 4, 8], range: [-2, 2]}}
    nodes:
      - {op: HardSigmoid, inputs: [x], outputs: [result]}
      - {op: $op, inputs: [result], outputs: [y]}
    tolerance: tight

  - name: table_result_read_by_the_cpu
    description: The backend refuses these readers with one operand, and leaves their DQ to the CPU too.
    quant: uint16
    matrix: {op: [HardSigmoid, Sigmoid, Tanh], next: [Max, Min]}
    inputs: {x: {shape: [1, 4, 8], range: [-2, 2]}}
    nodes:
      - {op: $op, inputs: [x], outputs: [result]}
      - {op: $next, inputs: [result], outputs: [y]}
    expect: {assignment: some}
    tolerance: tight

  - name: table_result_resized_by_the_cpu
    quant: uint16
    matrix: {op: [HardSigmoid, Sigmoid, Tanh]}
    inputs: {x: {shape: [4, 8], range: [-2, 2]}, sizes: [8, 8]}
    nodes:
      - {op: $op, inputs: [x], outputs: [result]}
      - {op: Resize, inputs: [result, null, null, sizes], outputs: [y]}
    expect: {assignment: some}
    tolerance: tight

  - name: hard_sigmoid_before_narrower_conv
    quant: uint8
    inputs: {x: {shape: [1, 2, 8], quant: uint16}, w: {shape: [2, 2, 1], static: true}}
    nodes:
      - {op: HardSigmoid, inputs: [x], outputs: [gate]}
      - {op: Conv, inputs: [gate, w], outputs: [y]}
    tensors: {gate: {quant: uint16}}
    tolerance: {range: 0.02}

  - name: depthwise_after_split
    quant: uint8
    inputs: {x: {shape: [1, 2, 2]}, w: {shape: [2, 1, 1]}}
    nodes:
      - {op: AveragePool, attrs: {kernel_shape: [1]}, inputs: [x], outputs: [pooled]}
      - {op: Split, attrs: {axis: 2, num_outputs: 2}, inputs: [pooled], outputs: [left, right]}
      - {op: Conv, attrs: {group: 2}, inputs: [right, w], outputs: [features]}
      - {op: Neg, inputs: [features], outputs: [y]}

  - name: choice_and_its_conv_joined
    quant: uint8
    inputs: {condition: {shape: [2, 1], dtype: bool}, a: {shape: [3, 4, 2, 1]}, b: {shape: [3, 4, 1, 4]}, w: {shape: [4, 1, 3, 3]}}
    nodes:
      - {op: Where, inputs: [condition, a, b], outputs: [chosen]}
      - {op: Conv, attrs: {pads: [1, 1, 1, 1], group: 4}, inputs: [chosen, w], outputs: [features]}
      - {op: Concat, attrs: {axis: 1}, inputs: [features, chosen], outputs: [y]}

  - name: power_of_means
    quant: uint8
    inputs: {x: {shape: [1, 7, 9, 3], range: [0.5, 2]}, exponent: {shape: [1, 7, 9, 3]}}
    nodes:
      - {op: GlobalAveragePool, inputs: [x], outputs: [means]}
      - {op: Pow, inputs: [means, exponent], outputs: [y]}

  - name: power_of_a_scalar_before_product
    quant: uint8
    inputs: {base: {shape: [], range: [0.5, 2]}, exponent: {shape: [4, 3, 8, 2]}, w: {shape: [2, 8]}}
    nodes:
      - {op: Pow, inputs: [base, exponent], outputs: [powers]}
      - {op: MatMul, inputs: [powers, w], outputs: [y]}

  - name: maximum_of_a_conv_and_its_product
    inputs: {x: {shape: [1, 1, 8]}, w: {shape: [1, 1, 2]}, b: {shape: [7, 7], static: true}, least: {shape: [], range: [-0.3, -0.2]}}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [features]}
      - {op: MatMul, inputs: [features, b], outputs: [product]}
      - {op: Max, inputs: [product, least, features], outputs: [y]}
    tolerance: tight

  - name: tan_of_one_gathered_element
    inputs: {x: {shape: [3, 3]}, indices: {dtype: int64, values: [1, 2]}}
    nodes:
      - {op: GatherND, inputs: [x, indices], outputs: [picked]}
      - {op: Tan, inputs: [picked], outputs: [y]}

  - name: batch_norm_before_widening_product
    quant: uint8
    inputs:
      x: {shape: [4, 2]}
      scale: {shape: [2]}
      b: {shape: [2]}
      mean: {shape: [2]}
      variance: {shape: [2], range: [0.5, 2]}
      w: {shape: [2, 2], static: true, quant: {symmetric: true, axis: 1}}
    nodes:
      - {op: BatchNormalization, inputs: [x, scale, b, mean, variance], outputs: [normalized]}
      - {op: MatMul, inputs: [normalized, w], outputs: [y]}
    tensors: {y: {quant: uint16}}
    tolerance: tight

  - name: softmax_of_zeros_before_product
    quant: uint16
    inputs: {x: {shape: [4, 4], range: [-5, -1]}}
    nodes:
      - {op: Relu, inputs: [x], outputs: [zeros]}
      - {op: Softmax, inputs: [zeros], outputs: [weights]}
      - {op: MatMul, inputs: [weights, x], outputs: [y]}
    tolerance: tight

  - name: instance_norm_after_grouped_transposed_conv
    quant: uint8
    inputs: {x: {shape: [1, 9, 4]}, w: {shape: [9, 3, 2]}, scale: {shape: [9]}, b: {shape: [9]}}
    nodes:
      - {op: ConvTranspose, attrs: {group: 3}, inputs: [x, w], outputs: [features]}
      - {op: InstanceNormalization, inputs: [features, scale, b], outputs: [y]}
    tolerance: {range: 0.05}

  - name: softmax_written_out_over_one_long_row
    quant: uint8
    inputs: {x: {shape: [1, 408], range: [-2, 2]}, axes: [-1]}
    nodes:
      - {op: Exp, inputs: [x], outputs: [powers]}
      - {op: ReduceSum, inputs: [powers, axes], outputs: [sum]}
      - {op: Div, inputs: [powers, sum], outputs: [y]}
    tolerance: {range: 0.02}

  - name: mask_before_a_widening_gemm
    quant: uint16
    inputs: {x: {dtype: bool, values: [[1, 0], [1, 1]]}, w: {shape: [2, 2], quant: {type: uint8, symmetric: true, axis: 0}}}
    nodes:
      - {op: Cast, attrs: {to: float32}, inputs: [x], outputs: [mask]}
      - {op: Gemm, attrs: {transB: 1}, inputs: [mask, w], outputs: [y]}
    tolerance: tight

  - name: gemm_with_a_bias_times_zero_beside_another_op
    inputs: {a: {shape: [2, 2]}, b: {shape: [2, 2]}, c: {shape: []}, other: {shape: [4]}}
    nodes:
      - {op: Gemm, attrs: {beta: 0}, inputs: [a, b, c], outputs: [product]}
      - {op: Neg, inputs: [product], outputs: [y]}
      - {op: Neg, inputs: [other], outputs: [negated]}
    tolerance: tight
