# yaml-language-server: $schema=../../schema/case.schema.json
# What the blocks in this folder have shown, cut down to the ops that cause it.
anchors:
  - &cache {type: uint8, symmetric: true, stored: true}

cases:
  # Attention for one token, where another op computes the single row of each head.
  - name: few_rows_per_head
    matrix:
      before:
        - {id: transpose, op: Transpose, attrs: {perm: [0, 2, 1, 3]}, shape: [1, 1, 2, 32]}
        - {id: softmax, op: Softmax, attrs: null, shape: [1, 2, 1, 32]}
    quant: uint16
    inputs:
      x: {shape: $before.shape, range: [-4, 4]}
      cache: {shape: [1, 2, 32, 64], quant: *cache}
    nodes:
      - {op: $before.op, attrs: $before.attrs, inputs: [x], outputs: [rows]}
      - {op: MatMul, inputs: [rows, cache], outputs: [y]}
    when:
      - {if: {before: softmax}, tensors: {rows: {quant: {range: [0, 1]}}}}

  # A quantizer removes a Clip(-1, 1) and leaves its work to the range of the Conv's output.
  - name: saturation_before_concat
    matrix: {type: [uint8, uint16]}
    quant: {activations: $type, weights: {type: int8, axis: 0, symmetric: true}}
    inputs:
      x: {shape: [1, 32, 8, 8]}
      w: {shape: [32, 32, 1, 1], normal: [0, 0.4], static: true}
      skip: {shape: [1, 32, 8, 8], range: [-6, 6]}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [clipped]}
      - {op: Concat, attrs: {axis: 1}, inputs: [skip, clipped], outputs: [y]}
    tensors: {clipped: {quant: {range: [-1, 1]}}}
