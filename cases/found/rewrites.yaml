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
    tolerance: {range: 0.004}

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
