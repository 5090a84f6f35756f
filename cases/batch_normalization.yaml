# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, x: uint8, w: uint8, precision: null}
  - &uint16 {id: uint16, x: uint16, w: {type: int16, symmetric: true}, precision: null}
  - &float32 {id: float32, x: null, w: null, precision: null}
  - &float16 {id: float16, x: null, w: null, precision: float16}
  - &bfloat16 {id: bfloat16, x: null, w: null, precision: bfloat16}
  - &x {shape: [2, 5, 3, 4], range: [-2, 3]}
  - &scale {shape: [5], range: [-1, 2], static: true, quant: $type.w}
  # Negative, so that the defect that `positive_bias` shows in each type does not mask what the other cases test.
  - &bias {shape: [5], range: [-2, -0.5], static: true}
  - &mean {shape: [5], range: [-1, 2], static: true, quant: none}
  - &var {shape: [5], range: [0.5, 3], static: true, quant: none}
  - &inputs {x: *x, scale: *scale, bias: *bias, mean: *mean, var: *var}

defaults:
  op: BatchNormalization
  quant: $type.x
  precision: $type.precision
  inputs: *inputs
  tolerance: tight

cases:
  - name: ranks
    matrix:
      type: [*uint8, *uint16, *float32, *float16]
      shape: [[7, 5], [2, 5, 7], [2, 5, 3, 4], [3, 5, 1, 1], [1, 5, 2, 3, 4]]
    exclude: [{type: [uint16, float32], shape: 1x5x2x3x4}]
    inputs: {<<: *inputs, x: {<<: *x, shape: $shape}}
    when:
      - {if: {shape: 2x5x3x4, type: [uint8, float16]}, tags: [smoke]}

  - name: types
    matrix:
      type:
        - {id: int8, x: int8, w: int8, precision: null}
        - {id: uint8_int8, x: uint8, w: {type: int8, symmetric: true}, precision: null}
        - {id: uint8_uint16, x: uint8, w: uint16, precision: null}
        - {id: uint8_int16, x: uint8, w: {type: int16, symmetric: true}, precision: null}
        - {id: uint16_uint16, x: uint16, w: uint16, precision: null}
        - {id: uint8_int8_channel, x: uint8, w: {type: int8, symmetric: true, axis: 0}, precision: null}
        - *bfloat16

  - name: statistics
    description: Quantizers differ in whether the mean and variance, and even the scale and bias, stay float.
    matrix:
      type: [*uint8, {id: a16w8, x: uint16, w: uint8, precision: null}]
      quantized:
        - {id: all, scale: $type.w, statistics: uint8}
        - {id: per_channel, scale: {type: int8, symmetric: true, axis: 0}, statistics: {type: int8, symmetric: true, axis: 0}}
        - {id: nothing, scale: none, statistics: none}
    exclude: [{type: a16w8, quantized: all}]
    inputs:
      <<: *inputs
      scale: {<<: *scale, quant: $quantized.scale}
      mean: {<<: *mean, quant: $quantized.statistics}
      var: {<<: *var, quant: $quantized.statistics}
    when:
      # The folded scale is quantized once more.
      - {if: {type: a16w8, quantized: per_channel}, tolerance: null}

  - name: epsilon
    description: The variance is so small that epsilon decides the result.
    matrix:
      type: [*uint8, *float32, *float16]
      epsilon: [null, 1e-3]
    attrs: {epsilon: $epsilon}
    inputs: {<<: *inputs, scale: {<<: *scale, range: [-0.01, 0.02]}, var: {<<: *var, range: [1e-5, 4e-5]}}

  - name: pixels
    matrix:
      type: [*uint8, *uint16, *float16]
    inputs: {<<: *inputs, x: {<<: *x, range: [0, 255]}, mean: {<<: *mean, range: [100, 130]}, var: {<<: *var, range: [2500, 4000]}}

  - name: positive_bias
    description: A bias of either sign, as a trained model has.
    matrix:
      type: [*uint8, *uint16, *float16]
      bias: [{id: centred, range: [-1, 1]}, {id: mostly_positive, range: [-1, 2]}]
    inputs: {<<: *inputs, bias: {<<: *bias, range: $bias.range}}

  - name: eight_bit_scale
    matrix:
      type: [{id: a16w8, x: uint16, w: uint8, precision: null}]
    inputs: {<<: *inputs, x: {<<: *x, range: [8, 12]}, mean: {<<: *mean, range: [9, 11]}}

  - name: opsets
    matrix:
      type: [*float32]
      opset: [9, 14]
    opset: $opset

  - name: fed_parameter
    description: The provider folds the four parameters into two, so all must be static.
    matrix:
      type: [*float32]
      fed: [scale, bias, mean, var]
    expect: {assignment: none}
    when:
      - {if: {fed: scale}, inputs: {scale: {shape: [5]}}}
      - {if: {fed: bias}, inputs: {bias: {shape: [5]}}}
      - {if: {fed: mean}, inputs: {mean: {shape: [5]}}}
      - {if: {fed: var}, inputs: {var: {shape: [5], range: [0.5, 3]}}}

  - name: training
    description: QNN does not update the running statistics.
    matrix:
      type: [*float32]
    attrs: {training_mode: 1}
    outputs: [y, running_mean, running_var]
    expect: {assignment: none}
