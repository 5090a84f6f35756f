# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Ceil]
    variants:
      - rank5[Ceil-float32]
      - rank5[Ceil-uint16]
      - types[Ceil-bfloat16]
  - outcome: assignment
    on_cpu: [Ceil]
    if: {provider: 2.7.0}
    variants:
      - types[Ceil-int16]
  - outcome: assignment
    on_cpu: [Floor]
    variants:
      - rank5[Floor-float32]
      - rank5[Floor-uint16]
      - types[Floor-bfloat16]
  - outcome: assignment
    on_cpu: [Floor]
    if: {provider: 2.7.0}
    variants:
      - types[Floor-int16]
  - outcome: assignment
    on_cpu: [Round]
    variants:
      - rank5[Round-float32]
      - rank5[Round-uint16]
      - types[Round-bfloat16]
  - outcome: assignment
    on_cpu: [Round]
    if: {provider: 2.7.0}
    variants:
      - types[Round-int16]
  - outcome: assignment
    on_cpu: [Sign]
    variants:
      - rank5[Sign-uint16]
      - types[Sign-bfloat16]
  - outcome: assignment
    on_cpu: [Sign]
    if: {provider: 2.7.0}
    variants:
      - sign_of_integers[int32]
      - sign_of_integers[int64]
      - types[Sign-int16]
  - defect: rank5-not-refused
    outcome: compile
    if: {arch: v69-v81}
    variants:
      - rank5[Sign-float32]
  - defect: rank5-not-refused
    outcome: crash
    if: {arch: v68}
    variants:
      - rank5[Sign-float32]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - large[Round-float32]
      - types[Round-float32]
      - wholes_and_halves[Round-float32]
