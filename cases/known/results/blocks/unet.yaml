# Written by `qnn-cases accept`.
known:
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - diffusion[float16]
