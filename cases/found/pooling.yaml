# yaml-language-server: $schema=../../schema/case.schema.json
anchors:
  - &from_v69 {arch: [v69, v73, v75, v79, v81]}

defaults: {op: AveragePool, tags: [defect]}

cases:
  - name: same_padding_with_stride_past_kernel
    attrs: {kernel_shape: [2, 1], strides: [3, 3], auto_pad: SAME_LOWER}
    quant: uint8
    inputs: {x: {shape: [1, 2, 6, 6]}}
    xfail: {kind: crash, reason: "SAME padding kills the process where the stride skips the last elements, so that no padding is needed."}

  - name: average_with_uneven_pads
    attrs: {kernel_shape: [3, 3], pads: [1, 1, 1, 2]}
    inputs: {x: {shape: [1, 1, 3, 3]}}
    xfail: {kind: accuracy, reason: AveragePool without count_include_pad is wrong under some uneven paddings.}

  - name: average_wider_than_image
    attrs: {kernel_shape: [3], pads: [1, 1], count_include_pad: 1}
    inputs: {x: {shape: [1, 6, 2]}}
    when:
      - if: *from_v69
        xfail: {kind: accuracy, reason: A float AveragePool with count_include_pad returns zeros where its kernel is wider than the image.}

  - name: average_3d
    attrs: {kernel_shape: [2, 1, 1], count_include_pad: 1}
    quant: uint8
    inputs: {x: {shape: [1, 2, 3, 2, 2]}}
    xfail: {kind: accuracy, reason: "A quantized 3D AveragePool is wrong with count_include_pad, even where there is no padding."}

  - name: average_with_end_pad
    attrs: {kernel_shape: [2], pads: [0, 1]}
    inputs: {x: {shape: [2, 1, 4]}}
    when:
      - if: *from_v69
        xfail: {kind: crash, reason: A float AveragePool with only an end pad and a batch of two dies of SIGSEGV.}
      - if: {arch: v68}
        xfail: {kind: accuracy, reason: AveragePool without count_include_pad is wrong under some uneven paddings.}

  - name: max_of_one_column
    op: MaxPool
    attrs: {kernel_shape: [2, 1], strides: [2, 2]}
    inputs: {x: {shape: [1, 2, 2, 1]}}
    when:
      - if: *from_v69
        xfail: {kind: crash, reason: A float MaxPool at stride 2 over an image of one column dies of SIGSEGV.}

  - name: grid_sample_of_one_pixel
    op: GridSample
    attrs: {align_corners: 1}
    quant: uint16
    inputs: {x: {shape: [2, 4, 1, 1]}, grid: {shape: [2, 2, 2, 2]}}
    xfail: {kind: accuracy, reason: A 16-bit GridSample with align_corners returns zeros for an image of one pixel.}

  - name: lp_of_one_column
    op: LpPool
    attrs: {kernel_shape: [2, 2], strides: [2, 2], pads: [1, 1, 1, 0]}
    precision: float16
    inputs: {x: {shape: [1, 1, 8, 1]}}
    xfail: {kind: crash, reason: A padded float16 LpPool at stride 2 over an image of one column dies of SIGSEGV.}
