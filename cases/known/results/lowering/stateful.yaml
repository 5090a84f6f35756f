# Written by `qnn-cases accept`.
known:
  - defect: stateful-ops-crash
    outcome: crash
    if: {provider: 2.9.0, arch: v69-v81}
    variants:
      - gru_first_run
      - lstm_first_run
  - defect: stateful-ops-crash
    outcome: crash
    if: {provider: 2.9.0}
    variants:
      - buffer_filled_at_once
  - defect: v68-no-kernel
    outcome: compile
    if: {provider: 2.9.0, arch: v68}
    variants:
      - gru_first_run
      - lstm_first_run
