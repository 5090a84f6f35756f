# yaml-language-server: $schema=../../schema/case.schema.json
# A Pad beside other ops.
cases:
  - name: some_axes_after_layout_change
    matrix:
      first:
        - {id: AveragePool, op: AveragePool, attrs: {kernel_shape: [1, 1]}}
        - {id: DepthToSpace, op: DepthToSpace, attrs: {blocksize: 2}}
    inputs: {x: {shape: [1, 4, 2, 3]}, pads: [0, 1, 0, 1], axes: [1, 2]}
    nodes:
      - {op: $first.op, attrs: $first.attrs, inputs: [x], outputs: [result]}
      - {op: Pad, inputs: [result, pads, null, axes], outputs: [y]}
    tolerance: tight

  - name: reordered_axes_after_conv
    inputs: {x: {shape: [1, 1, 2, 3]}, w: {shape: [2, 1, 1, 1]}, pads: [0, 0, 0, 0, 0, 0, 1, 0], axes: [2, 0, 3, 1]}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [features]}
      - {op: Pad, inputs: [features, pads, null, axes], outputs: [y]}
    tolerance: tight

  - name: channels_of_a_residual
    quant: uint8
    inputs: {x: {shape: [2, 3, 2, 3]}, w: {shape: [3, 3, 3, 3], range: [-3, 3]}, pads: [0, 0, 0, 0, 0, 2, 0, 0]}
    nodes:
      - {op: Conv, attrs: {pads: [0, 1, 1, 1]}, inputs: [x, w], outputs: [features]}
      - {op: Add, inputs: [x, features], outputs: [sum]}
      - {op: Pad, inputs: [sum, pads], outputs: [y]}

  - name: last_axis_of_a_sum
    quant: uint8
    inputs: {x: {shape: [], range: [1.5, 2]}, b: {shape: [1, 8, 1], static: true}, pads: [0, 0, 0, 0, 0, 1]}
    nodes:
      - {op: ThresholdedRelu, inputs: [x], outputs: [activated]}
      - {op: Add, inputs: [activated, b], outputs: [sum]}
      - {op: Pad, inputs: [sum, pads], outputs: [y]}

  - name: channels_after_prelu
    inputs: {x: {shape: [8, 1, 1]}, w: {shape: [1, 1, 1]}, pads: [0, 0, 0, 0, 1, 0]}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [features]}
      - {op: PRelu, inputs: [features, x], outputs: [activated]}
      - {op: Pad, inputs: [activated, pads], outputs: [y]}
    tolerance: tight

  - name: ends_of_a_maximum
    inputs: {a: {shape: []}, b: {shape: [1, 2, 3, 1], static: true}, pads: [0, 0, 0, 0, 0, 0, 1, 1]}
    nodes:
      - {op: Max, inputs: [a, b], outputs: [most]}
      - {op: Pad, inputs: [most, pads], outputs: [y]}
    tolerance: tight

  - name: before_a_16_bit_conv
    quant: uint16
    inputs: {x: {shape: [2, 2, 1, 2], range: [-0.2, 4]}, pads: [0, 0, 2, 0, 0, 0, 1, 1], w: {shape: [4, 2, 3, 1]}}
    nodes:
      - {op: Pad, inputs: [x, pads], outputs: [padded]}
      - {op: Conv, inputs: [padded, w], outputs: [y]}
    tolerance: tight

  - name: before_a_pool_of_the_whole_image
    quant: uint8
    inputs: {x: {shape: [1, 8, 3, 3], range: [-0.45, 0.9]}, pads: [0, 0, 2, 0, 0, 0, 2, 1]}
    nodes:
      - {op: Pad, inputs: [x, pads], outputs: [padded]}
      - {op: AveragePool, attrs: {kernel_shape: [7, 4]}, inputs: [padded], outputs: [y]}

  - name: between_conv_and_padded_pool
    inputs: {x: {shape: [1, 4, 12, 7]}, w: {shape: [3, 4, 3, 3]}, pads: [0, 0, 0, 2, 0, 0, 0, 2]}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [features]}
      - {op: Pad, inputs: [features, pads], outputs: [padded]}
      - {op: AveragePool, attrs: {kernel_shape: [3, 3], pads: [1, 1, 1, 1]}, inputs: [padded], outputs: [y]}
    tolerance: tight

  - name: before_a_conv_with_a_leading_pad
    inputs: {x: {shape: [1, 2, 1, 1]}, pads: [0, 0, 0, 1, 0, 0, 0, 0], w: {shape: [2, 2, 1, 2]}}
    nodes:
      - {op: Pad, inputs: [x, pads], outputs: [padded]}
      - {op: Conv, attrs: {pads: [0, 1, 0, 0]}, inputs: [padded, w], outputs: [y]}
    tolerance: tight

  - name: constant_after_prelu
    inputs: {x: {shape: [4, 1]}, slope: {shape: []}, pads: [0, 0, 0, 2], value: 1}
    nodes:
      - {op: PRelu, inputs: [x, slope], outputs: [activated]}
      - {op: Pad, inputs: [activated, pads, value], outputs: [y]}
    tolerance: tight

  - name: between_an_op_and_a_mean
    inputs: {x: {shape: [3, 3]}, pads: [0, 0, 3, 0], axes: [0]}
    nodes:
      - {op: Neg, inputs: [x], outputs: [negated]}
      - {op: Pad, inputs: [negated, pads], outputs: [padded]}
      - {op: ReduceMean, inputs: [padded, axes], outputs: [y]}
    tolerance: tight
