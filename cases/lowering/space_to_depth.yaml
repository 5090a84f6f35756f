# yaml-language-server: $schema=../../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, quant: uint8, y: {quant: {like: x}}}
  - &float32 {id: float32, quant: null, y: null}
  - &rows_first {id: rows_first, tiles: [t00, t01, t10, t11]}
  - &yolo_focus {id: yolo_focus, tiles: [t00, t10, t01, t11]}
  - &diagonals {id: diagonals, tiles: [t00, t11, t01, t10]}
  - &join {op: Concat, attrs: {axis: 1}, inputs: $order.tiles, outputs: [y]}
  - &split {op: Reshape, inputs: [planes, split], outputs: [parts]}
  - &move {op: Transpose, attrs: {perm: [0, 1, 3, 5, 2, 4]}, inputs: [parts], outputs: [moved]}
  - &merge {op: Reshape, inputs: [moved, merged], outputs: [y]}
  - &shapes {split: [1, 3, 2, 2, 3, 2], merged: [1, 12, 2, 3]}

defaults:
  quant: $type.quant
  tolerance: tight

cases:
  - name: four_slices
    description: Four strided Slices and a Concat are a SpaceToDepth, whose channels may need reordering.
    matrix:
      type: [*uint8, *float32]
      order: [*rows_first, *yolo_focus, *diagonals]
    # ONNX Runtime's optimizer would make the SpaceToDepth before the provider could.
    session: {graph_optimization: none}
    inputs: {x: {shape: [1, 3, 4, 6], range: [-1, 3]}, s00: [0, 0], s01: [0, 1], s10: [1, 0], s11: [1, 1], ends: [4, 6], axes: [2, 3], steps: [2, 2]}
    tensors: {y: $type.y}
    nodes:
      - {op: Slice, inputs: [x, s00, ends, axes, steps], outputs: [t00]}
      - {op: Slice, inputs: [x, s01, ends, axes, steps], outputs: [t01]}
      - {op: Slice, inputs: [x, s10, ends, axes, steps], outputs: [t10]}
      - {op: Slice, inputs: [x, s11, ends, axes, steps], outputs: [t11]}
      - *join
    expect: {qnn_ops: {StridedSlice: 0, Concat: 0}}
    when:
      - {if: {type: uint8, order: yolo_focus}, sweeps: [exposed]}
      # A float SpaceToDepth is wrong on v68, so the provider is right not to make one.
      - {if: {type: float32, arch: v68}, expect: {qnn_ops: null}}

  - name: rows_then_columns
    description: PyTorch exports each x[..., i::2, j::2] as two Slices.
    matrix:
      type: [*uint8, *float32]
      order: [*yolo_focus]
    inputs: {x: {shape: [2, 3, 4, 6]}, even: [0], odd: [1], end: [1000], rows: [2], columns: [-1], step: [2]}
    tensors: {y: $type.y}
    nodes:
      - {op: Slice, inputs: [x, even, end, rows, step], outputs: [t0]}
      - {op: Slice, inputs: [x, odd, end, rows, step], outputs: [t1]}
      - {op: Slice, inputs: [t0, even, end, columns, step], outputs: [t00]}
      - {op: Slice, inputs: [t0, odd, end, columns, step], outputs: [t01]}
      - {op: Slice, inputs: [t1, even, end, columns, step], outputs: [t10]}
      - {op: Slice, inputs: [t1, odd, end, columns, step], outputs: [t11]}
      - *join
    expect: {qnn_ops: {StridedSlice: 0, Concat: 0}}

  - name: reshapes_after_conv
    description: The fusion takes in the layout Transpose that the Conv brings.
    matrix:
      type: [*uint8, *float32]
    inputs: {x: {shape: [1, 2, 4, 6], range: [-1, 3]}, w: {shape: [3, 2, 1, 1], range: [0.3, 1], static: true}, <<: *shapes}
    nodes: [{op: Conv, inputs: [x, w], outputs: [planes]}, *split, *move, *merge]
    expect: {qnn_ops: {SpaceToDepth: 1, Reshape: 0}}
    when:
      - {if: {type: uint8}, sweeps: [minus_one, zero_in_shape]}

  - name: reshapes_in_channels_last
    description: Between a pair of layout Transposes, the whole pattern is one QNN op.
    matrix:
      type: [*uint8, *float32]
    session: {graph_optimization: none}
    inputs: {x: {shape: [1, 4, 6, 3]}, <<: *shapes}
    nodes:
      - {op: Transpose, attrs: {perm: [0, 3, 1, 2]}, inputs: [x], outputs: [planes]}
      - *split
      - *move
      - *merge
      - {op: Transpose, attrs: {perm: [0, 2, 3, 1]}, inputs: [y], outputs: [z]}
    expect: {qnn_ops: {SpaceToDepth: 1, Transpose: 0, Reshape: 0}}

  - name: integers_between_q_and_dq
    description: The op's output takes its encoding from the Q before it.
    quant: null
    matrix: {op: [DepthToSpace, SpaceToDepth]}
    inputs: {x: {shape: [1, 4, 4, 6]}, scale: 0.008, zero: 128}
    nodes:
      - {op: QuantizeLinear, inputs: [x, scale, zero], outputs: [q]}
      - {op: $op, attrs: {blocksize: 2}, inputs: [q], outputs: [moved]}
      - {op: DequantizeLinear, inputs: [moved, scale, zero], outputs: [y]}
