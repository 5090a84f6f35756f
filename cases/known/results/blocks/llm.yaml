# Written by `qnn-cases accept`.
known:
  - defect: matmul-operand-narrowed
    outcome: accuracy
    if: {arch: v73-v81}
    variants:
      - attention[a16w8-decode]
      - attention[a16w8-prefill]
  - defect: matmul-operand-narrowed
    outcome: accuracy
    if: {provider: 2.7.0}
    variants:
      - attention[a16w8-decode]
      - attention[a16w8-prefill]
  - defect: matmul-operand-narrowed
    outcome: [accuracy, assignment]
    on_cpu: [MatMul]
    if: {provider: 2.9.0, arch: [v68, v69]}
    variants:
      - attention[a16w8-decode]
      - attention[a16w8-prefill]
  - defect: v69-matmul-few-rows
    outcome: accuracy
    if: {arch: v69}
    variants:
      - attention[kv8-decode]
