# Written by `qnn-cases accept`.
known:
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - depth_to_space[float32-CRD-block4_to_one_channel]
      - depth_to_space[float32-DCR-block4_to_one_channel]
  - defect: v68-space-to-depth
    outcome: accuracy
    if: {arch: v68}
    variants:
      - space_to_depth[float32-block2]
      - space_to_depth[float32-block3_batch]
