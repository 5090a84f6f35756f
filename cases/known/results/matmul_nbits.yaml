# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [MatMulNBits]
    variants:
      - shapes[float16-matrix]
      - shapes[float16-ragged_block]
      - shapes[float16-rank4]
      - shapes[uint16-matrix]
      - shapes[uint16-ragged_block]
      - shapes[uint16-rank4]
      - types[bfloat16]
  - outcome: assignment
    on_cpu: [MatMulNBits]
    if: {arch: v68}
    variants:
      - bits[float16-uint2-false]
      - bits[float16-uint2-true]
      - bits[float16-uint4-false]
      - bits[float16-uint4-true]
      - bits[float16-uint8-false]
      - bits[float16-uint8-true]
      - bits[float32-uint2-false]
      - bits[float32-uint2-true]
      - bits[float32-uint4-false]
      - bits[float32-uint4-true]
      - bits[float32-uint8-false]
      - bits[float32-uint8-true]
      - bits[uint16-uint2-false]
      - bits[uint16-uint2-true]
      - bits[uint16-uint4-false]
      - bits[uint16-uint4-true]
      - bits[uint16-uint8-false]
      - bits[uint16-uint8-true]
      - blocks[float16-128]
      - blocks[float16-16]
      - blocks[float16-64]
      - blocks[uint16-128]
      - blocks[uint16-16]
      - blocks[uint16-64]
      - shapes[float16-batch]
      - shapes[float16-odd_columns]
      - shapes[float16-one_token]
      - shapes[uint16-batch]
      - shapes[uint16-odd_columns]
      - shapes[uint16-one_token]
      - types[int16]
      - types[uint8]
  - defect: nbits-uint8-refused
    outcome: assignment
    on_cpu: [MatMulNBits]
    if: {arch: v69-v81}
    variants:
      - types[uint8]
  - defect: v81-nbits-one-token
    outcome: accuracy
    if: {provider: 2.9.0, arch: v81}
    variants:
      - shapes[uint16-one_token]
