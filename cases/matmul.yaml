# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &small_a {shape: [2, 3], values: [-10, -4, -2, 0, 5, 10]}
  - &small_b {shape: [3, 2], values: [-10, -6, -1, 0, 3, 10]}
  - &ramp_a {shape: [28, 1, 64], linspace: [-10, 10]}
  - &ramp_b {shape: [64, 32], linspace: [-10, 10]}
  - &uint8 {id: uint8, a: {type: uint8, stored: true}, b: {type: uint8, stored: true}, precision: null}
  # `stored` feeds the 8-bit operand as integers: one value that HTP's Quantize rounds the other way would swamp a 16-bit result.
  - &a16w8 {id: a16w8, a: uint16, b: {type: int8, symmetric: true, stored: true}, precision: null}
  - &float32 {id: float32, a: null, b: null, precision: null}
  - &float16 {id: float16, a: null, b: null, precision: float16}
  - &matrix {id: matrix, a: [9, 17], b: [17, 13]}
  - &batch {id: batch, a: [2, 3, 5, 7], b: [2, 3, 7, 6]}
  # The ranges are lopsided, so that no zero point sits in the middle of its type.
  - &a {shape: $dims.a, range: [-2, 5]}
  - &b {shape: $dims.b, range: [-1, 0.3], static: $static, quant: $type.b}
  - &typed {opset: 21, quant: $type.a, precision: $type.precision, inputs: {a: *a, b: *b}}

defaults: {op: MatMul, opset: 18, tolerance: tight}

