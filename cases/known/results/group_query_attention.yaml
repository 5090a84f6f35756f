# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [GroupQueryAttention]
    variants:
      - attributes[prompt-softcap]
      - rotary[prompt-1]
  - outcome: assignment
    on_cpu: [GroupQueryAttention]
    if: {arch: v68}
    variants:
      - not_pinned[prompt]
  - outcome: assignment
    on_cpu: [GroupQueryAttention]
    if: {provider: 2.7.0}
    variants:
      - attributes[prompt-window]
  - defect: group-query-attention-unpinned-refused
    outcome: assignment
    on_cpu: [GroupQueryAttention]
    if: {arch: v69-v81}
    variants:
      - not_pinned[prompt]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - attributes[prompt-scale]
      - rotary[prompt-0]
      - steps[null-decode]
      - steps[null-prompt]
  - defect: v68-no-kernel
    outcome: compile
    if: {provider: 2.9.0, arch: v68}
    variants:
      - attributes[prompt-window]
