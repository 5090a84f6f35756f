# Written by `qnn-cases accept`.
known:
  - defect: stateful-ops-crash
    outcome: crash
    if: {provider: 2.9.0, arch: v69-v81}
    variants:
      - state_inside_the_op[gru]
      - state_inside_the_op[lstm]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - lstm_state
      - threads[float32-cpu-gather]
      - threads[float32-cpu-scatter]
      - threads[float32-false-gather]
      - threads[float32-false-scatter]
      - threads[uint8-cpu-scatter]
      - threads[uint8-false-scatter]
  - defect: v68-no-kernel
    outcome: compile
    if: {provider: 2.9.0, arch: v68}
    variants:
      - state_inside_the_op[gru]
      - state_inside_the_op[lstm]
