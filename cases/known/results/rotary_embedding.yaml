# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [RotaryEmbedding]
    variants:
      - types[bfloat16]
  - outcome: assignment
    on_cpu: [RotaryEmbedding]
    if: {arch: v68}
    variants:
      - contrib[float32]
  - defect: rotary-embedding-contrib-refused
    outcome: assignment
    on_cpu: [RotaryEmbedding]
    if: {arch: v69-v81}
    variants:
      - contrib[float32]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - layouts[float32-heads-0]
      - layouts[float32-heads-1]
      - layouts[float32-packed-0]
      - layouts[float32-packed-1]
      - layouts[float32-partial-0]
      - layouts[float32-partial-1]
      - types[uint16]
      - types[uint8]
