# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: Pad
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    # Values are only copied, so a whole step would be an error.
    - {if: {type: [uint8, int8]}, tolerance: {steps: 0.25}}
    - {if: {type: float16}, precision: float16}

cases:
  - name: modes
    matrix:
      type: [uint8, uint16, float32, float16]
      mode: [constant, reflect, edge]
      dims:
        - {id: rank1, x: [9], pads: [2, 3]}
        - {id: rank2, x: [4, 5], pads: [1, 2, 0, 3]}
        - {id: image, x: [1, 3, 6, 7], pads: [0, 0, 1, 2, 0, 0, 3, 1]}
        - {id: every_axis, x: [2, 3, 4, 5], pads: [1, 0, 2, 1, 0, 2, 1, 1]}
        - {id: rank5, x: [1, 2, 3, 4, 5], pads: [0, 0, 1, 0, 2, 0, 0, 1, 2, 0]}
    exclude: [{type: uint16, mode: reflect, dims: rank5}]  # One crash is enough.
    attrs: {mode: $mode}
    inputs: {x: {shape: $dims.x, range: [-3, 5]}, pads: $dims.pads}
    when:
      - {if: {type: uint8, dims: image}, tags: [smoke]}

  - name: value
    matrix:
      type: [uint8, int8, uint16, float32, float16]
      value: [{id: within_range, values: 1.5, static: true}, {id: beyond_range, values: -9, static: true}]
    inputs: {x: {shape: [1, 2, 4, 5], range: [-3, 5]}, pads: [0, 0, 1, 0, 0, 0, 0, 2], value: $value}

  - name: at_the_end
    matrix:
      type: [uint8, uint16, float32, float16]
      dims:
        - {id: matrix, x: [3, 5], pads: [1, 0, 2, 3]}
        - {id: bottom_right, x: [1, 3, 6, 6], pads: [0, 0, 0, 0, 0, 0, 1, 1]}
        - {id: three_axes, x: [1, 2, 4, 5], pads: [0, 0, 1, 0, 0, 1, 0, 2]}
    inputs: {x: {shape: $dims.x, range: [-3, 5]}, pads: $dims.pads, value: 1.5}

  - name: edge_of_rows
    matrix: {type: [int8, float16]}
    attrs: {mode: edge}
    inputs: {x: {shape: [1, 2, 4, 5], range: [-3, 5]}, pads: [0, 0, 1, 0, 0, 0, 2, 0]}

  - name: quantized_value
    matrix: {type: [uint8, uint16]}
    inputs:
      x: {shape: [3, 5], range: [-3, 5]}
      pads: [1, 0, 0, 2]
      value: {values: 1.5, static: true, quant: {type: $type, range: [0, 2]}}

  - name: crops
    description: A negative amount removes elements.
    matrix:
      type: [uint8, float16]
      mode: [constant, reflect, edge]
      pads: [{id: only, values: [0, 0, -1, -2, 0, 0, -2, 0]}, {id: and_pads, values: [0, 0, -1, 2, 0, 0, 1, -3]}]
    attrs: {mode: $mode}
    inputs: {x: {shape: [1, 2, 6, 7], range: [-3, 5]}, pads: $pads.values}

  - name: by_nothing
    session: {graph_optimization: none}
    matrix: {type: [uint8, float32]}
    inputs: {x: {shape: [3, 5]}, pads: [0, 0, 0, 0]}

  - name: reflect_large_image
    matrix: {type: [uint8, float16]}
    attrs: {mode: reflect}
    inputs: {x: {shape: [1, 4, 96, 96], range: [1, 10]}, pads: [0, 0, 3, 3, 0, 0, 3, 3]}

  - name: pads_as_attribute
    opset: 10
    matrix: {type: [uint8, float32]}
    attrs: {pads: [1, 2, 2, 0], value: 2.5}
    inputs: {x: {shape: [3, 5], range: [-3, 5]}}

  - name: integers
    description: HTP pads no plain integers.
    expect: {assignment: none}
    matrix: {dtype: [int32, int64]}
    inputs: {x: {shape: [3, 5], dtype: $dtype, range: [-100000, 100000]}, pads: [1, 0, 0, 2], value: -70001}

  - name: fed_value
    description: QNN takes the constant as a parameter.
    expect: {assignment: none}
    inputs: {x: {shape: [3, 5]}, pads: [1, 0, 0, 2], value: {values: 0.75}}

  - name: refused
    description: QNN's Pad has no wrap mode, no axes, at most five dimensions and static amounts.
    expect: {assignment: none}
    matrix:
      form:
        - {id: wrap, mode: wrap, inputs: {x: {shape: [3, 5]}, pads: [1, 0, 0, 2]}}
        - {id: axes, mode: constant, inputs: {x: {shape: [3, 5]}, pads: [1, 2], value: null, axes: [1]}}
        - {id: rank6, mode: constant, inputs: {x: {shape: [2, 1, 2, 1, 2, 3]}, pads: [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]}}
        - {id: fed_pads, mode: constant, inputs: {x: {shape: [3, 5]}, pads: {dtype: int64, values: [1, 0, 0, 2]}}}
    attrs: {mode: $form.mode}
    inputs: $form.inputs

  - name: reflect_past_the_edge
    description: The provider leaves it to the CPU, which rejects it too.
    attrs: {mode: reflect}
    inputs: {x: {shape: [3, 2]}, pads: [0, 2, 0, 0]}
    expect: {assignment: none, error: exceeds maximum allowed}
