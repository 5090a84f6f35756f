# yaml-language-server: $schema=../../schema/case.schema.json
# Layers of ViT-Tiny and Whisper-tiny. Each half of a layer is a case, since the residual would hide an error in the other half.
anchors:
  # The quantizer gives the weights of a MatMul one scale, and those of a Conv one for each channel.
  # HTP refuses a LayerNormalization whose scale is int8, so that has the quantizer's default of uint8.
  - &int8 {type: int8, symmetric: true}
  - &quantized {precision: null, channels: {axis: 0}, softmax: {range: [0, 1]}, norm: uint8, weights: null}
  - &uint8 {<<: *quantized, id: uint8, quant: {activations: uint8, weights: *int8}, constant: uint8}
  - &a16w8 {<<: *quantized, id: a16w8, quant: {activations: uint16, weights: *int8}, constant: uint16}
  - &a16w4 {<<: *a16w8, id: a16w4, weights: {type: int4, axis: 1, symmetric: true}}
  # Keys and values in 8 bits, as deployed models have them, so that no MatMul has two 16-bit operands.
  - &kv8 {<<: *a16w8, id: kv8}
  - &narrow {type: uint8, symmetric: true}
  - &float16 {id: float16, quant: null, precision: float16, channels: null, softmax: null, norm: null, weights: null, constant: null}
  - &w {static: true, normal: [0, 0.06], quant: $type.weights}
  # A constant that is added or multiplied has the activations' type.
  - &b {static: true, normal: [0, 0.3], quant: $type.constant}
  - &gamma {static: true, range: [0.4, 1.6], quant: $type.norm}
  - &beta {static: true, normal: [0, 0.2]}
  - &heads_first {perm: [0, 2, 1, 3]}
  - &keys_last {perm: [0, 2, 3, 1]}

defaults:
  quant: $type.quant
  precision: $type.precision
  # Rounding adds up along a block, so each `db` is about 2 dB under what the simulator gets, and at most 80.
  # Against the float run, the rounding of the weights would hide a 16-bit op that is computed in 8 bits.
  tolerance: {sqnr: $type.db, against: cpu}
  # v68 and v69 rescale a 16-bit sum less exactly than later architectures, and have other float16 kernels.
  when: [{if: {arch: [v68, v69], type: [a16w8, a16w4, kv8, float16]}, tolerance: {sqnr: $type.db69, against: cpu}}]

