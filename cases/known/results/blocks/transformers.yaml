# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [MatMul]
    if: {provider: 2.9.0, arch: [v68, v69]}
    variants:
      - whisper_self_attention[a16w8]
  - defect: matmul-operand-narrowed
    outcome: accuracy
    variants:
      - vit_attention[a16w8]
  - defect: matmul-operand-narrowed
    outcome: accuracy
    if: {provider: 2.7.0}
    variants:
      - whisper_self_attention[a16w8]
  - defect: v69-matmul-few-rows
    outcome: accuracy
    if: {arch: v69}
    variants:
      - whisper_cross_attention[kv8]
