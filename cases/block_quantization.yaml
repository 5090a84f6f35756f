# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &matmul {id: matmul, op: MatMul, attrs: {}, x: [4, 64], w: [64, 32], axis: 0}
  - &tokens {id: tokens, op: MatMul, attrs: {}, x: [1, 3, 64], w: [64, 32], axis: 0}
  - &batch {id: batch, op: MatMul, attrs: {}, x: [2, 3, 64], w: [64, 32], axis: 0}
  - &gemm {id: gemm, op: Gemm, attrs: {}, x: [4, 64], w: [64, 32], axis: 0}
  - &gemm_transposed {id: gemm_transposed, op: Gemm, attrs: {transB: 1}, x: [4, 64], w: [32, 64], axis: 1}
  - &pointwise {id: pointwise, op: Conv, attrs: {}, x: [1, 64, 3, 4], w: [32, 64, 1, 1], axis: 1}
  - &conv {id: conv, op: Conv, attrs: {pads: [1, 1, 1, 1]}, x: [1, 64, 3, 4], w: [32, 64, 3, 3], axis: 1}
  - &x {shape: $layer.x, range: [-2, 3]}
  # A bell curve gives each block a scale of its own; uniform data would give them all the same.
  - &w {shape: $layer.w, normal: [0, 0.3], static: true}
  # Mostly positive, since the negative end of a symmetric range is a rounding tie.
  - &lpbq_w {<<: *w, normal: [0.2, 0.25]}
  - &b {shape: [32], range: [-3, 3], static: true}
  - &blocks {type: int4, symmetric: true, axis: $layer.axis, block_size: 16}

defaults:
  op: $layer.op
  attrs: $layer.attrs
  quant: uint16
  tolerance: tight

cases:
  - name: blocked
    matrix:
      layer: [*matmul, *tokens, *batch, *gemm, *gemm_transposed, *pointwise, *conv]
      weights: [{id: int4, type: int4, block: 16}, {id: int8, type: int8, block: 32}]
    inputs: {x: *x, w: {<<: *w, quant: {<<: *blocks, type: $weights.type, block_size: $weights.block}}}
    when:
      - {if: {layer: matmul, weights: int4}, tags: [smoke]}

  - name: zero_points
    matrix:
      layer: [*matmul, *gemm_transposed, *pointwise]
      weights: [{id: int4_asymmetric, type: int4, symmetric: false}, {id: uint4_symmetric, type: uint4, symmetric: true}]
    inputs: {x: *x, w: {<<: *w, quant: {<<: *blocks, type: $weights.type, symmetric: $weights.symmetric}}}

  - name: bias
    matrix:
      layer: [*gemm, *pointwise]
    inputs: {x: *x, w: {<<: *w, quant: *blocks}, b: {<<: *b, quant: {type: int32, scale: 1e-4, zero_point: 0}}}

  - name: activations
    matrix:
      layer: [*matmul]
      activations: [uint8, {id: int16, type: int16, symmetric: true}]
    quant: $activations
    inputs: {x: *x, w: {<<: *w, quant: *blocks}}

  - name: converted_to_lpbq
    description: On request the provider turns int4 blocks into low-power blocks, and runs them as a convolution.
    matrix:
      layer: [*matmul, *batch, *pointwise]
    options: {enable_block_quant_weight_optimization: true}
    inputs: {x: *x, w: {<<: *w, quant: *blocks}}
    expect: {qnn_ops: {Conv2d: 1, Dequantize: 1}}
    # The conversion rounds each block's scale to a sixteenth of its channel's largest.
    tolerance: 0.02

  - name: lpbq_matmul
    description: Low-power blocks, whose scales are small multiples of one scale for each channel.
    matrix:
      layer: [*matmul, *batch]
      weights: &lpbq_weights [{id: integers, stored: true}, {id: quantized_in_graph, stored: false}]
      block: [16, 32]
    inputs: {x: *x, w: {<<: *lpbq_w, quant: {<<: *blocks, block_size: $block, lpbq: true, stored: $weights.stored}}}
    expect: {qnn_ops: {MatMul: 1, Quantize: 1, Dequantize: 1}}
    when:
      - {if: {layer: matmul, weights: integers, block: 16}, tags: [smoke]}

  - name: lpbq_gemm
    matrix:
      layer: [*gemm, *gemm_transposed]
      weights: *lpbq_weights
      bias: [{id: zero, range: [0, 0]}, {id: float, range: [-3, 3]}]
    exclude: [{layer: gemm, bias: float}]
    inputs:
      x: *x
      w: {<<: *lpbq_w, quant: {<<: *blocks, lpbq: true, stored: $weights.stored}}
      b: {<<: *b, range: $bias.range}
    expect: {qnn_ops: {FullyConnected: 1, Quantize: 1, Dequantize: 1}}

  - name: lpbq_gemm_other_bias
    description: The fusion needs a bias that is not int32.
    matrix:
      layer: [*gemm_transposed]
      bias: [absent, int32, uint16]
    inputs: {x: *x, w: {<<: *w, quant: {<<: *blocks, lpbq: true}}, b: null}
    when:
      - {if: {bias: int32}, inputs: {b: {<<: *b, quant: {type: int32, scale: 1e-4, zero_point: 0}}}}
      - if: {bias: uint16}
        inputs: {b: {<<: *b, quant: uint16}}
