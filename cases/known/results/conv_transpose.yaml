# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [ConvTranspose]
    variants:
      - window_1d[float16-1d-dilated]
      - window_1d[uint8-1d-dilated]
      - window_2d[a16w8-2d-dilated]
      - window_2d[float16-2d-dilated]
      - window_2d[float32-2d-dilated]
      - window_2d[uint8-2d-dilated]
      - window_3d[float32-3d-dilated]
      - window_3d[uint8-3d-dilated]
  - outcome: assignment
    on_cpu: [ConvTranspose]
    if: {provider: 2.9.0, arch: v68}
    variants:
      - weights[uint16_int16-1d]
      - weights[uint16_int16-2d]
      - weights[uint16_int16-3d]
  - defect: bias-not-requantized
    outcome: accuracy
    variants:
      - bias[a16w8-2d-doubled_scale]
  - defect: conv-transpose-3d-geometry
    outcome: accuracy
    variants:
      - window_3d[uint8-3d-same_lower]
      - window_3d[uint8-3d-uneven_pads]
  - defect: conv-transpose-3d-geometry
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - window_3d[float32-3d-same_lower]
      - window_3d[float32-3d-uneven_pads]
  - defect: conv-transpose-3d-geometry
    outcome: compile
    variants:
      - window_3d[uint8-3d-uneven_strides]
  - defect: conv-transpose-3d-geometry
    outcome: compile
    if: {arch: v69-v81}
    variants:
      - window_3d[float32-3d-uneven_strides]
  - defect: conv-transpose-depthwise-bias
    outcome: accuracy
    variants:
      - layers[a16w8-depthwise]
  - defect: conv3d-int4
    outcome: compile
    variants:
      - weights[uint16_int4_channel-3d]
  - defect: eight-bit-requantized-weights
    outcome: accuracy
    variants:
      - weights[uint16_uint8-1d]
      - weights[uint16_uint8-2d]
      - weights[uint16_uint8-3d]
  - defect: refused-after-layout-change
    outcome: compile
    variants:
      - bias[a16w8-2d-fed]
      - layers[a16w8-grouped]
      - weights[bfloat16-3d]
  - defect: refused-after-layout-change
    outcome: compile
    if: {arch: v69-v81}
    variants:
      - weights[uint16_int16-3d]
  - defect: refused-after-layout-change
    outcome: compile
    if: {arch: v69}
    variants:
      - weights[uint16_int16-1d]
      - weights[uint16_int16-2d]
  - defect: refused-after-layout-change
    outcome: compile
    if: {provider: 2.7.0, arch: [v68, v69]}
    variants:
      - weights[uint16_int16-1d]
      - weights[uint16_int16-2d]
  - defect: refused-after-layout-change
    outcome: compile
    if: {provider: 2.7.0}
    variants:
      - weights[uint16_int16-3d]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - fed_weight[float32-3d]
      - window_3d[float32-3d-default]
      - window_3d[float32-3d-even_pads]
      - window_3d[float32-3d-same_lower]
      - window_3d[float32-3d-uneven_pads]
      - window_3d[float32-3d-uneven_strides]
