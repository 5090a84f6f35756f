# Written by `qnn-cases accept`.
known:
  - defect: lowering-missing-in-2-7
    outcome: graph
    if: {provider: 2.7.0, arch: v69-v81}
    variants:
      - four_slices[float32-diagonals]
      - four_slices[float32-rows_first]
      - four_slices[float32-yolo_focus]
      - reshapes_after_conv[float32]
      - reshapes_in_channels_last[float32]
  - defect: lowering-missing-in-2-7
    outcome: graph
    if: {provider: 2.7.0}
    variants:
      - four_slices[uint8-diagonals]
      - four_slices[uint8-rows_first]
      - four_slices[uint8-yolo_focus]
      - reshapes_after_conv[uint8]
      - reshapes_in_channels_last[uint8]
      - rows_then_columns[uint8-yolo_focus]
  - defect: refused-after-layout-change
    outcome: compile
    if: {provider: 2.7.0}
    variants:
      - integers_between_q_and_dq[DepthToSpace]
      - integers_between_q_and_dq[SpaceToDepth]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - rows_then_columns[float32-yolo_focus]
  - defect: v68-no-kernel
    outcome: compile
    if: {provider: 2.7.0, arch: v68}
    variants:
      - reshapes_after_conv[float32]
      - reshapes_in_channels_last[float32]
