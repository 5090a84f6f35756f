# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &float32 {id: float32, quant: null, precision: null}
  - &float16 {id: float16, quant: null, precision: float16}
  - &x {shape: [2, 3, 5, 8], range: [-2, 3]}
  - &table {shape: [16, 4], static: true}
  - &positions {shape: [2, 5], dtype: int64, range: [0, 15]}

defaults:
  op: RotaryEmbedding
  opset: 23
  quant: $type.quant
  precision: $type.precision
  inputs: {x: *x, cos: *table, sin: *table, positions: *positions}
  tolerance: tight

cases:
  - name: layouts
    matrix:
      type: [*float32, *float16]
      form:
        - {id: heads, shape: [2, 3, 5, 8], heads: null, rotated: null}
        - {id: packed, shape: [2, 5, 24], heads: 3, rotated: null}
        - {id: partial, shape: [2, 3, 5, 12], heads: null, rotated: 8}
      interleaved: [0, 1]
    attrs: {num_heads: $form.heads, rotary_embedding_dim: $form.rotated, interleaved: $interleaved}
    inputs: {x: {<<: *x, shape: $form.shape}, cos: *table, sin: *table, positions: *positions}
    when:
      - {if: {type: float16, form: heads, interleaved: 0}, tags: [smoke]}

  - name: tables
    matrix:
      type: [*float16]
      form:
        - {id: per_token, table: {shape: [2, 5, 4]}, positions: null}
        - {id: fed_table, table: {shape: [16, 4]}, positions: *positions}
        - {id: static_positions, table: *table, positions: {<<: *positions, static: true}}
    inputs: {x: *x, cos: $form.table, sin: $form.table, positions: $form.positions}

  - name: types
    matrix:
      type:
        - {id: uint8, quant: uint8, precision: null}
        - {id: uint16, quant: uint16, precision: null}
        - {id: bfloat16, quant: null, precision: bfloat16}

  - name: contrib
    op: com.microsoft.RotaryEmbedding
    matrix:
      type: [*float32]
    inputs: {x: *x, positions: *positions, cos: *table, sin: *table}
