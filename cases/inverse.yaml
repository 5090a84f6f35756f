# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: com.microsoft.Inverse
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    - {if: {type: float16}, precision: float16}

cases:
  - name: 2x2
    description: Well-conditioned matrices, with determinants of both signs.
    matrix:
      type: [uint8, uint16, float32, float16]
      x:
        - {id: one, values: [[4, 1], [-2, 3]]}
        - {id: batch, shape: [3, 2, 2], values: [4, 1, -2, 3, 1, 3, 2, -1, -3, 0.5, 1, 2]}
        - {id: rank4, shape: [2, 2, 2, 2], values: [4, 1, -2, 3, 1, 3, 2, -1, -3, 0.5, 1, 2, 0, 2, -4, 1]}
    inputs: {x: $x}
    when:
      - {if: {type: float32, x: batch}, tags: [smoke]}

  - name: large_determinant
    inputs: {x: {values: [[400, 100], [-200, 300]]}}

  - name: 3x3
    description: The provider has only the closed form for 2x2.
    expect: {assignment: none}
    inputs: {x: {values: [[4, 1, 0], [-2, 3, 1], [0, 1, 5]]}}
