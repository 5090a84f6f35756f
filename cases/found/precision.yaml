# yaml-language-server: $schema=../../schema/case.schema.json
# 16-bit results that are far less exact than their type.
defaults: {quant: uint16}

cases:
  - name: attention
    op: Attention
    opset: 23
    inputs: {q: {shape: [1, 2, 4, 4]}, k: {shape: [1, 1, 4, 4]}, v: {shape: [1, 1, 4, 4], range: [0, 2]}}
    tolerance: tight

  - name: gemm_of_float_weights
    op: Gemm
    attrs: {transB: 1}
    inputs: {a: {shape: [4, 8]}, b: {shape: [4, 8], static: true, quant: none}}
    tolerance: tight

  - name: conv_transpose_of_float_weights
    op: ConvTranspose
    attrs: {group: 2}
    inputs: {x: {shape: [2, 6, 7, 3], range: [0, 6]}, w: {shape: [6, 1, 4, 1], range: [-4, -1], static: true, quant: none}}
    tolerance: tight

  - name: einsum_of_8_bit_weights
    op: Einsum
    attrs: {equation: "bhij,bhjk->bhik"}
    inputs: {a: {shape: [1, 2, 4, 4]}, b: {shape: [1, 1, 4, 4], range: [-4, -1], static: true, quant: uint8}}
    tolerance: tight

  - name: run_time_16_bit_weights_at_their_maximum
    op: Conv
    attrs: {strides: [2, 2]}
    inputs: {x: {shape: [2, 2, 1, 12]}, w: {shape: [2, 2, 1, 2], values: [1, -1, 0.1, 1, 0.3, 1, -0.6, 0.2]}}
    tolerance: tight

  - name: elu_of_small_negative_values
    op: Elu
    inputs: {x: {shape: [16], range: [-0.05, -0.02]}}
    tolerance: tight

  - name: sigmoid_of_a_float_product
    inputs: {a: {shape: [1, 6], quant: none}, b: {shape: [1, 6]}}
    nodes:
      - {op: Gemm, attrs: {transA: 1}, inputs: [a, b], outputs: [product]}
      - {op: Sigmoid, inputs: [product], outputs: [y]}
    tensors: {product: {quant: none}}

  - name: sigmoid_of_a_float_conv
    inputs: {x: {shape: [1, 2, 3, 3]}, w: {shape: [2, 1, 2, 2]}}
    nodes:
      - {op: Conv, attrs: {pads: [1, 1, 1, 1], group: 2}, inputs: [x, w], outputs: [features]}
      - {op: Sigmoid, inputs: [features], outputs: [y]}
    tensors: {features: {quant: none}}

  - name: attention_with_shared_keys_and_values
    opset: 23
    inputs: {q: {shape: [1, 2, 4, 2]}, k: {shape: [1, 1, 2, 2], range: [0, 2]}}
    nodes:
      - {op: Attention, inputs: [q, k, k], outputs: [y]}
    tolerance: tight
