# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Tile]
    variants:
      - integers[uint8]
