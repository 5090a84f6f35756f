# yaml-language-server: $schema=../../schema/case.schema.json
defaults: {tolerance: tight}

cases:
  - name: group_query_lengths_as_a_column
    description: Exported language models give the lengths the shape [batch, 1], which the provider reshapes.
    op: com.microsoft.GroupQueryAttention
    attrs: {num_heads: 4, kv_num_heads: 2}
    options: {op_affinity: {GroupQueryAttention: htp}}
    precision: float16
    inputs:
      query: {shape: [1, 1, 64], range: [-2, 2]}
      key: {shape: [1, 1, 32], range: [-2, 2]}
      value: {shape: [1, 1, 32], range: [-2, 3]}
      past_key: {shape: [1, 2, 8, 16], range: [-2, 2]}
      past_value: {shape: [1, 2, 8, 16], range: [-2, 3]}
      last_index: {dtype: int32, values: [[7]]}
      total_length: {dtype: int32, values: 8, static: true}
    outputs: [y, present_key, present_value]
