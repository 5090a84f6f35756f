# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Split]
    variants:
      - integers[uint8]
