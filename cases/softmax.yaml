# yaml-language-server: $schema=../schema/case.schema.json
# Softmax rounds its exponentials and their sum, so many of its variants go back to the default tolerance.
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
      op: &ops [Softmax, LogSoftmax]
      type: [uint8, int8, uint16, int16, float32, float16, bfloat16]
    inputs:
      x: &x {shape: [2, 3, 5, 7], range: [-3, 4]}
    when:
      - {if: {type: uint8}, tags: [smoke]}
      - {if: {op: Softmax, type: [float32, float16]}, tolerance: null}

  - name: axes
    attrs: {axis: $dims.axis}
    matrix:
      op: *ops
      dims:
        - {id: rank1, shape: [19], axis: 0}
        - {id: first, shape: [6, 9], axis: 0}
        - {id: channels, shape: [2, 6, 5, 7], axis: 1}
        - {id: negative, shape: [3, 5, 7], axis: -2}
        - {id: rank5_last, shape: [2, 3, 2, 4, 5], axis: 4}
        - {id: rank5_middle, shape: [2, 3, 4, 2, 5], axis: 2}
      type: [uint8, uint16, float32]
    inputs:
      x: {<<: *x, shape: $dims.shape}
    when:
      - {if: {op: Softmax, dims: [rank1, rank5_middle], type: [uint16, float32]}, tolerance: null}

  - name: opset11
    description: Before opset 13 the op spans every axis from `axis` on, and the default is 1.
    opset: 11
    attrs: {axis: $axis}
    matrix: {op: *ops, axis: [null, 0, 2, -1], type: [uint8, float32]}
    inputs:
      x: {<<: *x, shape: [2, 3, 2, 4]}
    when:
      - {if: {op: Softmax, type: float32}, tolerance: null}

  - name: logits
    matrix:
      op: *ops
      data:
        # Softmax is mostly 0 or 1 here; the point is that no exponential overflows.
        - {id: wide, range: [-60, 40]}
        - {id: far_from_zero, range: [95, 100]}
        - {id: nearly_equal, range: [-0.2, 0.2]}
      type: [uint8, uint16, float32]
    inputs:
      x: {shape: [11, 13], range: $data.range}
    when:
      - {if: {op: Softmax, type: float32}, tolerance: null}

  - name: masked
    op: Softmax
    matrix: {type: [float32, float16], mask: [-.inf, -10000]}
    inputs:
      x: {values: [[1, $mask, $mask, $mask], [0.5, 2, $mask, $mask], [-1, 0, 1.5, $mask], [2, -2, 1, 0]]}
    tolerance: null

  - name: unit_range_output
    op: Softmax
    tensors: {output: {quant: {range: [0, 1]}}}
    matrix: {type: [uint8, uint16]}
    inputs: {x: *x}

  - name: models
    op: Softmax
    attrs: {axis: $dims.axis}
    matrix:
      dims:
        - {id: classes, shape: [1, 1000], axis: -1}
        - {id: attention, shape: [1, 6, 77, 77], axis: -1}
        - {id: vocabulary, shape: [1, 32000], axis: -1}
        - {id: yolo_boxes, shape: [1, 16, 4, 400], axis: 1}
      type: [uint8, uint16, float16]
    exclude: [{dims: vocabulary, type: uint8}]
    inputs:
      x: {shape: $dims.shape, normal: [0, 2]}
    when:
      - {if: {type: float16}, tolerance: null}
      - {if: {type: uint16, dims: [classes, attention]}, tolerance: null}

  - name: rank6
    description: HTP stops at rank 5.
    expect: {assignment: none}
    matrix: {op: *ops}
    inputs:
      x: {<<: *x, shape: [2, 1, 3, 2, 5, 3]}
