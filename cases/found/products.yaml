# yaml-language-server: $schema=../../schema/case.schema.json
anchors:
  - &from_v69 {arch: [v69, v73, v75, v79, v81]}

defaults: {tags: [defect]}

cases:
  - name: one_element_by_per_channel_weights
    matrix: {op: [Gemm, MatMul]}
    op: $op
    quant: uint8
    inputs:
      a: {shape: [1, 1]}
      b: {shape: [1, 4], static: true, quant: {type: int8, symmetric: true, axis: 1}}
    timeout: 2
    xfail: {kind: timeout, reason: A Gemm or MatMul of a single element by per-channel weights hangs while it compiles.}

  - name: nbits_of_one_column
    op: com.microsoft.MatMulNBits
    inputs:
      a: {shape: [1, 8, 32]}
      b: {shape: [32, 1], static: true, quant: {type: uint8, block_size: 32}}
    when:
      - if: *from_v69
        xfail: {kind: accuracy, reason: MatMulNBits with 8-bit weights of one column gives wrong values.}
      - {if: {arch: v68}, expect: {assignment: none}}

  - name: reshape_gemm_reshape
    inputs: {x: {shape: [18]}, rows: [3, 6], w: {shape: [6, 7], static: true}, flat: [21]}
    nodes:
      - {op: Reshape, inputs: [x, rows], outputs: [a]}
      - {op: Gemm, inputs: [a, w], outputs: [product]}
      - {op: Reshape, inputs: [product, flat], outputs: [y]}
    when:
      - if: *from_v69
        xfail: {kind: [compile, accuracy], reason: A Reshape is fused into Gemm even where it changes the last axis.}

  - name: gemm_then_reshape
    quant: uint8
    inputs: {a: {shape: [6, 2]}, w: {shape: [2, 1]}, shape: [1, 1, 1, 1, 6]}
    nodes:
      - {op: Gemm, inputs: [a, w], outputs: [product]}
      - {op: Reshape, inputs: [product, shape], outputs: [y]}
    xfail: {kind: accuracy, reason: A quantized Gemm whose one column is reshaped into a row of rank 5 gives wrong values.}

  - name: clip_after
    matrix: {op: [Gemm, Add, Mul]}
    quant: {type: uint8, symmetric: true}
    inputs: {a: {shape: [6, 6]}, b: {shape: [6, 6]}, min: 0}
    nodes:
      - {op: $op, inputs: [a, b], outputs: [product]}
      - {op: Clip, inputs: [product, min], outputs: [y]}
    xfail: {kind: accuracy, reason: A Clip after a quantized op is dropped though the output's range reaches past its bounds.}
