# yaml-language-server: $schema=../../schema/case.schema.json
anchors:
  - &from_v69 {arch: [v69, v73, v75, v79, v81]}
  - &v68_fails
    if: {arch: v68}
    xfail: {kind: compile, reason: v68 accepts a float32 graph that it then cannot finalize.}

defaults: {tags: [defect]}

cases:
  - name: no_axes
    matrix: {op: [ReduceMax, ReduceL2]}
    op: $op
    attrs: {keepdims: 0, noop_with_empty_axes: 1}
    quant: uint8
    inputs: {x: {shape: [12]}}
    xfail: {kind: accuracy, reason: A reduction with noop_with_empty_axes and no axes reduces all the same.}

  - name: no_axes_log_sum_exp
    op: ReduceLogSumExp
    attrs: {noop_with_empty_axes: 1}
    inputs: {x: {shape: [12]}}
    when:
      - if: *from_v69
        xfail: {kind: run, reason: A reduction with noop_with_empty_axes and no axes reduces all the same.}
      - *v68_fails

  - name: max_along_axis_of_one
    op: ReduceMax
    quant: uint8
    inputs: {x: {shape: [1, 3, 4, 1]}, axes: [3]}
    xfail: {kind: accuracy, reason: A quantized ReduceMax along a last axis of size 1 does not return its input.}

  - name: argmin_of_two
    op: ArgMin
    attrs: {axis: 3}
    inputs: {x: {shape: [1, 6, 6, 2]}}
    when:
      - if: *from_v69
        xfail: {kind: accuracy, reason: A float ArgMin along a last axis of size 2 gives wrong indices for some image sizes.}

  - name: log_softmax_along_axis_of_one
    inputs: {x: {shape: [6, 1]}}
    nodes:
      - {op: LogSoftmax, inputs: [x], outputs: [zero]}
      - {op: Add, inputs: [x, zero], outputs: [y]}
    when:
      - if: *from_v69
        xfail: {kind: accuracy, reason: A float LogSoftmax along an axis of size 1 is not zero.}

  - name: softmax_with_zero_point
    op: Softmax
    quant: uint8
    inputs: {x: {shape: [6], range: [-3, 3]}}
    tensors: {output: {quant: {range: [-1, 1]}}}
    xfail: {kind: accuracy, reason: A uint8 Softmax ignores its output's zero point for some output ranges.}

  - name: rms_with_one_scale
    op: RMSNormalization
    opset: 23
    inputs: {x: {shape: [3, 6]}, scale: {shape: []}}
    when:
      - if: *from_v69
        xfail: {kind: accuracy, reason: RMSNormalization does not broadcast its scale.}
      - *v68_fails

  - name: rms_quantized_along_axis_of_one
    op: RMSNormalization
    opset: 23
    attrs: {epsilon: 0.5}
    quant: uint8
    inputs: {x: {shape: [8, 1]}, scale: {shape: [1]}}
    xfail: {kind: compile, reason: A uint8 RMSNormalization along an axis of size 1 is accepted and then cannot be finalized.}

  - name: softmax_of_narrow_range
    op: Softmax
    quant: uint16
    inputs: {x: {shape: [8], range: [-0.027, 0.081]}}
    xfail: {kind: accuracy, reason: A 16-bit Softmax is far off where its input spans only about 0.1.}
