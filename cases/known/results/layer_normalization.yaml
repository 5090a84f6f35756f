# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [LayerNormalization]
    variants:
      - axes[uint8-all]
      - axes[uint8-last_two]
      - operands[float16-leading_ones]
      - operands[uint16-leading_ones]
      - operands[uint8-leading_ones]
      - ranks[float16-2x1x3x2x24]
      - ranks[float32-2x1x3x2x24]
      - ranks[uint16-2x1x3x2x24]
      - ranks[uint8-2x1x3x2x24]
      - types[uint16_uint16]
      - types[uint8_int8]
  - outcome: assignment
    on_cpu: [LayerNormalization]
    if: {arch: [v68, v69]}
    variants:
      - types[uint16_int16]
  - outcome: assignment
    on_cpu: [LayerNormalization]
    if: {provider: 2.7.0}
    variants:
      - axes[float16-all]
      - axes[float16-last_two]
  - defect: layer-norm-separate-bias
    outcome: accuracy
    variants:
      - large_separate_bias[uint8]
      - operands[uint16-bias_per_sample]
