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
