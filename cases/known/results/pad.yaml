# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Pad]
    variants:
      - crops[float16-reflect-and_pads]
      - crops[float16-reflect-only]
      - crops[uint8-reflect-and_pads]
      - crops[uint8-reflect-only]
      - modes[float16-edge-rank5]
      - modes[float16-reflect-rank5]
      - modes[float32-edge-rank5]
      - modes[float32-reflect-rank5]
  - defect: constant-in-input-range
    outcome: accuracy
    variants:
      - value[int8-beyond_range]
      - value[uint16-beyond_range]
      - value[uint8-beyond_range]
  - defect: pad-edge-garbage
    outcome: accuracy
    variants:
      - crops[float16-edge-and_pads]
      - modes[float16-edge-every_axis]
      - modes[float16-edge-image]
      - modes[float16-edge-rank1]
      - modes[float16-edge-rank2]
  - defect: pad-edge-garbage
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - modes[float32-edge-every_axis]
      - modes[float32-edge-image]
      - modes[float32-edge-rank1]
      - modes[float32-edge-rank2]
  - defect: pad-end-unfilled
    outcome: accuracy
    variants:
      - at_the_end[uint16-bottom_right]
      - at_the_end[uint16-matrix]
      - at_the_end[uint16-three_axes]
      - at_the_end[uint8-bottom_right]
      - at_the_end[uint8-matrix]
      - at_the_end[uint8-three_axes]
  - defect: pad-end-unfilled
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - at_the_end[float32-bottom_right]
      - at_the_end[float32-matrix]
      - at_the_end[float32-three_axes]
  - defect: rank5-not-refused
    outcome: compile
    variants:
      - modes[uint16-edge-rank5]
      - modes[uint8-edge-rank5]
  - defect: rank5-not-refused
    outcome: crash
    if: {platform: linux-x86_64}
    variants:
      - modes[uint8-reflect-rank5]
  - defect: rank5-not-refused
    outcome: [crash, accuracy]
    varies: true
    if: {platform: windows-x86_64}
    variants:
      - modes[uint8-reflect-rank5]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - modes[float32-constant-rank5]
      - modes[float32-edge-every_axis]
      - modes[float32-edge-image]
      - modes[float32-edge-rank1]
      - modes[float32-edge-rank2]
