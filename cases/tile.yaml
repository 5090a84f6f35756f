# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: Tile
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    # Values are only copied, so a whole step would be an error.
    - {if: {type: [uint8, int8]}, tolerance: {steps: 0.25}}
    - {if: {type: float16}, precision: float16}

cases:
  - name: repeats
    matrix:
      type: [uint8, uint16, float32, float16]
      dims:
        - {id: rank1, x: [7], repeats: [5]}
        - {id: unit_axis, x: [3, 1, 5], repeats: [1, 4, 1]}
        - {id: every_axis, x: [2, 3, 2, 5], repeats: [2, 2, 3, 7]}
        - {id: rank5, x: [2, 1, 3, 2, 3], repeats: [1, 2, 2, 1, 2]}
        - {id: once, x: [3, 5], repeats: [1, 1]}
    inputs: {x: {shape: $dims.x, range: [-3, 5]}, repeats: $dims.repeats}
    when:
      - {if: {type: uint8, dims: every_axis}, tags: [smoke]}

  - name: requantized
    matrix: {type: [int8, uint16]}
    inputs: {x: {shape: [3, 5]}, repeats: [2, 3]}
    tensors: {output: {quant: {range: [-1.5, 3]}}}

  - name: integers
    matrix:
      data:
        - {id: int32, dtype: int32, range: [-100000, 100000]}
        - {id: int64, dtype: int64, range: [-100000, 100000]}
        - {id: uint8, dtype: uint8, range: [0, 255]}
        - {id: bool, dtype: bool, range: null}
    inputs: {x: {shape: [3, 5], dtype: $data.dtype, range: $data.range}, repeats: [2, 3]}

  - name: fed_repeats
    description: QNN needs the repeats when it compiles.
    expect: {assignment: none}
    inputs: {x: {shape: [3, 5]}, repeats: {dtype: int64, values: [2, 3]}}
