# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: Clip
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    # Values are only copied, so a whole step would be an error.
    - {if: {type: [uint8, int8]}, tolerance: {steps: 0.25}}
    - {if: {type: [float16, bfloat16]}, precision: $type}

cases:
  # The output keeps the input's parameters. With its own, saturation would clip, and the op would be optimized away.
  - name: bounds
    matrix:
      bounds:
        - {id: both, min: -2.5, max: 3}
        - {id: relu6, min: 0, max: 6}
        - {id: min_only, min: -1.5, max: null}
        - {id: max_only, min: null, max: 2}
        - {id: above_zero, min: 1, max: 5}
        - {id: below_zero, min: -5, max: -1}
        - {id: neither, min: null, max: null}
      type: [uint8, int8, uint16, float32, float16]
    inputs: {x: &x {shape: [2, 3, 5, 7], range: [-6, 8]}, min: $bounds.min, max: $bounds.max}
    when:
      - &like_input {if: {type: [uint8, uint16, int8]}, tensors: {output: {quant: {like: x}}}}
      - {if: {bounds: both, type: [uint8, float32]}, tags: [smoke]}

  - name: bfloat16
    precision: bfloat16
    inputs: {x: *x, min: -2.5, max: 3}

  - name: requantized
    tensors: {output: {quant: {range: [-4, 4]}}}
    matrix: {type: [uint8, uint16]}
    inputs: {x: *x, min: -2.5, max: 3}
    when:
      # Requantizing may round the other way.
      - {if: {type: uint8}, tolerance: tight}

  - name: quantized_bounds
    tensors: {output: {quant: {like: x}}}
    matrix:
      type: [uint8, uint16]
      which:
        - {id: min, min: $type, max: none}
        - {id: max, min: none, max: $type}
        - {id: both, min: $type, max: $type}
    inputs:
      x: *x
      min: {values: -2.5, static: true, quant: $which.min}
      max: {values: 3, static: true, quant: $which.max}

  - name: bounds_quantized_in_the_graph
    quant: uint8
    tensors: {output: {quant: {like: x}}}
    inputs:
      x: *x
      min: {values: -2.5, static: true, quant: {type: uint8, stored: false}}
      max: {values: 3, static: true, quant: {type: uint8, stored: false}}
    tolerance: {steps: 0.25}

  - name: ranks
    matrix:
      shape: [[], [67], [2, 3, 2, 5, 3], [2, 1, 3, 2, 5, 3]]
      type: [uint8, float32]
    inputs: {x: {shape: $shape, range: [-6, 8]}, min: -2.5, max: 3}
    when:
      - {<<: *like_input, if: {type: uint8}}

  - name: attributes
    description: Before opset 11 the bounds are attributes.
    opset: 10
    attrs: $attrs
    matrix:
      attrs: [{id: both, min: -2.5, max: 3}, {id: min_only, min: -2.5}, {id: max_only, max: 3}]
    inputs: {x: *x}

  - name: crossed_bounds
    description: With min above max, ONNX makes every element max, and QNN has no such op.
    expect: {assignment: none}
    inputs: {x: *x, min: 3, max: 1}

  - name: integers
    matrix: {dtype: [int8, uint8, int32, int64]}
    inputs: {x: {shape: [5, 13], dtype: $dtype, range: [0, 120]}, min: 20, max: 90}

  - name: run_time_bounds
    description: QNN takes the bounds as parameters, so they must be constant.
    expect: {assignment: none}
    matrix: {static: [{id: min, min: false, max: true}, {id: max, min: true, max: false}]}
    inputs:
      x: *x
      min: {values: -2.5, static: $static.min}
      max: {values: 3, static: $static.max}
