# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    variants:
      - slope_types[uint16-per_channel]
      - slope_types[uint8-per_channel]
  - defect: prelu-16-bit-slope
    outcome: compile
    variants:
      - negative_and_steep_slopes[uint16]
      - slopes[channels-uint16-fed]
      - slopes[channels-uint16-static]
      - slopes[each-uint16-fed]
      - slopes[each-uint16-static]
