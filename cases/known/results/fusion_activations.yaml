# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    variants:
      - conv_clamp[a16w8-relu6_in_wider_range]
      - conv_clamp[a16w8-relu_in_wider_range]
      - conv_clamp[int8_channel-relu6_in_wider_range]
      - conv_clamp[int8_channel-relu_in_wider_range]
      - conv_clamp[uint8-relu6_in_wider_range]
      - conv_clamp[uint8-relu_in_wider_range]
  - defect: gelu-fusion-constants
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - not_gelu[float32-half_first-half]
      - not_gelu[float32-half_first-one]
      - not_gelu[float32-half_first-root2]
      - not_gelu[float32-half_last-half]
      - not_gelu[float32-half_last-one]
      - not_gelu[float32-half_last-root2]
  - defect: gelu-fusion-missed
    outcome: [assignment, graph]
    on_cpu: [Erf]
    variants:
      - quantized_gelu[uint16-half_first-quantized]
      - quantized_gelu[uint16-half_last-quantized]
      - quantized_gelu[uint8-half_first-quantized]
      - quantized_gelu[uint8-half_last-quantized]
  - defect: hard-swish-fusion
    outcome: accuracy
    if: {provider: 2.7.0}
    variants:
      - hard_swish[float16-gate_last]
      - hard_swish[float32-gate_last]
  - defect: scaled-softmax-axis
    outcome: compile
    if: {provider: 2.7.0}
    variants:
      - scaled_softmax[float32-inner_axis]
      - scaled_softmax_constant_node[float32-11]
  - defect: scaled-softmax-negative
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - scaled_softmax[float32-negative]
  - defect: scaled-softmax-negative
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - scaled_softmax[float16-negative]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - gelu[float32-all-half_first]
      - gelu[float32-all-half_last]
      - gelu[float32-none-half_first]
      - gelu[float32-none-half_last]
      - hard_swish[float32-gate_squared]
      - hard_swish[float32-other_alpha]
      - hard_swish[float32-other_beta]
      - not_gelu[float32-half_first-half]
      - not_gelu[float32-half_first-one]
      - not_gelu[float32-half_first-root2]
      - not_gelu[float32-half_last-half]
      - not_gelu[float32-half_last-one]
      - not_gelu[float32-half_last-root2]
      - quantized_gelu[uint16-half_first-float]
      - quantized_gelu[uint16-half_last-float]
      - quantized_gelu[uint8-half_first-float]
      - quantized_gelu[uint8-half_last-float]
      - tanh_gelu[float32-0.044715]
  - defect: v68-no-kernel
    outcome: compile
    if: {provider: 2.7.0, arch: v68}
    variants:
      - hard_swish[float32-gate_first]
