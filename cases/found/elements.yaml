# yaml-language-server: $schema=../../schema/case.schema.json
defaults: {tolerance: tight}

cases:
  - name: mod_of_one_by_many
    op: Mod
    inputs: {a: {shape: [1], dtype: uint8, range: [11, 20]}, b: {shape: [48], dtype: uint8, range: [1, 10]}}

  - name: gather_scalar_index
    op: Gather
    attrs: {axis: 2}
    inputs: {x: {shape: [1, 6, 3, 1]}, index: {shape: [], dtype: int32, values: 1}}

  - name: gather_nd_from_one_row
    op: GatherND
    inputs: {x: {shape: [1, 6]}, indices: [[0], [0], [0]]}

  - name: slice_integers_with_step
    op: Slice
    inputs: {x: {shape: [4, 3, 2], dtype: int32, range: [-50, 50]}, starts: [0], ends: [4], axes: [0], steps: [2]}

  - name: mean_of_nine_rows
    quant: uint8
    inputs: {a: {shape: []}, b: {shape: [9, 1, 1], range: [-4, 4]}}
    nodes:
      - {op: Mean, inputs: [a, b], outputs: [mean]}
      - {op: Sigmoid, inputs: [mean], outputs: [y]}

  - name: relu_of_all_negative
    quant: uint16
    inputs: {x: {shape: [1, 1, 2, 2, 1]}}
    nodes:
      - {op: ReduceMin, inputs: [x], outputs: [least]}
      - {op: Relu, inputs: [least], outputs: [y]}
    expect: {values: {y: 0}}

  - name: space_to_depth_requantized
    op: SpaceToDepth
    attrs: {blocksize: 2}
    quant: uint8
    inputs: {x: {shape: [1, 2, 4, 4], range: [0, 6]}}
    tensors: {output: {quant: {range: [-2, 7]}}}

  - name: transposes_around_a_flattening
    inputs: {x: {shape: [3, 4, 6, 5]}, flat: [360]}
    nodes:
      - {op: Transpose, attrs: {perm: [2, 3, 1, 0]}, inputs: [x], outputs: [a]}
      - {op: Reshape, inputs: [a, flat], outputs: [b]}
      - {op: Transpose, inputs: [b], outputs: [y]}

  - name: gather_from_the_end
    op: Gather
    inputs: {x: {shape: [4, 3]}, indices: {dtype: int32, values: [1, -2]}}
