# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Cast]
    variants:
      - from_bool[int64]
      - negative[int8]
      - pairs[float16-int64]
      - pairs[float16-int8]
      - pairs[float16-uint16]
      - pairs[float16-uint32]
      - pairs[float16-uint8]
      - pairs[float32-int64]
      - pairs[float32-int8]
      - pairs[float32-uint16]
      - pairs[int32-int8]
      - pairs[int32-uint16]
      - pairs[int64-int8]
      - pairs[int64-uint16]
      - pairs[uint8-int64]
      - pairs[uint8-int8]
      - pairs[uint8-uint16]
      - ranks[2x1x3x2x5x3]
  - defect: cast-float16-to-bool-refused
    outcome: assignment
    on_cpu: [Cast]
    variants:
      - to_bool[float16]
  - defect: cast-negative-to-bool
    outcome: accuracy
    variants:
      - to_bool[int32]
      - to_bool[int64]
  - defect: cast-saturates
    outcome: accuracy
    variants:
      - wraps
  - defect: cast-uint8-as-bool
    outcome: accuracy
    if: {provider: 2.7.0, arch: v69-v81}
    variants:
      - pairs[uint8-float32]
