# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, x: uint8, w: uint8, precision: null}
  - &a16w8 {id: a16w8, x: uint16, w: {type: int8, symmetric: true, axis: 1}, precision: null}
  - &float32 {id: float32, x: null, w: null, precision: null}
  - &float16 {id: float16, x: null, w: null, precision: float16}
  - &plain {id: 2d, x: [1, 3, 4, 5], w: [3, 4, 3, 4], b: [4], attrs: {strides: [2, 2]}}
  - &line {id: 1d, x: [2, 3, 7], w: [3, 5, 4], b: [5], attrs: {strides: [2]}}
  - &volume {id: 3d, x: [1, 3, 3, 4, 3], w: [3, 2, 2, 3, 3], b: [2], attrs: {strides: [2, 2, 2]}}
  - &x {shape: $conv.x, range: [-2, 3]}
  - &w {shape: $conv.w, range: [-1, 0.7], static: true, quant: $type.w}
  - &b {shape: $conv.b, static: true}
  - &refused {expect: {assignment: none}}
  - &no_v68_kernel
    tags: [defect]
    xfail: {kind: compile, reason: v68 accepts a float op that it has in neither float32 nor float16 and then cannot finalize it.}
  - &refused_late
    tags: [defect]
    xfail: {kind: compile, reason: "The provider takes the node and then refuses it in NHWC layout, so the session fails to open instead of falling back."}
  - &asymmetric_weights
    tags: [defect]
    xfail: {kind: accuracy, reason: "With 16-bit activations, asymmetric 8-bit weights are requantized to fit int8, which leaves 8-bit accuracy."}

defaults:
  op: ConvTranspose
  quant: $type.x
  precision: $type.precision
  attrs: $conv.attrs
  inputs: {x: *x, w: *w, b: *b}

