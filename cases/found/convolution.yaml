# yaml-language-server: $schema=../../schema/case.schema.json
defaults: {op: ConvTranspose, tolerance: tight}

cases:
  - name: same_padding_with_stride_past_kernel
    matrix: {padding: [SAME_UPPER, SAME_LOWER]}
    op: Conv
    attrs: {strides: [3], auto_pad: $padding}
    inputs: {x: {shape: [1, 2, 9]}, w: {shape: [3, 2, 1]}}

  - name: transposed_3d_groups
    attrs: {group: 2}
    inputs: {x: {shape: [1, 4, 2, 3, 2]}, w: {shape: [4, 2, 1, 1, 1]}}

  - name: transposed_3d_unequal_strides
    attrs: {strides: [1, 1, 2]}
    inputs: {x: {shape: [1, 1, 1, 1, 2]}, w: {shape: [1, 1, 1, 1, 1]}}

  - name: transposed_depthwise_output_padding
    attrs: {strides: [2], output_padding: [1], group: 2}
    inputs: {x: {shape: [1, 2, 5]}, w: {shape: [2, 1, 1]}}

  - name: transposed_output_padding
    attrs: {strides: [3], output_padding: [2]}
    inputs: {x: {shape: [2, 1, 3]}, w: {shape: [1, 1, 2]}}

  - name: transposed_output_padding_and_pads
    attrs: {strides: [2], pads: [1, 0], output_padding: [1]}
    inputs: {x: {shape: [1, 1, 2]}, w: {shape: [1, 1, 2]}}

  - name: transposed_mixed_signs
    quant: int8
    inputs: {x: {shape: [1, 2, 5]}, w: {shape: [2, 2, 3], quant: uint8}}

  - name: transposed_3d_int4_bias
    quant: uint8
    inputs:
      x: {shape: [1, 1, 2, 2, 2]}
      w: {shape: [1, 2, 1, 1, 1], static: true, quant: {type: int4, symmetric: true, axis: 1}}
      b: {shape: [2]}

  - name: depthwise_pointwise
    op: Conv
    attrs: {group: 2}
    quant: uint8
    inputs: {x: {shape: [1, 2, 5]}, w: {shape: [2, 1, 1], static: true}}

  - name: depthwise_pointwise_with_stride
    op: Conv
    attrs: {group: 2, strides: [2, 2]}
    quant: uint8
    inputs: {x: {shape: [1, 2, 5, 5]}, w: {shape: [2, 1, 1, 1], static: true}}

  - name: leading_pad_on_one_column
    op: Conv
    attrs: {pads: [1, 0, 0, 0]}
    inputs: {x: {shape: [1, 2, 6, 1]}, w: {shape: [1, 2, 2, 1]}}

  - name: padded_groups_with_stride
    op: Conv
    attrs: {pads: [1, 2, 1, 0], strides: [4, 4], group: 8}
    inputs: {x: {shape: [1, 16, 1, 1]}, w: {shape: [24, 2, 3, 3]}}

  - name: transposed_output_padding_in_batch
    attrs: {strides: [2], output_padding: [1]}
    quant: uint8
    inputs: {x: {shape: [2, 1, 4]}, w: {shape: [1, 1, 2]}}

  - name: depthwise_pointwise_16_bits
    op: Conv
    attrs: {group: 2}
    quant: uint16
    inputs: {x: {shape: [1, 2, 5]}, w: {shape: [2, 1, 1]}}

  - name: depthwise_1d_int4
    op: Conv
    attrs: {group: 2}
    quant: {type: int16, symmetric: true}
    inputs: {x: {shape: [2, 2, 5]}, w: {shape: [2, 1, 1], static: true, quant: {type: int4, symmetric: true, axis: 0}}}

  - name: depthwise_of_one_pixel_at_stride_2
    op: Conv
    attrs: {strides: [2, 2], group: 2}
    quant: uint16
    inputs: {x: {shape: [1, 2, 1, 1]}, w: {shape: [2, 1, 1, 1]}}

  - name: one_channel_that_the_kernel_covers
    op: Conv
    inputs: {x: {shape: [1, 1, 3]}, w: {shape: [3, 1, 3]}}

  - name: leading_pad_at_stride_2
    op: Conv
    attrs: {strides: [2], pads: [1, 0]}
    inputs: {x: {shape: [3, 1, 2]}, w: {shape: [3, 1, 2]}}
