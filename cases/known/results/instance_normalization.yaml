# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [InstanceNormalization]
    if: {provider: 2.7.0}
    variants:
      - ranks[float16-1x5x2x3x4]
      - ranks[float32-1x5x2x3x4]
      - ranks[uint16-1x5x2x3x4]
      - ranks[uint8-1x5x2x3x4]
  - defect: refused-after-layout-change
    outcome: compile
    variants:
      - types[int8]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - data[float16-far_from_zero]
      - data[float16-large_epsilon]
      - data[float16-small_variance]
      - data[float16-squares_past_float16]
      - fed_parameters[float16]
      - ranks[float16-1x5x19]
      - ranks[float16-1x5x7x9]
      - ranks[float16-2x5x4x6]
      - ranks[float16-3x5x19]
      - ranks[float32-1x5x19]
      - ranks[float32-1x5x7x9]
      - ranks[float32-2x5x4x6]
      - ranks[float32-3x5x19]
  - defect: v68-no-kernel
    outcome: compile
    if: {provider: 2.9.0, arch: v68}
    variants:
      - ranks[float16-1x5x2x3x4]
      - ranks[float32-1x5x2x3x4]
