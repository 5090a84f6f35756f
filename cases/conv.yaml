# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, x: uint8, w: uint8, precision: null}
  - &a16w8 {id: a16w8, x: uint16, w: {type: int8, symmetric: true, axis: 0}, precision: null}
  - &float32 {id: float32, x: null, w: null, precision: null}
  - &float16 {id: float16, x: null, w: null, precision: float16}
  - &bfloat16 {id: bfloat16, x: null, w: null, precision: bfloat16}
  - &plain {id: plain, x: [1, 5, 7, 6], w: [4, 5, 3, 2], b: [4], attrs: {}}
  - &depthwise {id: depthwise, x: [1, 6, 7, 8], w: [6, 1, 3, 3], b: [6], attrs: {group: 6, pads: [1, 1, 1, 1]}}
  - &line {id: 1d, x: [2, 3, 11], w: [4, 3, 3], b: [4], attrs: {}}
  - &volume {id: 3d, x: [1, 3, 4, 5, 6], w: [4, 3, 2, 3, 2], b: [4], attrs: {}}
  # The ranges are lopsided, so that no zero point sits in the middle of its type, and a wrong scale moves a result by steps.
  - &x {shape: $conv.x, range: [-1, 3]}
  - &w {shape: $conv.w, range: [-1, 0.4], static: true, quant: $type.w}
  - &b {shape: $conv.b, range: [-3, 3], static: true}

defaults:
  op: Conv
  quant: $type.x
  precision: $type.precision
  attrs: $conv.attrs
  inputs: {x: *x, w: *w, b: *b}
  tolerance: tight
  when:
    # v68 and v69 rescale a 16-bit sum less exactly than later architectures.
    - {if: {arch: [v68, v69]}, tolerance: null}

