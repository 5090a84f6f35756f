# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &float32 {id: float32, quant: null, precision: null}
  - &float16 {id: float16, quant: null, precision: float16}
  - &uint16 {id: uint16, quant: uint16, precision: null}
  - &a {shape: [1, 4, 128], range: [-2, 3]}
  - &b {shape: [128, 64], range: [-1, 0.7], static: true, quant: {type: uint4, block_size: 32, symmetric: true}}
  - &refused {expect: {assignment: none}}

defaults:
  op: com.microsoft.MatMulNBits
  quant: $type.quant
  precision: $type.precision
  inputs: {a: *a, b: *b}
  tolerance: tight

cases:
  - name: bits
    matrix:
      type: [*float32, *float16, *uint16]
      bits: [uint2, uint4, uint8]
      symmetric: [true, false]
    inputs: {a: *a, b: {<<: *b, quant: {type: $bits, block_size: 32, symmetric: $symmetric}}}
    when:
      - {if: {bits: uint4, symmetric: true}, tags: [smoke]}
      # The op runs in float16 between the Q/DQ pairs.
      - {if: {type: uint16, bits: [uint4, uint8]}, tolerance: &float16_sums {range: 0.0004, rel: 0.002}}

  - name: blocks
    matrix:
      type: [*float16, *uint16]
      block: [16, 64, 128]
    inputs: {a: *a, b: {<<: *b, quant: {type: uint4, block_size: $block}}}
    when:
      # The op runs in float16 between the Q/DQ pairs.
      - {if: {type: uint16}, tolerance: *float16_sums}

  - name: shapes
    matrix:
      type: [*float16, *uint16]
      dims:
        - {id: one_token, a: [1, 1, 512], b: [512, 128]}
        - {id: matrix, a: [10, 64], b: [64, 32]}
        - {id: batch, a: [3, 5, 64], b: [64, 32]}
        - {id: rank4, a: [2, 2, 3, 64], b: [64, 32]}
        - {id: odd_columns, a: [1, 4, 64], b: [64, 13]}
        - {id: ragged_block, a: [1, 4, 40], b: [40, 32]}
    inputs: {a: {<<: *a, shape: $dims.a}, b: {<<: *b, shape: $dims.b}}

  - name: bias
    description: The provider takes no bias.
    matrix:
      type: [*float32, *uint16]
    inputs: {a: *a, b: *b, bias: {shape: [64], range: [-5, 5], static: true}}
    <<: *refused

  - name: types
    matrix:
      type:
        - {id: uint8, quant: uint8, precision: null}
        - {id: int16, quant: {type: int16, symmetric: true}, precision: null}
        - {id: bfloat16, quant: null, precision: bfloat16}
