# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &small_a {shape: [2, 3], values: [-10, -4, -2, 0, 5, 10]}
  - &small_b {shape: [3, 2], values: [-10, -6, -1, 0, 3, 10]}
  - &ramp_a {shape: [28, 1, 64], linspace: [-10, 10]}
  - &ramp_b {shape: [64, 32], linspace: [-10, 10]}

defaults: {op: MatMul, opset: 18}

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
    disabled: With two 16-bit run-time operands, HTP gives 39.68 where 40 is right.
    quant: uint16
    qdq_domain: com.microsoft
    tolerance: {abs: 7e-3}
    inputs: {a: *small_a, b: *small_b}

  - name: a16_w16_dynamic_large
    disabled: With two large 16-bit run-time operands, HTP is several steps from the CPU's result.
    quant: uint16
    qdq_domain: com.microsoft
    tolerance: {abs: 7e-3}
    inputs:
      a: {shape: [1, 12, 96, 512], linspace: [-10, 10]}
      b: {shape: [1, 12, 512, 96], linspace: [-10, 10]}

  - name: a16_w16_static
    disabled: With static int16 weights, HTP has given 0.65 where 98 is right.
    quant: {activations: uint16, weights: {type: int16, stored: false}}
    qdq_domain: com.microsoft
    inputs: {a: *small_a, b: {<<: *small_b, static: true}}

  - name: u8_broadcast
    quant: uint8
    inputs:
      a: {shape: [28, 1, 64], range: [-10, 10]}
      b: {shape: [64, 32], range: [-10, 10]}

  - name: a16_w16_broadcast
    disabled: With static int16 weights and a batch to broadcast over, HTP has given -16.7 where 169.8 is right.
    quant: {activations: uint16, weights: {type: int16, stored: false}}
    qdq_domain: com.microsoft
    inputs: {a: *ramp_a, b: {<<: *ramp_b, static: true}}

  - name: ranks
    opset: 21
    quant: $type.quant
    precision: $type.precision
    matrix:
      type:
        - {id: uint8, quant: uint8, precision: null}
        - {id: int8, quant: int8, precision: null}
        - {id: uint16_w8, quant: uint16, precision: null}
        - {id: float32, quant: null, precision: null}
        - {id: float16, quant: null, precision: float16}
      dims:
        - {id: vector_matrix, a: [7], b: [7, 5]}
        - {id: matrix_vector, a: [5, 7], b: [7]}
        - {id: matrix, a: [5, 7], b: [7, 3]}
        - {id: batch, a: [2, 5, 7], b: [2, 7, 3]}
        - {id: batch_by_matrix, a: [2, 5, 7], b: [7, 3]}
        - {id: matrix_by_batch, a: [5, 7], b: [2, 7, 3]}
        - {id: batch_by_vector, a: [2, 3, 5, 7], b: [7]}
        - {id: both_broadcast, a: [2, 1, 5, 7], b: [1, 3, 7, 4]}
        - {id: rank5, a: [2, 1, 3, 5, 7], b: [2, 2, 1, 7, 4]}
      static:
        - {id: fed, a: false, b: false}
        - {id: static_a, a: true, b: false}
        - {id: static_b, a: false, b: true}
    inputs:
      a: {shape: $dims.a, static: $static.a, range: [-3, 5]}
      b: {shape: $dims.b, static: $static.b}
    when:
      - if: {type: uint16_w8}
        inputs:
          b: {shape: $dims.b, static: $static.b, quant: uint8}
      - if: {type: uint16_w8, static: [fed, static_a], dims: [matrix, batch, batch_by_matrix, matrix_by_batch, batch_by_vector, both_broadcast, rank5]}
        tags: [defect]
        xfail: {kind: accuracy, reason: A run-time uint8 second operand costs a 16-bit MatMul accuracy.}
