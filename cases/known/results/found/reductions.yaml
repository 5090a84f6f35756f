# Written by `qnn-cases accept`.
known:
  - defect: argmin-of-two
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - argmin_of_two
  - defect: log-softmax-axis-of-one
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - log_softmax_along_axis_of_one
  - defect: noop-reduction
    outcome: accuracy
    variants:
      - no_axes[ReduceL2]
      - no_axes[ReduceMax]
  - defect: noop-reduction
    outcome: run
    if: {arch: v69-v81}
    variants:
      - no_axes_log_sum_exp
  - defect: reduce-max-axis-of-one
    outcome: accuracy
    variants:
      - max_along_axis_of_one
  - defect: rms-norm-axis-of-one
    outcome: compile
    variants:
      - rms_quantized_along_axis_of_one
  - defect: rms-norm-scale-broadcast
    outcome: accuracy
    if: {provider: 2.7.0, arch: v69-v81}
    variants:
      - rms_with_one_scale
  - defect: softmax-output-range
    outcome: accuracy
    variants:
      - softmax_of_narrow_range
  - defect: softmax-zero-point
    outcome: accuracy
    variants:
      - softmax_with_zero_point
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - no_axes_log_sum_exp
      - rms_with_one_scale
