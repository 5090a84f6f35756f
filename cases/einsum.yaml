# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, a: uint8, b: uint8, precision: null}
  # `stored` feeds the 8-bit operand as integers: one value that HTP's Quantize rounds the other way would swamp a 16-bit result.
  - &a16w8 {id: a16w8, a: uint16, b: {type: int8, symmetric: true, stored: true}, precision: null}
  - &float32 {id: float32, a: null, b: null, precision: null}
  - &float16 {id: float16, a: null, b: null, precision: float16}
  - &a {shape: $form.a, range: [-2, 3]}
  - &b {shape: $form.b, range: [-1, 0.6], quant: $type.b}

defaults:
  op: Einsum
  quant: $type.a
  precision: $type.precision
  attrs: {equation: $form.equation}
  inputs: {a: *a, b: *b}
  tolerance: tight

cases:
  - name: products
    matrix:
      type: [*uint8, *a16w8, *float32, *float16]
      form:
        - &matrix {id: matrix, equation: "ij,jk->ik", a: [5, 7], b: [7, 6]}
        - {id: batch, equation: "bij,bjk->bik", a: [2, 5, 7], b: [2, 7, 6]}
        - {id: heads, equation: "bhij,bhjd->bhid", a: [2, 3, 5, 7], b: [2, 3, 7, 4]}
        - &scores {id: scores, equation: "bid,bjd->bij", a: [2, 5, 7], b: [2, 6, 7]}
        - {id: head_scores, equation: "bhid,bhjd->bhij", a: [2, 3, 6, 6], b: [2, 3, 6, 6]}
        - {id: channels_first_scores, equation: "bchq,bkhc->bkhq", a: [2, 7, 3, 5], b: [2, 4, 3, 7]}
        - {id: channels_first_values, equation: "bkhq,bchk->bchq", a: [1, 4, 3, 5], b: [1, 7, 3, 4]}
        - {id: row_positions, equation: "bhwc,hkc->bhwk", a: [2, 3, 4, 7], b: [3, 5, 7]}
        - {id: column_positions, equation: "bhwc,wkc->bhwk", a: [2, 3, 4, 7], b: [4, 5, 7]}
    when:
      - {if: {form: scores, type: [uint8, float16]}, tags: [smoke]}

  - name: static_operand
    matrix:
      type: [*uint8, *float16, {id: bfloat16, a: null, b: null, precision: bfloat16}]
      form: [*matrix, *scores]
    inputs: {a: *a, b: {<<: *b, static: true}}

  - name: lookalikes
    description: Equations near those that the provider lowers. Every size is equal, so a wrong lowering still runs.
    matrix:
      type: [*float32]
      form:
        - {id: spaces, equation: "ij, jk -> ik", a: [4, 4], b: [4, 4]}
        - {id: implicit, equation: "ij,jk", a: [4, 4], b: [4, 4]}
        - {id: ellipsis, equation: "...ij,...jk->...ik", a: [4, 4, 4], b: [4, 4, 4]}
        - {id: second_transposed, equation: "ij,kj->ik", a: [4, 4], b: [4, 4]}
        - {id: first_transposed, equation: "ji,jk->ik", a: [4, 4], b: [4, 4]}
        - {id: result_transposed, equation: "ij,jk->ki", a: [4, 4], b: [4, 4]}
        - {id: scores_transposed, equation: "bid,bjd->bji", a: [4, 4, 4], b: [4, 4, 4]}
        - {id: heads_swapped, equation: "bhij,hbjd->bhid", a: [4, 4, 4, 4], b: [4, 4, 4, 4]}
        - {id: heads_third, equation: "bihd,bjhd->bhij", a: [4, 4, 4, 4], b: [4, 4, 4, 4]}
        - {id: batch_positions, equation: "bhwc,bkc->bhwk", a: [4, 4, 4, 4], b: [4, 4, 4]}
        - {id: shared_weight, equation: "bij,jk->bik", a: [4, 4, 4], b: [4, 4]}
        - {id: elementwise, equation: "ij,ij->ij", a: [4, 4], b: [4, 4]}
        - {id: outer, equation: "i,j->ij", a: [4], b: [4]}
        - {id: diagonal, equation: "ii,ik->ik", a: [4, 4], b: [4, 4]}

  - name: one_operand
    description: The provider lowers only products of two operands.
    matrix:
      type: [*float32]
      form: [{id: transpose, equation: "ij->ji", a: [3, 4]}, {id: sum, equation: "ij->i", a: [3, 4]}]
    inputs: {a: *a}
    expect: {assignment: none}
