# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &float32 {id: float32, quant: null, precision: null}
  - &float16 {id: float16, quant: null, precision: float16}
  - &q {shape: [2, 4, 5, 8], range: [-2, 2]}
  - &k {shape: [2, 4, 5, 8], range: [-2, 2]}
  - &v {shape: [2, 4, 5, 8], range: [-2, 3]}
  - &inputs {q: *q, k: *k, v: *v}

defaults:
  op: Attention
  opset: 23
  quant: $type.quant
  precision: $type.precision
  inputs: *inputs
  tolerance: tight

cases:
  - name: heads
    matrix:
      type: [*float32, *float16]
      form:
        - {id: self, q: [2, 4, 5, 8], k: [2, 4, 5, 8], v: [2, 4, 5, 8], heads: null, kv_heads: null}
        - {id: cross, q: [1, 3, 4, 8], k: [1, 3, 7, 8], v: [1, 3, 7, 6], heads: null, kv_heads: null}
        - {id: grouped, q: [2, 6, 5, 8], k: [2, 2, 5, 8], v: [2, 2, 5, 8], heads: null, kv_heads: null}
        - {id: one_kv_head, q: [1, 4, 5, 8], k: [1, 1, 5, 8], v: [1, 1, 5, 8], heads: null, kv_heads: null}
        - {id: packed, q: [2, 5, 24], k: [2, 5, 24], v: [2, 5, 24], heads: 3, kv_heads: 3}
        - {id: packed_grouped, q: [2, 5, 32], k: [2, 5, 16], v: [2, 5, 16], heads: 4, kv_heads: 2}
      causal: [0, 1]
    attrs: {q_num_heads: $form.heads, kv_num_heads: $form.kv_heads, is_causal: $causal}
    inputs: {q: {<<: *q, shape: $form.q}, k: {<<: *k, shape: $form.k}, v: {<<: *v, shape: $form.v}}
    when:
      - {if: {form: self, type: float16}, tags: [smoke]}

  - name: attributes
    matrix:
      type: [*float16]
      attrs:
        - {id: scale, scale: 0.1}
        - {id: softcap, softcap: 1.5}
        - {id: softcap_causal, softcap: 1.5, is_causal: 1}
        - {id: softmax_precision, softmax_precision: 1}
    attrs: $attrs

  - name: masks
    matrix:
      type: [*float32]
      mask:
        - {id: shared, shape: [5, 5], range: [-4, 0]}
        - {id: per_sample, shape: [2, 1, 5, 5], range: [-4, 0]}
        - {id: static_per_head, shape: [2, 4, 5, 5], range: [-4, 0], static: true}
        - {id: padding, values: [&row [0, 0, 0, -1e4, -1e4], *row, *row, *row, *row]}
        - {id: lowest_float, values: [&low [0, 0, 0, -3.4e38, -3.4e38], *low, *low, *low, *low]}
        - {id: boolean, shape: [5, 5], dtype: bool}
      causal: [0, 1]
    attrs: {is_causal: $causal}
    inputs: {<<: *inputs, mask: $mask}

  - name: softcap_and_mask
    matrix:
      type: [*float16]
    attrs: {softcap: 1.5}
    inputs: {<<: *inputs, mask: {shape: [5, 5], range: [-4, 0]}}

  - name: cache
    matrix:
      type: [*float16]
      step:
        - {id: decode, q: [1, 4, 1, 8], kv: [1, 4, 1, 8], past: [1, 4, 6, 8]}
        - {id: grouped_chunk, q: [2, 4, 3, 8], kv: [2, 2, 3, 8], past: [2, 2, 6, 8]}
      causal: [0, 1]
    attrs: {is_causal: $causal}
    inputs:
      q: {<<: *q, shape: $step.q}
      k: {<<: *k, shape: $step.kv}
      v: {<<: *v, shape: $step.kv}
      mask: null
      past_key: {<<: *k, shape: $step.past}
      past_value: {<<: *v, shape: $step.past}
    outputs: [y, present_key, present_value]

  - name: scores_output
    matrix:
      type: [*float32]
      mode: [0, 1, 2, 3]
    attrs: {qk_matmul_output_mode: $mode, softcap: 3}
    inputs: {<<: *inputs, mask: {shape: [5, 5], range: [-4, 0]}}
    outputs: [y, null, null, scores]

  - name: types
    matrix:
      type:
        - {id: uint8, quant: uint8, precision: null}
        - {id: uint16, quant: uint16, precision: null}
        - {id: bfloat16, quant: null, precision: bfloat16}
    when:
      # The op runs in float16 between the Q/DQ pairs, so 16-bit outputs get some of that type's tolerance.
      - {if: {type: uint16}, tolerance: 0.0015}

  - name: valid_lengths
    description: The provider has no lowering for per-sample key lengths.
    opset: 24
    matrix:
      type: [*float32]
    inputs: {<<: *inputs, mask: null, past_key: null, past_value: null, lengths: {dtype: int64, values: [5, 3]}}
    expect: {assignment: none}

  - name: contrib
    description: This op has the same name and other operands, and the provider has no lowering for it.
    op: com.microsoft.Attention
    opset: 21
    matrix:
      type: [*float32]
    attrs: {num_heads: 2}
    inputs: {x: {shape: [1, 5, 8]}, w: {shape: [8, 24], static: true}, b: {shape: [24], static: true}}
    expect: {assignment: none}