cases:
  - name: window_2d
    matrix:
      type: [*uint8, *a16w8, *float32, *float16]
      conv: [{<<: *plain, attrs: {}}]
      window:
        - {id: default}
        - {id: stride2, strides: [2, 2], pads: [1, 1, 1, 1]}
        - {id: uneven_strides, strides: [1, 3]}
        - {id: stride_beyond_kernel, strides: [4, 5]}
        - {id: uneven_pads, strides: [2, 2], pads: [2, 0, 1, 3]}
        - {id: output_padding, strides: [2, 3], pads: [1, 1, 1, 1], output_padding: [1, 2]}
        - {id: output_padding_alone, strides: [2, 2], output_padding: [1, 0]}
        - {id: dilated, dilations: [2, 2]}
        - {id: same_upper, auto_pad: SAME_UPPER, strides: [2, 2]}
        - {id: same_lower, auto_pad: SAME_LOWER, strides: [2, 2]}
        - {id: valid, auto_pad: VALID, strides: [2, 2]}
        - {id: output_shape_even, strides: [2, 2], output_shape: [7, 10]}
        - {id: output_shape_odd, strides: [2, 2], output_shape: [8, 11]}
    attrs: $window
    when:
      - {if: {window: stride2, type: [uint8, float16]}, tags: [smoke]}
      # QNN has no dilated ConvTranspose.
      - {if: {window: dilated}, <<: *refused}

  - name: window_1d
    matrix:
      type: [*uint8, *float16]
      conv: [{<<: *line, attrs: {}}]
      window:
        - {id: default}
        - {id: uneven_pads, strides: [2], pads: [2, 1]}
        - {id: output_padding, strides: [3], pads: [1, 1], output_padding: [1]}
        - {id: dilated, dilations: [2]}
        - {id: same_upper, auto_pad: SAME_UPPER, strides: [3]}
        - {id: same_lower, auto_pad: SAME_LOWER, strides: [3]}
        - {id: valid, auto_pad: VALID, strides: [2]}
        - {id: output_shape_even, strides: [2], output_shape: [14]}
    attrs: $window
    when:
      # QNN has no dilated ConvTranspose.
      - {if: {window: dilated}, <<: *refused}

  - name: window_3d
    matrix:
      type: [*uint8, *float32]
      conv: [{<<: *volume, attrs: {}}]
      window:
        - {id: default}
        - {id: uneven_strides, strides: [2, 1, 3]}
        - {id: even_pads, strides: [2, 2, 2], pads: [1, 1, 1, 1, 1, 1], output_padding: [0, 1, 1]}
        - {id: uneven_pads, strides: [2, 2, 2], pads: [0, 1, 2, 1, 0, 1]}
        - {id: dilated, dilations: [1, 2, 2]}
        - {id: same_lower, auto_pad: SAME_LOWER, strides: [2, 2, 2]}
    attrs: $window
    when:
      - if: {window: [uneven_pads, same_lower]}
        tags: [defect]
        xfail: {kind: accuracy, reason: A 3D ConvTranspose is wrong when its leading pads differ between axes.}
      - if: {window: uneven_strides}
        tags: [defect]
        xfail: {kind: compile, reason: A 3D ConvTranspose with unequal strides is accepted and then fails to finalize.}
      - {if: {type: float32, arch: v68, window: [default, uneven_strides, even_pads, uneven_pads, same_lower]}, <<: *no_v68_kernel}
      - {if: {window: dilated}, <<: *refused}

  - name: layers
    matrix:
      type: [*uint8, *a16w8, *float16]
      conv:
        - {id: unet, x: [2, 32, 5, 5], w: [32, 16, 2, 2], b: [16], attrs: {strides: [2, 2]}}
        - {id: dcgan_seed, x: [1, 40, 1, 1], w: [40, 8, 4, 4], b: [8], attrs: {}}
        - {id: pointwise, x: [1, 5, 4, 6], w: [5, 7, 1, 1], b: [7], attrs: {}}
        - {id: hifigan, x: [1, 8, 10], w: [8, 4, 16], b: [4], attrs: {strides: [8], pads: [4, 4]}}
        - {id: grouped, x: [1, 4, 4, 5], w: [4, 3, 3, 3], b: [6], attrs: {group: 2, strides: [2, 2]}}
        - {id: depthwise, x: [1, 5, 4, 5], w: [5, 1, 4, 4], b: [5], attrs: {group: 5, strides: [2, 2], pads: [1, 1, 1, 1]}}
    when:
      - {if: {type: a16w8, conv: grouped}, <<: *refused_late}
      # onnx.reference gets grouped ConvTranspose wrong; HTP agrees with the CPU provider in the other types.
      - if: {type: a16w8, conv: depthwise}
        tags: [defect]
        xfail: {kind: accuracy, reason: A depthwise ConvTranspose is wrong when its weights are quantized along axis 1 and it has a bias.}

  - name: weights
    matrix:
      type:
        - {id: uint8_int8_channel, x: uint8, w: {type: int8, symmetric: true, axis: 1}, precision: null}
        - {id: int8, x: int8, w: {type: int8, symmetric: true}, precision: null}
        - {id: uint16_uint8, x: uint16, w: uint8, precision: null}
        - {id: uint16_int8_channel, x: uint16, w: {type: int8, symmetric: true, axis: 1}, precision: null}
        - {id: uint16_int4_channel, x: uint16, w: {type: int4, symmetric: true, axis: 1}, precision: null}
        - {id: uint16_int16, x: uint16, w: {type: int16, symmetric: true}, precision: null}
        - {id: bfloat16, x: null, w: null, precision: bfloat16}
      conv: [*plain, *line, *volume]
    when:
      - {if: {type: uint16_uint8}, <<: *asymmetric_weights}
      - {if: {type: uint16_int16, arch: [v68, v69]}, <<: *refused_late}
      - {if: {type: [uint16_int16, bfloat16], conv: 3d}, <<: *refused_late}
      - if: {type: uint16_int4_channel, conv: 3d}
        tags: [defect]
        xfail: {kind: compile, reason: A 3D convolution with int4 weights is accepted and then fails to finalize.}

  - name: fed_weight
    matrix:
      type: [*uint8, *float32]
      conv: [*plain, *line, *volume]
    inputs: {x: *x, w: {<<: *w, static: false}}
    when:
      - {if: {type: float32, conv: 3d, arch: v68}, <<: *no_v68_kernel}

  - name: bias
    matrix:
      type: [*uint8, *a16w8]
      conv: [*plain]
      bias:
        - {id: fed, static: false, quant: null}
        - {id: doubled_scale, static: true, quant: {scale_factor: 2}}
    inputs: {x: *x, w: *w, b: {<<: *b, static: $bias.static, quant: $bias.quant}}
    when:
      - {if: {type: a16w8, bias: fed}, <<: *refused_late}
      - if: {type: a16w8, bias: doubled_scale}
        tags: [defect]
        xfail: {kind: accuracy, reason: "A per-channel bias whose scale is off by less than 1e-5 is not requantized, and is added at the wrong scale."}

  - name: input_channel_axis
    description: QNN takes per-channel weights along the output channels only.
    matrix:
      type: [{id: uint8, x: uint8, w: {type: int8, symmetric: true, axis: 0}, precision: null}]
      conv: [*plain]
    inputs: {x: *x, w: *w}
    expect: {assignment: none}