cases:
  - name: vit_embedding
    matrix: {type: [*uint8, *a16w8, *float16]}
    tolerance: null
    when: null
    inputs:
      image: {shape: [1, 3, 224, 224], range: [-1, 1]}
      w: {shape: [192, 3, 16, 16], normal: [0, 0.03], static: true, quant: $type.channels}
      b: {<<: *beta, shape: [192]}
      flat: [1, 192, -1]
      class_token: {<<: *b, shape: [1, 1, 192]}
      positions: {<<: *b, shape: [1, 197, 192]}
    nodes:
      - {op: Conv, attrs: {strides: [16, 16]}, inputs: [image, w, b], outputs: [patches]}
      - {op: Reshape, inputs: [patches, flat], outputs: [row]}
      - {op: Transpose, attrs: {perm: [0, 2, 1]}, inputs: [row], outputs: [tokens]}
      - {op: Concat, attrs: {axis: 1}, inputs: [class_token, tokens], outputs: [joined]}
      - {op: Add, inputs: [joined, positions], outputs: [y]}

  - name: vit_attention
    matrix:
      type:
        - {<<: *uint8, db: 22}
        - {<<: *a16w8, db: 50, db69: 50}
        - {<<: *kv8, db: 50, db69: 44}
        - {<<: *float16, db: 54, db69: 54}
    inputs:
      x: {shape: [1, 197, 192], normal: [0.2, 1]}
      gamma: {<<: *gamma, shape: [192]}
      beta: {<<: *beta, shape: [192]}
      w_qkv: {<<: *w, shape: [192, 576], normal: [0, 0.1]}
      b_qkv: {<<: *b, shape: [576]}
      split: [1, 197, 3, 3, 64]
      first: [0]
      scale: 0.125
      merged: [1, 197, 192]
      w_out: {<<: *w, shape: [192, 192]}
      b_out: {<<: *b, shape: [192]}
    nodes:
      - {op: LayerNormalization, inputs: [x, gamma, beta], outputs: [normal]}
      - {op: MatMul, inputs: [normal, w_qkv], outputs: [product]}
      - {op: Add, inputs: [product, b_qkv], outputs: [qkv]}
      - {op: Reshape, inputs: [qkv, split], outputs: [heads]}
      - {op: Transpose, attrs: {perm: [2, 0, 3, 1, 4]}, inputs: [heads], outputs: [stacked]}
      - {op: Split, attrs: {num_outputs: 3}, inputs: [stacked], outputs: [q5, k5, v5]}
      - {op: Squeeze, inputs: [q5, first], outputs: [q]}
      - {op: Squeeze, inputs: [k5, first], outputs: [k]}
      - {op: Squeeze, inputs: [v5, first], outputs: [v]}
      - {op: Transpose, attrs: {perm: [0, 1, 3, 2]}, inputs: [k], outputs: [keys]}
      - {op: MatMul, inputs: [q, keys], outputs: [scores]}
      - {op: Mul, inputs: [scores, scale], outputs: [logits]}
      - {op: Softmax, inputs: [logits], outputs: [weights]}
      - {op: MatMul, inputs: [weights, v], outputs: [mixed]}
      - {op: Transpose, attrs: *heads_first, inputs: [mixed], outputs: [by_token]}
      - {op: Reshape, inputs: [by_token, merged], outputs: [context]}
      - {op: MatMul, inputs: [context, w_out], outputs: [projected]}
      - {op: Add, inputs: [projected, b_out], outputs: [y]}
    tensors: {weights: {quant: $type.softmax}}
    when:
      - {if: {type: kv8}, tensors: {keys: &converted {quant: [{like: qkv}, *narrow]}, v: *converted}}

  - name: vit_mlp
    matrix:
      type:
        - {<<: *uint8, db: 30}
        - {<<: *a16w8, db: 64, db69: 58}
        - {<<: *a16w4, db: 60, db69: 54}
        - {<<: *float16, db: 52, db69: 64}
    inputs:
      x: {shape: [1, 197, 192], normal: [0.2, 1]}
      gamma: {<<: *gamma, shape: [192]}
      beta: {<<: *beta, shape: [192]}
      w1: {<<: *w, shape: [192, 768]}
      b1: {<<: *b, shape: [768]}
      w2: {<<: *w, shape: [768, 192]}
      b2: {<<: *b, shape: [192]}
    nodes:
      - {op: LayerNormalization, inputs: [x, gamma, beta], outputs: [normal]}
      - {op: MatMul, inputs: [normal, w1], outputs: [p1]}
      - {op: Add, inputs: [p1, b1], outputs: [wide]}
      - {op: Gelu, inputs: [wide], outputs: [active]}
      - {op: MatMul, inputs: [active, w2], outputs: [p2]}
      - {op: Add, inputs: [p2, b2], outputs: [update]}
      - {op: Add, inputs: [x, update], outputs: [y]}

  # Two seconds of audio, since the simulator is slow at 1D convolutions.
  - name: whisper_stem
    matrix: {type: [{<<: *a16w8, db: 59, db69: 53}, {<<: *float16, db: 49, db69: 60}]}
    inputs:
      mel: {shape: [1, 80, 200], range: [-0.7, 1.3]}
      w1: {shape: [384, 80, 3], normal: [0, 0.08], static: true, quant: $type.channels}
      b1: {<<: *beta, shape: [384]}
      w2: {shape: [384, 384, 3], normal: [0, 0.05], static: true, quant: $type.channels}
      b2: {<<: *beta, shape: [384]}
      positions: {<<: *b, shape: [100, 384]}
    nodes:
      - {op: Conv, attrs: {pads: [1, 1]}, inputs: [mel, w1, b1], outputs: [c1]}
      - {op: Gelu, inputs: [c1], outputs: [a1]}
      - {op: Conv, attrs: {pads: [1, 1], strides: [2]}, inputs: [a1, w2, b2], outputs: [c2]}
      - {op: Gelu, inputs: [c2], outputs: [a2]}
      - {op: Transpose, attrs: {perm: [0, 2, 1]}, inputs: [a2], outputs: [frames]}
      - {op: Add, inputs: [frames, positions], outputs: [y]}

  # The decoder reads the encoder's 1,500 frames for one token.
  - name: whisper_cross_attention
    matrix: {type: [{<<: *uint8, db: 25}, {<<: *kv8, db: 51, db69: 51}, {<<: *float16, db: 52, db69: 52}]}
    inputs:
      x: {shape: [1, 1, 384], normal: [0.2, 1]}
      keys: &keys {shape: [1, 6, 64, 1500], normal: [0, 2]}
      values: &values {shape: [1, 6, 1500, 64], normal: [0, 1]}
      gamma: {<<: *gamma, shape: [384]}
      beta: {<<: *beta, shape: [384]}
      w_q: {<<: *w, shape: [384, 384]}
      b_q: {<<: *b, shape: [384]}
      scale: 0.125
      split: [1, -1, 6, 64]
      merged: [1, -1, 384]
      w_out: {<<: *w, shape: [384, 384]}
      b_out: {<<: *b, shape: [384]}
    nodes:
      - {op: LayerNormalization, inputs: [x, gamma, beta], outputs: [normal]}
      - {op: MatMul, inputs: [normal, w_q], outputs: [product]}
      - {op: Add, inputs: [product, b_q], outputs: [query]}
      - {op: Mul, inputs: [query, scale], outputs: [scaled]}
      - {op: Reshape, inputs: [scaled, split], outputs: [heads]}
      - {op: Transpose, attrs: *heads_first, inputs: [heads], outputs: [q]}
      - {op: MatMul, inputs: [q, keys], outputs: [logits]}
      - {op: Softmax, inputs: [logits], outputs: [weights]}
      - {op: MatMul, inputs: [weights, values], outputs: [mixed]}
      - {op: Transpose, attrs: *heads_first, inputs: [mixed], outputs: [by_token]}
      - {op: Reshape, inputs: [by_token, merged], outputs: [context]}
      - {op: MatMul, inputs: [context, w_out], outputs: [projected]}
      - {op: Add, inputs: [projected, b_out], outputs: [y]}
    tensors: {weights: {quant: $type.softmax}}
    when:
      - if: {type: kv8}
        inputs: {keys: {<<: *keys, quant: &cache {<<: *narrow, stored: true}}, values: {<<: *values, quant: *cache}}

  # The encoder's self-attention over five seconds, from its projections on.
  - name: whisper_self_attention
    matrix: {type: [{<<: *a16w8, db: 54, db69: 53}, {<<: *float16, db: 52, db69: 52}]}
    inputs:
      query: {shape: [1, 250, 6, 64], normal: [0, 1.5]}
      key: {shape: [1, 250, 6, 64], normal: [0, 1.5]}
      value: {shape: [1, 250, 6, 64], normal: [0, 1]}
      scale: 0.35355339
    nodes:
      - {op: Transpose, attrs: *heads_first, inputs: [query], outputs: [q]}
      - {op: Transpose, attrs: *keys_last, inputs: [key], outputs: [k]}
      - {op: Transpose, attrs: *heads_first, inputs: [value], outputs: [v]}
      - {op: Mul, inputs: [q, scale], outputs: [scaled_q]}
      - {op: Mul, inputs: [k, scale], outputs: [scaled_k]}
      - {op: MatMul, inputs: [scaled_q, scaled_k], outputs: [logits]}
      - {op: Softmax, inputs: [logits], outputs: [weights]}
      - {op: MatMul, inputs: [weights, v], outputs: [mixed]}
      - {op: Transpose, attrs: *heads_first, inputs: [mixed], outputs: [y]}
    tensors: {weights: {quant: $type.softmax}}
    when:
      # HTP multiplies two 16-bit operands in full only if the second is symmetric.
      - {if: {type: a16w8}, tensors: {scaled_k: &symmetric {quant: {symmetric: true}}, v: *symmetric}}
