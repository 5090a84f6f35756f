# yaml-language-server: $schema=../../schema/case.schema.json
# The patterns that fusions match. A fusion may decline a derived variant, and must not get it wrong.
anchors:
  - &uint8 {id: uint8, quant: uint8, fed: {stored: true}, w: null, inner: {quant: none}}
  - &uint16 {id: uint16, quant: uint16, fed: {stored: true}, w: {type: int8, symmetric: true}, inner: {quant: none}}
  # Most fusions read only float32 constants.
  - &float32 {id: float32, quant: null, fed: null, w: null, inner: {}}
  - &types [*uint8, *uint16, *float32]
  - &tokens {shape: [2, 6, 32], range: [-2, 4], quant: $type.fed}
  - &image {<<: *tokens, shape: [1, 16, 4, 6]}
  # The sums are lopsided, so that a wrong scale shows in 8 bits.
  - &weights {shape: [16, 16, 1, 1], range: [-0.4, 1], static: true, quant: $type.w}
  - &split {op: Reshape, inputs: [x, split], outputs: [parts]}
  - &merge {op: Reshape, inputs: [moved, merged], outputs: [y]}
  # v68 and v69 rescale a 16-bit sum less exactly than later architectures.
  - &older_sums {if: {arch: [v68, v69], type: uint16}, tolerance: null}

defaults:
  quant: $type.quant
  tolerance: tight
  when:
    - {if: {type: uint8}, sweeps: [surroundings, narrow_output, symmetric, float_input, not empty]}
    - {if: {type: uint16}, sweeps: [narrow_output, wide_input, other_output_width, offloaded_edges, unoptimized]}
    - {if: {type: float32}, sweeps: [surroundings, exposed+unoptimized, minus_one+unoptimized, zero_in_shape+unoptimized, not empty]}

