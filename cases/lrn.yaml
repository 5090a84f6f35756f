# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, quant: uint8, precision: null}
  - &uint16 {id: uint16, quant: uint16, precision: null}
  - &float32 {id: float32, quant: null, precision: null}
  - &float16 {id: float16, quant: null, precision: float16}
  - &bfloat16 {id: bfloat16, quant: null, precision: bfloat16}

defaults:
  op: LRN
  quant: $type.quant
  precision: $type.precision
  inputs: {x: {shape: [2, 7, 3, 4], range: [-4, 6]}}
  tolerance: tight

cases:
  - name: windows
    matrix:
      type: [*uint8, *float32, *float16]
      window:
        - {id: size1, size: 1, alpha: 0.1}
        - {id: size3, size: 3, alpha: 0.1}
        - {id: size5, size: 5, alpha: 0.5, beta: 0.5, bias: 2}
        - {id: beta_one, size: 3, alpha: 0.2, beta: 1, bias: 0.5}
        - {id: wider_than_channels, size: 17, alpha: 0.5}
    attrs: $window
    when:
      - {if: {window: size3, type: float16}, tags: [smoke]}

  - name: alexnet
    description: The default alpha shows only on large values.
    matrix:
      type: [*uint8, *uint16, *float16, *bfloat16]
    attrs: {size: 5}
    inputs: {x: {shape: [1, 96, 3, 3], range: [0, 100]}}
