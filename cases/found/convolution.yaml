# yaml-language-server: $schema=../../schema/case.schema.json
anchors:
  - &from_v69 {arch: [v69, v73, v75, v79, v81]}
  - &v68_fails
    if: {arch: v68}
    xfail: {kind: compile, reason: v68 accepts a float op that it has in neither float32 nor float16 and then cannot finalize it.}

defaults: {op: ConvTranspose, tags: [defect]}

cases:
  - name: same_padding_with_stride_past_kernel
    matrix: {padding: [SAME_UPPER, SAME_LOWER]}
    op: Conv
    attrs: {strides: [3], auto_pad: $padding}
    inputs: {x: {shape: [1, 2, 9]}, w: {shape: [3, 2, 1]}}
    xfail: {kind: crash, reason: "SAME padding kills the process where the stride skips the last elements, so that no padding is needed."}

  - name: transposed_3d_groups
    attrs: {group: 2}
    inputs: {x: {shape: [1, 4, 2, 3, 2]}, w: {shape: [4, 2, 1, 1, 1]}}
    when:
      - if: *from_v69
        xfail: {kind: accuracy, reason: A 3D ConvTranspose ignores its groups.}
      - *v68_fails

  - name: transposed_3d_unequal_strides
    attrs: {strides: [1, 1, 2]}
    inputs: {x: {shape: [1, 1, 1, 1, 2]}, w: {shape: [1, 1, 1, 1, 1]}}
    when:
      - if: *from_v69
        xfail: {kind: accuracy, reason: A 3D ConvTranspose with unequal strides gives wrong values where it does finalize.}
      - *v68_fails

  - name: transposed_depthwise_output_padding
    attrs: {strides: [2], output_padding: [1], group: 2}
    inputs: {x: {shape: [1, 2, 5]}, w: {shape: [2, 1, 1]}}
    xfail: {kind: accuracy, reason: A depthwise ConvTranspose puts its output_padding at the start instead of the end.}

  - name: transposed_output_padding
    attrs: {strides: [3], output_padding: [2]}
    inputs: {x: {shape: [2, 1, 3]}, w: {shape: [1, 1, 2]}}
    when:
      - if: *from_v69
        xfail: {kind: accuracy, reason: A float ConvTranspose does not leave its output_padding at zero.}

  - name: transposed_output_padding_and_pads
    attrs: {strides: [2], pads: [1, 0], output_padding: [1]}
    inputs: {x: {shape: [1, 1, 2]}, w: {shape: [1, 1, 2]}}
    when:
      - if: *from_v69
        xfail: {kind: crash, reason: A float ConvTranspose with output_padding and a leading pad dies of SIGSEGV.}

  - name: transposed_mixed_signs
    quant: int8
    inputs: {x: {shape: [1, 2, 5]}, w: {shape: [2, 2, 3], quant: uint8}}
    when:
      - if: {arch: v68}
        xfail: {kind: accuracy, reason: "On v68, an int8 ConvTranspose applies run-time uint8 weights back to front."}

  - name: transposed_3d_int4_bias
    quant: uint8
    inputs:
      x: {shape: [1, 1, 2, 2, 2]}
      w: {shape: [1, 2, 1, 1, 1], static: true, quant: {type: int4, symmetric: true, axis: 1}}
      b: {shape: [2]}
    xfail: {kind: crash, reason: A 3D ConvTranspose with per-channel int4 weights and a run-time bias dies of SIGSEGV.}

  - name: depthwise_pointwise
    op: Conv
    attrs: {group: 2}
    quant: uint8
    inputs: {x: {shape: [1, 2, 5]}, w: {shape: [2, 1, 1], static: true}}
    when:
      - if: {arch: [v68, v69]}
        xfail: {kind: accuracy, reason: A depthwise 1D Conv of two channels with a kernel of 1 is wrong.}

  - name: depthwise_pointwise_with_stride
    op: Conv
    attrs: {group: 2, strides: [2, 2]}
    quant: uint8
    inputs: {x: {shape: [1, 2, 5, 5]}, w: {shape: [2, 1, 1, 1], static: true}}
    when:
      - if: {arch: [v73, v75, v79, v81]}
        xfail: {kind: accuracy, reason: A uint8 depthwise Conv of two channels with a kernel of 1 is wrong at stride 2.}

  - name: leading_pad_on_one_column
    op: Conv
    attrs: {pads: [1, 0, 0, 0]}
    inputs: {x: {shape: [1, 2, 6, 1]}, w: {shape: [1, 2, 2, 1]}}
    xfail: {kind: accuracy, reason: A float Conv with only a leading pad is wrong on an image of one column.}

  - name: padded_groups_with_stride
    op: Conv
    attrs: {pads: [1, 2, 1, 0], strides: [4, 4], group: 8}
    inputs: {x: {shape: [1, 16, 1, 1]}, w: {shape: [24, 2, 3, 3]}}
    when:
      - if: *from_v69
        xfail: {kind: run, reason: A padded float Conv with groups and stride 4 compiles and then aborts its run.}

  - name: transposed_output_padding_in_batch
    attrs: {strides: [2], output_padding: [1]}
    quant: uint8
    inputs: {x: {shape: [2, 1, 4]}, w: {shape: [1, 1, 2]}}
    xfail: {kind: compile, reason: A ConvTranspose with output_padding and a batch of two is accepted and then cannot be finalized.}

  - name: depthwise_pointwise_16_bits
    op: Conv
    attrs: {group: 2}
    quant: uint16
    inputs: {x: {shape: [1, 2, 5]}, w: {shape: [2, 1, 1]}}
    when:
      - if: {arch: [v73, v75, v79, v81]}
        xfail: {kind: accuracy, reason: A depthwise 1D Conv of two channels with a kernel of 1 is wrong.}
      - if: {arch: [v68, v69]}
        xfail: {kind: compile, reason: "The provider takes the node and then refuses it in NHWC layout, so the session fails to open instead of falling back."}
