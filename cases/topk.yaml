# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: TopK
  outputs: [values, indices]
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    - {if: {type: [float16, bfloat16]}, precision: $type}

cases:
  - name: types
    attrs: {largest: $largest}
    matrix: {largest: [1, 0], type: [uint8, int8, uint16, float32, float16, bfloat16]}
    inputs:
      x: &distinct
        shape: [1, 2, 3, 5]
        values: [7, -12, 3, 14, -5, -9, 0, 11, -2, 5, 13, -14, 8, -7, 1,
                 -3, 10, -11, 4, -15, 2, -6, -13, 12, 9, -8, 6, -1, -10, -4]
      k: [3]
    when:
      - {if: {type: uint8, largest: 1}, tags: [smoke]}

  - name: axes
    attrs: {axis: $dims.axis, largest: $largest}
    matrix:
      dims:
        - {id: vector, shape: [30], axis: 0, k: [7]}
        - {id: first, shape: [6, 5], axis: 0, k: [1]}
        - {id: full_sort, shape: [2, 5, 3], axis: 1, k: [5]}
      largest: [1, 0]
      type: [uint8, uint16, float32]
    inputs: {x: {<<: *distinct, shape: $dims.shape}, k: $dims.k}

  - name: refused_axes
    description: Some releases refuse an axis other than -1 that counts from the end, or rank 5.
    attrs: {axis: $dims.axis}
    matrix:
      dims: [{id: negative, shape: [2, 5, 3], axis: -2}, {id: rank5, shape: [2, 1, 3, 1, 5], axis: 4}]
    inputs: {x: {<<: *distinct, shape: $dims.shape}, k: [2]}

  - name: requantized
    tensors: {values: {quant: {range: [-20, 20]}}}
    matrix: {type: [uint8, uint16]}
    inputs: {x: *distinct, k: [3]}

  - name: ties
    matrix: {type: [uint8, uint16, float32]}
    inputs:
      x: {values: [[1, 6, 6, 1, 4, 6], [5, 1, 1, 5, 3, 3], [2, 2, 1, 2, 7, 2]]}
      k: [4]

  - name: integers
    attrs: {largest: $largest}
    matrix: {dtype: [int32, int64], largest: [1, 0]}
    inputs: {x: {shape: [5, 13], dtype: $dtype, range: [-100000, 100000]}, k: [4]}

  - name: models
    matrix:
      dims:
        - {id: top5, shape: [1, 1000], k: [5]}
        - {id: experts, shape: [16, 8], k: [2]}
        - {id: sampling, shape: [1, 32000], k: [8]}
      type: [uint16, float16]
    inputs: {x: {shape: $dims.shape, normal: [0, 2]}, k: $dims.k}

  - name: unsorted
    description: One result has only one order.
    attrs: {sorted: 0}
    inputs: {x: *distinct, k: [1]}

  - name: k_attribute
    description: The provider knows k only as an input, which it is from opset 10.
    opset: 9
    expect: {assignment: none}
    attrs: {k: 3}
    inputs: {x: *distinct}

  - name: run_time_k
    description: QNN takes k as a parameter, so it must be constant.
    expect: {assignment: none}
    inputs: {x: *distinct, k: {values: [3], dtype: int64}}
