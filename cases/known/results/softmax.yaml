# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [LogSoftmax]
    variants:
      - axes[LogSoftmax-rank5_last-float32]
      - axes[LogSoftmax-rank5_last-uint16]
      - axes[LogSoftmax-rank5_last-uint8]
      - axes[LogSoftmax-rank5_middle-float32]
      - axes[LogSoftmax-rank5_middle-uint16]
      - axes[LogSoftmax-rank5_middle-uint8]
      - types[LogSoftmax-bfloat16]
      - types[LogSoftmax-int16]
      - types[LogSoftmax-int8]
  - defect: softmax-large-logits
    outcome: accuracy
    variants:
      - logits[LogSoftmax-far_from_zero-uint8]
  - defect: softmax-large-logits
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - logits[LogSoftmax-far_from_zero-float32]
      - logits[Softmax-far_from_zero-float32]
  - defect: softmax-output-range
    outcome: accuracy
    variants:
      - logits[Softmax-nearly_equal-uint16]
      - logits[Softmax-nearly_equal-uint8]
      - models[classes-uint8]
      - models[vocabulary-uint16]
      - opset11[Softmax-0-uint8]
      - opset11[Softmax-null-uint8]
  - defect: v81-softmax-infinity
    outcome: accuracy
    if: {arch: v81}
    variants:
      - masked[float32--inf]
