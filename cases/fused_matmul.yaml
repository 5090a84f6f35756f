# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, a: uint8, b: uint8, precision: null}
  # `stored` feeds the 8-bit operand as integers: one value that HTP's Quantize rounds the other way would swamp a 16-bit result.
  - &a16w8 {id: a16w8, a: uint16, b: {type: int8, symmetric: true, stored: true}, precision: null}
  - &float32 {id: float32, a: null, b: null, precision: null}
  - &float16 {id: float16, a: null, b: null, precision: float16}

defaults:
  op: com.microsoft.FusedMatMul
  quant: $type.a
  precision: $type.precision
  attrs: $form.attrs
  inputs:
    a: {shape: $form.a, range: [-1, 3]}
    b: {shape: $form.b, range: [-1, 0.4], quant: $type.b}
  tolerance: tight

cases:
  - name: forms
    matrix:
      type: [*uint8, *a16w8, *float32, *float16]
      form:
        - {id: default, a: [5, 7], b: [7, 6], attrs: {}}
        - {id: trans_a, a: [7, 5], b: [7, 6], attrs: {transA: 1}}
        - {id: trans_b, a: [2, 5, 7], b: [2, 6, 7], attrs: {transB: 1}}
        - {id: alpha, a: [5, 7], b: [7, 6], attrs: {alpha: -0.5}}
        - {id: all_square, a: [2, 3, 6, 6], b: [2, 3, 6, 6], attrs: {transA: 1, transB: 1, alpha: 0.125}}
        - {id: broadcast, a: [2, 3, 5, 7], b: [6, 7], attrs: {transB: 1}}
        - {id: batch_a, a: [5, 2, 7], b: [2, 7, 6], attrs: {transBatchA: 1}}
        - {id: batch_b, a: [2, 5, 7], b: [7, 2, 6], attrs: {transBatchB: 1}}
        - {id: batch_both_rank4, a: [5, 2, 3, 7], b: [7, 2, 3, 6], attrs: {transBatchA: 1, transBatchB: 1}}
    when:
      - {if: {form: trans_b, type: float16}, tags: [smoke]}
