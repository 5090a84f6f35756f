# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Add]
    variants:
      - integers[Add-uint8]
  - outcome: assignment
    on_cpu: [Div]
    variants:
      - integers[Div-uint8]
  - outcome: assignment
    on_cpu: [Mul]
    variants:
      - integers[Mul-uint8]
  - outcome: assignment
    on_cpu: [Sub]
    variants:
      - integers[Sub-uint8]
  - defect: arithmetic-in-input-width
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - mixed_types[Add-uint8_uint8_uint16]
      - mixed_types[Div-uint8_uint8_uint16]
      - mixed_types[Mul-uint8_uint8_uint16]
      - mixed_types[Sub-uint8_uint8_uint16]
  - defect: arithmetic-mixed-signs-refused
    outcome: assignment
    on_cpu: [Add]
    if: {provider: 2.9.0}
    variants:
      - mixed_types[Add-uint8_int8_uint8]
  - defect: arithmetic-mixed-signs-refused
    outcome: assignment
    on_cpu: [Div]
    if: {provider: 2.9.0}
    variants:
      - mixed_types[Div-uint8_int8_uint8]
  - defect: arithmetic-mixed-signs-refused
    outcome: assignment
    on_cpu: [Mul]
    if: {provider: 2.9.0}
    variants:
      - mixed_types[Mul-uint8_int8_uint8]
  - defect: arithmetic-mixed-signs-refused
    outcome: assignment
    on_cpu: [Sub]
    if: {provider: 2.9.0}
    variants:
      - mixed_types[Sub-uint8_int8_uint8]
