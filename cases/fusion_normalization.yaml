# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &x {shape: [2, 8, 8], range: [-2, 3]}
  - &layer_norm_inputs
    x: *x
    axes: [-1]
    power: 2
    epsilon: 0.25
    gamma: {shape: [8], range: [-1, 2], static: true}
    beta: {shape: [8], static: true}

defaults:
  precision: $precision
  tolerance: tight

cases:
  - name: layer_norm
    matrix:
      precision: [null, float16]
      form: [plain, leading_ones, fed_gamma, gamma_per_row, inner_axis, fourth_power, shared_difference]
    exclude: [{precision: float16, form: [leading_ones, fed_gamma, gamma_per_row, inner_axis, fourth_power, shared_difference]}]
    # ONNX Runtime would fuse this itself before the provider saw it.
    session: {graph_optimization: none}
    inputs: *layer_norm_inputs
    nodes:
      - {op: ReduceMean, inputs: [x, axes], outputs: [mean]}
      - {op: Sub, inputs: [x, mean], outputs: [difference]}
      - {op: Pow, inputs: [difference, power], outputs: [square]}
      - {op: ReduceMean, inputs: [square, axes], outputs: [variance]}
      - {op: Add, inputs: [variance, epsilon], outputs: [padded]}
      - {op: Sqrt, inputs: [padded], outputs: [deviation]}
      - {op: Div, inputs: [difference, deviation], outputs: [normal]}
      - {op: Mul, inputs: [normal, gamma], outputs: [scaled]}
      - {op: Add, inputs: [scaled, beta], outputs: [y]}
    when:
      - if: {form: leading_ones}
        inputs: {gamma: {shape: [1, 1, 8], static: true}, beta: {shape: [1, 1, 8], static: true}}
      - {if: {form: fed_gamma}, inputs: {gamma: {shape: [8]}}}
      - {if: {form: gamma_per_row}, inputs: {gamma: {shape: [8, 1], static: true}}}
      - {if: {form: inner_axis}, inputs: {axes: [1]}}
      - {if: {form: fourth_power}, inputs: {power: 4}, expect: {qnn_ops: {LayerNorm: 0}}}
      - {if: {precision: "null", form: [plain, leading_ones]}, expect: {qnn_ops: {LayerNorm: 1, ReduceMean: 0}}}
      - {if: {precision: "null", form: plain}, tags: [smoke]}
      - {if: {form: shared_difference}, outputs: [y, difference]}

  - name: l2_norm
    matrix:
      precision: [null, float16]
      form:
        - {id: last_axis, axes: [-1], keepdims: 1, epsilon: 1e-6, range: [-2, 3]}
        - {id: inner_axis, axes: [1], keepdims: 1, epsilon: 1e-6, range: [-2, 3]}
        - {id: squares_past_float16, axes: [-1], keepdims: 1, epsilon: 1e-6, range: [-300, 300]}
        - {id: large_epsilon, axes: [-1], keepdims: 1, epsilon: 1, range: [-2, 3]}
        - {id: two_axes, axes: [1, 2], keepdims: 1, epsilon: 1e-6, range: [-2, 3]}
        - {id: dropped_axis, axes: [0], keepdims: 0, epsilon: 1e-6, range: [-2, 3]}
    exclude: [{precision: float16, form: [inner_axis, squares_past_float16, large_epsilon, two_axes, dropped_axis]}]
    inputs: {x: {<<: *x, range: $form.range}, axes: $form.axes, epsilon: $form.epsilon}
    nodes:
      - {op: ReduceL2, attrs: {keepdims: $form.keepdims}, inputs: [x, axes], outputs: [norm]}
      - {op: Add, inputs: [norm, epsilon], outputs: [padded]}
      - {op: Div, inputs: [x, padded], outputs: [y]}
    expect: {qnn_ops: {L2Norm: 1}}
    when:
      - {if: {form: dropped_axis}, expect: {qnn_ops: {L2Norm: 0}}}
      # These need not be fused.
      - {if: {precision: float16}, expect: {qnn_ops: null}}
      - {if: {form: large_epsilon}, expect: {qnn_ops: null}}

  - name: conv_batch_norm
    description: ONNX Runtime folds the normalization into the weights.
    matrix:
      precision: [null, float16]
    inputs:
      x: {shape: [1, 3, 6, 6]}
      w: {shape: [4, 3, 3, 3], static: true}
      scale: &channels {shape: [4], range: [0.5, 2], static: true}
      bias: *channels
      mean: *channels
      var: *channels
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [sum]}
      - {op: BatchNormalization, inputs: [sum, scale, bias, mean, var], outputs: [y]}
    expect: {qnn_ops: {Conv2d: 1, Batchnorm: 0}}
