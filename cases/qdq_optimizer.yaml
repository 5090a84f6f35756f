# yaml-language-server: $schema=../schema/case.schema.json
# The graphs of ONNX Runtime's qdq_test_utils.cc. On HTP they are ordinary cases; with `--backend ort`, `expect.ops`
# shows what the Q/DQ optimizer makes of each.
anchors:
  - &uint8 {type: uint8, scale: 0.05, zero_point: 128}
  - &int8 {type: int8, scale: 0.05, zero_point: 1}
  - &range [-6.2, 6.2]
  - &Q QuantizeLinear
  - &DQ DequantizeLinear
  - &fused_concat [*Q, *Q, *Q, QLinearConcat, *DQ]

defaults: {tolerance: tight}

cases:
  - name: reshape
    description: Integers go in and come out with the same parameters, so the optimizer drops the DQ and the Q.
    op: Reshape
    tags: [smoke]
    quant: {type: uint8, scale: 0.003, zero_point: 1, stored: true}
    tolerance: {steps: 0, against: cpu}
    inputs: {x: {shape: [1, 3, 16, 16], range: [-0.003, 0.762]}, shape: [1, 12, 64]}
    when:
      - {if: {backend: ort}, expect: {ops: [Reshape]}}

  - name: concat
    description: It fuses only when every operand and the output are quantized to one type.
    op: Concat
    attrs: {axis: 2}
    quant: *uint8
    session: {session.qdqisint8allowed: true}  # Its default depends on the processor.
    matrix:
      input_float: [false, true]
      input_int8: [false, true]
      output_int8: [false, true]
    exclude: [{input_float: true, input_int8: true}]
    inputs: {a: {shape: [1, 6, 36], range: *range}, b: {shape: [1, 6, 8]}, c: {shape: [1, 6, 2]}}
    when:
      - {if: {input_int8: true}, inputs: {a: {shape: [1, 6, 36], range: *range, quant: *int8}}}
      - {if: {input_float: true}, inputs: {a: {shape: [1, 6, 36], range: *range, quant: none}}}
      - {if: {output_int8: true}, tensors: {output: {quant: *int8}}}
      - {if: {backend: ort}, expect: {ops: [*Q, *DQ, *Q, *DQ, *Q, *DQ, Concat, *Q, *DQ]}}
      - {if: {backend: ort, input_float: true}, expect: {ops: [*Q, *DQ, *Q, *DQ, Concat, *Q, *DQ]}}
      - {if: {backend: ort, input_float: false, input_int8: false, output_int8: false}, expect: {ops: *fused_concat}}

  - name: concat_int8_not_allowed
    description: The optimizer first rewrites int8 pairs as uint8, so mixed types fuse after all.
    op: Concat
    attrs: {axis: 2}
    quant: *uint8
    session: {session.qdqisint8allowed: false}
    inputs: {a: {shape: [1, 6, 36], range: *range, quant: *int8}, b: {shape: [1, 6, 8]}, c: {shape: [1, 6, 2]}}
    when:
      - {if: {backend: ort}, expect: {ops: *fused_concat}}

  - name: concat_unequal_scales
    description: QLinearConcat requantizes its operands, so this fuses too.
    op: Concat
    attrs: {axis: 2}
    quant: *uint8
    inputs:
      a: {shape: [1, 6, 36], range: *range}
      b: {shape: [1, 6, 8], quant: {scale: 0.04, zero_point: 127}}
      c: {shape: [1, 6, 2], quant: {scale: 0.03, zero_point: 126}}
    when:
      - {if: {backend: ort}, expect: {ops: *fused_concat}}

  - name: matmul
    description: The weight is stored as integers, behind a DQ alone.
    op: MatMul
    quant: {type: uint8, scale: 0.039, zero_point: 128}
    inputs:
      a: {shape: [12, 2]}
      b: {shape: [2, 8], range: [0, 10.2], static: true, quant: {scale: 0.04, zero_point: 0}}
    when:
      - {if: {backend: ort}, expect: {ops: [*Q, QLinearMatMul, *DQ]}}
