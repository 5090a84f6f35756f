# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Pow]
    variants:
      - run_time_exponent[bfloat16-2x3x5x7]
      - run_time_exponent[bfloat16-3x1x7]
  - defect: pow-negative-results
    outcome: accuracy
    variants:
      - constant_exponent[cube-uint16]
  - defect: pow-scalar-base
    outcome: accuracy
    variants:
      - constant_base[uint8]
  - defect: pow-scalar-base
    outcome: accuracy
    if: {arch: v68}
    variants:
      - constant_base[float32]
  - defect: sixteen-bit-function-precision
    outcome: accuracy
    variants:
      - constant_exponent[inverse_root-uint16]
