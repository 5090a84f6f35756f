# yaml-language-server: $schema=../schema/case.schema.json
# Indices repeat only under a reduction: without one, ONNX does not say which update wins.
defaults:
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    - {if: {type: float16}, precision: float16}

cases:
  - name: elements
    op: ScatterElements
    matrix:
      type: [uint8, uint16, float32, float16]
      dims:
        - {id: rank1, x: [9], axis: 0, updates: [4], indices: [7, 0, 3, 4]}
        - {id: first_axis, x: [4, 3], axis: 0, updates: [2, 3], indices: [1, 0, 3, 2, 3, 0]}
        - {id: narrower_indices, x: [3, 4, 5], axis: 1, updates: [2, 2, 2], indices: [3, 0, 1, 2, 0, 1, 2, 3]}
        - {id: negative, x: [1, 2, 2, 5], axis: -1, updates: [1, 2, 2, 2], indices: [-1, 0, 1, -3, -5, 3, 2, -2]}
    attrs: {axis: $dims.axis}
    inputs:
      x: {shape: $dims.x}
      indices: {shape: $dims.updates, dtype: int64, values: $dims.indices, static: true}
      updates: {shape: $dims.updates}
    when:
      - {if: {type: uint8, dims: first_axis}, tags: [smoke]}
      # All three tensors share parameters here; wider_updates has the other case.
      - {if: {type: [uint8, uint16]}, tensors: {output: {quant: {like: x}}}}

  - name: elements_reduction
    op: ScatterElements
    matrix:
      type: [uint8, uint16, float32]
      reduction: [add, mul, max, min]
      indices:
        - {id: distinct, values: [[0, 4, 2], [3, 1, 0], [2, 3, 4]], dtype: int32}
        - {id: repeated, values: [[0, 4, 0], [3, 3, 3], [2, 1, 1]], dtype: int32}
    exclude: [{type: float32, indices: repeated}, {reduction: min, indices: repeated}]
    attrs: {axis: 1, reduction: $reduction}
    inputs: {x: {shape: [3, 5], range: [-2, 2]}, indices: $indices, updates: {shape: [3, 3], range: [-2, 2]}}

  - name: nd
    op: ScatterND
    matrix:
      type: [uint8, uint16, float32, float16]
      dims:
        - {id: elements, x: [3, 4], indices: [[2, 3], [0, 1], [1, 0]], updates: [3]}
        - {id: rows, x: [5, 3, 4], indices: [[4], [1]], updates: [2, 3, 4]}
        - {id: negative, x: [5, 3, 4], indices: [[-1, 0], [1, -2]], updates: [2, 4]}
        - {id: kv_cache, x: [1, 2, 32, 64], indices: [[[[0, 0, 17]], [[0, 1, 17]]]], updates: [1, 2, 1, 64]}
    inputs: {x: {shape: $dims.x}, indices: $dims.indices, updates: {shape: $dims.updates}}
    when:
      - {if: {type: float16, dims: kv_cache}, tags: [smoke]}

  - name: nd_reduction
    op: ScatterND
    matrix:
      type: [uint8, uint16, float32]
      reduction: [add, mul, max, min]
      indices:
        - {id: distinct, values: [[3], [0], [1]], dtype: int64}
        - {id: repeated, values: [[3], [0], [3]], dtype: int64}
    exclude: [{reduction: [max, min], indices: repeated}]
    attrs: {reduction: $reduction}
    inputs: {x: {shape: [4, 6], range: [-2, 2]}, indices: $indices, updates: {shape: [3, 6], range: [-2, 2]}}

  - name: nd_integer_reduction
    op: ScatterND
    matrix: {reduction: [add, mul, max, min]}
    attrs: {reduction: $reduction}
    inputs:
      x: {shape: [4, 6], dtype: int64, range: [-300, 300]}
      indices: [[3], [0]]
      updates: {shape: [2, 6], dtype: int64, range: [-300, 300]}

  - name: wider_updates
    description: Data, updates and output each have parameters of their own.
    op: $op.name
    matrix:
      op: &ops
        - {id: elements, name: ScatterElements, indices: [[3, 0, 1], [1, 2, 0]], negative: [[-1, 0, 1], [1, -2, -4]]}
        - {id: nd, name: ScatterND, indices: [[3], [1]], negative: [[-1], [-3]]}
      type: [uint8, int8, uint16]
    inputs: {x: {shape: [4, 3], range: [0, 2]}, indices: $op.indices, updates: {shape: [2, 3], range: [-6, 6]}}

  - name: added_updates
    description: The data and the updates have one scale, and zero points that differ.
    op: $op.name
    attrs: {reduction: add}
    matrix: {op: *ops, type: [uint8, uint16]}
    inputs: {x: {shape: [4, 3], range: [-1, 3]}, indices: $op.indices, updates: {shape: [2, 3], range: [-2, 2]}}

  - name: fed_negative_indices
    op: $op.name
    precision: float16
    matrix: {op: *ops}
    inputs: {x: {shape: [4, 3]}, indices: {dtype: int64, values: $op.negative}, updates: {shape: [2, 3]}}

  - name: integers
    op: $op.name
    matrix: {op: *ops, dtype: [int32, int64]}
    inputs:
      x: {shape: [4, 3], dtype: $dtype, range: [-100000, 100000]}
      indices: $op.indices
      updates: {shape: [2, 3], dtype: $dtype, range: [-100000, 100000]}
