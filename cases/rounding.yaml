# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: $op
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    - {if: {type: [float16, bfloat16]}, precision: $type}

cases:
  # No quantized input but zero lands on a whole or a half, where the result would jump.
  # Sign has only three results, so it always looks saturated.
  - name: types
    matrix:
      op: &ops [Ceil, Floor, Round, Sign]
      type: [uint8, int8, uint16, int16, float32, float16, bfloat16]
    inputs:
      x: {shape: [2, 5, 7, 3], range: [-4.37, 6.11]}
    when:
      - {if: {type: uint8}, tags: [smoke]}

  - name: rank5
    matrix: {op: *ops, type: [uint16, float32]}
    inputs:
      x: {shape: [2, 3, 2, 5, 3], range: [-4.37, 6.11]}

  # Every input is exact in every type, and ONNX defines each result: Round takes a half to the even side.
  - name: wholes_and_halves
    matrix: {op: *ops, type: [uint8, uint16, float32, float16]}
    inputs:
      x: {shape: [41], sequence: [-5, 0.25]}
    when:
      - if: {type: [uint8, uint16]}
        inputs:
          x: {shape: [41], sequence: [-5, 0.25], quant: {scale: 0.25, zero_point: 100}}

  # An absolute tolerance, because the default share of this range would excuse not rounding at all.
  - name: large
    tolerance: {abs: 0.01}
    matrix: {op: [Ceil, Floor, Round], type: [float32, float16]}
    inputs:
      x: {shape: [9, 31], range: [-500, 1000]}

  - name: sign_of_integers
    op: Sign
    matrix: {dtype: [int32, int64]}
    inputs:
      x: {shape: [5, 13], dtype: $dtype, range: [-3, 3]}
