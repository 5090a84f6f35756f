# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &refused {expect: {assignment: none}}
  - &v68_float32
    tags: [defect]
    xfail: {kind: compile, reason: v68 accepts a float32 graph that it then cannot finalize.}
  - &v68_quantized
    tags: [defect]
    xfail:
      kind: compile
      reason: v68 accepts a quantized Selu, ThresholdedRelu or int16 HardSwish and then cannot finalize it.
  - &softplus
    tags: [defect]
    xfail:
      kind: accuracy
      reason: Softplus, and Mish with it, is a coarse approximation that is off by 0.01 to 0.02.
  - &negative_tail
    tags: [defect]
    xfail:
      kind: accuracy
      reason: Gelu, QuickGelu, Swish and HardSwish are off by up to 0.002 below zero, where their values are small.
  - &swish8
    tags: [defect]
    xfail: {kind: accuracy, reason: An 8-bit Swish is two steps off.}
  - &falling
    tags: [defect]
    xfail: {kind: accuracy, reason: A 16-bit HardSigmoid with a negative alpha returns wrong values.}
  - &swish_alpha
    tags: [defect]
    xfail:
      kind: compile
      reason: A quantized Swish with an alpha is accepted, and then the QNN graph cannot be composed.
  - &swish_rank5
    tags: [defect]
    xfail: {kind: accuracy, reason: A quantized Swish of rank 5 is up to 8% of its range off.}
  - &rank_crash
    tags: [defect]
    xfail: {kind: crash, reason: "On v68, a Relu, Sign or Tan of rank 5 kills the process."}
  - &no_inputs
    tags: [defect]
    xfail: {kind: compile, reason: "The provider takes a partition without inputs, which HTP then cannot compile."}
  - &empty
    tags: [defect]
    xfail: {kind: crash, reason: A Relu of a tensor without elements dies of SIGFPE.}
  - &fixed_parameters
    tags: [defect]
    xfail:
      kind: accuracy
      reason: A 16-bit Sigmoid or Tanh writes an integer graph output in HTP's fixed parameters, not the model's.
  - &swish_edges
    tags: [defect]
    xfail: {kind: accuracy, reason: A quantized Swish between integer graph edges returns wrong values.}

