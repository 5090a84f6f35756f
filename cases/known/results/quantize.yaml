# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [DequantizeLinear]
    variants:
      - ranks[dequantize-2x1x3x2x5x3]
  - outcome: assignment
    on_cpu: [QuantizeLinear]
    variants:
      - ranks[quantize-2x1x3x2x5x3]
  - defect: four-bit-edges
    outcome: accuracy
    variants:
      - four_bits[dequantize_uint4]
      - four_bits[quantize_int4]
  - defect: four-bit-saturation
    outcome: accuracy
    variants:
      - round_trip_four_bits[int4]
      - round_trip_four_bits[uint4]
  - defect: quantize-rounding
    outcome: accuracy
    variants:
      - same_bits[just_below_half-int8]
      - same_bits[just_below_half-uint8]
