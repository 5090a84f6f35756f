# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &refused {expect: {assignment: none}}
  - &fine_scale
    tags: [defect]
    xfail:
      kind: accuracy
      reason: A quantized Softmax is several steps off where its output has a range well below 0 to 1.
  - &offset
    tags: [defect]
    xfail:
      kind: accuracy
      reason: A float16 Softmax or LogSoftmax loses accuracy on logits near 100, though only their differences matter.
  - &log_zeros
    tags: [defect]
    xfail: {kind: accuracy, reason: A uint8 LogSoftmax of logits near 100 returns zeros.}
  - &infinite_mask
    tags: [defect]
    xfail:
      kind: accuracy
      reason: On v81, a float32 Softmax gives the weight of a row to its elements of minus infinity.

defaults:
  op: $op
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
      - {<<: *refused, if: {op: LogSoftmax, type: [int8, int16, bfloat16]}}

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
      - {<<: *refused, if: {op: LogSoftmax, dims: [rank5_last, rank5_middle]}}

  - name: opset11
    description: Before opset 13 the op spans every axis from `axis` on, and the default is 1.
    opset: 11
    attrs: {axis: $axis}
    matrix: {op: *ops, axis: [null, 0, 2, -1], type: [uint8, float32]}
    inputs:
      x: {<<: *x, shape: [2, 3, 2, 4]}
    when:
      - {<<: *fine_scale, if: {op: Softmax, type: uint8, axis: [null, 0]}}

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
      - {<<: *offset, if: {arch: [v73, v81], data: far_from_zero, type: float32}}
      - {<<: *log_zeros, if: {op: LogSoftmax, data: far_from_zero, type: uint8}}
      - {<<: *fine_scale, if: {op: Softmax, data: nearly_equal, type: [uint8, uint16]}}

  - name: masked
    op: Softmax
    matrix: {type: [float32, float16], mask: [-.inf, -10000]}
    inputs:
      x: {values: [[1, $mask, $mask, $mask], [0.5, 2, $mask, $mask], [-1, 0, 1.5, $mask], [2, -2, 1, 0]]}
    when:
      - {<<: *infinite_mask, if: {arch: v81, type: float32, mask: -.inf}}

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
      - {<<: *fine_scale, if: {dims: classes, type: uint8}}
      - {<<: *fine_scale, if: {dims: vocabulary, type: uint16}}

  - name: rank6
    description: HTP stops at rank 5.
    expect: {assignment: none}
    matrix: {op: *ops}
    inputs:
      x: {<<: *x, shape: [2, 1, 3, 2, 5, 3]}
