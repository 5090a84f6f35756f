# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: Split
  outputs: [first, second, third]
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    # Values are only copied, so a whole step would be an error.
    - {if: {type: [uint8, int8]}, tolerance: {steps: 0.25}}
    - {if: {type: float16}, precision: float16}

cases:
  - name: parts
    matrix:
      type: [uint8, uint16, float32, float16]
      cut:
        - {id: rank1, x: [24], axis: null, count: 3, sizes: null}
        - {id: shorter_last, x: [8, 5], axis: 0, count: 3, sizes: null}
        - {id: sizes, x: [2, 9, 5], axis: -2, count: null, sizes: [1, 5, 3]}
        - {id: qkv, x: [1, 9, 192], axis: -1, count: 3, sizes: null}
        - {id: odd_channels, x: [1, 70, 3, 5], axis: 1, count: null, sizes: [33, 4, 33]}
        - {id: rank5, x: [3, 2, 2, 3, 4], axis: 0, count: 3, sizes: null}
    attrs: {axis: $cut.axis, num_outputs: $cut.count}
    inputs: {x: {shape: $cut.x, range: [-3, 5]}, sizes: $cut.sizes}
    when:
      - {if: {type: uint8, cut: [sizes, qkv]}, tags: [smoke]}

  - name: opsets
    opset: $form.opset
    matrix:
      type: [int8, float32]
      form:
        - {id: 11_equal, opset: 11, attribute: null, inputs: {x: {shape: [4, 9]}}}
        - {id: 11_sizes, opset: 11, attribute: [2, 6, 1], inputs: {x: {shape: [4, 9]}}}
        - {id: 13_equal, opset: 13, attribute: null, inputs: {x: {shape: [4, 9]}}}
        - {id: 13_sizes, opset: 13, attribute: null, inputs: {x: {shape: [4, 9]}, sizes: [2, 6, 1]}}
    attrs: {axis: 1, split: $form.attribute}
    inputs: $form.inputs

  - name: one_part
    matrix: {type: [uint8, float32]}
    outputs: [whole]
    inputs: {x: {shape: [4, 9]}, sizes: [4]}

  - name: empty_part
    description: QNN has no empty tensors.
    expect: {assignment: none}
    inputs: {x: {shape: [4, 9]}, sizes: [3, 0, 1]}

  - name: requantized
    description: One part has other parameters than the input.
    matrix: {type: [uint8, uint16]}
    inputs: {x: {shape: [6, 9]}, sizes: [1, 3, 2]}
    tensors: {second: {quant: {range: [-1.5, 3]}}}

  - name: integers
    matrix:
      data:
        - {id: int32, dtype: int32, range: [-100000, 100000]}
        - {id: int64, dtype: int64, range: [-100000, 100000]}
        - {id: uint8, dtype: uint8, range: [0, 255]}
        - {id: bool, dtype: bool, range: null}
    inputs: {x: {shape: [6, 9], dtype: $data.dtype, range: $data.range}, sizes: [1, 3, 2]}

  - name: fed_sizes
    description: QNN needs the sizes when it compiles.
    expect: {assignment: none}
    inputs: {x: {shape: [6, 9]}, sizes: {dtype: int64, values: [1, 3, 2]}}
