# yaml-language-server: $schema=../../schema/case.schema.json
defaults: {tolerance: tight}

cases:
  - name: layer_norm_of_inner_axes
    description: The spelled-out form over several axes is fused between two Reshapes.
    session: {graph_optimization: none}
    opset: 17
    sweeps: [exposed]
    inputs:
      x: {shape: [3, 4, 6], range: [-2, 3]}
      gamma: {shape: [4, 6], static: true}
      beta: {shape: [4, 6], static: true}
      two: 2.0
      epsilon: 1e-5
    nodes:
      - {op: ReduceMean, attrs: {axes: [-2, -1]}, inputs: [x], outputs: [mean]}
      - {op: Sub, inputs: [x, mean], outputs: [centred]}
      - {op: Pow, inputs: [centred, two], outputs: [squares]}
      - {op: ReduceMean, attrs: {axes: [-2, -1]}, inputs: [squares], outputs: [variance]}
      - {op: Add, inputs: [variance, epsilon], outputs: [padded]}
      - {op: Sqrt, inputs: [padded], outputs: [deviation]}
      - {op: Div, inputs: [centred, deviation], outputs: [normal]}
      - {op: Mul, inputs: [normal, gamma], outputs: [scaled]}
      - {op: Add, inputs: [scaled, beta], outputs: [y]}
    expect: {qnn_ops: {LayerNorm: 1, Reshape: 2}}

  - name: layer_norm_with_a_scale_for_each_row
    op: LayerNormalization
    matrix: {bias: [null, {id: bias, shape: [6], static: true}]}
    inputs: {x: {shape: [3, 4, 6], range: [-2, 3]}, scale: {shape: [4, 6], static: true}, bias: $bias}

  - name: rms_norm_fed_scale_with_unit_axes
    op: RMSNormalization
    opset: 23
    inputs: {x: {shape: [2, 3, 16], range: [-2, 3]}, scale: {shape: [1, 1, 16]}}
