# yaml-language-server: $schema=../../schema/case.schema.json
# Tensors without elements. Many kill the process, which is slow, so one op stands for each kind.
anchors:
  - &x {shape: [2, 8, 4, 4]}

defaults:
  precision: float16
  tolerance: tight

cases:
  - name: batch
    op: $f.id
    attrs: $f.attrs
    inputs: {x: *x, second: $f.second}
    sweeps: empty
    matrix:
      f:
        - {id: Sigmoid, attrs: {}, second: null}
        - {id: Softmax, attrs: {}, second: null}
        - {id: Tile, attrs: {}, second: [1, 2, 1, 1]}
        - {id: Transpose, attrs: {perm: [0, 2, 3, 1]}, second: null}
        - {id: MaxPool, attrs: {kernel_shape: [2, 2]}, second: null}
        - {id: Add, attrs: {}, second: *x}
        - {id: Concat, attrs: {axis: 1}, second: *x}
        - {id: Gather, attrs: {axis: 1}, second: [5, 0]}
        - {id: ReduceSum, attrs: {}, second: [1]}
        - {id: Conv, attrs: {}, second: {shape: [4, 8, 3, 3], static: true}}
        - {id: MatMul, attrs: {}, second: {shape: [4, 6], static: true}}
        - {id: LayerNormalization, attrs: {}, second: {shape: [4], static: true}}

  - name: concat_operand
    description: A key-value cache is empty at the first token.
    op: Concat
    attrs: {axis: 2}
    matrix: {past: [{id: fed, static: false}, {id: static, static: true}], type: [uint8, float16]}
    inputs: {past: {shape: [2, 8, 0, 4], static: $past.static}, x: *x}
    when: [{if: {type: uint8}, quant: uint8, precision: null}]

  - name: slice_result
    description: A rotary embedding over the whole head leaves nothing to pass through.
    inputs: {x: *x, starts: [4], ends: [4], axes: [3]}
    nodes:
      - {op: Slice, inputs: [x, starts, ends, axes], outputs: [rest]}
      - {op: Neg, inputs: [x], outputs: [turned]}
      - {op: Concat, attrs: {axis: 3}, inputs: [turned, rest], outputs: [y]}
