# Written by `qnn-cases accept`.
known:
  - defect: cast-uint8-as-bool
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - powers_of_two[uint8]
  - defect: mod-broadcast-dividend
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - broadcast[dividend]
  - defect: mod-in-float16
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - large
      - signs[int32-negative-fed]
      - signs[int32-negative-static]
      - signs[int32-positive-fed]
      - signs[int32-positive-static]
      - signs[int64-negative-fed]
      - signs[int64-negative-static]
      - signs[int64-positive-fed]
      - signs[int64-positive-static]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - broadcast[dividend]
      - broadcast[divisor]
      - broadcast[scalar]
      - large
      - powers_of_two[int32]
      - powers_of_two[uint8]
      - signs[int32-negative-fed]
      - signs[int32-negative-static]
      - signs[int32-positive-fed]
      - signs[int32-positive-static]
