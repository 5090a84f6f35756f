# Written by `qnn-cases accept`.
known:
  - defect: layer-norm-fusion-output
    outcome: run
    if: {provider: 2.9.0}
    variants:
      - layer_norm_of_inner_axes[exposed_centred]
  - defect: lowering-missing-in-2-7
    outcome: graph
    if: {provider: 2.7.0, arch: v69-v81}
    variants:
      - layer_norm_of_inner_axes
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - layer_norm_of_inner_axes[exposed_deviation]
      - layer_norm_of_inner_axes[exposed_mean]
      - layer_norm_of_inner_axes[exposed_padded]
      - layer_norm_of_inner_axes[exposed_squares]
      - layer_norm_of_inner_axes[exposed_variance]
      - rms_norm_fed_scale_with_unit_axes
  - defect: v68-no-kernel
    outcome: compile
    if: {provider: 2.7.0, arch: v68}
    variants:
      - layer_norm_of_inner_axes
      - layer_norm_of_inner_axes[exposed_centred]
      - layer_norm_of_inner_axes[exposed_normal]
      - layer_norm_of_inner_axes[exposed_scaled]
