# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: Expand
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    # Values are only copied, so a whole step would be an error.
    - {if: {type: [uint8, int8]}, tolerance: {steps: 0.25}}
    - {if: {type: float16}, precision: float16}

cases:
  - name: shapes
    matrix:
      type: [uint8, uint16, float32, float16]
      dims:
        - {id: last_axis, x: [5, 1], to: [5, 4]}
        - {id: adds_axes, x: [7], to: [2, 3, 7]}
        - {id: both_sides, x: [3, 1, 5], to: [2, 1, 4, 1]}
        - {id: shorter_shape, x: [2, 3, 4, 1], to: [5]}
        - {id: repeat_kv_heads, x: [1, 2, 1, 9, 64], to: [1, 2, 4, 9, 64]}
        - {id: rank6, x: [2, 1, 3, 1, 2, 1], to: [2, 2, 3, 2, 2, 2]}
    inputs: {x: {shape: $dims.x, range: [-3, 5]}, shape: $dims.to}
    when:
      - {if: {type: uint8, dims: both_sides}, tags: [smoke]}

  - name: scalar
    description: The output is constant by definition, so the case states it.
    matrix: {type: [uint8, uint16, float32, float16]}
    inputs: {x: {shape: [], values: -2.75}, shape: [2, 3]}
    expect: {values: {output: -2.75}}

  - name: far_from_zero
    matrix: {type: [uint8, int8, uint16, int16, float16]}
    inputs: {x: {shape: [9, 1], range: [200, 900]}, shape: [9, 3]}

  - name: integers
    matrix:
      data:
        - {id: int32, dtype: int32, range: [-100000, 100000]}
        - {id: int64, dtype: int64, range: [-100000, 100000]}
        - {id: uint8, dtype: uint8, range: [0, 255]}
        - {id: bool, dtype: bool, range: null}
        - {id: uint32, dtype: uint32, range: [0, 100000]}
    inputs: {x: {shape: [3, 1, 5], dtype: $data.dtype, range: $data.range}, shape: [3, 2, 5]}

  - name: fed_shape
    description: QNN needs the shape when it compiles.
    expect: {assignment: none}
    inputs: {x: {shape: [3, 1]}, shape: {dtype: int64, values: [3, 4]}}
