# yaml-language-server: $schema=../schema/case.schema.json
# Ops that take or give positions and sizes.
defaults:
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    # Values are only copied, so a whole step would be an error.
    - {if: {type: [uint8, int8]}, tolerance: {steps: 0.25}}

cases:
  - name: one_hot
    description: The output holds only two values, by definition.
    op: OneHot
    matrix:
      type: [uint8, float32]
      form:
        - {id: last_axis, axis: -1, indices: {shape: [7], dtype: int64, range: [0, 4]}}
        - {id: first_axis, axis: 0, indices: {shape: [3, 4], dtype: int32, range: [0, 4]}}
        - {id: middle_axis, axis: -2, indices: {shape: [2, 3, 4], dtype: int64, range: [0, 4]}}
        - {id: negative, axis: -1, indices: {shape: [12], dtype: int64, range: [-5, 4]}}
        - {id: past_depth, axis: -1, indices: {shape: [12], dtype: int64, range: [0, 8]}}
    attrs: {axis: $form.axis}
    inputs: {indices: $form.indices, depth: {dtype: int64, values: 5, static: true}, values: {values: [-0.5, 2], static: true}}
    when:
      - {if: {type: float32, form: last_axis}, tags: [smoke]}
      - {if: {type: uint8}, tensors: {output: {quant: {range: [-1, 3]}}}}

  - name: one_hot_other_values
    description: HTP has no OneHot with int64 or float16 values, and takes the two as parameters, so not fed.
    op: OneHot
    expect: {assignment: none}
    matrix:
      values:
        - {id: int64, dtype: int64, values: [-3, 70001], static: true}
        - {id: float16, dtype: float16, values: [-0.5, 2], static: true}
        - {id: fed, values: [-0.5, 2]}
    inputs: {indices: {shape: [7], dtype: int64, range: [0, 4]}, depth: {dtype: int64, values: 5, static: true}, values: $values}

  - name: shape
    description: The optimizer usually folds it. Where it does not, HTP rejects the type that the provider gives its output.
    op: Shape
    session: {graph_optimization: none}
    expect: {assignment: none}
    matrix: {attrs: [{id: whole}, {id: part, start: -3, end: -1}]}
    attrs: $attrs
    inputs: {x: {shape: [2, 3, 5, 7]}}

  - name: range
    description: The provider takes only static bounds, which the optimizer would fold.
    session: {graph_optimization: none}
    expect: {folded: [Range]}
    matrix:
      dtype: [float32, int32, int64]
      steps: [{id: up, start: -3, limit: 11, delta: 3}, {id: down, start: 10, limit: 1, delta: -2}]
    inputs:
      start: {dtype: $dtype, values: $steps.start, static: true}
      limit: {dtype: $dtype, values: $steps.limit, static: true}
      delta: {dtype: $dtype, values: $steps.delta, static: true}
      x: {shape: [5], dtype: $dtype, range: [-9, 9]}
    nodes:
      - {op: Range, inputs: [start, limit, delta], outputs: [steps]}
      - {op: Concat, attrs: {axis: 0}, inputs: [steps, x], outputs: [y]}
    when:
      - {if: {dtype: int32, steps: up}, tags: [smoke]}

  - name: range_alone
    op: Range
    session: {graph_optimization: none}
    expect: {folded: [Range]}
    inputs: {start: -3, limit: 11, delta: 3}

  - name: non_zero
    description: The provider needs a declared size, here that of an input with no zero.
    op: NonZero
    matrix:
      x:
        - {id: float32, values: [[1, -2, 3], [0.5, 4, -1]]}
        - {id: uint8, values: [[1, -2, 3], [0.5, 4, -1]], quant: uint8}
        - {id: bool, shape: [2, 3], dtype: bool, fill: true}
    inputs: {x: $x}
    tensors: {output: {declared_shape: [2, 6]}}
    when:
      - {if: {x: float32}, tags: [smoke]}

  - name: non_zero_with_zeros
    op: NonZero
    inputs: {x: {values: [[1, 0, 3], [0, 0, -1]]}}
    tensors: {output: {declared_shape: [2, 3]}}

  - name: non_zero_padded
    description: Given room for every element, HTP fills the unused columns with -1, as the provider warns.
    op: NonZero
    backends: [htp]
    inputs: {x: {values: [[1, 0, 3], [0, 0, -1]]}}
    tensors: {output: {declared_shape: [2, 6]}}
    expect: {values: {output: {dtype: int64, values: [[0, 0, 1, -1, -1, -1], [0, 2, 2, -1, -1, -1]]}}}
    when:
      - {if: {backend: ort}, expect: {values: null}}

  - name: non_zero_of_unknown_size
    description: QNN needs every size when it compiles.
    op: NonZero
    expect: {assignment: none}
    inputs: {x: {values: [[1, 0, 3], [0, 0, -1]]}}
    tensors: {output: {declared_shape: [2, count]}}

  - name: non_max_suppression
    description: The first two boxes overlap by 0.82, and the next two by 0.33.
    op: NonMaxSuppression
    matrix:
      type: [uint8, uint16, float32]
      form:
        - {id: limited, most: 2, overlap: 0.5, floor: 0, kept: 2, scores: &scores [[[0.9, 0.8, 0.6, 0.95, 0.3]]]}
        - {id: low_overlap, most: 3, overlap: 0.2, floor: 0, kept: 3, scores: *scores}
        - {id: fewer_than_most, most: 5, overlap: 0.5, floor: 0.4, kept: 3, scores: *scores}
        - {id: two_classes, most: 2, overlap: 0.5, floor: 0, kept: 4, scores: [[[0.7, 0.6, 0.5, 0.1, 0.2], [0.3, 0.4, 0.8, 0.15, 0.9]]]}
    inputs:
      boxes: &boxes {values: [[[0, 0, 2, 2], [0, 0.2, 2, 2.2], [4, 4, 6, 6], [4, 5, 6, 7], [8, 0, 9, 1]]]}
      scores: {values: $form.scores}
      most: [$form.most]
      overlap: [$form.overlap]
      floor: [$form.floor]
    tensors: {output: {declared_shape: [$form.kept, 3]}}
    when:
      - {if: {type: uint8, form: limited}, tags: [smoke]}

  - name: non_max_suppression_by_center
    description: QNN takes boxes by their corners alone.
    op: NonMaxSuppression
    expect: {assignment: none}
    attrs: {center_point_box: 1}
    inputs: {boxes: *boxes, scores: {values: *scores}, most: [2], overlap: [0.5]}
    tensors: {output: {declared_shape: [2, 3]}}

  - name: refused
    description: The provider has no builder for these.
    op: $form.op
    expect: {assignment: none}
    matrix:
      form:
        - {id: Trilu, op: Trilu, inputs: {x: {shape: [4, 5]}}}
        - {id: Compress, op: Compress, inputs: {x: {shape: [4]}, keep: [true, false, true, true]}}
        - {id: EyeLike, op: EyeLike, inputs: {x: {shape: [4, 5]}}}
        - {id: ReverseSequence, op: ReverseSequence, inputs: {x: {shape: [4, 2]}, lengths: [3, 4]}}
        - {id: Col2Im, op: Col2Im, inputs: {x: {shape: [1, 4, 4]}, image: [3, 3], block: [2, 2]}}
        - {id: DFT, op: DFT, inputs: {x: {shape: [1, 8, 1]}}}
    inputs: $form.inputs
