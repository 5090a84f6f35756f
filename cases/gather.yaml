# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: Gather
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    # Values are only copied, so a whole step would be an error.
    - {if: {type: [uint8, int8]}, tolerance: {steps: 0.25}}
    - {if: {type: float16}, precision: float16}

cases:
  - name: axes
    matrix:
      type: [uint8, uint16, float32, float16]
      dims:
        - {id: rank1, x: [9], axis: 0, indices: [12]}
        - {id: scalar_index, x: [3, 9, 5], axis: 1, indices: []}
        - {id: matrix_of_indices, x: [3, 9, 5], axis: -2, indices: [2, 4]}
        - {id: last_axis, x: [2, 3, 4, 9], axis: -1, indices: [5]}
        - {id: rank5, x: [2, 2, 9, 3, 4], axis: 2, indices: [4]}
        - {id: to_rank6, x: [2, 2, 9, 3, 4], axis: 2, indices: [2, 3]}
    attrs: {axis: $dims.axis}
    inputs:
      x: {shape: $dims.x, range: [-3, 5]}
      indices: {shape: $dims.indices, dtype: int64, range: [0, 8], static: true}
    when:
      - {if: {type: uint8, dims: matrix_of_indices}, tags: [smoke]}

  - name: indices
    matrix:
      type: [uint8, float16]
      index: [int32, int64]
      source: [{id: static, static: true}, {id: fed, static: false}]
      sign: [{id: positive, range: [0, 6]}, {id: negative, range: [-7, 6]}]
    inputs:
      x: {shape: [7, 5]}
      indices: {shape: [3, 4], dtype: $index, range: $sign.range, static: $source.static}

  - name: embedding
    matrix:
      table:
        - {id: uint8, quant: uint8}
        - {id: int8, quant: int8}
        - {id: uint16, quant: uint16}
        - {id: float32, quant: null}
        - {id: int8_to_uint16, quant: {activations: uint16, weights: int8}}
        - {id: int8_per_row, quant: {activations: uint8, weights: {type: int8, symmetric: true, axis: 0}}}
        - {id: int4, quant: {activations: uint16, weights: {type: int4, symmetric: true}}}
    quant: $table.quant
    inputs:
      table: {shape: [3000, 32], static: true}
      tokens: {shape: [1, 24], dtype: int64, range: [0, 2999]}
    when:
      - {if: {table: uint16}, tags: [smoke]}

  - name: index_past_16_bits
    matrix: {type: [uint8, float16]}
    inputs: {x: {shape: [70000, 2]}, indices: {shape: [16], dtype: int32, range: [65000, 69999]}}

  - name: shared_negative_indices
    description: One initializer stands for other rows in each of two tables.
    op: null
    matrix: {type: [uint8, float32]}
    inputs: {a: {shape: [4, 5]}, b: {shape: [7, 5]}, indices: [-1, 0, -3]}
    nodes:
      - {op: Gather, inputs: [a, indices], outputs: [from_a]}
      - {op: Gather, inputs: [b, indices], outputs: [from_b]}

  - name: integers
    matrix:
      data:
        - {id: int32, dtype: int32, range: [-100000, 100000]}
        - {id: int64, dtype: int64, range: [-100000, 100000]}
        - {id: uint8, dtype: uint8, range: [0, 255]}
        - {id: bool, dtype: bool, range: null}
    inputs: {x: {shape: [7, 5], dtype: $data.dtype, range: $data.range}, indices: [6, 0, 3, 3]}

  - name: elements
    op: GatherElements
    matrix:
      type: [uint8, uint16, float32, float16]
      dims:
        - {id: rank1, x: [7], axis: 0, indices: [12]}
        - {id: first_axis, x: [7, 5], axis: 0, indices: [3, 5]}
        - {id: narrower_indices, x: [4, 7, 5], axis: 1, indices: [2, 9, 3]}
        - {id: last_axis, x: [2, 3, 4, 7], axis: -1, indices: [2, 3, 4, 2]}
        - {id: rank5, x: [2, 2, 7, 2, 3], axis: 2, indices: [2, 2, 3, 2, 3]}
    attrs: {axis: $dims.axis}
    inputs:
      x: {shape: $dims.x, range: [-3, 5]}
      indices: {shape: $dims.indices, dtype: int32, range: [0, 6]}
    when:
      - {if: {type: uint8, dims: last_axis}, tags: [smoke]}

  - name: elements_indices
    op: GatherElements
    matrix:
      type: [uint8, float16]
      index: [int32, int64]
      source: [{id: static, static: true}, {id: fed, static: false}]
      sign: [{id: positive, range: [0, 6]}, {id: negative, range: [-7, 6]}]
    attrs: {axis: 1}
    inputs:
      x: {shape: [3, 7]}
      indices: {shape: [3, 9], dtype: $index, range: $sign.range, static: $source.static}

  - name: elements_relative_positions
    op: GatherElements
    quant: uint16
    attrs: {axis: -1}
    inputs:
      x: {shape: [4, 32, 512], range: [-98, 202]}
      indices: {shape: [4, 32, 64], dtype: int64, range: [-512, 511], static: true}

  - name: elements_integers
    op: GatherElements
    matrix:
      data:
        - {id: int32, dtype: int32, range: [-100000, 100000]}
        - {id: int64, dtype: int64, range: [-100000, 100000]}
        - {id: uint8, dtype: uint8, range: [0, 255]}
        - {id: bool, dtype: bool, range: null}
    inputs:
      x: {shape: [7, 5], dtype: $data.dtype, range: $data.range}
      indices: {shape: [4, 5], dtype: int32, range: [0, 6]}

  - name: nd
    op: GatherND
    matrix:
      type: [uint8, uint16, float32, float16]
      dims:
        - {id: elements, x: [5, 6], indices: [9, 2], batch: 0}
        - {id: rows, x: [5, 6, 3], indices: [2, 3, 1], batch: 0}
        - {id: one_tuple, x: [5, 6, 9], indices: [2], batch: 0}
        - {id: batch1, x: [2, 5, 6, 3], indices: [2, 4, 2], batch: 1}
        - {id: batch2, x: [2, 3, 5, 4], indices: [2, 3, 2, 1], batch: 2}
    attrs: {batch_dims: $dims.batch}
    inputs:
      x: {shape: $dims.x, range: [-3, 5]}
      indices: {shape: $dims.indices, dtype: int64, range: [0, 4], static: true}
    when:
      - {if: {type: uint8, dims: rows}, tags: [smoke]}

  - name: nd_indices
    op: GatherND
    matrix:
      type: [uint8, float16]
      indices:
        - {id: fed, shape: [6, 2], dtype: int64, range: [0, 4]}
        - {id: fed_negative, shape: [6, 2], dtype: int64, range: [-5, 4]}
        - {id: static_negative, shape: [6, 2], dtype: int64, range: [-5, 4], static: true}
    inputs: {x: {shape: [5, 7, 3]}, indices: $indices}

  - name: nd_integers
    op: GatherND
    matrix: {dtype: [int32, int64]}
    inputs: {x: {shape: [5, 7, 3], dtype: $dtype, range: [-100000, 100000]}, indices: [[4, 6], [0, 2], [3, 3]]}

  - name: block_quantized
    description: The provider takes it on the GPU alone.
    op: com.microsoft.GatherBlockQuantized
    backends: [htp]
    expect: {assignment: none}
    attrs: {block_size: 16, gather_axis: 0, quantize_axis: 1}
    inputs:
      table: {shape: [8, 32], dtype: int4, range: [-8, 7], static: true}
      tokens: {shape: [5], dtype: int64, range: [0, 7]}
      scales: {shape: [8, 2], range: [0.1, 1], static: true}

  - name: array_feature_extractor
    op: ai.onnx.ml.ArrayFeatureExtractor
    matrix:
      dtype: [float32, int32]
      source: [{id: static, static: true}, {id: fed, static: false}]
    inputs:
      x: {shape: [3, 7], dtype: $dtype, range: [-50, 50]}
      columns: {dtype: int64, values: [6, 0, 2, 2], static: $source.static}
    when:
      - {if: {dtype: int32, source: static}, tags: [smoke]}
