# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [OneHot]
    variants:
      - one_hot[float32-middle_axis]
      - one_hot[uint8-middle_axis]
  - defect: data-dependent-output
    outcome: run
    variants:
      - non_max_suppression[float32-fewer_than_most]
      - non_max_suppression[uint16-fewer_than_most]
      - non_max_suppression[uint8-fewer_than_most]
      - non_zero_with_zeros
  - defect: negative-run-time-index
    outcome: accuracy
    variants:
      - one_hot[float32-negative]
      - one_hot[uint8-negative]
  - defect: partition-without-inputs
    outcome: compile
    variants:
      - range_alone
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - non_max_suppression[float32-two_classes]
      - non_max_suppression[uint16-two_classes]
      - non_max_suppression[uint8-two_classes]
