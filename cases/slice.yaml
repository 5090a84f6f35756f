# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &end 9223372036854775807
  - &before_start -9223372036854775807

defaults:
  op: Slice
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    # Values are only copied, so a whole step would be an error.
    - {if: {type: [uint8, int8]}, tolerance: {steps: 0.25}}
    - {if: {type: float16}, precision: float16}

cases:
  - name: windows
    matrix:
      type: [uint8, uint16, float32, float16]
      cut:
        - {id: rank1, x: [19], starts: [3], ends: [14], axes: null, steps: null}
        - {id: leading_axes, x: [4, 6, 5], starts: [1, 2], ends: [3, 6], axes: null, steps: null}
        - {id: negative_bounds, x: [4, 9], starts: [-7], ends: [-2], axes: [-1], steps: null}
        - {id: clamped_bounds, x: [4, 9], starts: [-99, 2], ends: [3, *end], axes: [0, 1], steps: null}
        - {id: unsorted_axes, x: [2, 5, 6, 7], starts: [1, 2], ends: [7, 4], axes: [3, 1], steps: [3, 1]}
        - {id: every_other_pixel, x: [1, 3, 16, 15], starts: [1, 0], ends: [*end, *end], axes: [2, 3], steps: [2, 2]}
        - {id: rotary_half, x: [1, 4, 9, 64], starts: [32], ends: [*end], axes: [3], steps: [1]}
        - {id: reversed, x: [3, 7], starts: [-1], ends: [*before_start], axes: [1], steps: [-1]}
        - {id: backward_by_two, x: [2, 9, 5], starts: [7], ends: [1], axes: [1], steps: [-2]}
        - {id: step_past_end, x: [5, 9], starts: [2], ends: [5], axes: [0], steps: [10]}
        - {id: rank5, x: [2, 3, 4, 3, 5], starts: [1, 1], ends: [4, 4], axes: [2, 4], steps: [2, 1]}
        - {id: rank6, x: [2, 2, 3, 2, 2, 4], starts: [1, 1], ends: [3, 4], axes: [2, 5], steps: null}
    inputs: {x: {shape: $cut.x, range: [-3, 5]}, starts: $cut.starts, ends: $cut.ends, axes: $cut.axes, steps: $cut.steps}
    when:
      - {if: {type: uint8, cut: [unsorted_axes, reversed]}, tags: [smoke]}

  - name: int32_bounds
    matrix: {type: [int8, float32]}
    inputs:
      x: {shape: [6, 5], range: [100, 900]}
      starts: {dtype: int32, values: [-4], static: true}
      ends: {dtype: int32, values: [2147483647], static: true}

  - name: bounds_as_attributes
    opset: 9
    attrs: {starts: [1, -4], ends: [3, 100], axes: [0, 1]}
    inputs: {x: {shape: [4, 7]}}

  - name: shared_bounds
    description: Two nodes read the same initializers.
    op: null
    matrix: {type: [uint8, float32]}
    inputs: {a: {shape: [6, 3]}, b: {shape: [9, 3]}, starts: [1], ends: [-1]}
    nodes:
      - {op: Slice, inputs: [a, starts, ends], outputs: [from_a]}
      - {op: Slice, inputs: [b, starts, ends], outputs: [from_b]}

  - name: requantized
    matrix: {type: [uint8, uint16]}
    inputs: {x: {shape: [6, 9]}, starts: [1], ends: [5]}
    tensors: {output: {quant: {range: [-1.5, 3]}}}

  - name: integers
    matrix:
      data:
        - {id: int32, dtype: int32, range: [-100000, 100000]}
        - {id: int64, dtype: int64, range: [-100000, 100000]}
        - {id: uint8, dtype: uint8, range: [0, 255]}
        - {id: bool, dtype: bool, range: null}
    inputs: {x: {shape: [6, 7], dtype: $data.dtype, range: $data.range}, starts: [1, 2], ends: [5, 7]}

  - name: fed_bounds
    description: QNN needs the bounds when it compiles.
    expect: {assignment: none}
    inputs: {x: {shape: [6, 5]}, starts: {dtype: int64, values: [1]}, ends: [4]}
