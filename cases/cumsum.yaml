# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: CumSum
  tolerance: tight
  when:
    # Integers at the edges, so that a Quantize that is one step off is not magnified and blamed on the op.
    - {if: {type: [uint8, int8, uint16, int16]}, quant: {type: $type, stored: true}}
    - {if: {type: [float16, bfloat16]}, precision: $type}

cases:
  - name: types
    matrix: {type: [uint8, int8, uint16, float32, float16, bfloat16]}
    inputs: {x: &x {shape: [2, 3, 5, 7], range: [-3, 4]}, axis: {values: 2, dtype: int32, static: true}}
    when:
      - {if: {type: uint16}, tags: [smoke]}

  - name: modes
    description: The provider takes only the plain running sum.
    attrs: $attrs
    expect: {assignment: none}
    matrix: {attrs: [{id: exclusive, exclusive: 1}, {id: reverse, reverse: 1}]}
    inputs: {x: *x, axis: 2}

  - name: axes
    matrix:
      dims:
        - {id: vector, shape: [300], axis: 0}
        - {id: first, shape: [6, 9], axis: 0}
        - {id: negative, shape: [3, 5, 7], axis: -1}
        - {id: rank5, shape: [2, 3, 2, 4, 5], axis: 1}
      type: [uint8, uint16, float32]
    inputs: {x: {<<: *x, shape: $dims.shape}, axis: $dims.axis}
    when:
      # A running sum of 300 terms is rounded to float16 on the way.
      - {if: {dims: vector, type: float32}, tolerance: null}

  - name: integers
    matrix: {dtype: [int32, int64]}
    inputs: {x: {shape: [3, 77], dtype: $dtype, range: [-10000, 10000]}, axis: 1}

  - name: run_time_axis
    description: QNN takes the axis as a parameter, so it must be constant.
    expect: {assignment: none}
    inputs: {x: *x, axis: {values: 1, dtype: int64}}
