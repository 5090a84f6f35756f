# yaml-language-server: $schema=../../schema/case.schema.json
defaults: {tolerance: tight}

cases:
  - name: no_axes
    matrix: {op: [ReduceMax, ReduceL2]}
    op: $op
    attrs: {keepdims: 0, noop_with_empty_axes: 1}
    quant: uint8
    inputs: {x: {shape: [12]}}

  - name: no_axes_log_sum_exp
    op: ReduceLogSumExp
    attrs: {noop_with_empty_axes: 1}
    inputs: {x: {shape: [12]}}

  - name: max_along_axis_of_one
    op: ReduceMax
    quant: uint8
    inputs: {x: {shape: [1, 3, 4, 1]}, axes: [3]}

  - name: argmin_of_two
    op: ArgMin
    attrs: {axis: 3}
    inputs: {x: {shape: [1, 6, 6, 2]}}

  - name: log_softmax_along_axis_of_one
    inputs: {x: {shape: [6, 1]}}
    nodes:
      - {op: LogSoftmax, inputs: [x], outputs: [zero]}
      - {op: Add, inputs: [x, zero], outputs: [y]}

  - name: softmax_with_zero_point
    op: Softmax
    quant: uint8
    inputs: {x: {shape: [6], range: [-3, 3]}}
    tensors: {output: {quant: {range: [-1, 1]}}}

  - name: rms_with_one_scale
    op: RMSNormalization
    opset: 23
    inputs: {x: {shape: [3, 6]}, scale: {shape: []}}

  - name: rms_quantized_along_axis_of_one
    op: RMSNormalization
    opset: 23
    attrs: {epsilon: 0.5}
    quant: uint8
    inputs: {x: {shape: [8, 1]}, scale: {shape: [1]}}

  - name: softmax_of_narrow_range
    op: Softmax
    quant: uint16
    inputs: {x: {shape: [8], range: [-0.027, 0.081]}}

  - name: min_along_first_axis_of_one
    op: ReduceMin
    matrix: {form: [{id: uint8, type: uint8, shape: [1, 4, 1]}, {id: uint16, type: uint16, shape: [1, 12, 1, 1]}]}
    quant: $form.type
    inputs: {x: {shape: $form.shape}, axes: [0]}

  - name: two_axes_of_one_after
    matrix: {first: [GlobalMaxPool, com.microsoft.QuickGelu], op: [ReduceSum, ReduceMean]}
    exclude: [{first: GlobalMaxPool, op: ReduceMean}]
    quant: uint16
    inputs: {x: {shape: [1, 12, 1, 1]}, axes: [0, 2]}
    nodes:
      - {op: $first, inputs: [x], outputs: [result]}
      - {op: $op, inputs: [result, axes], outputs: [y]}

  - name: two_axes_of_one_after_global_average
    quant: uint16
    inputs: {x: {shape: [1, 12, 1, 2]}, axes: [0, 2]}
    nodes:
      - {op: GlobalAveragePool, inputs: [x], outputs: [means]}
      - {op: ReduceSum, inputs: [means, axes], outputs: [y]}

  - name: mean_of_all_after
    matrix: {op: [GlobalMaxPool, GlobalAveragePool]}
    quant: uint16
    inputs: {x: {shape: [1, 2, 2]}}
    nodes:
      - {op: $op, inputs: [x], outputs: [pooled]}
      - {op: ReduceMean, inputs: [pooled], outputs: [y]}

  - name: leading_axes_of_one_after_product
    quant: uint16
    inputs: {a: {shape: [1, 1, 2, 1]}, b: {shape: [1, 1]}, axes: [1, 0]}
    nodes:
      - {op: MatMul, inputs: [a, b], outputs: [product]}
      - {op: ReduceMean, inputs: [product, axes], outputs: [y]}

  - name: sum_of_one_element_before_gemm
    quant: uint16
    inputs: {a: {shape: [1, 1, 1, 1]}, b: {shape: []}, axes: [0, 1], w: {shape: [1, 8]}}
    nodes:
      - {op: Add, inputs: [a, b], outputs: [sum]}
      - {op: ReduceSum, attrs: {keepdims: 0}, inputs: [sum, axes], outputs: [total]}
      - {op: Gemm, inputs: [total, w], outputs: [y]}

  - name: mean_after_widening
    quant: uint16
    inputs: {x: {shape: [1, 12, 2, 1], quant: uint8}, axes: [0, 3]}
    nodes:
      - {op: Neg, inputs: [x], outputs: [negated]}
      - {op: ReduceMean, inputs: [negated, axes], outputs: [y]}

  - name: int32_min_at_rank5
    op: ReduceMin
    inputs: {x: {shape: [2, 2, 2, 2, 2], dtype: int32, range: [-20, 40]}, axes: [0]}

  - name: l2_of_tiny_values
    op: ReduceL2
    matrix: {type: [uint8, uint16]}
    quant: $type
    inputs: {x: {shape: [4, 2, 4], range: [-0.001, 0.001]}, axes: [1]}

  - name: int8_softmax_with_zero_point
    op: Softmax
    quant: int8
    inputs: {x: {shape: [4, 3]}}
    tensors: {output: {quant: {range: [-1.2, 0.4]}}}

  - name: softmax_of_nearly_equal_logits
    op: Softmax
    quant: uint8
    inputs: {x: {shape: [4, 3], range: [-0.0035, 0.0018]}}

  - name: log_softmax_of_coarse_logits
    op: LogSoftmax
    quant: uint8
    inputs: {x: {shape: [8, 2], range: [-0.5, 0.5], quant: {range: [-10, 10]}}}

  - name: log_softmax_along_first_axis_of_one
    op: LogSoftmax
    attrs: {axis: 0}
    inputs: {x: {shape: [1, 4]}}
    expect: {values: {output: [[0, 0, 0, 0]]}}

  - name: log_softmax_into_a_wide_range
    op: LogSoftmax
    quant: uint8
    inputs: {x: {shape: [2, 129]}}
    tensors: {output: {quant: {scale_factor: 4.3}}}

  - name: leading_axes_of_one_after_conv
    quant: uint16
    inputs: {x: {shape: [1, 1, 8]}, w: {shape: [1, 1, 1]}, axes: [0, 1]}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [features]}
      - {op: ReduceSum, inputs: [features, axes], outputs: [y]}

  - name: two_axes_after_a_pool_of_the_whole_image
    quant: uint16
    inputs: {x: {shape: [2, 4, 6, 6]}, axes: [0, 3]}
    nodes:
      - {op: AveragePool, attrs: {kernel_shape: [6, 6]}, inputs: [x], outputs: [means]}
      - {op: ReduceMean, inputs: [means, axes], outputs: [y]}
