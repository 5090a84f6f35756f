# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Einsum, Reshape]
    variants:
      - unpatchify[float32-patch_transposed]
  - outcome: assignment
    on_cpu: [Gather, Reshape, Transpose]
    variants:
      - gather_as_reshape[float32-shuffled-batch]
      - gather_as_reshape[float32-shuffled-one_image]
  - outcome: assignment
    on_cpu: [Gemm]
    variants:
      - reshape_gemm[float32-alpha]
  - outcome: assignment
    on_cpu: [Reshape, Transpose]
    if: {provider: 2.7.0}
    variants:
      - rank6_as_rank5[float32-no_unit_axis]
      - rank6_as_rank5[uint8-no_unit_axis]
  - defect: channel-shuffle-fusion-missed
    outcome: graph
    variants:
      - channel_shuffle[uint8-two_groups]
  - defect: channel-shuffle-fusion-missed
    outcome: graph
    if: {provider: 2.7.0}
    variants:
      - channel_shuffle[float32-two_groups]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - space_to_depth[float32-blocks_transposed]
  - defect: v68-no-kernel
    outcome: compile
    if: {provider: 2.9.0, arch: v68}
    variants:
      - rank6_as_rank5[float32-no_unit_axis]
  - defect: v68-space-to-depth
    outcome: accuracy
    if: {arch: v68}
    variants:
      - space_to_depth[float32-dcr]
