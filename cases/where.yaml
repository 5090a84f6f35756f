# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: Where
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    - {if: {type: [float16, bfloat16]}, precision: $type}

cases:
  - name: types
    matrix: {type: [uint8, int8, uint16, float32, float16, bfloat16]}
    inputs:
      condition: &condition {shape: [2, 3, 5, 7], dtype: bool}
      x: &x {shape: [2, 3, 5, 7], range: [-6, 4]}
      y: &y {shape: [2, 3, 5, 7], range: [-1, 9]}
    when:
      - {if: {type: uint8}, tags: [smoke]}

  - name: broadcast
    matrix:
      dims:
        - {id: condition, condition: [5, 7], x: [2, 3, 5, 7], y: [2, 3, 5, 7]}
        # The result has only two values.
        - {id: scalars, condition: [3, 5, 7], x: [], y: []}
        - {id: all_three, condition: [4, 1, 1, 7], x: [3, 1, 1], y: [5, 1]}
        - {id: rank5, condition: [2, 1, 3, 4, 5], x: [2, 3, 1, 4, 1], y: [5]}
        - {id: causal_mask, condition: [1, 1, 48, 48], x: [1, 8, 48, 48], y: [1]}
      type: [uint8, uint16, float32]
    inputs:
      condition: {<<: *condition, shape: $dims.condition}
      x: {<<: *x, shape: $dims.x}
      y: {<<: *y, shape: $dims.y}

  - name: static
    matrix:
      operand:
        - {id: condition, condition: true, values: false}
        - {id: values, condition: false, values: true}
      type: [uint8, float32]
    inputs:
      condition: {<<: *condition, static: $operand.condition}
      x: {<<: *x, static: $operand.values}
      y: {<<: *y, static: $operand.values}

  - name: masked_with_infinity
    matrix: {type: [float32, float16]}
    inputs: {condition: *condition, x: *x, y: -.inf}

  - name: integers
    matrix: {dtype: [int32, int64]}
    inputs:
      condition: *condition
      x: {shape: [5, 7], dtype: $dtype, range: [-100000, 100000]}
      y: {shape: [3, 1, 7], dtype: $dtype, range: [-100000, 100000]}
