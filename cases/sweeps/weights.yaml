# yaml-language-server: $schema=../../schema/case.schema.json
anchors:
  # Integers are fed, so that a Quantize that is one step off is not magnified and blamed on the op.
  - &uint8 {id: uint8, quant: uint8, fed: {stored: true}, precision: null}
  - &uint16 {id: uint16, quant: {activations: uint16, weights: {type: int8, symmetric: true}}, fed: {stored: true}, precision: null}
  - &float16 {id: float16, quant: null, fed: null, precision: float16}
  - &types [*uint8, *uint16, *float16]
  - &image {shape: [1, 32, 7, 7], range: [-1.3, 3], quant: $type.fed}
  - &tokens {<<: *image, shape: [1, 10, 64]}
  - &bias {shape: [32], static: true}
  # The sums are lopsided, so that a wrong scale shows in 8 bits. Some are still negative, so the zero point is not 0.
  - &weights {static: true, range: [-0.55, 1]}

defaults:
  quant: $type.quant
  precision: $type.precision
  tolerance: tight
  when:
    - {if: {type: uint8}, sweeps: [all, partial+unoptimized, not empty]}
    # A weight that ONNX Runtime or HTP rounds to 8 bits by itself would swamp a 16-bit result.
    - {if: {type: uint16}, sweeps: [encodings, partial+unoptimized, surroundings, not unstored_weights, not empty]}
    - {if: {type: float16}, sweeps: [surroundings, constant_operand, not empty]}
    # v68 and v69 rescale a 16-bit sum less exactly than later architectures.
    - {if: {arch: [v68, v69], type: uint16}, tolerance: null}

cases:
  - name: conv
    op: Conv
    attrs: {pads: [1, 1, 1, 1], group: $form.group}
    matrix:
      form:
        - {id: dense, w: [32, 32, 3, 3], range: [-0.77, 1], group: 1}
        - {id: depthwise, w: [32, 1, 5, 5], range: [-0.35, 1], group: 32}
      type: *types
    inputs: {x: *image, w: {<<: *weights, shape: $form.w, range: $form.range}, b: *bias}

  - name: conv_transpose
    op: ConvTranspose
    attrs: {strides: [2, 2], pads: [1, 1, 1, 1]}
    matrix: {type: *types}
    inputs: {x: {<<: *image, shape: [1, 16, 4, 4]}, w: {<<: *weights, shape: [16, 32, 4, 4], range: [-0.45, 1]}, b: *bias}

  - name: gemm
    op: Gemm
    attrs: {transB: 1}
    matrix: {type: *types}
    inputs: {x: {<<: *tokens, shape: [10, 64]}, w: {<<: *weights, shape: [32, 64]}, b: *bias}

  - name: matmul
    op: MatMul
    matrix: {type: *types}
    inputs: {x: *tokens, w: {<<: *weights, shape: [64, 32]}}

  - name: per_channel
    op: $form.op
    matrix:
      form:
        - {id: Conv, op: Conv, x: [1, 64, 4, 4], w: [32, 64, 1, 1], axis: 0, b: *bias}
        - {id: ConvTranspose, op: ConvTranspose, x: [1, 16, 4, 4], w: [16, 32, 2, 2], axis: 1, b: *bias}
        - {id: Gemm, op: Gemm, x: [10, 64], w: [64, 32], axis: 1, b: *bias}
        - {id: MatMul, op: MatMul, x: [1, 10, 64], w: [64, 32], axis: 1, b: null}
      type: [*uint8, *uint16]
    quant: $type.id
    inputs:
      x: {<<: *image, shape: $form.x}
      w: {<<: *weights, shape: $form.w, quant: {type: int8, symmetric: true, axis: $form.axis}}
      b: $form.b
    when:
      - if: {type: [uint8, uint16]}
        sweeps: [uneven_channels, narrow_output, other_output_width, tiny_scales, partial+unoptimized, twice]
      # With a float weight and no bias, it would be the plain MatMul above.
      - if: {type: uint8, form: MatMul}
        sweeps: [uneven_channels, narrow_output, other_output_width, tiny_scales, partial+unoptimized, twice, not float_operand]

  - name: scores
    description: Both operands are fed, as in attention.
    op: $form.op
    attrs: $form.attrs
    matrix:
      form:
        - {id: MatMul, op: MatMul, attrs: {}, k: [1, 2, 32, 12]}
        - {id: FusedMatMul, op: com.microsoft.FusedMatMul, attrs: {transB: 1, alpha: 0.125}, k: [1, 2, 12, 32]}
        - {id: Einsum, op: Einsum, attrs: {equation: "bhid,bhjd->bhij"}, k: [1, 2, 12, 32]}
      type: [*uint8, {<<: *uint16, quant: uint16}, *float16]
    inputs: {q: {<<: *tokens, shape: [1, 2, 10, 32]}, k: {<<: *tokens, shape: $form.k}}
    when:
      - {if: {type: [uint8, uint16]}, sweeps: [encodings, partial, offloaded_edges, shared_input]}
      - {if: {type: uint16}, tolerance: tight, inputs: {k: {<<: *tokens, shape: $form.k, quant: {type: int8, symmetric: true, stored: true}}}}

  - name: embedding
    op: Gather
    matrix: {type: [*uint8, {<<: *uint16, quant: uint16}, *float16]}
    inputs: {table: {shape: [50, 64], static: true}, ids: {shape: [1, 10], dtype: int64, range: [0, 49]}}
    when: [{if: {type: uint16}, tolerance: tight}]
