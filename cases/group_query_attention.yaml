# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &inputs
    query: {shape: [1, $step.new, 64], range: [-2, 2]}
    key: {shape: [1, $step.new, 32], range: [-2, 2]}
    value: {shape: [1, $step.new, 32], range: [-2, 3]}
    past_key: {shape: [1, 2, 8, 16], range: [-2, 2]}
    past_value: {shape: [1, 2, 8, 16], range: [-2, 3]}
    last_index: {dtype: int32, values: [7]}
    total_length: {dtype: int32, values: 8, static: true}
  - &prompt {id: prompt, new: 8}
  - &decode {id: decode, new: 1}

defaults:
  op: com.microsoft.GroupQueryAttention
  attrs: {num_heads: 4, kv_num_heads: 2}
  inputs: *inputs
  outputs: [y, present_key, present_value]
  options: {op_affinity: {GroupQueryAttention: htp}}
  tolerance: tight

cases:
  - name: steps
    matrix:
      precision: [null, float16]
      step: [*prompt, *decode]
    precision: $precision
    when:
      - {if: {step: decode, precision: float16}, tags: [smoke]}

  - name: attributes
    matrix:
      step: [*prompt]
      attrs: [{id: scale, scale: 0.1}, {id: softcap, softcap: 1.5}, {id: window, local_window_size: 3}]
    attrs: $attrs

  - name: rotary
    matrix:
      step: [*prompt]
      interleaved: [0, 1]
    attrs: {do_rotary: 1, rotary_interleaved: $interleaved}
    inputs: {<<: *inputs, cos: {shape: [8, 8], static: true}, sin: {shape: [8, 8], static: true}}

  - name: part_filled_cache
    description: Only the first five places of the cache hold earlier tokens.
    matrix:
      step: [*decode]
    inputs: {<<: *inputs, last_index: {dtype: int32, values: [5]}}
    precision: float16
    op: null
    attrs: null
    nodes:
      - op: com.microsoft.GroupQueryAttention
        attrs: {num_heads: 4, kv_num_heads: 2}
        inputs: [query, key, value, past_key, past_value, last_index, total_length]
        outputs: [y, present_key, present_value]
    # What the unused places of the new cache hold is not defined.
    outputs: [y]

  - name: not_pinned
    description: With no `op_affinity` that gives the op to HTP.
    matrix:
      step: [*prompt]
    options: {op_affinity: null}
