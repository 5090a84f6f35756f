# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: IsNaN
  tolerance: tight
  when:
    - {if: {type: [float16, bfloat16]}, precision: $type}

cases:
  - name: mixed
    matrix:
      type: [float32, float16, bfloat16]
      shape: [[3, 4], [2, 1, 3, 1, 2]]
    inputs:
      x: {shape: $shape, values: [.nan, 0, -1.5, .nan, .nan, -2, 60000, -60000, 1e-7, .nan, -0.0, 3]}
    when:
      - {if: {type: float32, shape: 3x4}, tags: [smoke]}

  - name: infinity
    matrix: {type: [float32, float16]}
    inputs:
      x: &infinities {values: [.inf, .nan, 1, -.inf, 0, .nan, 2]}

  - name: scalar
    matrix: {value: [.nan, 2.5]}
    inputs:
      x: {values: $value}

  - name: isinf
    description: The provider keeps IsInf off HTP, which cannot finalize it.
    op: IsInf
    expect: {assignment: none}
    matrix: {type: [float32, float16]}
    inputs:
      x: *infinities
