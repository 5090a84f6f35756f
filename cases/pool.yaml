# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    - {if: {type: float16}, precision: float16}

cases:
  - name: windows
    op: $op
    matrix:
      op: [AveragePool, MaxPool]
      type: [uint8, uint16, float32, float16]
      window:
        - {id: 2x2, kernel_shape: [2, 2], strides: [2, 2]}
        - {id: 3x3_padded, kernel_shape: [3, 3], pads: [1, 1, 1, 1]}
        - {id: oblong, kernel_shape: [2, 5], strides: [3, 1]}
        - {id: uneven_pads, kernel_shape: [3, 4], strides: [2, 2], pads: [0, 3, 2, 1]}
        - {id: stride_past_kernel, kernel_shape: [1, 2], strides: [2, 4]}
        - {id: whole_image, kernel_shape: [9, 11]}
        - {id: ceil, kernel_shape: [2, 2], strides: [2, 2], ceil_mode: 1}
        - {id: same_upper, kernel_shape: [2, 4], strides: [2, 2], auto_pad: SAME_UPPER}
        - {id: same_lower, kernel_shape: [2, 4], strides: [2, 2], auto_pad: SAME_LOWER}
        - {id: valid, kernel_shape: [3, 3], strides: [2, 3], auto_pad: VALID}
    attrs: $window
    inputs: {x: {shape: [2, 5, 9, 11], normal: [0.5, 2]}}
    when:
      - {if: {type: [uint8, float16], window: 3x3_padded}, tags: [smoke]}
      # A maximum is only copied, so a whole step would be an error.
      - {if: {op: MaxPool, type: uint8}, tolerance: {steps: 0.25}}

  - name: rank3
    op: $op
    matrix:
      op: [AveragePool, MaxPool]
      type: [uint8, float16]
      window:
        - {id: strided, kernel_shape: [3], strides: [2]}
        - {id: uneven_pads, kernel_shape: [3], pads: [2, 1]}
        - {id: ceil, kernel_shape: [3], strides: [3], ceil_mode: 1}
        - {id: same_upper, kernel_shape: [4], strides: [2], auto_pad: SAME_UPPER}
        - {id: same_lower_ceil, kernel_shape: [4], strides: [2], auto_pad: SAME_LOWER, ceil_mode: 1}
        - {id: valid_ceil, kernel_shape: [2], strides: [3], auto_pad: VALID, ceil_mode: 1}
    attrs: $window
    inputs: {x: {shape: [2, 3, 11], range: [-3, 5]}}

  - name: rank5
    op: AveragePool
    matrix:
      type: [uint8, uint16, float32]
      window:
        - {id: strided, kernel_shape: [2, 2, 3], strides: [2, 1, 2]}
        - {id: same_upper, kernel_shape: [2, 2, 2], auto_pad: SAME_UPPER}
        - {id: same_lower_counted, kernel_shape: [2, 2, 2], auto_pad: SAME_LOWER, count_include_pad: 1}
    attrs: $window
    inputs: {x: {shape: [1, 2, 4, 5, 7], range: [-3, 5]}}

  - name: count_include_pad
    op: AveragePool
    matrix:
      type: [uint8, uint16, float32, float16]
      window:
        - {id: padded, count_include_pad: 1, kernel_shape: [3, 3], pads: [1, 2, 1, 0]}
        - {id: same_upper, count_include_pad: 1, kernel_shape: [2, 4], auto_pad: SAME_UPPER}
        - {id: ceil, count_include_pad: 1, kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1], ceil_mode: 1}
    attrs: $window
    inputs: {x: {shape: [1, 3, 6, 8], range: [1, 5]}}
    when:
      - {if: {window: ceil}, reference: onnx}  # The CPU provider also counts what overhangs the padding.
      - if: {backend: ort, window: ceil, type: [uint16, float32, float16]}
        xfail: {kind: accuracy, reason: The CPU provider counts what overhangs the padding.}

  - name: negative_data
    description: Padding must not count as a zero.
    op: $op
    matrix: {op: [AveragePool, MaxPool], type: [uint8, int8, uint16, float16]}
    attrs: {kernel_shape: [2, 2], pads: [1, 1, 1, 1]}
    inputs: {x: {shape: [1, 3, 5, 6], range: [-9, -2]}}

  - name: ceil_drops_last_window
    description: A window that would start in the padding is left out.
    op: $op
    opset: 22
    matrix: {op: [AveragePool, MaxPool], type: [uint8, float32]}
    attrs: {kernel_shape: [2, 2], strides: [2, 2], pads: [1, 1, 1, 1], ceil_mode: 1}
    inputs: {x: {shape: [1, 3, 5, 5]}}

  - name: models
    op: $layer.op
    matrix:
      type: [uint8, uint16, float16]
      layer:
        - {id: resnet_stem, op: MaxPool, x: [1, 64, 28, 28], attrs: {kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1]}}
        - {id: yolo_sppf, op: MaxPool, x: [1, 32, 20, 20], attrs: {kernel_shape: [5, 5], pads: [2, 2, 2, 2]}}
        - {id: wide_ceil, op: MaxPool, x: [1, 32, 8, 113], attrs: {kernel_shape: [2, 2], strides: [2, 2], ceil_mode: 1}}
        - {id: inception_aux, op: AveragePool, x: [1, 64, 17, 17], attrs: {kernel_shape: [5, 5], strides: [3, 3]}}
    attrs: $layer.attrs
    inputs: {x: {shape: $layer.x, normal: [0, 1]}}

  - name: max_requantized
    op: MaxPool
    matrix: {type: [uint8, uint16]}
    attrs: {kernel_shape: [2, 2]}
    inputs: {x: {shape: [1, 3, 5, 6]}}
    tensors: {output: {quant: {range: [-1.5, 3]}}}

  - name: global
    op: $op
    matrix:
      op: [GlobalAveragePool, GlobalMaxPool]
      type: [uint8, uint16, float32, float16]
      dims:
        - {id: rank3, x: [2, 9, 5]}
        - {id: batch, x: [2, 9, 2, 3]}
        - {id: classifier, x: [1, 320, 7, 7]}
        - {id: large_image, x: [1, 12, 56, 57]}
        - {id: rank5, x: [1, 9, 2, 3, 2]}
    inputs: {x: {shape: $dims.x, normal: [0, 2]}}
    when:
      - {if: {type: uint8, dims: classifier}, tags: [smoke]}
      - {if: {op: GlobalMaxPool, type: uint8}, tolerance: {steps: 0.25}}

  - name: lp
    op: LpPool
    matrix:
      type: [float32, float16]
      p: [1, 2]
      form:
        - {id: strided, x: [1, 3, 7, 9], kernel: [2, 3], strides: [2, 2], pads: null, auto_pad: null}
        - {id: padded, x: [1, 3, 7, 9], kernel: [3, 3], strides: null, pads: [1, 1, 1, 1], auto_pad: null}
        - {id: uneven_pads, x: [1, 3, 7, 9], kernel: [3, 3], strides: null, pads: [1, 2, 1, 0], auto_pad: null}
        - {id: same_lower, x: [1, 3, 7, 9], kernel: [2, 2], strides: null, pads: null, auto_pad: SAME_LOWER}
        - {id: rank3, x: [2, 3, 11], kernel: [3], strides: [2], pads: null, auto_pad: null}
    attrs: {p: $p, kernel_shape: $form.kernel, strides: $form.strides, pads: $form.pads, auto_pad: $form.auto_pad}
    inputs: {x: {shape: $form.x, range: [-3, 5]}}
    when:
      - {if: {type: float32, p: 2, form: strided}, tags: [smoke]}
      # The sum is made from a float16 average.
      - {if: {type: float32, p: 1, form: padded}, tolerance: null}

  - name: refused
    description: HTP has no kernel for these.
    op: $form.op
    backends: [htp]
    expect: {assignment: none}
    matrix:
      form:
        - {id: average_dilated, op: AveragePool, x: &image [1, 2, 7, 7], attrs: {kernel_shape: [2, 2], dilations: [2, 2]}}
        - {id: max_dilated, op: MaxPool, x: *image, attrs: {kernel_shape: [2, 2], dilations: [2, 2]}}
        - {id: max_rank5, op: MaxPool, x: &volume [1, 2, 4, 4, 4], attrs: {kernel_shape: [2, 2, 2]}}
        - {id: lp_p3, op: LpPool, x: *image, attrs: {kernel_shape: [2, 2], p: 3}}
        - {id: lp_ceil, op: LpPool, x: *image, attrs: {kernel_shape: [2, 2], strides: [2, 2], ceil_mode: 1}}
        - {id: lp_dilated, op: LpPool, x: *image, attrs: {kernel_shape: [2, 2], dilations: [2, 2]}}
        - {id: lp_rank5, op: LpPool, x: *volume, attrs: {kernel_shape: [2, 2, 2]}}
        - {id: global_lp, op: GlobalLpPool, x: *image, attrs: {p: 2}}
    attrs: $form.attrs
    inputs: {x: {shape: $form.x}}

  - name: max_with_indices
    description: QNN's MaxPool has one output.
    op: MaxPool
    expect: {assignment: none}
    attrs: {kernel_shape: [2, 2]}
    inputs: {x: {shape: *image}}
    outputs: [values, indices]
