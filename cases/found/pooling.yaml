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
