# yaml-language-server: $schema=../../schema/case.schema.json
defaults: {tolerance: tight}

cases:
  - name: one_element_by_per_channel_weights
    matrix: {op: [Gemm, MatMul]}
    op: $op
    quant: uint8
    inputs:
      a: {shape: [1, 1]}
      b: {shape: [1, 4], static: true, quant: {type: int8, symmetric: true, axis: 1}}
    timeout: 2

  - name: nbits_of_one_column
    op: com.microsoft.MatMulNBits
    inputs:
      a: {shape: [1, 8, 32]}
      b: {shape: [32, 1], static: true, quant: {type: uint8, block_size: 32}}

  - name: reshape_gemm_reshape
    inputs: {x: {shape: [18]}, rows: [3, 6], w: {shape: [6, 7], static: true}, flat: [21]}
    nodes:
      - {op: Reshape, inputs: [x, rows], outputs: [a]}
      - {op: Gemm, inputs: [a, w], outputs: [product]}
      - {op: Reshape, inputs: [product, flat], outputs: [y]}

  - name: gemm_then_reshape
    quant: uint8
    inputs: {a: {shape: [6, 2]}, w: {shape: [2, 1]}, shape: [1, 1, 1, 1, 6]}
    nodes:
      - {op: Gemm, inputs: [a, w], outputs: [product]}
      - {op: Reshape, inputs: [product, shape], outputs: [y]}

  - name: clip_after
    matrix: {op: [Gemm, Add, Mul]}
    quant: {type: uint8, symmetric: true}
    inputs: {a: {shape: [6, 6]}, b: {shape: [6, 6]}, min: 0}
    nodes:
      - {op: $op, inputs: [a, b], outputs: [product]}
      - {op: Clip, inputs: [product, min], outputs: [y]}
