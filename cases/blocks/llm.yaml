# yaml-language-server: $schema=../../schema/case.schema.json
# A layer of SmolLM2-135M, which is 576 wide and has nine query heads that share three key heads.
anchors:
  - &int8 {type: int8, symmetric: true}
  - &a16w8
    id: a16w8
    quant: {activations: uint16, weights: *int8}
    precision: null
    weights: null
    cache: null
    softmax: {range: [0, 1]}
    sigmoid: {scale: 1.52587890625e-5, zero_point: 0}
    constant: uint16
    whole: {type: uint16, scale: 1}
  - &a16w4 {<<: *a16w8, id: a16w4, weights: {type: int4, axis: 1, symmetric: true}}
  - &lpbq {<<: *a16w8, id: lpbq, weights: {type: int4, axis: 0, block_size: 64, lpbq: true}}
  # A cache in 8 bits, as deployed models have it, so that no MatMul has two 16-bit operands.
  - &kv8 {<<: *a16w8, id: kv8, cache: {type: uint8, symmetric: true, stored: true}}
  - &float16 {id: float16, quant: null, precision: float16, weights: null, cache: null, softmax: null, sigmoid: null, constant: null, whole: null}
  - &prefill {id: prefill, tokens: 64, past: 192}
  - &decode {id: decode, tokens: 1, past: 255}
  - &w {static: true, normal: [0, 0.06], quant: $type.weights}
  - &heads_first {perm: [0, 2, 1, 3]}
  # A few channels of the residual stream are far larger than the rest.
  - &x {shape: [1, $step.tokens, 576], normal: [0, 8], taper: {axis: 2, ratio: 30}}
  - &gamma {shape: [576], range: [0.2, 1.2], static: true, quant: $type.constant}

defaults:
  opset: 23
  quant: $type.quant
  precision: $type.precision
  # Rounding adds up along a block, so each `db` is about 2 dB under what the simulator gets, and at most 80.
  # Against the float run, the rounding of the weights would hide a 16-bit op that is computed in 8 bits.
  tolerance: {sqnr: $type.db, against: cpu}
  # v68 and v69 rescale a 16-bit sum less exactly than later architectures, and have other float16 kernels.
  when: [{if: {arch: [v68, v69], type: [a16w8, a16w4, kv8, lpbq, float16]}, tolerance: {sqnr: $type.db69, against: cpu}}]

