# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Abs]
    variants:
      - rank6[Abs]
      - types[Abs-bfloat16]
  - outcome: assignment
    on_cpu: [Abs]
    if: {provider: 2.7.0}
    variants:
      - types[Abs-int16]
  - outcome: assignment
    on_cpu: [Asin]
    variants:
      - rank5[Asin-float32]
      - rank5[Asin-uint8]
      - types[Asin-bfloat16]
      - types[Asin-float16]
      - types[Asin-float32]
  - outcome: assignment
    on_cpu: [Asin]
    if: {provider: 2.7.0}
    variants:
      - types[Asin-int16]
  - outcome: assignment
    on_cpu: [Atan]
    variants:
      - rank5[Atan-float32]
      - rank5[Atan-uint8]
      - types[Atan-bfloat16]
  - outcome: assignment
    on_cpu: [Atan]
    if: {provider: 2.7.0}
    variants:
      - types[Atan-int16]
  - outcome: assignment
    on_cpu: [Cos]
    variants:
      - rank5[Cos-float32]
      - rank5[Cos-uint8]
      - types[Cos-bfloat16]
  - outcome: assignment
    on_cpu: [Cos]
    if: {provider: 2.7.0}
    variants:
      - types[Cos-int16]
  - outcome: assignment
    on_cpu: [Exp]
    variants:
      - rank6[Exp]
  - outcome: assignment
    on_cpu: [Exp]
    if: {provider: 2.7.0}
    variants:
      - types[Exp-int16]
  - outcome: assignment
    on_cpu: [Log]
    variants:
      - rank5[Log-float32]
      - rank5[Log-uint8]
      - types[Log-bfloat16]
  - outcome: assignment
    on_cpu: [Log]
    if: {provider: 2.7.0}
    variants:
      - types[Log-int16]
  - outcome: assignment
    on_cpu: [Neg]
    variants:
      - integers[Neg-int32]
      - integers[Neg-int64]
      - rank5[Neg-float32]
      - rank5[Neg-uint8]
      - types[Neg-bfloat16]
      - types[Neg-int8]
  - outcome: assignment
    on_cpu: [Neg]
    if: {provider: 2.7.0}
    variants:
      - types[Neg-int16]
  - outcome: assignment
    on_cpu: [Sin]
    variants:
      - rank5[Sin-float32]
      - rank5[Sin-uint8]
      - types[Sin-bfloat16]
  - outcome: assignment
    on_cpu: [Sin]
    if: {provider: 2.7.0}
    variants:
      - types[Sin-int16]
  - outcome: assignment
    on_cpu: [Sqrt]
    variants:
      - rank5[Sqrt-float32]
      - rank5[Sqrt-uint8]
  - defect: constant-in-input-range
    outcome: accuracy
    variants:
      - domain[Reciprocal_large-uint16]
      - domain[Reciprocal_large-uint8]
      - domain[Reciprocal_negative-uint16]
      - domain[Reciprocal_negative-uint8]
      - domain[Reciprocal_small-uint16]
      - domain[Reciprocal_small-uint8]
  - defect: log-16-bit-constant
    outcome: accuracy
    variants:
      - types[Log-uint16]
  - defect: log-16-bit-constant
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - types[Log-int16]
  - defect: rank5-not-refused
    outcome: compile
    variants:
      - rank6[Reciprocal]
  - defect: rank5-not-refused
    outcome: compile
    if: {arch: v69-v81}
    variants:
      - rank5[Tan-float32]
  - defect: rank5-not-refused
    outcome: crash
    if: {arch: v68}
    variants:
      - rank5[Tan-float32]
  - defect: sin-cos-precision
    outcome: accuracy
    if: {provider: 2.7.0, arch: v69-v81}
    variants:
      - domain[Cos_periods-float32]
      - domain[Sin_periods-float32]
      - types[Cos-float32]
      - types[Sin-float32]
  - defect: sin-cos-precision
    outcome: accuracy
    if: {provider: 2.7.0}
    variants:
      - types[Cos-float16]
      - types[Sin-float16]
  - defect: sixteen-bit-function-precision
    outcome: accuracy
    variants:
      - domain[Log_small-uint16]
      - domain[Sqrt_large-uint16]
      - domain[Sqrt_small-uint16]
      - types[Sqrt-int16]
      - types[Sqrt-uint16]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - domain[Atan_flat-float32]
      - types[Atan-float32]
