# Written by `qnn-cases accept`.
known:
  - defect: first-power-after-concat
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - first_power_of_a_concat
  - defect: gather-elements-concat
    outcome: accuracy
    variants:
      - concat_of_gathered_elements
  - defect: hard-sigmoid-after-clip
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - hard_sigmoid_after_clip_of_nine_rows
  - defect: leaky-relu-wraps
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - leaky_relu_into_symmetric_8_bits
  - defect: mean-after-global-pool
    outcome: accuracy
    variants:
      - distance_from_the_mean_of_means
  - defect: pad-axes-after-layout-change
    outcome: [run, assignment]
    on_cpu: [Gather, Pad]
    variants:
      - pad_of_some_axes_after_pool
  - defect: shared-constant-rewritten
    outcome: accuracy
    variants:
      - bias_shared_by_two_convs
  - defect: silu-after-broadcast
    outcome: accuracy
    variants:
      - silu_of_a_sum
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - hard_sigmoid_after_clip_of_nine_rows
