# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, quant: uint8, precision: null}
  - &uint16 {id: uint16, quant: uint16, precision: null}
  - &float32 {id: float32, quant: null, precision: null}
  - &float16 {id: float16, quant: null, precision: float16}
  - &x {shape: [2, 5, 16], range: [-3, 3]}
  - &bound {values: -8, static: true, quant: uint8}

defaults:
  quant: $type.quant
  precision: $type.precision
  tolerance: tight

cases:
  - name: gelu
    matrix:
      type: [*float32, *float16]
      # ONNX Runtime has a Gelu fusion of its own, which `none` keeps out of the way.
      level: [none, all]
      ending: &endings
        - {id: half_first, first: [x, half], last: [product, sum]}
        - {id: half_last, first: [x, sum], last: [product, half]}
    session: {graph_optimization: $level}
    inputs: &gelu_inputs {x: *x, root2: 1.4142135, one: 1, half: 0.5}
    nodes: &gelu
      - {op: Div, inputs: [x, root2], outputs: [scaled]}
      - {op: Erf, inputs: [scaled], outputs: [erf]}
      - {op: Add, inputs: [erf, one], outputs: [sum]}
      - {op: Mul, inputs: $ending.first, outputs: [product]}
      - {op: Mul, inputs: $ending.last, outputs: [y]}
    expect: {qnn_ops: {Gelu: 1}}
    when:
      - {if: {type: float32, level: none, ending: half_first}, tags: [smoke]}

  - name: gelu_by_reciprocal
    matrix:
      type: [*float16]
      ending: *endings
    inputs: {x: *x, reciprocal: 0.70710678, one: 1, half: 0.5}
    nodes:
      - {op: Mul, inputs: [x, reciprocal], outputs: [scaled]}
      - {op: Erf, inputs: [scaled], outputs: [erf]}
      - {op: Add, inputs: [erf, one], outputs: [sum]}
      - {op: Mul, inputs: $ending.first, outputs: [product]}
      - {op: Mul, inputs: $ending.last, outputs: [y]}
    expect: {qnn_ops: {Gelu: 1}}

  - name: quantized_gelu
    matrix:
      type: [*uint8, *uint16]
      ending: *endings
      inside:
        - {id: float, scaled: &float {quant: none}, erf: *float, sum: *float, product: *float}
        - {id: quantized}
    inputs: *gelu_inputs
    nodes: *gelu
    tensors: $inside
    expect: {qnn_ops: {Gelu: 1}}
    when:
      # Gelu comes from a table.
      - {if: {type: uint16, inside: float}, tolerance: null}

  - name: not_gelu
    description: With another constant the pattern is not Gelu.
    matrix:
      type: [*float32]
      ending: *endings
      changed: [root2, one, half]
    inputs: *gelu_inputs
    nodes: *gelu
    expect: {assignment: some}
    when:
      - {if: {changed: root2}, inputs: {root2: 2}}
      - {if: {changed: one}, inputs: {one: 2}}
      - {if: {changed: half}, inputs: {half: 0.25}}

  - name: tanh_gelu
    matrix:
      type: [*float32, *float16]
      cubic: [0.044715, 0.2]
    inputs: {x: *x, cubic: $cubic, root: 0.7978846, one: 1, half: 0.5}
    nodes:
      - {op: Mul, inputs: [x, x], outputs: [square]}
      - {op: Mul, inputs: [square, x], outputs: [cube]}
      - {op: Mul, inputs: [cube, cubic], outputs: [term]}
      - {op: Add, inputs: [x, term], outputs: [inner]}
      - {op: Mul, inputs: [inner, root], outputs: [scaled]}
      - {op: Tanh, inputs: [scaled], outputs: [tanh]}
      - {op: Add, inputs: [tanh, one], outputs: [sum]}
      - {op: Mul, inputs: [x, sum], outputs: [product]}
      - {op: Mul, inputs: [product, half], outputs: [y]}
    expect: {qnn_ops: {Gelu: 1, Tanh: 0}}
    when:
      - {if: {cubic: 0.2}, expect: {qnn_ops: {Gelu: 0, Tanh: 1}}}

  - name: hard_swish
    description: The provider has a fusion for this, which no variant triggers whole, so only the values are checked.
    matrix:
      type: [*uint8, *float32, *float16]
      form:
        - {id: gate_first, alpha: 0.16666667, beta: 0.5, operands: [gate, x]}
        - {id: gate_last, alpha: 0.16666667, beta: 0.5, operands: [x, gate]}
        - {id: other_alpha, alpha: 0.2, beta: 0.5, operands: [x, gate]}
        - {id: other_beta, alpha: 0.16666667, beta: 0.4, operands: [x, gate]}
        - {id: gate_squared, alpha: 0.16666667, beta: 0.5, operands: [gate, gate]}
    inputs: {x: {<<: *x, range: [-5, 5]}}
    nodes:
      - {op: HardSigmoid, attrs: {alpha: $form.alpha, beta: $form.beta}, inputs: [x], outputs: [gate]}
      - {op: Mul, inputs: $form.operands, outputs: [y]}

  - name: scaled_softmax
    matrix:
      type: [*float32, *float16]
      form:
        - {id: scale_last, operands: [x, scale], axis: 2, scale: 0.5}
        - {id: scale_first, operands: [scale, x], axis: -1, scale: 0.5}
        - {id: inner_axis, operands: [x, scale], axis: 1, scale: 0.5}
        - {id: negative, operands: [x, scale], axis: -1, scale: -0.5}
        - {id: one_element, operands: [x, scale], axis: -1, scale: [0.5]}
        - {id: per_column, operands: [x, scale], axis: -1, scale: {shape: [16], range: [0.2, 1], static: true}}
        - {id: fed, operands: [x, scale], axis: -1, scale: {values: 0.5}}
    inputs: {x: *x, scale: $form.scale}
    nodes:
      - {op: Mul, inputs: $form.operands, outputs: [scaled]}
      - {op: Softmax, attrs: {axis: $form.axis}, inputs: [scaled], outputs: [y]}
    expect: {qnn_ops: {Softmax: 1}}
    when:
      - {if: {type: float32, form: [scale_last, scale_first]}, expect: {qnn_ops: {Softmax: 1, ElementWiseMultiply: 0}}}
      - {if: {type: float32, form: scale_last}, tags: [smoke]}
      # The exponentials and their sum are rounded to float16.
      - {if: {type: float32, form: inner_axis}, tolerance: null}

  - name: scaled_softmax_constant_node
    matrix:
      type: [*float32]
      opset: [11, 13]
    opset: $opset
    inputs: {x: *x}
    nodes:
      - {op: Constant, attrs: {value: {values: 0.5}}, inputs: [], outputs: [scale]}
      - {op: Mul, inputs: [x, scale], outputs: [scaled]}
      - {op: Softmax, inputs: [scaled], outputs: [y]}
    expect: {qnn_ops: {Softmax: 1, ElementWiseMultiply: 0}}
    when:
      # Before opset 13 the default axis is 1.
      - {if: {opset: 11}, expect: {qnn_ops: {Softmax: 1}}}

  - name: conv_clamp
    description: A clamp that the output's range already implies is dropped. Any other must stay.
    matrix:
      type:
        - *uint8
        - {id: int8_channel, quant: {activations: int8, weights: {type: int8, symmetric: true, axis: 0}}, precision: null}
        - {id: a16w8, quant: {activations: uint16, weights: {type: int8, symmetric: true}}, precision: null}
      clamp:
        - {id: relu, op: Relu, inputs: [sum], low: null, high: null, range: [0, 8]}
        - {id: relu6, op: Clip, inputs: [sum, low, high], low: 0, high: 6, range: [0, 6]}
        - {id: quantized_bounds, op: Clip, inputs: [sum, low, high], low: *bound, high: {<<: *bound, values: 9}, range: [-7, 8]}
        - {id: relu_in_wider_range, op: Relu, inputs: [sum], low: null, high: null, range: [-8, 8]}
        - {id: relu6_in_wider_range, op: Clip, inputs: [sum, low, high], low: 0, high: 6, range: [0, 12]}
    inputs:
      x: {shape: [1, 3, 6, 6], range: [-3, 3]}
      w: {shape: [4, 3, 3, 3], static: true}
      b: {shape: [4], range: [-1, 3], static: true}
      low: $clamp.low
      high: $clamp.high
    nodes:
      - {op: Conv, inputs: [x, w, b], outputs: [sum]}
      - {op: $clamp.op, inputs: $clamp.inputs, outputs: [y]}
    tensors: {sum: {quant: none}, y: {quant: {range: $clamp.range}}}
    expect: {qnn_ops: {Conv2d: 1, Relu: 0, ReluMinMax: 0, Dequantize: 1}}
    when:
      - {if: {type: uint8, clamp: relu}, tags: [smoke]}
      - {if: {clamp: relu_in_wider_range}, expect: {qnn_ops: {Relu: 1}}}
      - {if: {clamp: relu6_in_wider_range}, expect: {qnn_ops: {ReluMinMax: 1}}}
      # The Clip goes, and the DequantizeLinear of each bound stays behind.
      - {if: {clamp: quantized_bounds}, expect: {qnn_ops: {Conv2d: 1, ReluMinMax: 0, Dequantize: 3}}}
