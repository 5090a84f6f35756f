# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, a: uint8, b: uint8, precision: null}
  # `stored` feeds the 8-bit operand as integers: one value that HTP's Quantize rounds the other way would swamp a 16-bit result.
  - &a16w8 {id: a16w8, a: uint16, b: {type: int8, symmetric: true, stored: true}, precision: null}
  - &float32 {id: float32, a: null, b: null, precision: null}
  - &float16 {id: float16, a: null, b: null, precision: float16}
  - &a {shape: [5, 11], range: [-1, 3]}
  - &b {shape: [11, 7], range: [-1, 0.3], static: true, quant: $type.b}
  - &c {shape: [7], range: [-3, 1], static: true}

defaults:
  op: Gemm
  quant: $type.a
  precision: $type.precision
  inputs: {a: *a, b: *b, c: *c}
  tolerance: tight

cases:
  - name: transposes
    matrix:
      type: [*uint8, *a16w8, *float32, *float16]
      form:
        - {id: neither, a: [5, 11], b: [11, 7], attrs: {}}
        - {id: a, a: [11, 5], b: [11, 7], attrs: {transA: 1}}
        - {id: b, a: [5, 11], b: [7, 11], attrs: {transB: 1}}
        - {id: both_square, a: [7, 7], b: [7, 7], attrs: {transA: 1, transB: 1}}
      static: [true, false]
    attrs: $form.attrs
    inputs: {a: {<<: *a, shape: $form.a}, b: {<<: *b, shape: $form.b, static: $static}, c: *c}
    when:
      - {if: {form: b, static: true, type: [uint8, a16w8, float16]}, tags: [smoke]}

  - name: bias_shapes
    matrix:
      type: [*uint8, *a16w8, *float16]
      shape: [[], [1], [7], [1, 7], [5, 1], [5, 7]]
      static: [true, false]
    inputs: {a: *a, b: *b, c: {<<: *c, shape: $shape, static: $static}}
    exclude: [{shape: "7", static: true}]

  - name: no_bias
    matrix:
      type: [*uint8, *a16w8, *float32, *float16]
    inputs: {a: *a, b: *b}

  - name: factors
    matrix:
      type: [*uint8, *float32]
      factors: [{id: alpha, alpha: 0.5}, {id: beta, beta: 2}, {id: beta_zero, beta: 0}, {id: ones, alpha: 1, beta: 1}]
    attrs: $factors

  - name: weights
    matrix:
      type:
        - {id: int8, a: int8, b: int8, precision: null}
        - {id: uint8_int8_channel, a: uint8, b: {type: int8, symmetric: true, axis: $form.axis}, precision: null}
        - {id: uint16_uint8, a: uint16, b: uint8, precision: null}
        - {id: uint16_int8_channel, a: uint16, b: {type: int8, symmetric: true, axis: $form.axis}, precision: null}
        - {id: uint16_int4_channel, a: uint16, b: {type: int4, symmetric: true, axis: $form.axis}, precision: null}
        - {id: uint16, a: uint16, b: uint16, precision: null}
        - {id: uint16_int16, a: uint16, b: {type: int16, symmetric: true}, precision: null}
        - {id: bfloat16, a: null, b: null, precision: bfloat16}
      form:
        - {id: plain, b: [11, 7], transB: 0, axis: 1}
        - {id: transposed, b: [7, 11], transB: 1, axis: 0}
    attrs: {transB: $form.transB}
    inputs: {a: *a, b: {<<: *b, shape: $form.b}, c: {<<: *c, range: [-1, 1]}}
    when:
      # v68 and v69 rescale a 16-bit sum less exactly than later architectures.
      - {if: {arch: [v68, v69]}, tolerance: null}

  - name: all_fed
    matrix:
      type: [*uint8, *a16w8, {id: uint16, a: uint16, b: uint16, precision: null}, *float32]
    inputs: {a: *a, b: {<<: *b, static: false}, c: {shape: [7]}}

  - name: bias_scale
    description: The bias has a scale other than the input's times the weight's.
    matrix:
      type: [*uint8, *a16w8]
      bias: [{id: doubled, scale_factor: 2}, {id: quartered, scale_factor: 0.25}, uint8, none]
    inputs: {a: *a, b: *b, c: {<<: *c, quant: $bias}}

  - name: layers
    matrix:
      type: [*uint8, *a16w8, *float16]
      layer:
        - {id: classifier, a: [1, 512], b: [100, 512], c: [100]}
        - {id: one_output, a: [33, 16], b: [1, 16], c: [1]}
        - {id: one_input, a: [6, 1], b: [9, 1], c: [9]}
    attrs: {transB: 1}
    inputs: {a: {<<: *a, shape: $layer.a}, b: {<<: *b, shape: $layer.b}, c: {<<: *c, shape: $layer.c}}
