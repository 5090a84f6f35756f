# yaml-language-server: $schema=../../schema/case.schema.json
# Per-channel parameters of ops other than convolutions and products. If the provider gives them one scale, the small channels
# lose their bits. That shows only where the output's range is set for those channels, and the large ones saturate.
anchors:
  - &x {shape: [1, 4, 4, 4], range: [-2, 3], quant: {stored: true}}
  - &uneven {values: [0.05, 0.3, 1, 30], static: true, quant: {type: int8, symmetric: true, axis: 0}}
  - &unsigned {<<: *uneven, quant: {type: uint8, axis: 0}}
  - &even {shape: [4], range: [0.5, 2], static: true, quant: none}
  - &bias {shape: [4], range: [-2, -0.5], static: true}

defaults:
  quant: uint8
  tolerance: tight
  tensors: {output: {quant: {range: [-4, 2]}}}

cases:
  - name: batch_normalization
    link: https://github.com/onnxruntime/onnxruntime-qnn/pull/434
    op: BatchNormalization
    matrix:
      uneven:
        - {id: scale, scale: *uneven, var: *even}
        - {id: variance, scale: {<<: *even, quant: uint8}, var: {<<: *uneven, values: [0.001, 0.1, 1, 10]}}
    inputs: {x: *x, scale: $uneven.scale, bias: *bias, mean: *even, var: $uneven.var}

  - name: normalization
    op: $op.id
    opset: 23
    matrix:
      op: [{id: LayerNormalization, bias: *bias}, {id: InstanceNormalization, bias: *bias}, {id: RMSNormalization, bias: null}]
    inputs: {x: *x, scale: *unsigned, bias: $op.bias}

  - name: elementwise
    op: $op
    matrix: {op: [Mul, Add, PRelu]}
    inputs: {x: *x, w: {<<: *unsigned, shape: [4, 1, 1]}}
