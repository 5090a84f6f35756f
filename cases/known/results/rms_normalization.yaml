# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [RMSNormalization]
    variants:
      - axes[rms-float16-all]
      - axes[rms-uint8-all]
      - ranks[rms-float16-2x1x3x2x24]
      - ranks[rms-uint16-2x1x3x2x24]
      - ranks[rms-uint8-2x1x3x2x24]
      - scales[rms-uint16-per_token]
      - scales[rms-uint8-per_token]
      - types[rms-int8]
  - outcome: assignment
    on_cpu: [RMSNormalization]
    if: {provider: 2.7.0}
    variants:
      - ranks[rms-float32-2x1x3x2x24]
      - scales[rms-float16-per_token]
  - outcome: assignment
    on_cpu: [SimplifiedLayerNormalization]
    variants:
      - axes[simplified-float16-all]
      - axes[simplified-uint8-all]
      - ranks[simplified-float16-2x1x3x2x24]
      - ranks[simplified-uint16-2x1x3x2x24]
      - ranks[simplified-uint8-2x1x3x2x24]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - ranks[rms-float32-24]
      - ranks[rms-float32-2x3x2x24]
      - ranks[rms-float32-2x5x24]
      - ranks[rms-float32-5x24]
  - defect: v68-no-kernel
    outcome: compile
    if: {provider: 2.9.0, arch: v68}
    variants:
      - ranks[rms-float32-2x1x3x2x24]
