# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    variants:
      - bias_scale[a16w8-plain-uint8]
      - bias_scale[uint8_channel-plain-uint8]
  - outcome: assignment
    if: {provider: 2.9.0}
    variants:
      - weights[int16_int8-3d]
  - outcome: assignment
    on_cpu: [Conv]
    if: {provider: 2.9.0, arch: v68}
    variants:
      - no_bias[uint16-3d-false]
      - no_bias[uint16-3d-true]
      - no_bias[uint16-depthwise-false]
      - no_bias[uint16-depthwise-true]
      - no_bias[uint16-plain-false]
      - no_bias[uint16-plain-true]
      - weights[uint16_int16-1d]
      - weights[uint16_int16-3d]
      - weights[uint16_int16-depthwise]
      - weights[uint16_int16-plain]
      - weights[uint16_int16_channel-1d]
      - weights[uint16_int16_channel-3d]
      - weights[uint16_int16_channel-depthwise]
      - weights[uint16_int16_channel-plain]
      - weights[uint16_uint16-1d]
      - weights[uint16_uint16-3d]
      - weights[uint16_uint16-depthwise]
      - weights[uint16_uint16-plain]
  - defect: bias-not-requantized
    outcome: accuracy
    variants:
      - bias_scale[a16w8-plain-doubled]
      - bias_scale[a16w8-plain-one_scale]
      - bias_scale[a16w8-plain-quartered]
      - bias_scale[uint8_channel-plain-one_scale]
  - defect: conv-float-leading-pad
    outcome: accuracy
    variants:
      - window_2d[float16-plain-pads_beyond_kernel]
  - defect: conv-float-leading-pad
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - window_2d[float32-plain-pads_beyond_kernel]
  - defect: conv3d-int4
    outcome: compile
    variants:
      - weights[uint16_int4_channel-3d]
      - weights[uint16_negative_axis-3d]
      - weights[uint8_int4_channel-3d]
  - defect: eight-bit-requantized-weights
    outcome: accuracy
    variants:
      - weights[uint16_uint8-1d]
      - weights[uint16_uint8-3d]
      - weights[uint16_uint8-depthwise]
      - weights[uint16_uint8-plain]
  - defect: refused-after-layout-change
    outcome: compile
    variants:
      - bfloat16[bfloat16-3d]
      - bias_scale[a16w8-plain-doubled_fed]
      - bias_scale[uint8_channel-plain-doubled_fed]
      - same_dilated[uint8-plain-SAME_LOWER]
      - same_dilated[uint8-plain-SAME_UPPER]
      - weights[uint16_int4-plain]
      - weights[uint8_uint8_channel-plain]
      - window_3d[a16w8-plain-dilated]
      - window_3d[float32-plain-dilated]
      - window_3d[uint8-plain-dilated]
  - defect: refused-after-layout-change
    outcome: compile
    if: {arch: v69-v81}
    variants:
      - no_bias[uint16-3d-false]
      - no_bias[uint16-3d-true]
      - weights[uint16_int16-3d]
      - weights[uint16_int16_channel-3d]
      - weights[uint16_uint16-1d]
      - weights[uint16_uint16-3d]
  - defect: refused-after-layout-change
    outcome: compile
    if: {arch: v69}
    variants:
      - no_bias[uint16-depthwise-false]
      - no_bias[uint16-depthwise-true]
      - no_bias[uint16-plain-false]
      - no_bias[uint16-plain-true]
      - weights[uint16_int16-1d]
      - weights[uint16_int16-depthwise]
      - weights[uint16_int16-plain]
      - weights[uint16_int16_channel-1d]
      - weights[uint16_int16_channel-depthwise]
      - weights[uint16_int16_channel-plain]
      - weights[uint16_uint16-depthwise]
      - weights[uint16_uint16-plain]
  - defect: refused-after-layout-change
    outcome: compile
    if: {provider: 2.7.0, arch: [v68, v69]}
    variants:
      - no_bias[uint16-depthwise-false]
      - no_bias[uint16-depthwise-true]
      - no_bias[uint16-plain-false]
      - no_bias[uint16-plain-true]
      - weights[uint16_int16-1d]
      - weights[uint16_int16-depthwise]
      - weights[uint16_int16-plain]
      - weights[uint16_int16_channel-1d]
      - weights[uint16_int16_channel-depthwise]
      - weights[uint16_int16_channel-plain]
      - weights[uint16_uint16-depthwise]
      - weights[uint16_uint16-plain]
  - defect: refused-after-layout-change
    outcome: compile
    if: {provider: 2.7.0}
    variants:
      - no_bias[uint16-3d-false]
      - no_bias[uint16-3d-true]
      - weights[int16_int8-3d]
      - weights[int16_int8-depthwise]
      - weights[uint16_int16-3d]
      - weights[uint16_int16_channel-3d]
      - weights[uint16_uint16-1d]
      - weights[uint16_uint16-3d]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - groups[float16-depthwise_3d]
      - groups[float16-grouped_3d]
      - groups[float32-depthwise_3d]
      - groups[float32-grouped_3d]
      - no_bias[float16-3d-false]
      - no_bias[float16-3d-true]
      - window_3d[float32-plain-default]
      - window_3d[float32-plain-same_lower]
      - window_3d[float32-plain-same_upper]
      - window_3d[float32-plain-uneven_pads]
      - window_3d[float32-plain-uneven_strides]