cases:
  # The norm is written out, as Transformers exports it. The queries take the same path as these keys.
  - name: keys
    matrix:
      type: [{<<: *a16w8, db: 69, db69: 57}, {<<: *a16w4, db: 57, db69: 52}, {<<: *float16, db: 59, db69: 59}]
      step: [*prefill, *decode]
    inputs:
      x: *x
      cos: {shape: [1, 1, $step.tokens, 64], range: [-1, 1]}
      sin: {shape: [1, 1, $step.tokens, 64], range: [-1, 1]}
      # The quantizer's 2 can come out as 1.9999999, and a negative number has no such power.
      two: {values: 2, static: true, quant: $type.whole}
      last: [-1]
      epsilon: 1e-5
      gamma: *gamma
      w: {<<: *w, shape: [576, 192]}
      split: [1, -1, 3, 64]
      start: [0]
      middle: [32]
      end: [64]
    nodes:
      - {op: Pow, inputs: [x, two], outputs: [squares]}
      - {op: ReduceMean, inputs: [squares, last], outputs: [mean]}
      - {op: Add, inputs: [mean, epsilon], outputs: [padded]}
      - {op: Sqrt, inputs: [padded], outputs: [rms]}
      - {op: Div, inputs: [x, rms], outputs: [unit]}
      - {op: Mul, inputs: [gamma, unit], outputs: [normal]}
      - {op: MatMul, inputs: [normal, w], outputs: [projected]}
      - {op: Reshape, inputs: [projected, split], outputs: [heads]}
      - {op: Transpose, attrs: *heads_first, inputs: [heads], outputs: [k]}
      - {op: Slice, inputs: [k, start, middle, last], outputs: [front]}
      - {op: Slice, inputs: [k, middle, end, last], outputs: [back]}
      - {op: Neg, inputs: [back], outputs: [minus]}
      - {op: Concat, attrs: {axis: -1}, inputs: [minus, front], outputs: [turned]}
      - {op: Mul, inputs: [k, cos], outputs: [along]}
      - {op: Mul, inputs: [turned, sin], outputs: [across]}
      - {op: Add, inputs: [along, across], outputs: [rotated]}

  # The mask is random rather than causal, so that it shows in decoding too.
  - name: attention
    matrix:
      type: [{<<: *a16w8, db: 53, db69: 53}, {<<: *kv8, db: 58, db69: 53}, {<<: *float16, db: 52, db69: 52}]
      step: [*prefill, *decode]
    inputs:
      q: {shape: [1, 9, $step.tokens, 64], normal: [0, 1.5]}
      past_keys: {shape: [1, 3, $step.past, 64], range: [-3, 3], quant: $type.cache}
      new_keys: {shape: [1, 3, $step.tokens, 64], range: [-3, 3], quant: $type.cache}
      past_values: {shape: [1, 3, $step.past, 64], range: [-2, 2], quant: $type.cache}
      new_values: {shape: [1, 3, $step.tokens, 64], range: [-2, 2], quant: $type.cache}
      visible: {shape: [1, 1, $step.tokens, 256], dtype: bool}
      open: 0
      closed: -100
      group_axis: [2]
      repeated: [1, 3, 3, 256, 64]
      all_heads: [1, 9, 256, 64]
      scale: 0.125
      merged: [1, -1, 576]
      w: {<<: *w, shape: [576, 576]}
    nodes:
      - {op: Concat, attrs: {axis: 2}, inputs: [past_keys, new_keys], outputs: [keys]}
      - {op: Unsqueeze, inputs: [keys, group_axis], outputs: [k1]}
      - {op: Expand, inputs: [k1, repeated], outputs: [k3]}
      - {op: Reshape, inputs: [k3, all_heads], outputs: [k9]}
      - {op: Transpose, attrs: {perm: [0, 1, 3, 2]}, inputs: [k9], outputs: [k]}
      - {op: Concat, attrs: {axis: 2}, inputs: [past_values, new_values], outputs: [values]}
      - {op: Unsqueeze, inputs: [values, group_axis], outputs: [v1]}
      - {op: Expand, inputs: [v1, repeated], outputs: [v3]}
      - {op: Reshape, inputs: [v3, all_heads], outputs: [v]}
      - {op: MatMul, inputs: [q, k], outputs: [scores]}
      - {op: Mul, inputs: [scores, scale], outputs: [scaled]}
      - {op: Where, inputs: [visible, open, closed], outputs: [mask]}
      - {op: Add, inputs: [scaled, mask], outputs: [logits]}
      - {op: Softmax, inputs: [logits], outputs: [weights]}
      - {op: MatMul, inputs: [weights, v], outputs: [mixed]}
      - {op: Transpose, attrs: *heads_first, inputs: [mixed], outputs: [by_token]}
      - {op: Reshape, inputs: [by_token, merged], outputs: [context]}
      - {op: MatMul, inputs: [context, w], outputs: [y]}
    outputs: [y, keys, values]
    tensors: {weights: {quant: $type.softmax}}
    when:
      - if: {type: kv8}
        tensors:
          keys: {quant: {like: past_keys, stored: true}}
          values: {quant: {like: past_values, stored: true}}
          <<: {k1: &key {quant: {like: keys}}, k3: *key, k9: *key, k: *key, v1: &value {quant: {like: values}}, v3: *value, v: *value}

  - name: swiglu
    matrix:
      type:
        - {<<: *a16w8, db: 71, db69: 53}
        - {<<: *a16w4, db: 64, db69: 57}
        - {<<: *lpbq, db: 76, db69: 60}
        - {<<: *float16, db: 52, db69: 64}
      step: [*prefill, *decode]
    exclude: [{type: a16w8, step: decode}, {type: [a16w4, lpbq], step: prefill}]
    inputs:
      x: *x
      gamma: *gamma
      w_gate: {<<: *w, shape: [576, 1536]}
      w_up: {<<: *w, shape: [576, 1536]}
      w_down: {<<: *w, shape: [1536, 576]}
    nodes:
      - {op: RMSNormalization, inputs: [x, gamma], outputs: [normal]}
      - {op: MatMul, inputs: [normal, w_gate], outputs: [gate]}
      - {op: Sigmoid, inputs: [gate], outputs: [s]}
      - {op: Mul, inputs: [gate, s], outputs: [silu]}
      - {op: MatMul, inputs: [normal, w_up], outputs: [up]}
      - {op: Mul, inputs: [silu, up], outputs: [hidden]}
      - {op: MatMul, inputs: [hidden, w_down], outputs: [update]}
      - {op: Add, inputs: [x, update], outputs: [y]}
    tensors: {s: {quant: $type.sigmoid}}
