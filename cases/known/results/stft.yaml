# Written by `qnn-cases accept`.
known:
  - defect: stft-float16-window
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - speech[float16]
  - defect: stft-not-finalized
    outcome: compile
    if: {arch: v69-v81}
    variants:
      - frames[0-fed_window]
      - frames[1-fed_window]
      - speech[uint16]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - frames[0-batch]
      - frames[0-both]
      - frames[0-fed_window]
      - frames[0-length]
      - frames[0-odd_length]
      - frames[0-window]
      - frames[1-batch]
      - frames[1-both]
      - frames[1-fed_window]
      - frames[1-length]
      - frames[1-odd_length]
      - frames[1-window]
      - speech[float16]
      - speech[float32]
      - speech[uint16]
