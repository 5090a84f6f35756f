# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: Resize
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    - {if: {type: float16}, precision: float16}

cases:
  - name: nearest
    matrix:
      type: [uint8, float16]
      coordinates: [half_pixel, pytorch_half_pixel, align_corners, asymmetric]
      rounding: [round_prefer_floor, round_prefer_ceil, floor, ceil]
      size:
        - &double {id: double, x: [1, 3, 4, 6], scales: [1, 1, 2, 2], sizes: null}
        - &half {id: half, x: [1, 3, 8, 12], scales: [1, 1, 0.5, 0.5], sizes: null}
        - &uneven {id: uneven, x: [1, 3, 5, 7], scales: null, sizes: [1, 3, 8, 4]}
    exclude: [{coordinates: asymmetric, rounding: [round_prefer_floor, ceil], size: [half, uneven]}]
    attrs: {mode: nearest, coordinate_transformation_mode: $coordinates, nearest_mode: $rounding}
    inputs: &sized {x: {shape: $size.x, range: [-3, 5]}, roi: null, scales: $size.scales, sizes: $size.sizes}
    when:
      - {if: {type: uint8, coordinates: asymmetric, rounding: floor, size: double}, tags: [smoke]}

  - name: linear
    matrix:
      type: [uint8, uint16, float32, float16]
      coordinates: [half_pixel, pytorch_half_pixel, align_corners, asymmetric]
      size: [*double, *half, *uneven]
    attrs: {mode: linear, coordinate_transformation_mode: $coordinates}
    inputs: *sized
    when:
      - {if: {type: [uint8, float16], coordinates: half_pixel, size: double}, tags: [smoke]}

  - name: cubic
    matrix:
      type: [uint8, float32]
      coordinates: [half_pixel, align_corners, asymmetric]
      size: [*double, *half]
    attrs: {mode: cubic, coordinate_transformation_mode: $coordinates}
    inputs: *sized

  - name: cubic_attributes
    matrix:
      type: [uint8, uint16, float16]
      attrs:
        - {id: coefficient, mode: cubic, cubic_coeff_a: -0.5}
        - {id: exclude_outside, mode: cubic, exclude_outside: 1}
    attrs: $attrs
    inputs: {x: {shape: [1, 2, 5, 6], range: [-3, 5]}, roi: null, scales: [1, 1, 2, 2]}

  - name: geometry
    matrix:
      type: [uint8, uint16, float32]
      attrs: &common
        - {id: nearest, mode: nearest, coordinate_transformation_mode: asymmetric, nearest_mode: floor}
        - {id: linear, mode: linear}
      size:
        - {id: rank3, x: [2, 3, 7], scales: [1, 1, 2], sizes: null}
        - {id: rank5, x: [1, 2, 3, 4, 5], scales: [1, 1, 2, 2, 2], sizes: null}
        - {id: batch_by_three, x: [2, 3, 4, 5], scales: [1, 1, 3, 3], sizes: null}
        - {id: width_only, x: [1, 3, 4, 5], scales: [1, 1, 1, 4], sizes: null}
        - {id: from_one_pixel, x: [1, 16, 1, 1], scales: null, sizes: [1, 16, 5, 5]}
        - {id: feature_pyramid, x: [1, 64, 10, 10], scales: [1, 1, 2, 2], sizes: null}
    attrs: $attrs
    inputs: *sized
    when:
      # Interpolation rounds once for each axis.
      - {if: {type: float32, attrs: linear, size: feature_pyramid}, tolerance: null}

  - name: inexact_scale
    description: The size is rounded down, but coordinates still follow the scale as given.
    matrix: {type: [uint8, float32], attrs: *common}
    attrs: $attrs
    inputs: {x: {shape: [1, 2, 5, 7]}, roi: null, scales: [1, 1, 1.7, 0.7]}

  - name: to_one_pixel
    description: The one size at which the two half-pixel modes differ.
    matrix: {type: [uint8, float32], coordinates: [half_pixel, pytorch_half_pixel, align_corners]}
    attrs: {mode: linear, coordinate_transformation_mode: $coordinates}
    inputs: {x: {shape: [1, 8, 4, 6]}, roi: null, scales: null, sizes: [1, 8, 1, 3]}

  - name: named_axes
    matrix:
      type: [uint8, float32]
      policy: [stretch, not_larger, not_smaller]
    attrs: {mode: linear, axes: [3, 2], keep_aspect_ratio_policy: $policy}
    inputs: {x: {shape: [1, 2, 4, 6]}, roi: null, scales: null, sizes: [18, 8]}

  - name: opset10
    description: Before opset 11, coordinates are asymmetric and there is no attribute for them.
    opset: 10
    matrix: {type: [uint8, float32], mode: [nearest, linear]}
    attrs: {mode: $mode}
    inputs: {x: {shape: [1, 2, 4, 5]}, scales: [1, 1, 3, 2]}

  - name: opset11
    description: The empty roi is a graph input that QNN has no tensor for.
    opset: 11
    matrix: {type: [uint8, float32], coordinates: [asymmetric, tf_half_pixel_for_nn]}
    attrs: {mode: nearest, coordinate_transformation_mode: $coordinates, nearest_mode: floor}
    inputs: {x: {shape: [1, 2, 4, 6]}, roi: {shape: [0]}, scales: [1, 1, 2, 0.5]}

  - name: requantized
    matrix: {type: [int8, uint16], attrs: *common}
    attrs: $attrs
    inputs: {x: {shape: [1, 2, 4, 5]}, roi: null, scales: [1, 1, 2, 2]}
    tensors: {output: {quant: {range: [-1.5, 3]}}}

  - name: fed_scales
    description: The provider relies on the output's declared shape.
    matrix: {output: [declared, unknown]}
    attrs: {mode: linear}
    inputs: {x: {shape: [1, 2, 4, 5]}, roi: null, scales: {values: [1, 1, 2, 2]}}
    when:
      - {if: {output: unknown}, tensors: {output: {declared_shape: [1, 2, H, W]}}, expect: {assignment: none}}
      # Interpolation rounds once for each axis.
      - {if: {output: declared}, tolerance: null}

  - name: refused
    description: QNN's Resize has none of these.
    expect: {assignment: none}
    attrs: $form.attrs
    matrix:
      form:
        - {id: antialias, attrs: {mode: linear, antialias: 1}, x: [1, 2, 8, 8], roi: null, scales: [1, 1, 0.5, 0.5]}
        - id: half_pixel_symmetric
          attrs: {mode: linear, coordinate_transformation_mode: half_pixel_symmetric}
          x: [1, 2, 4, 5]
          roi: null
          scales: [1, 1, 1.7, 1.7]
        - id: crop
          attrs: {mode: linear, coordinate_transformation_mode: tf_crop_and_resize, extrapolation_value: 9}
          x: [1, 2, 4, 5]
          roi: [0, 0, 0.2, 0.3, 1, 1, 1.2, 0.9]
          scales: [1, 1, 2, 2]
        - {id: rank2, attrs: {mode: linear}, x: [4, 5], roi: null, scales: [2, 2]}
        - {id: channels, attrs: {mode: nearest}, x: [1, 2, 4, 5], roi: null, scales: [1, 2, 2, 2]}
    inputs: {x: {shape: $form.x}, roi: $form.roi, scales: $form.scales}
