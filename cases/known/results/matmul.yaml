# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [MatMul]
    variants:
      - per_channel[uint16_int8_by_row-batch-true]
      - ranks[a16w8-rank6_by_matrix-false]
      - ranks[a16w8-rank6_by_matrix-true]
      - ranks[float16-rank6_by_matrix-false]
      - ranks[float16-rank6_by_matrix-true]
      - ranks[float32-rank6_by_matrix-false]
      - ranks[float32-rank6_by_matrix-true]
      - ranks[uint8-rank6_by_matrix-false]
      - ranks[uint8-rank6_by_matrix-true]
      - types[int16-matrix-true]
      - types[uint8_uint16-batch-false]
      - types[uint8_uint16-batch-true]
      - types[uint8_uint16-matrix-false]
      - types[uint8_uint16-matrix-true]
  - outcome: assignment
    on_cpu: [MatMul]
    if: {arch: [v68, v69]}
    variants:
      - a16_w16_broadcast
      - a16_w16_static
      - per_channel[uint16_int16-batch-true]
      - per_channel[uint16_int16-batch_by_matrix-true]
      - per_channel[uint16_int16-matrix-true]
      - types[int16-batch-false]
      - types[int16-batch-true]
      - types[int16-matrix-false]
      - types[uint16-batch-true]
      - types[uint16-matrix-true]
      - types[uint16_int16-batch-false]
      - types[uint16_int16-batch-true]
      - types[uint16_int16-matrix-false]
      - types[uint16_int16-matrix-true]
      - types[uint16_symmetric-batch-true]
      - types[uint16_symmetric-matrix-true]
  - outcome: assignment
    on_cpu: [MatMul]
    if: {provider: 2.9.0, arch: [v68, v69]}
    variants:
      - a16_w16_dynamic
      - a16_w16_dynamic_large
      - types[uint16_symmetric-batch-false]
      - types[uint16_symmetric-matrix-false]
  - defect: eight-bit-requantized-weights
    outcome: accuracy
    variants:
      - types[uint16_uint8-batch-false]
      - types[uint16_uint8-batch-true]
      - types[uint16_uint8-matrix-false]
      - types[uint16_uint8-matrix-true]
  - defect: int16-weights-clipped
    outcome: accuracy
    if: {arch: v73-v81}
    variants:
      - a16_w16_broadcast
      - a16_w16_static
  - defect: int16-weights-clipped
    outcome: accuracy
    if: {provider: 2.9.0, arch: v73-v81}
    variants:
      - a16_w16_dynamic
      - a16_w16_dynamic_large
  - defect: matmul-operand-narrowed
    outcome: accuracy
    variants:
      - types[uint16-batch-false]
      - types[uint16-matrix-false]
  - defect: matmul-operand-narrowed
    outcome: accuracy
    if: {provider: 2.7.0}
    variants:
      - a16_w16_dynamic
      - a16_w16_dynamic_large
      - types[uint16_symmetric-batch-false]
      - types[uint16_symmetric-matrix-false]
  - defect: matmul-weights-by-row
    outcome: accuracy
    variants:
      - per_channel[uint16_int8_by_row-batch_by_matrix-true]
