# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [BatchNormalization]
    variants:
      - ranks[float16-1x5x2x3x4]
      - ranks[uint8-1x5x2x3x4]
      - types[int8]
      - types[uint8_int16]
      - types[uint8_uint16]
  - defect: batch-norm-bias-overflow
    outcome: accuracy
    variants:
      - positive_bias[uint8-centred]
  - defect: batch-norm-bias-overflow
    outcome: accuracy
    if: {arch: v73-v81}
    variants:
      - positive_bias[uint16-centred]
      - positive_bias[uint16-mostly_positive]
  - defect: eight-bit-requantized-weights
    outcome: accuracy
    variants:
      - eight_bit_scale[a16w8]
  - defect: refused-after-layout-change
    outcome: compile
    if: {arch: [v68, v69]}
    variants:
      - pixels[uint16]
      - positive_bias[uint16-centred]
      - positive_bias[uint16-mostly_positive]
      - ranks[uint16-2x5x3x4]
      - ranks[uint16-2x5x7]
      - ranks[uint16-3x5x1x1]
      - ranks[uint16-7x5]
      - types[uint16_uint16]
