# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    if: {provider: 2.7.0, arch: v69-v81}
    variants:
      - types[HardSwish-int16]
  - outcome: assignment
    if: {provider: 2.9.0, arch: v68}
    variants:
      - types[HardSwish-int16]
  - outcome: assignment
    on_cpu: [Elu]
    variants:
      - rank5[Elu-float32]
      - rank5[Elu-uint8]
      - types[Elu-bfloat16]
  - outcome: assignment
    on_cpu: [Gelu]
    variants:
      - rank5[Gelu-uint8]
  - outcome: assignment
    on_cpu: [HardSigmoid]
    variants:
      - rank5[HardSigmoid-float32]
      - rank5[HardSwish-float32]
      - rank5[HardSwish-uint8]
      - types[HardSigmoid-bfloat16]
      - types[HardSigmoid-int16]
      - types[HardSigmoid-int8]
  - outcome: assignment
    on_cpu: [HardSigmoid]
    if: {provider: 2.7.0}
    variants:
      - types[HardSwish-bfloat16]
  - outcome: assignment
    on_cpu: [LeakyRelu]
    variants:
      - types[LeakyRelu-int16]
      - types[LeakyRelu-int8]
  - outcome: assignment
    on_cpu: [Relu]
    variants:
      - rank6[Relu]
  - outcome: assignment
    on_cpu: [Selu]
    variants:
      - rank5[Selu-float32]
      - rank5[Selu-uint8]
      - types[Selu-bfloat16]
  - outcome: assignment
    on_cpu: [Sigmoid]
    variants:
      - rank6[Sigmoid]
  - outcome: assignment
    on_cpu: [Softplus]
    variants:
      - rank5[Softplus-float32]
      - rank5[Softplus-uint8]
      - types[Softplus-bfloat16]
  - outcome: assignment
    on_cpu: [Softplus]
    if: {provider: 2.9.0}
    variants:
      - rank5[Mish-float32]
      - rank5[Mish-uint8]
  - outcome: assignment
    on_cpu: [Softplus, Tanh]
    variants:
      - types[Mish-bfloat16]
  - outcome: assignment
    on_cpu: [Softplus, Tanh]
    if: {provider: 2.7.0}
    variants:
      - rank5[Mish-float32]
      - rank5[Mish-uint8]
  - outcome: assignment
    on_cpu: [Tanh]
    variants:
      - types[Tanh-bfloat16]
  - outcome: assignment
    on_cpu: [Tanh]
    if: {provider: 2.7.0}
    variants:
      - rank5[Tanh-float32]
      - rank5[Tanh-uint8]
  - outcome: assignment
    on_cpu: [ThresholdedRelu]
    variants:
      - types[ThresholdedRelu-bfloat16]
  - defect: empty-tensor
    outcome: crash
    variants:
      - empty
  - defect: fixed-output-parameters
    outcome: accuracy
    variants:
      - integer_edges[Sigmoid-uint16]
      - integer_edges[Tanh-uint16]
  - defect: gelu-family-precision
    outcome: accuracy
    variants:
      - negative[Gelu-float16]
      - negative[Gelu-uint16]
      - negative[HardSwish-float16]
      - negative[Swish-float16]
      - negative[com.microsoft.QuickGelu-float16]
  - defect: gelu-family-precision
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - negative[com.microsoft.QuickGelu-uint16]
  - defect: gelu-family-precision
    outcome: [accuracy, assignment]
    if: {provider: 2.9.0, arch: v69-v81}
    variants:
      - types[HardSwish-int16]
  - defect: hard-sigmoid-negative-alpha
    outcome: accuracy
    variants:
      - attributes[HardSigmoid_falling-uint16]
  - defect: partition-without-inputs
    outcome: compile
    variants:
      - rank6[Swish]
  - defect: rank5-not-refused
    outcome: crash
    if: {arch: v68}
    variants:
      - rank5[Relu-float32]
  - defect: softplus-precision
    outcome: accuracy
    variants:
      - negative[Mish-float16]
      - negative[Softplus-float16]
      - negative[Softplus-uint16]
      - types[Mish-float16]
      - types[Softplus-int16]
      - types[Softplus-uint16]
  - defect: softplus-precision
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - negative[Mish-uint16]
      - tails[Mish-uint16]
      - types[Mish-float32]
      - types[Mish-int16]
      - types[Mish-int8]
      - types[Mish-uint16]
      - types[Mish-uint8]
  - defect: swish-quantized
    outcome: accuracy
    variants:
      - integer_edges[Swish-uint16]
      - integer_edges[Swish-uint8]
      - rank5[Swish-uint8]
      - types[Swish-int8]
      - types[Swish-uint8]
  - defect: swish-quantized-alpha
    outcome: compile
    variants:
      - attributes[Swish_alpha-uint16]
      - attributes[Swish_alpha-uint8]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - attributes[Elu_alpha-float32]
      - attributes[Gelu_tanh-float32]
      - attributes[HardSigmoid_both-float32]
      - attributes[HardSigmoid_falling-float32]
      - attributes[HardSigmoid_torch-float32]
      - attributes[Selu_both-float32]
      - attributes[Selu_both-uint16]
      - attributes[Selu_both-uint8]
      - attributes[ThresholdedRelu_alpha-float32]
      - attributes[ThresholdedRelu_alpha-uint16]
      - attributes[ThresholdedRelu_alpha-uint8]
      - attributes[ThresholdedRelu_negative-float32]
      - attributes[ThresholdedRelu_negative-uint16]
      - attributes[ThresholdedRelu_negative-uint8]
      - rank5[Gelu-float32]
      - rank5[ThresholdedRelu-float32]
      - rank5[ThresholdedRelu-uint8]
      - tails[Elu-float32]
      - tails[Gelu-float32]
      - tails[Selu-float32]
      - tails[Selu-uint16]
      - tails[Selu-uint8]
      - types[Elu-float32]
      - types[Gelu-float32]
      - types[HardSigmoid-float32]
      - types[Selu-float32]
      - types[Selu-int16]
      - types[Selu-int8]
      - types[Selu-uint16]
      - types[Selu-uint8]
      - types[ThresholdedRelu-float32]
      - types[ThresholdedRelu-int16]
      - types[ThresholdedRelu-int8]
      - types[ThresholdedRelu-uint16]
      - types[ThresholdedRelu-uint8]
  - defect: v68-no-kernel
    outcome: compile
    if: {provider: 2.7.0, arch: v68}
    variants:
      - types[HardSwish-int16]
