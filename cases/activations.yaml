# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: $op
  opset: 24
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    - {if: {type: [float16, bfloat16]}, precision: $type}

cases:
  - name: types
    matrix:
      op: &ops [Elu, Gelu, HardSigmoid, HardSwish, LeakyRelu, Mish, com.microsoft.QuickGelu,
                Relu, Selu, Sigmoid, Softplus, Swish, Tanh, ThresholdedRelu]
      type: [uint8, int8, uint16, int16, float32, float16, bfloat16]
    inputs:
      x: {shape: [2, 5, 7, 9], range: [-5, 3.3]}
    when:
      - {if: {type: float16, op: [Elu, Gelu, Selu, Swish, Softplus, ThresholdedRelu]}, tags: [smoke]}
      - if: {type: uint8, op: [HardSigmoid, HardSwish, LeakyRelu, com.microsoft.QuickGelu, Relu, Sigmoid, Tanh]}
        tags: [smoke]
      # These come from tables, or run in float16 between the Q/DQ pairs.
      - {if: {op: com.microsoft.QuickGelu, type: [uint16, int16]}, tolerance: null}
      - {if: {op: Selu, type: [uint16, int16]}, tolerance: &several_roundings {range: 0.0004, rel: 0.002}}
      - {if: {op: Softplus, type: [float32, float16]}, tolerance: null}
      - {if: {op: HardSwish, type: int16}, tolerance: null}

  # Far into both tails, where an exponential inside overflows float16 and a table is coarse.
  # Most results of Sigmoid and Tanh are at their limits, which is the point.
  - name: tails
    matrix:
      op: [Elu, Gelu, HardSwish, Mish, com.microsoft.QuickGelu, Selu, Sigmoid, Softplus, Swish, Tanh]
      type: [uint8, uint16, float32]
    inputs:
      x: {shape: [257, 3], range: [-40, 30]}
    when:
      - {if: {type: uint8, op: Mish}, tags: [smoke]}
      # A table is stretched over a wide range here.
      - {if: {op: [Gelu, Selu, Softplus], type: uint16}, tolerance: null}
      - {if: {op: Mish, type: float32}, tolerance: null}

  # Only the curved part below zero, which the range of the other cases dwarfs.
  - name: negative
    matrix:
      op: [Elu, Gelu, HardSwish, LeakyRelu, Mish, com.microsoft.QuickGelu, Softplus, Swish]
      type: [uint16, float16]
    inputs:
      x: {shape: [3, 257], range: [-4, 0]}
    when:
      # The definition, evaluated in float16, is off by up to 0.0005 here.
      - {if: {op: [Gelu, com.microsoft.QuickGelu]}, tolerance: &float16 {abs: 0.0005}}
      - {if: {op: [HardSwish, Swish], type: float16}, tolerance: *float16}
      - {if: {op: Swish, type: uint16}, tolerance: null}

  - name: attributes
    op: $f.op
    attrs: $f.attrs
    matrix:
      f:
        - {id: Elu_alpha, op: Elu, attrs: {alpha: 2.5}}
        # The two forms differ by less than HTP resolves, so this shows only that the attribute is accepted.
        - {id: Gelu_tanh, op: Gelu, attrs: {approximate: tanh}}
        - {id: HardSigmoid_torch, op: HardSigmoid, attrs: {alpha: 0.16666667, beta: 0.5}}
        - {id: HardSigmoid_both, op: HardSigmoid, attrs: {alpha: 0.3, beta: 0.7}}
        - {id: HardSigmoid_falling, op: HardSigmoid, attrs: {alpha: -0.25, beta: 0.3}}
        - {id: LeakyRelu_gentle, op: LeakyRelu, attrs: {alpha: 0.2}}
        - {id: LeakyRelu_steep, op: LeakyRelu, attrs: {alpha: 1.7}}
        - {id: LeakyRelu_negative, op: LeakyRelu, attrs: {alpha: -0.5}}
        - {id: QuickGelu_silu, op: com.microsoft.QuickGelu, attrs: {alpha: 1}}
        - {id: QuickGelu_alpha, op: com.microsoft.QuickGelu, attrs: {alpha: 0.6}}
        - {id: QuickGelu_negative, op: com.microsoft.QuickGelu, attrs: {alpha: -1.702}}
        - {id: Selu_both, op: Selu, attrs: {alpha: 0.8, gamma: 2}}
        - {id: Swish_alpha, op: Swish, attrs: {alpha: 2.5}}
        - {id: ThresholdedRelu_alpha, op: ThresholdedRelu, attrs: {alpha: 0.4}}
        - {id: ThresholdedRelu_negative, op: ThresholdedRelu, attrs: {alpha: -1.3}}
      type: [uint8, uint16, float32]
    exclude: [{f: Gelu_tanh, type: [uint8, uint16]}]
    inputs:
      x: {shape: [2, 9, 13], range: [-5, 3.3]}
    when:
      # Stored, so that the input's own Quantize cannot move a value across the threshold.
      - if: {f.op: ThresholdedRelu, type: [uint8, uint16]}
        quant: {type: $type, stored: true}
      # These run in float16 between the Q/DQ pairs.
      - {if: {f.op: com.microsoft.QuickGelu, type: uint16}, tolerance: null}
      - {if: {f.op: Selu, type: uint16}, tolerance: *several_roundings}

  - name: scalar
    matrix: {op: [LeakyRelu, Sigmoid, Tanh], type: [uint8, float32]}
    inputs:
      x: {values: -0.75}

  - name: rank5
    matrix: {op: *ops, type: [uint8, float32]}
    inputs:
      x: {shape: [2, 3, 2, 5, 3], range: [-5, 3.3]}

  - name: rank6
    matrix: {op: [Relu, Sigmoid, Swish]}
    inputs:
      x: {shape: [2, 1, 3, 2, 5, 3], range: [-5, 3.3]}

  - name: opsets
    op: $f.op
    opset: $f.opset
    matrix:
      f:
        - {op: LeakyRelu, opset: 15}
        - {op: LeakyRelu, opset: 16}
        - {op: Relu, opset: 13}
        - {op: HardSwish, opset: 14}
        - {op: com.microsoft.Gelu, opset: 13}
      type: [uint8, float16]
    inputs:
      x: {shape: [33, 4], range: [-5, 3.3]}

  # HTP's 16-bit Sigmoid and Tanh have fixed output parameters, which a quantizer for QNN sets.
  - name: fixed_output
    op: $f.op
    tensors: {output: {quant: {type: $type, scale: $f.scale, zero_point: $f.zero_point}}}
    matrix:
      f:
        - {id: Sigmoid, op: Sigmoid, scale: 1.52587890625e-5, zero_point: 0}
        - {id: Tanh, op: Tanh, scale: 3.0517578125e-5, zero_point: 32768}
      type: [uint16]
    inputs:
      x: {shape: [4, 133], range: [-5, 3.3]}

  - name: integer_edges
    matrix: {op: [Gelu, HardSwish, Sigmoid, Swish, Tanh], bits: [uint8, uint16]}
    quant: {type: $bits, stored: true}
    inputs:
      x: {shape: [133, 4], range: [-5, 3.3]}

  # The output's zero point is not at its minimum, so saturation cannot stand in for the op.
  - name: relu_keeps_parameters
    op: Relu
    tensors: {output: {quant: {like: x}}}
    matrix: {type: [uint8, int8, uint16]}
    inputs:
      x: {shape: [33, 4], range: [-3.3, 5]}

  - name: relu_of_integers
    op: Relu
    description: HTP has no integer Relu.
    expect: {assignment: none}
    matrix: {dtype: [int8, int32]}
    inputs:
      x: {shape: [4, 33], dtype: $dtype, range: [-100, 100]}

  - name: empty
    op: Relu
    inputs:
      x: {shape: [0, 4]}

  - name: not_taken
    description: The provider has no builder for these ops.
    expect: {assignment: none}
    matrix: {op: [Celu, Hardmax, Shrink, Softsign, com.microsoft.FastGelu]}
    inputs:
      x: {shape: [3, 7]}
