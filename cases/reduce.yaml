# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: $op
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    - {if: {type: [float16, bfloat16]}, precision: $type}

cases:
  - name: types
    matrix:
      op: &ops [ReduceSum, ReduceMean, ReduceMax, ReduceMin, ReduceL2, ReduceLogSumExp]
      type: [uint8, int8, uint16, float32, float16, bfloat16]
    inputs: {x: &x {shape: [2, 3, 5, 7], range: [-6, 4]}, axes: [2]}
    when:
      - {if: {type: float16}, tags: [smoke]}

  - name: axes
    attrs: {keepdims: $dims.keepdims}
    matrix:
      op: *ops
      dims:
        - {id: last, shape: [3, 11, 5], axes: [-1], keepdims: 0}
        - {id: first, shape: [4, 33], axes: [0], keepdims: 1}
        - {id: spatial, shape: [2, 9, 2, 3], axes: [2, 3], keepdims: 1}
        - {id: apart_unsorted, shape: [5, 2, 7, 3], axes: [3, -3], keepdims: 0}
        - {id: all, shape: [3, 2, 4], axes: null, keepdims: 0}
        - {id: rank5, shape: [2, 3, 2, 4, 5], axes: [1, 4], keepdims: 1}
      type: [uint8, uint16, float32]
    exclude:
      - {op: ReduceLogSumExp, type: [uint8, uint16]}
      - {op: [ReduceMin, ReduceL2], type: uint16}
      - {dims: all, type: uint16}
    inputs: {x: {<<: *x, shape: $dims.shape}, axes: $dims.axes}

  - name: axes_attribute
    description: The axes are an attribute before opset 18, or 13 for ReduceSum.
    opset: 11
    attrs: {axes: [0, -1], keepdims: 0}
    matrix: {op: *ops, type: [uint8, float32]}
    exclude: [{op: ReduceLogSumExp, type: uint8}]
    inputs: {x: {<<: *x, shape: [2, 5, 7, 3]}}

  - name: axis_of_one
    matrix: {op: *ops}
    inputs: {x: {<<: *x, shape: [5, 1, 7]}, axes: [1]}

  - name: empty_axes
    attrs: {noop_with_empty_axes: $noop}
    matrix: {op: [ReduceSum, ReduceMax, ReduceL2], noop: [0, 1]}
    inputs: {x: *x, axes: {shape: [0], dtype: int64, static: true}}

  - name: extremes_keep_parameters
    tensors: {output: {quant: {like: x}}}
    matrix: {op: [ReduceMax, ReduceMin], type: [uint8, uint16]}
    inputs: {x: *x, axes: [1]}

  - name: one_sign
    description: A kernel that starts from zero, or pads with it, goes wrong here.
    op: $f.op
    matrix:
      f: [{id: ReduceMax, op: ReduceMax, range: [-9, -1]}, {id: ReduceMin, op: ReduceMin, range: [1, 9]}]
      type: [uint8, float32]
    inputs: {x: {shape: [3, 11, 5], range: $f.range}, axes: [-1]}
    when:
      # An extreme is only copied, so a whole step would be an error.
      - {if: {type: uint8}, tolerance: {steps: 0.25}}

  - name: large_values
    description: The result fits float16, but a sum, square or exponential on the way to it does not.
    op: $f.op
    matrix:
      f:
        - {id: ReduceMean, op: ReduceMean, range: [0, 60000]}
        - {id: ReduceL2, op: ReduceL2, range: [-900, 900]}
        - {id: ReduceLogSumExp, op: ReduceLogSumExp, range: [20, 90]}
      type: [float32, float16]
    inputs: {x: {shape: [19, 7], range: $f.range}, axes: [1]}
    # ONNX defines ReduceL2 by squares of the input's own type, so in float16 it may overflow.
    exclude: [{f: ReduceL2, type: float16}]

  - name: integers
    matrix: {op: [ReduceSum, ReduceMean, ReduceMax, ReduceMin], dtype: [int32, int64]}
    inputs: {x: {shape: [3, 5, 7], dtype: $dtype, range: [-100000, 100000]}, axes: [1]}

  - name: models
    op: $f.op
    matrix:
      f:
        - {id: pooling_head, op: ReduceMean, shape: [1, 512, 7, 7], axes: [2, 3]}
        - {id: token_mean, op: ReduceMean, shape: [1, 32, 768], axes: [-1]}
        - {id: long_sum, op: ReduceSum, shape: [12, 4099], axes: [1]}
        - {id: embedding_norm, op: ReduceL2, shape: [16, 512], axes: [1]}
        - {id: best_class, op: ReduceMax, shape: [1, 80, 400], axes: [1]}
      type: [uint8, uint16, float16]
    inputs: {x: {shape: $f.shape, normal: [0, 2]}, axes: $f.axes}
    when:
      # The squares, their sum and its root are each rounded.
      - {if: {f: embedding_norm, type: uint16}, tolerance: null}

  - name: rank6
    description: HTP stops at rank 5.
    op: ReduceSum
    expect: {assignment: none}
    matrix: {type: [int8, float32]}
    inputs: {x: {<<: *x, shape: [2, 1, 3, 2, 5, 3]}, axes: [2]}

  - name: run_time_axes
    description: QNN takes the axes as a parameter, so they must be constant.
    op: ReduceSum
    expect: {assignment: none}
    inputs: {x: *x, axes: {values: [2], dtype: int64}}

  - name: not_taken
    description: HTP has no product, and the provider has no builder for the others.
    expect: {assignment: none}
    matrix: {op: [ReduceProd, ReduceL1, ReduceLogSum, ReduceSumSquare]}
    inputs: {x: {<<: *x, range: [0.5, 2]}, axes: [1]}

  - name: expanded
    description: With no float16 kernel of its own, ONNX Runtime expands these into ops that HTP takes.
    precision: float16
    matrix: {op: [ReduceL1, ReduceLogSum, ReduceSumSquare], axes: [[1], [-1]]}
    inputs: {x: {shape: [2, 3, 4, 5], range: [0.2, 3]}, axes: $axes}
    when:
      - {if: {op: ReduceLogSum, axes: [[1]]}, tags: [smoke]}

  - name: product
    description: Only QNN's CPU backend has it.
    op: ReduceProd
    opset: $form.opset
    attrs: $form.attrs
    matrix:
      form:
        - {id: axes_operand, opset: 18, attrs: {keepdims: 0}, axes: [1]}
        - {id: axes_attribute, opset: 13, attrs: {axes: [0, -1]}, axes: null}
    inputs: {x: {shape: [2, 3, 4], range: [-2, 2]}, axes: $form.axes}
    when:
      - {if: {form: axes_operand}, tags: [smoke]}
      - {if: {backend: htp}, expect: {assignment: none}}
