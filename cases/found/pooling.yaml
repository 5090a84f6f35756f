# yaml-language-server: $schema=../../schema/case.schema.json
defaults: {op: AveragePool, tolerance: tight}

cases:
  - name: same_padding_with_stride_past_kernel
    attrs: {kernel_shape: [2, 1], strides: [3, 3], auto_pad: SAME_LOWER}
    quant: uint8
    inputs: {x: {shape: [1, 2, 6, 6]}}

  - name: average_with_uneven_pads
    attrs: {kernel_shape: [3, 3], pads: [1, 1, 1, 2]}
    inputs: {x: {shape: [1, 1, 3, 3]}}

  - name: average_wider_than_image
    attrs: {kernel_shape: [3], pads: [1, 1], count_include_pad: 1}
    inputs: {x: {shape: [1, 6, 2]}}

  - name: average_3d
    attrs: {kernel_shape: [2, 1, 1], count_include_pad: 1}
    quant: uint8
    inputs: {x: {shape: [1, 2, 3, 2, 2]}}

  - name: average_with_end_pad
    attrs: {kernel_shape: [2], pads: [0, 1]}
    inputs: {x: {shape: [2, 1, 4]}}

  - name: max_of_one_column
    op: MaxPool
    attrs: {kernel_shape: [2, 1], strides: [2, 2]}
    inputs: {x: {shape: [1, 2, 2, 1]}}

  - name: grid_sample_of_one_pixel
    op: GridSample
    attrs: {align_corners: 1}
    quant: uint16
    inputs: {x: {shape: [2, 4, 1, 1]}, grid: {shape: [2, 2, 2, 2]}}

  - name: lp_of_one_column
    op: LpPool
    attrs: {kernel_shape: [2, 2], strides: [2, 2], pads: [1, 1, 1, 0]}
    precision: float16
    inputs: {x: {shape: [1, 1, 8, 1]}}

  - name: counted_same_padding
    attrs: {kernel_shape: [3], strides: [3], auto_pad: SAME_UPPER, count_include_pad: 1}
    quant: uint8
    inputs: {x: {shape: [1, 8, 4]}}

  - name: lp_with_same_padding
    op: LpPool
    attrs: {kernel_shape: [3, 3], strides: [4, 2], auto_pad: SAME_UPPER}
    inputs: {x: {shape: [1, 8, 2, 2]}}

  - name: lp_with_end_pad
    op: LpPool
    attrs: {kernel_shape: [2], auto_pad: SAME_UPPER}
    inputs: {x: {shape: [1, 1, 4]}}

  - name: lp_of_tiny_values
    op: LpPool
    matrix: {type: [uint8, uint16]}
    attrs: {kernel_shape: [1, 1]}
    quant: $type
    inputs: {x: {shape: [1, 4, 2, 2], range: [-0.001, 0.001]}}

  - name: max_of_16_bits_at_stride_4
    op: MaxPool
    attrs: {kernel_shape: [4, 4], strides: [4, 4], pads: [2, 2, 2, 2]}
    quant: uint16
    inputs: {x: {shape: [1, 1, 6, 6]}}

  - name: float_same_padding_with_stride_past_kernel
    attrs: {kernel_shape: [1], strides: [3], auto_pad: SAME_UPPER}
    inputs: {x: {shape: [1, 4, 3]}}

  - name: float_average_3d_at_stride_2
    attrs: {kernel_shape: [1, 1, 1], strides: [2, 1, 1], count_include_pad: 1}
    inputs: {x: {shape: [1, 1, 2, 1, 8]}}

  - name: lp_with_explicit_end_pad
    op: LpPool
    attrs: {kernel_shape: [2], pads: [0, 1]}
    inputs: {x: {shape: [1, 1, 4]}}

  - name: counted_average_at_stride_4
    attrs: {kernel_shape: [4, 4], strides: [4, 4], pads: [0, 2, 2, 2], count_include_pad: 1}
    inputs: {x: {shape: [1, 1, 6, 6]}}

  - name: lp_with_stride_past_kernel
    op: LpPool
    attrs: {kernel_shape: [1, 1], strides: [3, 1], auto_pad: SAME_LOWER}
    precision: float16
    inputs: {x: {shape: [1, 4, 3, 3]}}

  - name: lp_of_one_pixel
    op: LpPool
    attrs: {kernel_shape: [2], auto_pad: SAME_LOWER}
    inputs: {x: {shape: [1, 8, 1]}}