cases:
  - name: gelu
    matrix: {type: *types}
    inputs: {x: *tokens, root2: 1.4142135, one: 1, half: 0.5}
    nodes:
      - {op: Div, inputs: [x, root2], outputs: [scaled]}
      - {op: Erf, inputs: [scaled], outputs: [erf]}
      - {op: Add, inputs: [erf, one], outputs: [sum]}
      - {op: Mul, inputs: [x, sum], outputs: [product]}
      - {op: Mul, inputs: [product, half], outputs: [y]}
    tensors: {scaled: $type.inner, erf: $type.inner, sum: $type.inner, product: $type.inner}
    # The fused op runs in float16.
    when: [{if: {type: uint16}, tolerance: {range: 0.0004, rel: 0.002}}]

  - name: tanh_gelu
    matrix: {type: [*float32]}
    inputs: {x: *tokens, cubic: 0.044715, root: 0.7978846, one: 1, half: 0.5}
    nodes:
      - {op: Mul, inputs: [x, x], outputs: [square]}
      - {op: Mul, inputs: [square, x], outputs: [cube]}
      - {op: Mul, inputs: [cube, cubic], outputs: [term]}
      - {op: Add, inputs: [x, term], outputs: [inner]}
      - {op: Mul, inputs: [inner, root], outputs: [scaled]}
      - {op: Tanh, inputs: [scaled], outputs: [tanh]}
      - {op: Add, inputs: [tanh, one], outputs: [sum]}
      - {op: Mul, inputs: [x, sum], outputs: [product]}
      - {op: Mul, inputs: [product, half], outputs: [y]}

  - name: gated
    matrix:
      gate: [{id: HardSigmoid, attrs: {alpha: 0.16666667}}, {id: Sigmoid, attrs: {}}]
      type: *types
    inputs: {x: *image}
    nodes:
      - {op: $gate.id, attrs: $gate.attrs, inputs: [x], outputs: [gate]}
      - {op: Mul, inputs: [gate, x], outputs: [y]}

  - name: layer_norm
    matrix: {type: [*float32]}
    inputs: {x: *tokens, axes: [-1], power: 2, epsilon: 1e-5, gamma: &channels {shape: [32], static: true}, beta: *channels}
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

  - name: l2_norm
    matrix: {type: [*float32]}
    inputs: {x: *tokens, axes: [-1], epsilon: 1e-6}
    nodes:
      - {op: ReduceL2, inputs: [x, axes], outputs: [norm]}
      - {op: Add, inputs: [norm, epsilon], outputs: [padded]}
      - {op: Div, inputs: [x, padded], outputs: [y]}

  - name: scaled_softmax
    matrix: {type: *types}
    # A float16 Softmax is exact to about 0.3% of each value.
    when: [{if: {type: float32}, tolerance: {range: 0.0008, rel: 0.005}}]
    inputs: {x: {<<: *tokens, range: [-20, 20]}, scale: 0.25}
    nodes:
      - {op: Mul, inputs: [x, scale], outputs: [scaled]}
      - {op: Softmax, inputs: [scaled], outputs: [y]}

  - name: conv_clamp
    matrix:
      clamp:
        - {id: Relu, inputs: [sum], low: null, high: null}
        - {id: Clip, inputs: [sum, low, high], low: 0, high: 6}
      type: *types
    inputs: {x: {<<: *image, range: [-3, 4]}, w: {<<: *weights, range: [-1, 1]}, b: {shape: [16], static: true}, low: $clamp.low, high: $clamp.high}
    nodes:
      - {op: Conv, inputs: [x, w, b], outputs: [sum]}
      - {op: $clamp.id, inputs: $clamp.inputs, outputs: [y]}
    tensors: {sum: $type.inner}
    when:
      - {if: {type: uint8}, sweeps: [encodings, partial+unoptimized, surroundings, not empty, not tiny_scales]}
      - {if: {type: uint16}, sweeps: [encodings, offloaded_edges, unoptimized, not tiny_scales]}
      - *older_sums

  - name: channel_shuffle
    when: [*older_sums]
    matrix: {type: *types}
    inputs: {image: *image, w: *weights, split: [1, 2, 8, 4, 6], merged: [1, 16, 4, 6], v: *weights}
    nodes:
      - {op: Conv, inputs: [image, w], outputs: [x]}
      - *split
      - {op: Transpose, attrs: {perm: [0, 2, 1, 3, 4]}, inputs: [parts], outputs: [moved]}
      - *merge
      - {op: Conv, inputs: [y, v], outputs: [z]}

  - name: space_to_depth
    matrix: {type: *types}
    inputs: {x: *image, split: [1, 16, 2, 2, 3, 2], merged: [1, 64, 2, 3], v: {<<: *weights, shape: [16, 64, 1, 1]}}
    nodes:
      - *split
      - {op: Transpose, attrs: {perm: [0, 1, 3, 5, 2, 4]}, inputs: [parts], outputs: [moved]}
      - *merge
      - {op: Conv, inputs: [y, v], outputs: [z]}

  - name: rank6_windows
    matrix: {type: *types}
    inputs: {x: *image, split: [1, 4, 4, 2, 2, 6], merged: [1, 8, 8, 6]}
    nodes: [*split, {op: Transpose, attrs: {perm: [0, 1, 3, 2, 4, 5]}, inputs: [parts], outputs: [moved]}, *merge]

  - name: gather_as_reshape
    matrix: {type: [*float32]}
    inputs: {x: {shape: [1, 3, 2, 8, 6]}, indices: [[0, 2, 4], [1, 3, 5]], merged: [1, 12, 8, 3]}
    nodes:
      - {op: Gather, attrs: {axis: 4}, inputs: [x, indices], outputs: [parts]}
      - {op: Transpose, attrs: {perm: [0, 1, 2, 4, 3, 5]}, inputs: [parts], outputs: [moved]}
      - *merge

  - name: unpatchify
    matrix: {type: [*float32]}
    inputs: {x: {shape: [1, 16, 32]}, split: [1, 4, 4, 2, 2, 8], merged: [1, 8, 8, 8]}
    nodes: [*split, {op: Einsum, attrs: {equation: nhwpqc->nchpwq}, inputs: [parts], outputs: [moved]}, *merge]

  - name: reshape_transpose
    matrix: {type: *types}
    inputs: {x: {<<: *image, shape: [1, 8, 32, 1]}, split: [1, 1, 8, 32]}
    nodes: [*split, {op: Transpose, attrs: {perm: [0, 3, 1, 2]}, inputs: [parts], outputs: [y]}]

  - name: reshape_gemm
    matrix: {type: *types}
    inputs: {x: *tokens, split: [12, 32], w: &matrix {<<: *weights, shape: [32, 32], range: [-0.3, 1]}, b: *channels}
    nodes: [*split, {op: Gemm, inputs: [parts, w, b], outputs: [y]}]

  - name: linear_layer
    # The product's step is larger than this output's.
    when: [{if: {type: uint8, sweep: narrow_output}, tolerance: {steps: 2}}]
    matrix: {type: *types}
    inputs: {x: *tokens, w: *matrix, b: *channels, merged: [2, 6, 4, 8]}
    nodes:
      - {op: MatMul, inputs: [x, w], outputs: [product]}
      - {op: Add, inputs: [product, b], outputs: [moved]}
      - *merge
