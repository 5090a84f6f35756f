# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Slice]
    variants:
      - windows[float16-rank6]
      - windows[float32-rank6]
      - windows[uint16-rank6]
      - windows[uint8-rank6]
