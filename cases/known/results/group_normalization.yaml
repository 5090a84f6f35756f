# Written by `qnn-cases accept`.
known:
  - defect: group-norm-rank3-batch
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - ranks[float16-2x6x11]
  - defect: refused-after-layout-change
    outcome: compile
    variants:
      - ranks[float16-1x6x2x3x4]
      - types[bfloat16]
      - types[uint16]
      - types[uint8]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - data[float16-far_from_zero]
      - data[float16-large_epsilon]
      - data[float16-squares_past_float16]
      - fed_parameters[float32]
      - groups[float16-1]
      - groups[float16-2]
      - groups[float16-6]
      - groups[float32-1]
      - groups[float32-2]
      - groups[float32-6]
      - ranks[float16-1x6x11]
      - ranks[float16-2x6x11]
      - unet_block[float16]
