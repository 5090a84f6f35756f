# yaml-language-server: $schema=../../schema/case.schema.json
# Quantizers and exporters write one graph in several ways, and the provider matches each by its form.
anchors:
  - &x {shape: [1, 4, 4, 4], range: [-1, 3], quant: {stored: true}}
  - &weights {shape: [4, 4, 1, 1], range: [-0.6, 1], static: true}
  - &zero {values: [30], dtype: uint8, static: true}

defaults:
  tolerance: tight

cases:
  - name: parameters
    description: A zero point may be left out, and one scale may be a vector of one element.
    matrix:
      op: [Conv, Add, MatMul]
      form:
        - {id: no_zero_point, scale: 0.02, zero: null, x: [x, scale], w: [w, scale], y: [sum, wide], wide: 0.3}
        - {id: vectors, scale: [0.02], zero: *zero, x: [x, scale, zero], w: [w, scale, zero], y: [sum, wide, zero], wide: [0.3]}
    inputs:
      x: {shape: [1, 4, 4, 4], dtype: uint8}
      w: {shape: [4, 4, 1, 1], dtype: uint8, static: true}
      scale: $form.scale
      zero: $form.zero
      wide: $form.wide
    nodes:
      - {op: DequantizeLinear, inputs: $form.x, outputs: [a]}
      - {op: DequantizeLinear, inputs: $form.w, outputs: [b]}
      - {op: $op, inputs: [a, b], outputs: [sum]}
      - {op: QuantizeLinear, inputs: $form.y, outputs: [y]}
    when:
      - {if: {op: Add}, inputs: {wide: 0.04}}
      - {if: {op: MatMul}, inputs: {w: {shape: [4, 6], dtype: uint8, static: true}}}

  - name: requantized_weights
    description: The weights pass through a second Q and DQ, of another type.
    link: https://github.com/onnxruntime/onnxruntime-qnn/pull/339
    op: $op.id
    quant: uint16
    matrix: {op: [{id: Conv, w: [4, 4, 1, 1]}, {id: MatMul, w: [4, 6]}, {id: Mul, w: [4]}]}
    inputs: {x: *x, w: {<<: *weights, shape: $op.w, quant: [uint16, {type: int8, symmetric: true}]}}

  - name: activation_before_q
    description: The Relu shares the Q of the op before it, whose range does not do its work.
    link: https://github.com/onnxruntime/onnxruntime-qnn/pull/478
    quant: uint8
    matrix: {op: [{id: Add, w: [4]}, {id: Sub, w: [4]}, {id: Mul, w: [4]}, {id: MatMul, w: [4, 6]}, {id: ConvTranspose, w: [4, 4, 1, 1]}]}
    inputs: {x: *x, w: {<<: *weights, shape: $op.w}}
    nodes:
      - {op: $op.id, inputs: [x, w], outputs: [sum]}
      - {op: Relu, inputs: [sum], outputs: [y]}
    tensors: {sum: {quant: none}, y: {quant: {range: [-1, 3]}}}

  - name: quantized_bounds
    description: The Clip has no Q/DQ before it, and its bounds each have a DQ.
    link: https://github.com/onnxruntime/onnxruntime-qnn/pull/112
    quant: uint8
    inputs: {x: *x, w: *weights, low: {values: 0, static: true, quant: uint8}, high: {values: 3, static: true, quant: uint8}}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [sum]}
      - {op: Clip, inputs: [sum, low, high], outputs: [y]}
    tensors: {sum: {quant: none}}
