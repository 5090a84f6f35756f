# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Resize]
    variants:
      - nearest[float16-asymmetric-ceil-double]
      - nearest[float16-asymmetric-round_prefer_floor-double]
      - nearest[uint8-asymmetric-ceil-double]
      - nearest[uint8-asymmetric-round_prefer_floor-double]
  - defect: opset10-coordinates
    outcome: accuracy
    variants:
      - opset10[float32-linear]
      - opset10[uint8-linear]
  - defect: resize-exclude-outside
    outcome: accuracy
    variants:
      - cubic_attributes[float16-exclude_outside]
      - cubic_attributes[uint16-exclude_outside]
      - cubic_attributes[uint8-exclude_outside]
  - defect: resize-linear-rank5
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - geometry[float32-linear-rank5]
  - defect: resize-nearest-rounding
    outcome: accuracy
    variants:
      - nearest[float16-align_corners-ceil-double]
      - nearest[float16-align_corners-ceil-half]
      - nearest[float16-align_corners-ceil-uneven]
      - nearest[float16-align_corners-floor-double]
      - nearest[float16-align_corners-floor-half]
      - nearest[float16-align_corners-floor-uneven]
      - nearest[float16-asymmetric-round_prefer_ceil-double]
      - nearest[float16-asymmetric-round_prefer_ceil-uneven]
      - nearest[float16-half_pixel-ceil-double]
      - nearest[float16-half_pixel-ceil-uneven]
      - nearest[float16-half_pixel-floor-double]
      - nearest[float16-half_pixel-floor-half]
      - nearest[float16-half_pixel-floor-uneven]
      - nearest[float16-half_pixel-round_prefer_floor-half]
      - nearest[uint8-align_corners-ceil-double]
      - nearest[uint8-align_corners-ceil-half]
      - nearest[uint8-align_corners-ceil-uneven]
      - nearest[uint8-align_corners-floor-double]
      - nearest[uint8-align_corners-floor-half]
      - nearest[uint8-align_corners-floor-uneven]
      - nearest[uint8-asymmetric-round_prefer_ceil-double]
      - nearest[uint8-asymmetric-round_prefer_ceil-uneven]
      - nearest[uint8-half_pixel-ceil-double]
      - nearest[uint8-half_pixel-ceil-uneven]
      - nearest[uint8-half_pixel-floor-double]
      - nearest[uint8-half_pixel-floor-half]
      - nearest[uint8-half_pixel-floor-uneven]
      - nearest[uint8-half_pixel-round_prefer_floor-half]
  - defect: resize-pytorch-half-pixel
    outcome: accuracy
    variants:
      - nearest[float16-pytorch_half_pixel-ceil-double]
      - nearest[float16-pytorch_half_pixel-ceil-half]
      - nearest[float16-pytorch_half_pixel-ceil-uneven]
      - nearest[float16-pytorch_half_pixel-floor-double]
      - nearest[float16-pytorch_half_pixel-floor-uneven]
      - nearest[float16-pytorch_half_pixel-round_prefer_ceil-half]
      - nearest[float16-pytorch_half_pixel-round_prefer_ceil-uneven]
      - nearest[float16-pytorch_half_pixel-round_prefer_floor-uneven]
      - nearest[uint8-pytorch_half_pixel-ceil-double]
      - nearest[uint8-pytorch_half_pixel-ceil-half]
      - nearest[uint8-pytorch_half_pixel-ceil-uneven]
      - nearest[uint8-pytorch_half_pixel-floor-double]
      - nearest[uint8-pytorch_half_pixel-floor-uneven]
      - nearest[uint8-pytorch_half_pixel-round_prefer_ceil-half]
      - nearest[uint8-pytorch_half_pixel-round_prefer_ceil-uneven]
      - nearest[uint8-pytorch_half_pixel-round_prefer_floor-uneven]
      - to_one_pixel[float32-pytorch_half_pixel]
  - defect: resize-scales-ignored
    outcome: accuracy
    variants:
      - inexact_scale[float32-linear]
      - inexact_scale[float32-nearest]
      - inexact_scale[uint8-linear]
      - inexact_scale[uint8-nearest]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - geometry[float32-nearest-rank5]
      - opset11[float32-tf_half_pixel_for_nn]
