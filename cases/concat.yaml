# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: Concat
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    # Values are only copied, so a whole step would be an error.
    - {if: {type: [uint8, int8]}, tolerance: {steps: 0.25}}
    - {if: {type: float16}, precision: float16}

cases:
  - name: axes
    matrix:
      type: [uint8, uint16, float32, float16]
      dims:
        - {id: rank1, axis: 0, a: [5], b: [9]}
        - {id: rank2_last, axis: -1, a: [3, 5], b: [3, 2]}
        - {id: rank3_middle, axis: -2, a: [2, 3, 5], b: [2, 4, 5]}
        - {id: batch, axis: 0, a: [1, 3, 4, 5], b: [2, 3, 4, 5]}
        - {id: channels, axis: 1, a: [1, 3, 4, 5], b: [1, 33, 4, 5]}
        - {id: depth_past_32, axis: 3, a: [1, 2, 3, 31], b: [1, 2, 3, 35]}
        - {id: rank5, axis: 2, a: [2, 2, 1, 3, 4], b: [2, 2, 3, 3, 4]}
        - {id: rank6, axis: 4, a: [2, 1, 2, 2, 1, 3], b: [2, 1, 2, 2, 2, 3]}
    attrs: {axis: $dims.axis}
    inputs: {a: {shape: $dims.a}, b: {shape: $dims.b}}
    when:
      - {if: {dims: channels, type: [uint8, float16]}, tags: [smoke]}

  - name: operands
    matrix:
      type: [uint8, int8, uint16, int16, float16]
      inputs:
        - {id: unequal_ranges, a: {shape: [2, 3, 8], range: [0, 6]}, b: {shape: [2, 1, 8], range: [-9, -4]}, c: {shape: [2, 2, 8]}}
        - {id: class_token, a: {shape: [1, 1, 48], static: true}, b: {shape: [1, 16, 48], range: [-4, 4]}}
        - {id: empty_fed, a: {shape: [2, 3, 4]}, b: {shape: [2, 0, 4]}, c: {shape: [2, 2, 4]}}
        - {id: empty_static, a: {shape: [2, 0, 4], static: true}, b: {shape: [2, 3, 4]}, c: {shape: [2, 2, 4]}}
    exclude: [{inputs: empty_fed, type: [int8, uint16, int16]}]
    attrs: {axis: 1}
    inputs: $inputs

  - name: repeated_operand
    op: null
    matrix: {type: [uint8, float16]}
    inputs: {a: {shape: [2, 3]}, b: {shape: [2, 1]}}
    nodes: [{op: Concat, attrs: {axis: 1}, inputs: [a, b, a, a, b, a, b, b, a], outputs: [y]}]

  - name: one_operand
    matrix: {type: [uint8, float32]}
    attrs: {axis: 0}
    inputs: {a: {shape: [3, 7]}}

  - name: kv_cache
    matrix: {type: [uint8, uint16, float16]}
    attrs: {axis: 2}
    inputs: {past: {shape: [1, 4, 127, 64], normal: [0, 1]}, new: {shape: [1, 4, 1, 64], range: [-3, 3]}}

  - name: output_clamps
    description: The output's range is narrower than an operand's.
    matrix: {type: [uint8, uint16]}
    attrs: {axis: 0}
    inputs: {a: {shape: [4, 9], range: [-3, 3]}, b: {shape: [2, 9]}}
    tensors: {output: {quant: {range: [-2, 2.5]}}}

  - name: integers
    matrix:
      data:
        - {id: int32, dtype: int32, range: [-100000, 100000]}
        - {id: int64, dtype: int64, range: [-100000, 100000]}
        - {id: uint8, dtype: uint8, range: [0, 255]}
        - {id: bool, dtype: bool, range: null}
    attrs: {axis: 1}
    inputs:
      a: {shape: [3, 5], dtype: $data.dtype, range: $data.range}
      b: {shape: [3, 4], dtype: $data.dtype, range: $data.range}
