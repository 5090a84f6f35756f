# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    variants:
      - factors[uint8-beta_zero]
  - outcome: assignment
    on_cpu: [Gemm]
    variants:
      - all_fed[uint16]
      - bias_shapes[a16w8-1-false]
      - bias_shapes[a16w8-1-true]
      - bias_shapes[a16w8-5x1-false]
      - bias_shapes[a16w8-5x1-true]
      - bias_shapes[a16w8-5x7-false]
      - bias_shapes[a16w8-5x7-true]
      - bias_shapes[a16w8-scalar-false]
      - bias_shapes[a16w8-scalar-true]
      - bias_shapes[uint8-1-false]
      - bias_shapes[uint8-1-true]
      - bias_shapes[uint8-5x1-false]
      - bias_shapes[uint8-5x1-true]
      - bias_shapes[uint8-5x7-false]
      - bias_shapes[uint8-5x7-true]
      - bias_shapes[uint8-scalar-false]
      - bias_shapes[uint8-scalar-true]
      - factors[float32-alpha]
      - factors[float32-beta]
      - factors[uint8-alpha]
      - factors[uint8-beta]
      - weights[uint16-plain]
      - weights[uint16-transposed]
  - outcome: assignment
    on_cpu: [Gemm]
    if: {arch: [v68, v69]}
    variants:
      - weights[uint16_int16-plain]
      - weights[uint16_int16-transposed]
  - defect: eight-bit-requantized-weights
    outcome: accuracy
    variants:
      - weights[uint16_uint8-plain]
      - weights[uint16_uint8-transposed]