cases:
  - name: window_2d
    matrix:
      type: [*uint8, *a16w8, *float32, *float16]
      conv: [{id: plain, x: [1, 3, 9, 10], w: [4, 3, 3, 2], b: [4], attrs: {}}]
      window:
        - {id: default}
        - {id: kernel_shape, kernel_shape: [3, 2]}
        - {id: uneven_pads, pads: [2, 0, 1, 1]}
        - {id: pads_beyond_kernel, pads: [4, 3, 3, 2]}
        - {id: stride2, strides: [2, 2]}
        - {id: uneven_strides, strides: [1, 3]}
        - {id: stride_beyond_kernel, strides: [4, 4]}
        - {id: dilation2, dilations: [2, 2]}
        - {id: uneven_dilations, dilations: [1, 3], pads: [1, 2, 0, 1]}
        - {id: strided_dilated, strides: [2, 3], dilations: [3, 2], pads: [1, 0, 2, 1]}
        - {id: same_upper, auto_pad: SAME_UPPER}
        - {id: same_lower, auto_pad: SAME_LOWER}
        - {id: same_upper_strided, auto_pad: SAME_UPPER, strides: [2, 3]}
        - {id: same_lower_strided, auto_pad: SAME_LOWER, strides: [2, 3]}
        - {id: valid, auto_pad: VALID, strides: [2, 1]}
    attrs: $window
    when:
      - {if: {window: uneven_pads}, tags: [smoke]}

  - name: window_1d
    matrix:
      type: [*uint8, *a16w8, *float16]
      conv: [{id: plain, x: [2, 3, 13], w: [5, 3, 4], b: [5], attrs: {}}]
      window:
        - {id: default}
        - {id: causal, pads: [3, 0]}
        - {id: stride3, strides: [3]}
        - {id: dilated, dilations: [3], pads: [1, 4]}
        - {id: same_upper, auto_pad: SAME_UPPER}
        - {id: same_lower, auto_pad: SAME_LOWER, strides: [2]}
        - {id: valid, auto_pad: VALID}
    attrs: $window
    when:
      - {if: {window: causal, type: uint8}, tags: [smoke]}

  - name: window_3d
    matrix:
      type: [*uint8, *a16w8, *float32]
      conv: [{id: plain, x: [1, 3, 5, 6, 7], w: [4, 3, 2, 3, 2], b: [4], attrs: {}}]
      window:
        - {id: default}
        - {id: uneven_pads, pads: [1, 0, 1, 0, 2, 1]}
        - {id: uneven_strides, strides: [2, 1, 3]}
        - {id: dilated, dilations: [2, 1, 2]}
        - {id: same_upper, auto_pad: SAME_UPPER}
        - {id: same_lower, auto_pad: SAME_LOWER}
    attrs: $window
    when:
      - {if: {window: default, type: uint8}, tags: [smoke]}

  - name: same_dilated
    description: SAME padding has to allow for the dilated kernel.
    # The CPU provider refuses dilations together with SAME padding.
    reference: onnx
    matrix:
      type: [*uint8]
      conv: [*plain]
      pad: [SAME_UPPER, SAME_LOWER]
    attrs: {auto_pad: $pad, dilations: [2, 3]}

  - name: groups
    matrix:
      type: [*uint8, *a16w8, *float32, *float16]
      conv:
        - *depthwise
        - {id: depthwise_strided, x: [2, 5, 9, 8], w: [5, 1, 5, 5], b: [5], attrs: {group: 5, strides: [2, 2], pads: [1, 1, 2, 2]}}
        - {id: depthwise_dilated, x: [1, 33, 8, 9], w: [33, 1, 3, 3], b: [33], attrs: {group: 33, dilations: [2, 2]}}
        - {id: depthwise_multiplier, x: [1, 3, 6, 7], w: [6, 1, 3, 3], b: [6], attrs: {group: 3}}
        - {id: depthwise_1d, x: [1, 8, 15], w: [8, 1, 4], b: [8], attrs: {group: 8, pads: [3, 0]}}
        - {id: depthwise_3d, x: [1, 4, 4, 5, 6], w: [4, 1, 2, 3, 3], b: [4], attrs: {group: 4}}
        - {id: two_of_three, x: [1, 6, 5, 6], w: [4, 3, 3, 3], b: [4], attrs: {group: 2}}
        - {id: one_output_each, x: [1, 6, 5, 6], w: [3, 2, 2, 2], b: [3], attrs: {group: 3}}
        - {id: wide_groups, x: [1, 64, 4, 5], w: [64, 32, 1, 1], b: [64], attrs: {group: 2}}
        - {id: grouped_1d, x: [2, 6, 9], w: [9, 2, 3], b: [9], attrs: {group: 3}}
        - {id: grouped_3d, x: [1, 4, 3, 4, 5], w: [6, 2, 2, 2, 2], b: [6], attrs: {group: 2}}
    when:
      - {if: {conv: depthwise, type: [uint8, a16w8]}, tags: [smoke]}

  - name: weights
    matrix:
      type:
        - {id: uint8_int8, x: uint8, w: {type: int8, symmetric: true}}
        - {id: uint8_int8_channel, x: uint8, w: {type: int8, symmetric: true, axis: 0}}
        - {id: uint8_uint8_channel, x: uint8, w: {type: uint8, axis: 0}}
        - {id: uint8_int4_channel, x: uint8, w: {type: int4, symmetric: true, axis: 0}}
        - {id: int8_int8, x: int8, w: int8}
        - {id: int8_int8_channel, x: int8, w: {type: int8, symmetric: true, axis: 0}}
        - {id: uint16_uint8, x: uint16, w: uint8}
        - {id: uint16_int4, x: uint16, w: {type: int4, symmetric: true}}
        - {id: uint16_int4_channel, x: uint16, w: {type: int4, symmetric: true, axis: 0}}
        - {id: uint16_negative_axis, x: uint16, w: {type: int4, symmetric: true, axis: $conv.first}}
        - {id: uint16_uint16, x: uint16, w: uint16}
        - {id: uint16_int16, x: uint16, w: {type: int16, symmetric: true}}
        - {id: uint16_int16_channel, x: uint16, w: {type: int16, symmetric: true, axis: 0}}
        - {id: int16_int8, x: {type: int16, symmetric: true}, w: {type: int8, symmetric: true}}
      conv: [{<<: *plain, first: -4}, {<<: *depthwise, first: -4}, {<<: *line, first: -3}, {<<: *volume, first: -5}]
    exclude: [{type: [uint8_uint8_channel, uint16_int4], conv: [depthwise, 1d, 3d]}]
    precision: null
    # A bias of 16-bit operands must be small to fit int32.
    inputs: {x: *x, w: *w, b: {<<: *b, range: [-1, 1]}}
    when:
      - {if: {type: uint16_int4_channel, conv: plain}, tags: [smoke]}

  - name: fed_operands
    matrix:
      type: [*uint8, {id: a16w8, x: uint16, w: {type: int8, symmetric: true, stored: true}, precision: null}, *float32, *float16]
      conv: [*plain, *depthwise, *line]
      fed:
        - {id: weight, w: false, b: true}
        - {id: bias, w: true, b: false}
    inputs: {x: *x, w: {<<: *w, static: $fed.w}, b: {<<: *b, static: $fed.b}}

  - name: no_bias
    matrix:
      type: [*uint8, *a16w8, {id: uint16, x: uint16, w: uint16, precision: null}, *float16]
      conv: [*plain, *depthwise, *volume]
      static: [true, false]
    exclude: [{type: a16w8, static: false}]
    inputs: {x: *x, w: {<<: *w, static: $static}}

  - name: bias_scale
    description: The provider must requantize a bias whose scale is not the input's times the weight's.
    matrix:
      type:
        - *uint8
        - {id: uint8_channel, x: uint8, w: {type: int8, symmetric: true, axis: 0}, precision: null}
        - {id: a16w8_tensor, x: uint16, w: {type: int8, symmetric: true}, precision: null}
        - *a16w8
      conv: [*plain]
      bias:
        - {id: doubled, static: true, quant: {scale_factor: 2}}
        - {id: quartered, static: true, quant: {scale_factor: 0.25}}
        - {id: one_scale, static: true, quant: {type: int32, scale: 0.001, zero_point: 0}}
        - {id: doubled_fed, static: false, quant: {scale_factor: 2}}
        - {id: uint8, static: true, quant: uint8}
        - {id: float, static: true, quant: none}
    inputs: {x: *x, w: *w, b: {<<: *b, static: $bias.static, quant: $bias.quant}}

  - name: data
    matrix:
      type: [*uint8, *a16w8, *float16]
      conv: [{<<: *plain, attrs: {pads: [1, 1, 1, 1]}}]
      data:
        - {id: pixels, x: [0, 255], w: [-0.02, 0.02], b: [-3, 3]}
        - {id: negative, x: [-9, -1], w: [0.1, 1], b: [-30, 30]}
        - {id: tiny, x: [-0.02, 0.03], w: [-0.1, 0.1], b: [-0.003, 0.003]}
        - {id: bias_dominates, x: [-1, 1], w: [-1, 1], b: [-30, 30]}
    inputs: {x: {<<: *x, range: $data.x}, w: {<<: *w, range: $data.w}, b: {<<: *b, range: $data.b}}

  - name: layers
    matrix:
      type: [*uint8, *a16w8, *float16]
      conv:
        - {id: resnet_stem, x: [1, 3, 32, 32], w: [16, 3, 7, 7], b: [16], attrs: {strides: [2, 2], pads: [3, 3, 3, 3]}}
        - {id: resnet_shortcut, x: [1, 64, 7, 7], w: [40, 64, 1, 1], b: [40], attrs: {strides: [2, 2]}}
        - {id: vit_patches, x: [1, 3, 32, 48], w: [24, 3, 16, 16], b: [24], attrs: {strides: [16, 16]}}
        - {id: inception_row, x: [1, 8, 5, 17], w: [8, 8, 1, 7], b: [8], attrs: {pads: [0, 3, 0, 3]}}
        - {id: convnext, x: [1, 24, 9, 9], w: [24, 1, 7, 7], b: [24], attrs: {group: 24, pads: [3, 3, 3, 3]}}
        - {id: squeeze_excite, x: [3, 96, 1, 1], w: [24, 96, 1, 1], b: [24], attrs: {}}
        - {id: whole_image, x: [2, 4, 5, 6], w: [9, 4, 5, 6], b: [9], attrs: {}}
        - {id: one_channel, x: [2, 1, 9, 9], w: [1, 1, 3, 3], b: [1], attrs: {}}
        - {id: wav2vec, x: [1, 1, 400], w: [16, 1, 10], b: [16], attrs: {strides: [5]}}

  - name: int4_projection
    description: A language model's linear layer, written as a convolution.
    matrix:
      type: [{id: a16w4, x: uint16, w: {type: int4, symmetric: true, axis: 0}, precision: null}]
      conv: [{id: wide, x: [1, 768, 1, 4], w: [257, 768, 1, 1], attrs: {}}]
    inputs: {x: *x, w: *w}

  - name: bfloat16
    matrix:
      type: [*bfloat16]
      conv: [*plain, *depthwise, *line, *volume]
    when:
      - {if: {conv: plain}, tags: [smoke]}

  - name: contrib_qdq
    description: Before opset 21, 16-bit and 4-bit tensors need the com.microsoft Q/DQ ops.
    opset: 13
    qdq_domain: com.microsoft
    matrix:
      type: [*a16w8, {id: a16w4, x: uint16, w: {type: int4, symmetric: true, axis: 0}, precision: null}]
      conv: [*plain]

  - name: input_channel_axis
    description: QNN takes per-channel weights along the output channels only.
    matrix:
      type: [{id: uint8, x: uint8, w: {type: int8, symmetric: true, axis: 1}, precision: null}]
      conv: [*plain]
    inputs: {x: *x, w: *w}
    expect: {assignment: none}
    # With more, the CPU provider makes this a QLinearConv that cannot run.
    session: {graph_optimization: basic}

  - name: four_spatial_axes
    description: QNN has no convolution beyond 3D.
    matrix:
      type: [*float32]
      conv: [{id: 4d, x: [1, 2, 3, 3, 3, 3], w: [2, 2, 2, 2, 2, 2], b: [2], attrs: {}}]
    expect: {assignment: none}

  - name: computed_weight
    matrix:
      type: [*uint8, *float16]
      conv: [*plain]
    op: null
    attrs: null
    inputs: {x: *x, w: *w, b: *b, gain: {shape: [4, 1, 1, 1], range: [0.5, 2]}}
    nodes:
      - {op: Mul, inputs: [w, gain], outputs: [scaled]}
      - {op: Conv, inputs: [x, scaled, b], outputs: [y]}