defaults:
  op: $op
  opset: 24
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
      - {<<: *refused, if: {type: [int8, int16], op: [HardSigmoid, LeakyRelu]}}
      - {<<: *refused, if: {type: bfloat16, op: [Elu, HardSigmoid, Selu, Softplus, Tanh, ThresholdedRelu]}}
      - {if: {type: bfloat16, op: HardSwish}, expect: {on_cpu: [HardSigmoid]}}
      - {if: {type: bfloat16, op: Mish}, expect: {on_cpu: [Softplus, Tanh]}}
      # The op runs in float, and its Q/DQ are left to the CPU.
      - {if: {arch: [v73, v81], type: int16, op: HardSwish}, expect: {assignment: some}}
      - {<<: *v68_float32, if: {arch: v68, type: float32, op: [Elu, Gelu, HardSigmoid, Selu, ThresholdedRelu]}}
      - {<<: *v68_quantized, if: {arch: v68, type: [uint8, int8, uint16, int16], op: [Selu, ThresholdedRelu]}}
      - {<<: *v68_quantized, if: {arch: v68, type: int16, op: HardSwish}}
      - {<<: *softplus, if: {type: [uint16, int16], op: Softplus}}
      - {<<: *softplus, if: {type: float16, op: Mish}}
      - {<<: *softplus, if: {arch: [v73, v81], type: [uint8, int8, uint16, int16, float32], op: Mish}}
      - {<<: *swish8, if: {type: [uint8, int8], op: Swish}}

  # Far into both tails, where an exponential inside overflows float16 and a table is coarse.
  # Most results of Sigmoid and Tanh are at their limits, which is the point.
  - name: tails
    matrix:
      op: [Elu, Gelu, HardSwish, Mish, com.microsoft.QuickGelu, Selu, Sigmoid, Softplus, Swish, Tanh]
      type: [uint8, uint16, float32]
    inputs:
      x: {shape: [3, 257], range: [-40, 30]}
    when:
      - {if: {type: uint8, op: Mish}, tags: [smoke]}
      - {<<: *v68_float32, if: {arch: v68, type: float32, op: [Elu, Gelu, Selu]}}
      - {<<: *v68_quantized, if: {arch: v68, type: [uint8, uint16], op: Selu}}
      - {<<: *softplus, if: {arch: [v73, v81], type: uint16, op: Mish}}

  # Only the curved part below zero, which the range of the other cases dwarfs.
  - name: negative
    matrix:
      op: [Elu, Gelu, HardSwish, LeakyRelu, Mish, com.microsoft.QuickGelu, Softplus, Swish]
      type: [uint16, float16]
    inputs:
      x: {shape: [3, 257], range: [-4, 0]}
    when:
      - {<<: *softplus, if: {op: Softplus}}
      - {<<: *softplus, if: {op: Mish, type: float16}}
      - {<<: *softplus, if: {op: Mish, arch: [v73, v81]}}
      - {<<: *negative_tail, if: {op: Gelu}}
      - {<<: *negative_tail, if: {op: [HardSwish, Swish, com.microsoft.QuickGelu], type: float16}}
      - {<<: *negative_tail, if: {op: com.microsoft.QuickGelu, arch: [v73, v81]}}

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
      - {<<: *v68_float32, if: {arch: v68, type: float32, f.op: [Elu, Gelu, HardSigmoid, Selu, ThresholdedRelu]}}
      - {<<: *v68_quantized, if: {arch: v68, type: [uint8, uint16], f.op: [Selu, ThresholdedRelu]}}
      - {<<: *falling, if: {type: uint16, f: HardSigmoid_falling}}
      - {<<: *swish_alpha, if: {type: [uint8, uint16], f: Swish_alpha}}

  - name: scalar
    matrix: {op: [LeakyRelu, Sigmoid, Tanh], type: [uint8, float32]}
    inputs:
      x: {values: -0.75}

  - name: rank5
    matrix: {op: *ops, type: [uint8, float32]}
    inputs:
      x: {shape: [2, 3, 2, 5, 3], range: [-5, 3.3]}
    when:
      - {<<: *refused, if: {op: [Elu, Selu, Softplus, Tanh]}}
      - {<<: *refused, if: {op: Gelu, type: uint8}}
      - {<<: *refused, if: {op: HardSigmoid, type: float32}}
      - {if: {op: HardSwish}, expect: {on_cpu: [HardSigmoid]}}
      - {if: {op: Mish}, expect: {on_cpu: [Softplus, Tanh]}}
      - {<<: *v68_float32, if: {arch: v68, type: float32, op: [Gelu, ThresholdedRelu]}}
      - {<<: *v68_quantized, if: {arch: v68, type: uint8, op: ThresholdedRelu}}
      - {<<: *rank_crash, if: {arch: v68, type: float32, op: Relu}}
      - {<<: *swish_rank5, if: {type: uint8, op: Swish}}

  - name: rank6
    matrix: {op: [Relu, Sigmoid, Swish]}
    inputs:
      x: {shape: [2, 1, 3, 2, 5, 3], range: [-5, 3.3]}
    when:
      - {<<: *refused, if: {op: [Relu, Sigmoid]}}
      - {<<: *no_inputs, if: {op: Swish}}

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
      x: {shape: [4, 33], range: [-5, 3.3]}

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
      x: {shape: [4, 133], range: [-5, 3.3]}
    when:
      - {<<: *fixed_parameters, if: {op: [Sigmoid, Tanh], bits: uint16}}
      - {<<: *swish_edges, if: {op: Swish}}

  # The output's zero point is not at its minimum, so saturation cannot stand in for the op.
  - name: relu_keeps_parameters
    op: Relu
    tensors: {output: {quant: {like: x}}}
    matrix: {type: [uint8, int8, uint16]}
    inputs:
      x: {shape: [4, 33], range: [-5, 3.3]}

  - name: relu_of_integers
    op: Relu
    description: HTP has no integer Relu.
    expect: {assignment: none}
    matrix: {dtype: [int8, int32]}
    inputs:
      x: {shape: [4, 33], dtype: $dtype, range: [-100, 100]}

  - name: models
    op: $f.op
    matrix:
      f:
        - {id: bert_gelu, op: Gelu, shape: [1, 16, 3072]}
        - {id: mobilenet_hardswish, op: HardSwish, shape: [1, 240, 14, 14]}
        - {id: squeeze_excite_sigmoid, op: Sigmoid, shape: [1, 672, 1, 1]}
      type: [uint8, float16]
    inputs:
      x: {shape: $f.shape, normal: [0, 2]}

  - name: empty
    <<: *empty
    op: Relu
    inputs:
      x: {shape: [0, 4]}

  - name: not_taken
    description: The provider has no builder for these ops.
    expect: {assignment: none}
    matrix: {op: [Celu, Hardmax, Shrink, Softsign, com.microsoft.FastGelu]}
    inputs:
      x: {shape: [3, 7]}
