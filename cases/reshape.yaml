# yaml-language-server: $schema=../schema/case.schema.json
# The ops that change a shape and move no element.
defaults:
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    # Values are only copied, so a whole step would be an error.
    - {if: {type: [uint8, int8]}, tolerance: {steps: 0.25}}
    - {if: {type: float16}, precision: float16}

cases:
  - name: reshape
    op: Reshape
    matrix:
      type: [uint8, uint16, float32, float16]
      dims:
        - {id: to_scalar, x: [1, 1], to: {dtype: int64, shape: [0], static: true}}
        - {id: to_vector, x: [2, 3, 4, 5], to: [-1]}
        - {id: zero_copies, x: [2, 3, 4, 5], to: [0, 0, 20]}
        - {id: zero_and_inferred, x: [2, 3, 4, 5], to: [0, -1, 2, 3]}
        - {id: split_heads, x: [1, 17, 192], to: [1, 17, 3, 64]}
        - {id: rank5, x: [6, 35], to: [2, 3, 1, 5, 7]}
        - {id: rank6, x: [4, 36], to: [2, 2, 3, 2, 3, 2]}
    inputs: {x: {shape: $dims.x, range: [-3, 5]}, shape: $dims.to}
    when:
      - {if: {type: uint8, dims: split_heads}, tags: [smoke]}

  - name: reshape_allowzero
    op: Reshape
    matrix: {type: [int8, float32]}
    attrs: {allowzero: 1}
    inputs: {x: {shape: [2, 3, 4]}, shape: [4, 6]}

  - name: reshape_to_empty
    description: QNN has no empty tensors.
    op: Reshape
    attrs: {allowzero: 1}
    expect: {assignment: none}
    inputs: {x: {shape: [2, 0, 4]}, shape: [0, 8]}

  - name: flatten
    op: Flatten
    matrix:
      type: [uint8, uint16, float32, float16]
      dims:
        - {id: axis0, axis: 0, x: [2, 3, 4, 5]}
        - {id: classifier, axis: null, x: [2, 320, 1, 1]}
        - {id: negative, axis: -1, x: [2, 3, 4, 5]}
        - {id: past_last, axis: 3, x: [2, 3, 4]}
        - {id: rank5, axis: 2, x: [2, 3, 2, 4, 5]}
    attrs: {axis: $dims.axis}
    inputs: {x: {shape: $dims.x, range: [-3, 5]}}
    when:
      - {if: {type: uint16, dims: classifier}, tags: [smoke]}

  - name: squeeze
    op: Squeeze
    matrix:
      type: [uint8, uint16, float32, float16]
      dims:
        - {id: all_ones, x: [1, 3, 1, 5], axes: null}
        - {id: negative, x: [1, 3, 5, 1], axes: [-1]}
        - {id: rank5_unsorted, x: [1, 3, 1, 5, 1], axes: [4, 0, 2]}
    inputs: {x: {shape: $dims.x, range: [-3, 5]}, axes: $dims.axes}
    when:
      - {if: {type: float16, dims: negative}, tags: [smoke]}

  - name: unsqueeze
    op: Unsqueeze
    matrix:
      type: [uint8, uint16, float32, float16]
      dims:
        - {id: scalar, x: [], axes: [0]}
        - {id: negative, x: [2, 3, 5], axes: [-2]}
        - {id: rank5_unsorted, x: [2, 3, 5], axes: [4, 1]}
    inputs: {x: {shape: $dims.x, range: [-3, 5]}, axes: $dims.axes}
    when:
      - {if: {type: float32, dims: negative}, tags: [smoke]}

  - name: axes_as_attribute
    op: $op
    opset: 11
    matrix: {op: [Squeeze, Unsqueeze], type: [int8, float32]}
    attrs: {axes: [-2]}
    inputs: {x: {shape: [3, 1, 5]}}

  - name: identity
    description: The optimizer would remove it.
    op: Identity
    session: {graph_optimization: none}
    matrix: {type: [uint8, int8, uint16, float32, float16]}
    inputs: {x: {shape: [2, 3, 5], range: [-3, 5]}}
    when:
      - {if: {type: uint8}, tags: [smoke]}

  - name: requantized
    description: The output has other parameters than the input, so the integers must change.
    op: $op.name
    session: {graph_optimization: none}
    matrix:
      op: &ops
        - {id: Reshape, name: Reshape, inputs: {x: $x, shape: [5, 6]}}
        - {id: Flatten, name: Flatten, inputs: {x: $x}}
        - {id: Squeeze, name: Squeeze, inputs: {x: $x, axes: [1]}}
        - {id: Unsqueeze, name: Unsqueeze, inputs: {x: $x, axes: [0]}}
        - {id: Identity, name: Identity, inputs: {x: $x}}
      x:
        - {id: uint8, shape: [2, 1, 15], range: [-1, 3], quant: uint8}
        - {id: uint16, shape: [2, 1, 15], range: [-1, 3], quant: uint16}
    inputs: $op.inputs
    tensors: {output: {quant: {type: $x.quant, range: [-1.5, 3.3]}}}

  - name: integers
    op: $op.name
    session: {graph_optimization: none}
    matrix:
      op: *ops
      x:
        - {id: int32, shape: [2, 1, 15], dtype: int32, range: [-100000, 100000]}
        - {id: int64, shape: [2, 1, 15], dtype: int64, range: [-100000, 100000]}
        - {id: bool, shape: [2, 1, 15], dtype: bool}
    inputs: $op.inputs

  - name: int64_past_32_bits
    op: Reshape
    inputs: {x: {shape: [2, 6], dtype: int64, range: [-1000000000000, 1000000000000]}, shape: [3, 4]}

  - name: fed_parameter
    description: With the shape or the axes fed, the provider relies on the output's declared shape.
    op: $op.name
    matrix:
      op:
        - {id: Reshape, name: Reshape, values: [5, 3], unknown: [a, b]}
        - {id: Squeeze, name: Squeeze, values: [1], unknown: [a, b]}
        - {id: Unsqueeze, name: Unsqueeze, values: [0], unknown: [a, b, c, d]}
      output: [declared, unknown]
    inputs: {x: {shape: [3, 1, 5]}, parameter: {dtype: int64, values: $op.values}}
    when:
      - {if: {output: unknown}, tensors: {output: {declared_shape: $op.unknown}}, expect: {assignment: none}}
