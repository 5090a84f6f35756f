# Written by `qnn-cases accept`.
known:
  - defect: l2-norm-fusion-epsilon
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - l2_norm[null-large_epsilon]
  - defect: layer-norm-fusion-output
    outcome: crash
    if: {provider: 2.7.0, platform: linux-x86_64}
    variants:
      - layer_norm[null-shared_difference]
  - defect: layer-norm-fusion-output
    outcome: run
    if: {platform: windows-x86_64}
    variants:
      - layer_norm[null-shared_difference]
  - defect: layer-norm-fusion-output
    outcome: run
    if: {provider: 2.9.0}
    variants:
      - layer_norm[null-shared_difference]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - l2_norm[null-inner_axis]
      - l2_norm[null-large_epsilon]
      - l2_norm[null-last_axis]
      - l2_norm[null-squares_past_float16]
      - l2_norm[null-two_axes]
