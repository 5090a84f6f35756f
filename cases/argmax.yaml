# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: $op
  tolerance: tight
  when:
    # Integers at the edges, so that a Quantize that is one step off is not magnified and blamed on the op.
    - {if: {type: [uint8, int8, uint16, int16]}, quant: {type: $type, stored: true}}
    - {if: {type: [float16, bfloat16]}, precision: $type}

cases:
  - name: types
    matrix:
      op: &ops [ArgMax, ArgMin]
      type: [uint8, int8, uint16, float32, float16, bfloat16]
    inputs:
      x: &x {shape: [4, 3, 5, 7], range: [-6, 4]}
    when:
      - {if: {type: uint8}, tags: [smoke]}

  - name: axes
    attrs: {axis: $dims.axis, keepdims: $dims.keepdims}
    matrix:
      op: *ops
      dims:
        - {id: vector, shape: [19], axis: 0, keepdims: 0}
        - {id: last, shape: [3, 11, 5], axis: -1, keepdims: 1}
        - {id: segmentation, shape: [1, 21, 16, 16], axis: 1, keepdims: 0}
        - {id: rank5, shape: [2, 3, 2, 4, 5], axis: 3, keepdims: 1}
      type: [uint8, float32]
    inputs:
      x: {<<: *x, shape: $dims.shape}

  - name: vocabulary
    op: ArgMax
    attrs: {axis: -1}
    matrix: {type: [uint16, float16]}
    inputs:
      x: {shape: [3, 100003], normal: [0, 2]}

  - name: ties
    description: ONNX gives the first of equal values.
    attrs: {axis: $axis}
    matrix: {op: *ops, axis: [0, 1], type: [uint8, float32]}
    inputs:
      x: {values: [[1, 3, 3, 1, 2], [3, 1, 1, 3, 2], [2, 3, 1, 1, 3], [1, 1, 3, 3, 3]]}

  - name: integers
    attrs: {axis: 1}
    matrix: {op: *ops, dtype: [int32, int64]}
    inputs:
      x: {shape: [9, 13], dtype: $dtype, range: [-100000, 100000]}

  - name: select_last_index
    description: QNN can only give the first of equal values.
    attrs: {select_last_index: 1}
    expect: {assignment: none}
    matrix: {op: *ops, type: [uint8]}
    inputs: {x: *x}
