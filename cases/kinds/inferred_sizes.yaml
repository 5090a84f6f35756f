# yaml-language-server: $schema=../../schema/case.schema.json
# A fusion that reads a Reshape's shape operand must resolve a -1 wherever it is. These patterns pass through rank 6, which
# HTP lacks, so a fusion that misses leaves them to the CPU.
anchors:
  - &split {op: Reshape, inputs: [x, split], outputs: [parts]}
  - &merge {op: Reshape, inputs: [moved, merged], outputs: [y]}

defaults:
  tolerance: tight

cases:
  - name: space_to_depth
    link: https://github.com/onnxruntime/onnxruntime-qnn/pull/635
    quant: uint8
    matrix:
      unknown:
        - {id: batch, split: [-1, 3, 4, 2, 5, 2], merged: [-1, 12, 4, 5]}
        - {id: channels, split: [1, -1, 4, 2, 5, 2], merged: [1, -1, 4, 5]}
        - {id: rows, split: [1, 3, -1, 2, 5, 2], merged: [1, 12, -1, 5]}
        - {id: block, split: [1, 3, 4, -1, 5, 2], merged: [1, 12, 4, 5]}
        - {id: columns, split: [1, 3, 4, 2, -1, 2], merged: [1, 12, 4, -1]}
    inputs: {x: {shape: [1, 3, 8, 10], quant: {stored: true}}, split: $unknown.split, merged: $unknown.merged, w: {shape: [5, 12, 1, 1], static: true}}
    nodes:
      - *split
      - {op: Transpose, attrs: {perm: [0, 1, 3, 5, 2, 4]}, inputs: [parts], outputs: [moved]}
      - *merge
      - {op: Conv, inputs: [y, w], outputs: [z]}
    expect: {qnn_ops: {SpaceToDepth: 1}}

  - name: windows
    quant: uint8
    matrix:
      unknown:
        - {id: rows, split: [1, -1, 2, 2, 3, 5], merged: [4, -1, 3, 5]}
        - {id: window, split: [1, 2, -1, 2, 3, 5], merged: [4, 2, -1, 5]}
        - {id: columns, split: [1, 2, 2, -1, 3, 5], merged: [-1, 2, 3, 5]}
    inputs: {x: {shape: [1, 4, 6, 5]}, split: $unknown.split, merged: $unknown.merged}
    nodes: [*split, {op: Transpose, attrs: {perm: [0, 1, 3, 2, 4, 5]}, inputs: [parts], outputs: [moved]}, *merge]

  - name: unpatchify
    matrix:
      unknown:
        - {id: rows, split: [2, -1, 4, 2, 2, 5], merged: [2, 5, -1, 8]}
        - {id: patch, split: [2, 3, 4, -1, 2, 5], merged: [2, -1, 6, 8]}
    inputs: {x: {shape: [2, 12, 20]}, split: $unknown.split, merged: $unknown.merged}
    nodes: [*split, {op: Einsum, attrs: {equation: nhwpqc->nchpwq}, inputs: [parts], outputs: [moved]}, *merge]

  - name: gather_as_reshape
    inputs: {x: {shape: [2, 3, 2, 4, 6]}, indices: [[0, 2, 4], [1, 3, 5]], merged: [12, -1, 4]}
    nodes:
      - {op: Gather, attrs: {axis: 4}, inputs: [x, indices], outputs: [parts]}
      - {op: Transpose, attrs: {perm: [0, 1, 2, 5, 4, 3]}, inputs: [parts], outputs: [moved]}
      - *merge
