# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, x: uint8, w: uint8, precision: null}
  - &a16w8 {id: a16w8, x: uint16, w: {type: int8, symmetric: true, axis: 1}, precision: null}
  - &float32 {id: float32, x: null, w: null, precision: null}
  - &float16 {id: float16, x: null, w: null, precision: float16}
  - &plain {id: 2d, x: [1, 3, 4, 5], w: [3, 4, 3, 4], b: [4], attrs: {strides: [2, 2]}}
  - &line {id: 1d, x: [2, 3, 7], w: [3, 5, 4], b: [5], attrs: {strides: [2]}}
  - &volume {id: 3d, x: [1, 3, 3, 4, 3], w: [3, 2, 2, 3, 3], b: [2], attrs: {strides: [2, 2, 2]}}
  - &x {shape: $conv.x, range: [-1, 4]}
  - &w {shape: $conv.w, range: [-1, 0.3], static: true, quant: $type.w}
  - &b {shape: $conv.b, static: true}

defaults:
  op: ConvTranspose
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
      - {if: {arch: [v68, v69], type: a16w8}, tolerance: 0.0012}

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
      # Each channel is rescaled with a rounding of its own, which shows in the results near zero.
      - {if: {type: uint16_int4_channel}, tolerance: 0.0013}
      - {if: {arch: [v68, v69], type: uint16_int8_channel}, tolerance: 0.0017}

  - name: fed_weight
    matrix:
      type: [*uint8, *float32]
      conv: [*plain, *line, *volume]
    inputs: {x: *x, w: {<<: *w, static: false}}

  - name: bias
    matrix:
      type: [*uint8, *a16w8]
      conv: [*plain]
      bias:
        - {id: fed, static: false, quant: null}
        - {id: doubled_scale, static: true, quant: {scale_factor: 2}}
    inputs: {x: *x, w: *w, b: {<<: *b, static: $bias.static, quant: $bias.quant}}

  - name: input_channel_axis
    description: QNN takes per-channel weights along the output channels only.
    matrix:
      type: [{id: uint8, x: uint8, w: {type: int8, symmetric: true, axis: 0}, precision: null}]
      conv: [*plain]
    inputs: {x: *x, w: *w}
    expect: {assignment: none}
