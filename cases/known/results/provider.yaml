# Written by `qnn-cases accept`.
known:
  - defect: graph-splitting
    outcome: run
    variants:
      - option[graph_splitting]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - context_cache[embedded-float32-two_input_types]
      - context_cache[file-float32-two_input_types]
