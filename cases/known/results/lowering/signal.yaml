# Written by `qnn-cases accept`.
known:
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - stft_without_its_last_axis
