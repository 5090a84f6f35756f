# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Clip]
    variants:
      - integers[int8]
      - integers[uint8]
      - ranks[2x1x3x2x5x3-float32]
      - ranks[2x1x3x2x5x3-uint8]
  - defect: clip-attributes-ignored
    outcome: accuracy
    variants:
      - attributes[both]
      - attributes[max_only]
      - attributes[min_only]