cases:
  # The first nine are the MatMul tests of ONNX Runtime's C++ suite.
  - name: float
    backends: [cpu]
    tolerance: {abs: 1e-4}
    inputs: {a: *small_a, b: *small_b}

  - name: float_broadcast
    disabled: On Linux, QNN's CPU backend now and then returns zero for an element.
    backends: [cpu]
    tolerance: {abs: 4e-4}
    inputs: {a: *ramp_a, b: *ramp_b}

  - name: u8
    tags: [smoke]
    quant: uint8
    inputs: {a: *small_a, b: *small_b}

  - name: a16_w8_static
    quant: {activations: uint16, weights: {type: uint8, stored: false}}
    qdq_domain: com.microsoft
    tolerance: {abs: 7e-3}
    inputs: {a: *small_a, b: {<<: *small_b, static: true}}

  - name: a16_w16_dynamic
    quant: uint16
    qdq_domain: com.microsoft
    tolerance: {abs: 7e-3}
    inputs: {a: *small_a, b: *small_b}

  - name: a16_w16_dynamic_large
    quant: uint16
    qdq_domain: com.microsoft
    # The C++ test's 0.007 is far less than a step of this output, which is 1.5.
    tolerance: {steps: 1}
    inputs:
      a: {shape: [1, 12, 96, 512], linspace: [-10, 10]}
      b: {shape: [1, 12, 512, 96], linspace: [-10, 10]}

  - name: a16_w16_static
    quant: {activations: uint16, weights: {type: int16, stored: false}}
    qdq_domain: com.microsoft
    inputs: {a: *small_a, b: {<<: *small_b, static: true}}

  - name: u8_broadcast
    quant: uint8
    inputs:
      a: {shape: [28, 1, 64], range: [-10, 10]}
      b: {shape: [64, 32], range: [-10, 10]}

  - name: a16_w16_broadcast
    quant: {activations: uint16, weights: {type: int16, stored: false}}
    qdq_domain: com.microsoft
    inputs: {a: *ramp_a, b: {<<: *ramp_b, static: true}}

  - name: ranks
    <<: *typed
    matrix:
      type: [*uint8, *a16w8, *float32, *float16]
      dims:
        - {id: dot, a: [7], b: [7]}
        - {id: vector_matrix, a: [7], b: [7, 5]}
        - {id: vector_batch, a: [7], b: [2, 7, 5]}
        - {id: matrix_vector, a: [5, 7], b: [7]}
        - *matrix
        - {id: outer, a: [5, 1], b: [1, 6]}
        - *batch
        - {id: batch_by_matrix, a: [2, 5, 7], b: [7, 3]}
        - {id: matrix_by_batch, a: [5, 7], b: [2, 7, 3]}
        - {id: batch_by_vector, a: [2, 3, 5, 7], b: [7]}
        - {id: both_broadcast, a: [2, 1, 5, 7], b: [1, 3, 7, 4]}
        - {id: rank5, a: [2, 1, 3, 5, 7], b: [2, 2, 1, 7, 4]}
        - {id: rank6_by_matrix, a: [2, 1, 2, 3, 2, 7], b: [7, 4]}
      static: [true, false]
    when:
      - {if: {dims: batch, static: false}, tags: [smoke]}
      # v68 and v69 rescale a 16-bit sum less exactly than later architectures.
      - {if: {arch: [v68, v69], type: a16w8}, tolerance: null}

  - name: static_first
    <<: *typed
    matrix:
      type: [*uint8, *a16w8, *float16]
      dims: [*matrix, {id: matrix_by_batch, a: [5, 7], b: [2, 7, 3]}, {id: vector_matrix, a: [7], b: [7, 5]}]
      static: [false]
    inputs: {a: {<<: *a, static: true}, b: *b}

  - name: types
    <<: *typed
    matrix:
      type:
        - {id: int8, a: int8, b: int8, precision: null}
        - {id: uint8_int8, a: uint8, b: {type: int8, symmetric: true}, precision: null}
        - {id: uint8_uint16, a: uint8, b: uint16, precision: null}
        - {id: uint16_uint8, a: uint16, b: {type: uint8, stored: true}, precision: null}
        - {id: uint16, a: uint16, b: uint16, precision: null}
        - {id: uint16_symmetric, a: uint16, b: {type: uint16, symmetric: true}, precision: null}
        - {id: uint16_int16, a: uint16, b: {type: int16, symmetric: true}, precision: null}
        - {id: int16, a: {type: int16, symmetric: true}, b: {type: int16, symmetric: true}, precision: null}
        - {id: bfloat16, a: null, b: null, precision: bfloat16}
      dims: [*matrix, *batch]
      static: [true, false]

  - name: per_channel
    <<: *typed
    precision: null
    matrix:
      type:
        - {id: uint8_int8, a: uint8, b: {type: int8, symmetric: true, axis: -1}}
        - {id: uint16_int8, a: uint16, b: {type: int8, symmetric: true, axis: -1}}
        - {id: uint16_int4, a: uint16, b: {type: int4, symmetric: true, axis: -1}}
        - {id: uint16_int16, a: uint16, b: {type: int16, symmetric: true, axis: -1}}
        - {id: uint16_int8_by_row, a: uint16, b: {type: int8, symmetric: true, axis: -2}}
      dims: [*matrix, {id: batch_by_matrix, a: [2, 5, 7], b: [7, 6]}, *batch]
      static: [true]
    when:
      - {if: {type: uint16_int8, dims: matrix}, tags: [smoke]}
      # A case can state a defect itself. The rest of the suite leaves that to the record in known/.
      - if: {type: uint16_int8_by_row, dims: matrix}
        xfail: {kind: accuracy, reason: MatMul weights quantized along the summed axis are accepted and given the wrong scales.}
      # v68 and v69 rescale a 16-bit sum less exactly than later architectures.
      - {if: {arch: [v68, v69]}, tolerance: null}

  - name: layers
    <<: *typed
    matrix:
      type: [*uint8, *a16w8, *float16]
      dims:
        - {id: attention_scores, a: [1, 4, 33, 64], b: [1, 4, 64, 33], static: false}
        - {id: decode_shared_keys, a: [1, 8, 1, 64], b: [1, 1, 64, 129], static: false}
        - {id: projection, a: [1, 17, 192], b: [192, 96], static: true}
        - {id: long_sum, a: [2, 4096], b: [4096, 8], static: true}
    inputs: {a: *a, b: {<<: *b, static: $dims.static}}

  - name: same_operand
    op: null
    matrix:
      type: [*uint8, *float16]
    quant: $type.a
    precision: $type.precision
    inputs: {a: {shape: [2, 6, 6], range: [-3, 5]}}
    nodes: [{op: MatMul, inputs: [a, a], outputs: [y]}]

  - name: integers
    description: HTP has no MatMul of plain integers.
    matrix: {dtype: [int32, int64]}
    inputs:
      a: {shape: [3, 4], dtype: $dtype, range: [-9, 9]}
      b: {shape: [4, 5], dtype: $dtype, range: [-9, 9]}
    expect: {assignment: none}
