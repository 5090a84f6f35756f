# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, quant: uint8, precision: null}
  - &float32 {id: float32, quant: null, precision: null}
  - &split {op: Reshape, inputs: [x, split], outputs: [parts]}
  - &move {op: Transpose, attrs: {perm: $form.perm}, inputs: [parts], outputs: [moved]}
  - &merge {op: Reshape, inputs: [moved, merged], outputs: [y]}
  - &then_conv {op: Conv, inputs: [y, v], outputs: [z]}
  - &any_lowering {expect: {qnn_ops: null}}

defaults:
  quant: $type.quant
  precision: $type.precision
  tolerance: tight

cases:
  - name: channel_shuffle
    matrix:
      type: [*uint8, *float32]
      form:
        - {id: two_groups, split: [1, 2, 6, 4, 4], perm: [0, 2, 1, 3, 4]}
        - {id: four_groups, split: [1, 4, 3, 4, 4], perm: [0, 2, 1, 3, 4]}
        - {id: pixels_swapped_too, split: [1, 2, 6, 4, 4], perm: [0, 2, 1, 4, 3]}
    inputs:
      image: {shape: [1, 3, 4, 4]}
      w: {shape: [12, 3, 1, 1], static: true}
      split: $form.split
      merged: [1, 12, 4, 4]
      v: {shape: [5, 12, 1, 1], static: true}
    nodes: [{op: Conv, inputs: [image, w], outputs: [x]}, *split, *move, *merge, *then_conv]
    when:
      - {if: {form: pixels_swapped_too}, expect: {qnn_ops: {ChannelShuffle: 0}}}
      # `four_groups` checks the values, whether fused or not.
      - if: {form: two_groups}
        expect: {qnn_ops: {ChannelShuffle: 1}}

  - name: space_to_depth
    matrix:
      type: [*uint8, *float32]
      form:
        - {id: dcr, split: [1, 3, 2, 2, 3, 2], perm: [0, 3, 5, 1, 2, 4], merged: [1, 12, 2, 3], v: [5, 12, 1, 1]}
        - {id: crd, split: [1, 3, 2, 2, 3, 2], perm: [0, 1, 3, 5, 2, 4], merged: [1, 12, 2, 3], v: [5, 12, 1, 1]}
        - {id: oblong_blocks, split: [1, 3, 2, 2, 2, 3], perm: [0, 1, 3, 5, 2, 4], merged: [1, 18, 2, 2], v: [5, 18, 1, 1]}
        - {id: blocks_transposed, split: [1, 3, 2, 2, 3, 2], perm: [0, 1, 5, 3, 2, 4], merged: [1, 12, 2, 3], v: [5, 12, 1, 1]}
    inputs:
      x: {shape: [1, 3, 4, 6]}
      split: $form.split
      merged: $form.merged
      v: {shape: $form.v, static: true}
    nodes: [*split, *move, *merge, *then_conv]
    expect: {qnn_ops: {SpaceToDepth: 1, Reshape: 0}}
    when:
      - {if: {form: dcr, type: uint8}, tags: [smoke]}
      - {if: {form: blocks_transposed}, expect: {qnn_ops: {SpaceToDepth: 0, Reshape: 2}}}

  - name: rank6_as_rank5
    description: HTP stops at rank 5, so the provider has to lose an axis of a window partition.
    matrix:
      type: [*uint8, *float32]
      form:
        - {id: unit_batch, x: [1, 4, 6, 5], split: [1, 2, 2, 2, 3, 5], perm: [0, 1, 3, 2, 4, 5], merged: [4, 2, 3, 5]}
        - {id: unit_inside, x: [8, 3, 5], split: [2, 4, 1, 3, 1, 5], perm: [1, 0, 2, 4, 3, 5], merged: [4, 6, 5]}
        - {id: no_unit_axis, x: [2, 4, 6, 5], split: [2, 2, 2, 2, 3, 5], perm: [0, 1, 3, 2, 4, 5], merged: [8, 2, 3, 5]}
    inputs: {x: {shape: $form.x}, split: $form.split, merged: $form.merged}
    nodes: [*split, *move, *merge]
    expect: {qnn_ops: {Reshape: 2, Transpose: 1}}
    when:
      - {if: {form: no_unit_axis}, <<: *any_lowering}

  - name: rank6_shared_input
    matrix:
      type: [*float32]
    inputs: {x: {shape: [1, 4, 6, 5]}, split: [1, 2, 2, 2, 3, 5], merged: [4, 2, 3, 5]}
    nodes:
      - {op: Abs, inputs: [x], outputs: [shared]}
      - {op: Reshape, inputs: [shared, split], outputs: [parts]}
      - {op: Transpose, attrs: {perm: [0, 1, 3, 2, 4, 5]}, inputs: [parts], outputs: [moved]}
      - {op: Reshape, inputs: [moved, merged], outputs: [y]}
      - {op: Neg, inputs: [shared], outputs: [z]}
    expect: {qnn_ops: {Reshape: 2, Transpose: 1}}

  - name: gather_as_reshape
    description: A Gather whose indices only fold an axis in two would give rank 6.
    matrix:
      type: [*float32]
      indices:
        - {id: row_major, values: [[0, 1, 2], [3, 4, 5]]}
        - {id: column_major, values: [[0, 2, 4], [1, 3, 5]]}
        - {id: shuffled, values: [[0, 1, 2], [3, 5, 4]]}
      form:
        - {id: one_image, x: [1, 1, 1, 4, 6], perm: [0, 1, 2, 4, 3, 5], merged: [1, 8, 3]}
        - {id: batch, x: [2, 3, 2, 4, 6], perm: [0, 1, 2, 5, 4, 3], merged: [12, 6, 4]}
    inputs: {x: {shape: $form.x}, indices: {dtype: int64, values: $indices.values, static: true}, merged: $form.merged}
    nodes:
      - {op: Gather, attrs: {axis: 4}, inputs: [x, indices], outputs: [parts]}
      - *move
      - *merge
    expect: {qnn_ops: {Gather: 0, Reshape: 2}}
    when:
      - {if: {indices: shuffled}, <<: *any_lowering}

  - name: unpatchify
    description: The last step of a diffusion transformer is a DepthToSpace in disguise.
    matrix:
      type: [*float32]
      equation: [{id: dcr, text: nhwpqc->nchpwq}, {id: patch_transposed, text: nhwpqc->nchqwp}]
    inputs: {x: {shape: [2, 12, 20]}, split: [2, 3, 4, 2, 2, 5], merged: [2, 5, 6, 8]}
    nodes:
      - {op: Reshape, inputs: [x, split], outputs: [parts]}
      - {op: Einsum, attrs: {equation: $equation.text}, inputs: [parts], outputs: [moved]}
      - {op: Reshape, inputs: [moved, merged], outputs: [y]}
    expect: {qnn_ops: {DepthToSpace: 1}}
    when:
      - {if: {equation: patch_transposed}, <<: *any_lowering}

  - name: reshape_transpose
    description: A Reshape that only moves unit axes joins the Transpose after it.
    matrix:
      type: [*uint8, *float32]
      form:
        - {id: cancels, x: [1, 4, 5, 1], split: [1, 1, 4, 5], perm: [0, 2, 3, 1], ops: {Reshape: 1, Transpose: 0}}
        - {id: composes, x: [1, 4, 5, 1], split: [1, 1, 4, 5], perm: [0, 3, 1, 2], ops: {Reshape: 0, Transpose: 1}}
        - {id: real_reshape, x: [1, 4, 5, 1], split: [1, 1, 5, 4], perm: [0, 3, 1, 2], ops: {Reshape: 1, Transpose: 1}}
    session: {graph_optimization: none}
    inputs: {x: {shape: $form.x}, split: $form.split}
    nodes: [*split, *move]
    expect: {qnn_ops: $form.ops}

  - name: reshape_gemm
    description: FullyConnected flattens its input itself.
    matrix:
      type: [*uint8, *float32]
      form:
        - {id: tokens, x: [2, 3, 8], w: [8, 5], static: true, attrs: {}}
        - {id: transposed_weight, x: [2, 3, 8], w: [5, 8], static: true, attrs: {transB: 1}}
        - {id: fed_weight, x: [2, 3, 8], w: [8, 5], static: false, attrs: {}}
        - {id: features_merged, x: [6, 2, 4], w: [8, 5], static: true, attrs: {}}
        - {id: rank5, x: [1, 2, 1, 3, 8], w: [8, 5], static: true, attrs: {}}
        - {id: alpha, x: [2, 3, 8], w: [8, 5], static: true, attrs: {alpha: 0.5}}
    exclude: [{type: uint8, form: [transposed_weight, fed_weight, features_merged, rank5, alpha]}]
    inputs: {x: {shape: $form.x}, rows: [6, 8], w: {shape: $form.w, static: $form.static}, b: {shape: [5], static: true}}
    nodes:
      - {op: Reshape, inputs: [x, rows], outputs: [flat]}
      - {op: Gemm, attrs: $form.attrs, inputs: [flat, w, b], outputs: [y]}
    expect: {qnn_ops: {FullyConnected: 1}}
    when:
      - {if: {type: float32, form: [tokens, features_merged]}, expect: {qnn_ops: {FullyConnected: 1, Reshape: 0}}}
      - {if: {form: alpha}, <<: *any_lowering}

  - name: linear_layer
    description: ONNX Runtime turns MatMul and Add into Reshape, Gemm and Reshape, which the provider fuses again.
    matrix:
      type: [*float32]
    inputs: {x: {shape: [2, 3, 8]}, w: {shape: [8, 6], static: true}, b: {shape: [6], static: true}, heads: [2, 3, 2, 3]}
    nodes:
      - {op: MatMul, inputs: [x, w], outputs: [product]}
      - {op: Add, inputs: [product, b], outputs: [sum]}
      - {op: Reshape, inputs: [sum, heads], outputs: [y]}
    expect: {qnn_ops: {FullyConnected: 1, Reshape: 1, ElementWiseAdd: 0}}
