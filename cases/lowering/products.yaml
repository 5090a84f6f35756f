# yaml-language-server: $schema=../../schema/case.schema.json
anchors:
  - &a16w8 {activations: uint16, weights: {type: int8, symmetric: true}}
  - &blocks {type: int4, symmetric: true, axis: 0, block_size: 16}

defaults: {tolerance: tight}

cases:
  - name: gemm_then_reshape
    description: With no Q between them, the Reshape becomes a part of the quantized Gemm.
    quant: $quant.spec
    matrix:
      quant: [{id: uint8, spec: uint8}, {id: a16w8, spec: *a16w8}]
    inputs: {x: {shape: [6, 8]}, w: {shape: [8, 5], static: true}, b: {shape: [5], static: true}, tokens: [2, 3, 5]}
    tensors: {rows: {quant: none}}
    nodes:
      - {op: Gemm, inputs: [x, w, b], outputs: [rows]}
      - {op: Reshape, inputs: [rows, tokens], outputs: [y]}
    expect: {qnn_ops: {FullyConnected: 1, Reshape: 1, Dequantize: 1}}
    when:
      - {if: {quant: uint8}, sweeps: [minus_one, unoptimized]}

  - name: native_matmul
    description: On request, the provider uses QNN's MatMul where it would use FullyConnected.
    op: $form.op
    extra_options: {use_native_matmul: 1}
    matrix:
      form:
        - {id: by_static_vector, op: MatMul, inputs: {a: {shape: [2, 3, 16]}, b: {shape: [16], static: true}}}
        - {id: gemm_with_bias, op: Gemm, inputs: {a: {shape: [6, 8]}, b: {shape: [8, 5], static: true}, c: {shape: [5], static: true}}}
    inputs: $form.inputs
    expect: {qnn_ops: {MatMul: 1, FullyConnected: 0}}

  - name: gemm_of_blocks
    description: On request, int4 blocks become low-power blocks and run as a convolution.
    op: Gemm
    quant: uint16
    matrix:
      form: [{id: integers_in, transA: 0, x: [4, 64], stored: true}, {id: transposed, transA: 1, x: [64, 4], stored: false}]
      low_power: [false, true]
    options: {enable_block_quant_weight_optimization: $low_power}
    attrs: {transA: $form.transA}
    inputs:
      x: {shape: $form.x, range: [-2, 3], quant: {stored: $form.stored}}
      w: {shape: [64, 32], normal: [0, 0.3], static: true, quant: *blocks}
    when:
      # The conversion rounds each block's scale to a sixteenth of its channel's largest.
      - {if: {low_power: true}, tolerance: 0.02, expect: {qnn_ops: {Conv2d: 1}}}

  - name: vector_by_low_power_blocks
    op: MatMul
    quant: uint16
    inputs:
      x: {shape: [64], range: [-2, 3]}
      w: {shape: [64, 32], normal: [0.2, 0.25], static: true, quant: {<<: *blocks, lpbq: true}}

  - name: by_fed_16_bit_vector
    op: MatMul
    quant: uint16
    inputs: {a: {shape: [2, 3, 16]}, b: {shape: [16]}}

  - name: qlinear_vectors
    matrix:
      form:
        - {id: static_vector_first, a: [16], a_static: true, b: [16, 20], b_static: false, native: 0}
        - {id: by_fed_vector, a: [20, 16], a_static: false, b: [16], b_static: false, native: 0}
        - {id: native_by_fed_vector, a: [2, 10, 16], a_static: false, b: [16], b_static: false, native: 1}
        - {id: native_by_static_vector, a: [2, 10, 16], a_static: false, b: [16], b_static: true, native: 1}
    extra_options: {use_native_matmul: $form.native}
    inputs:
      a: {shape: $form.a, dtype: uint8, range: [0, 255], static: $form.a_static}
      b: {shape: $form.b, dtype: uint8, range: [0, 255], static: $form.b_static}
      scale: 0.01
      zero: {values: 120, dtype: uint8, static: true}
      y_scale: 0.05
    nodes:
      - {op: QLinearMatMul, inputs: [a, scale, zero, b, scale, zero, y_scale, zero], outputs: [q]}
      - {op: DequantizeLinear, inputs: [q, y_scale, zero], outputs: [y]}

  - name: other_output_width
    op: $form.op
    matrix:
      form:
        - {id: MatMul, op: MatMul, x: [2, 6, 16], w: [16, 8]}
        - {id: Gemm, op: Gemm, x: [6, 16], w: [16, 8]}
        - {id: Conv, op: Conv, x: [1, 4, 5, 5], w: [6, 4, 3, 3]}
      widths: [{id: 16_to_8, x: uint16, y: uint8}, {id: 8_to_16, x: uint8, y: uint16}]
    inputs: {x: {shape: $form.x, quant: {type: $widths.x, stored: true}}, w: {shape: $form.w, static: true, quant: {type: int8, symmetric: true}}}
    tensors: {output: {quant: $widths.y}}

  - name: float_input_quantized_weights
    op: $form.op
    matrix:
      form:
        - {id: MatMul, op: MatMul, x: [2, 6, 16], w: [16, 8], axis: 1}
        - {id: Conv, op: Conv, x: [1, 4, 5, 5], w: [6, 4, 1, 1], axis: 0}
    inputs: {x: {shape: $form.x}, w: {shape: $form.w, static: true, quant: {type: int8, symmetric: true, axis: $form.axis}}}
