# Written by `qnn-cases accept`.
known:
  - defect: partition-without-inputs
    outcome: compile
    variants:
      - rank_6_gelu
  - defect: rank5-broadcast
    outcome: accuracy
    variants:
      - matmul_broadcast_quantized
      - matmul_by_fewer_axes
      - where_int32
  - defect: rank5-broadcast
    outcome: accuracy
    if: {arch: v68}
    variants:
      - matmul_broadcast
      - pow_broadcast_exponent
  - defect: rank5-broadcast
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - where
  - defect: rank5-not-refused
    outcome: compile
    variants:
      - extreme[ReduceMax]
      - extreme[ReduceMin]
      - gather
      - gelu
      - int64[Add]
      - int64[Less]
      - int64[Max]
      - int64[Sub]
      - matmul_weights[int4]
      - matmul_weights[per_channel]
      - pow
      - reshape
  - defect: rank5-not-refused
    outcome: compile
    if: {arch: v68}
    variants:
      - gather_many
      - requantized_reshape
  - defect: rank5-not-refused
    outcome: compile
    if: {arch: v69-v81}
    variants:
      - cast_from_bool
      - cast_to_bool
      - prelu
  - defect: rank5-not-refused
    outcome: compile
    if: {provider: 2.9.0, arch: v69-v81}
    variants:
      - matmul_broadcast
      - pow_broadcast_exponent
  - defect: rank5-not-refused
    outcome: compile
    if: {provider: 2.9.0}
    variants:
      - where_quantized
  - defect: rank5-not-refused
    outcome: crash
    variants:
      - int64_result
      - slice
      - tile_once
  - defect: rank5-not-refused
    outcome: crash
    if: {arch: v68}
    variants:
      - cast_to_bool
      - mean
      - prelu
  - defect: rank5-not-refused
    outcome: crash
    if: {provider: 2.7.0, arch: v69-v81}
    variants:
      - matmul_broadcast
      - pow_broadcast_exponent
  - defect: rank5-not-refused
    outcome: crash
    if: {provider: 2.7.0}
    variants:
      - where_quantized
  - defect: rank5-not-refused
    outcome: run
    if: {arch: v69-v81}
    variants:
      - gather_many
  - defect: resize-linear-rank5
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - resize_to_sizes
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - where
