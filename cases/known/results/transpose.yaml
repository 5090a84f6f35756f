# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Transpose]
    variants:
      - integers[int64]
      - integers[uint8]
      - perms[float16-rank6_windows]
      - perms[float32-rank6_windows]
      - perms[uint16-rank6_windows]
      - perms[uint8-rank6_windows]
  - defect: four-bit-edges
    outcome: accuracy
    variants:
      - stored[int4]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - perms[float32-rank5_qkv]
