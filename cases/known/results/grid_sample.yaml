# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [GridSample]
    if: {provider: 2.9.0}
    variants:
      - geometry[float16-volume]
  - defect: refused-after-layout-change
    outcome: compile
    variants:
      - opset16[int8]
  - defect: refused-after-layout-change
    outcome: compile
    if: {provider: 2.7.0}
    variants:
      - geometry[float16-volume]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - modes[float32-linear-border-0]
      - modes[float32-linear-border-1]
      - modes[float32-linear-reflection-0]
      - modes[float32-linear-reflection-1]
      - modes[float32-linear-zeros-0]
      - modes[float32-linear-zeros-1]
      - modes[float32-nearest-border-0]
      - modes[float32-nearest-border-1]
      - modes[float32-nearest-reflection-0]
      - modes[float32-nearest-reflection-1]
      - modes[float32-nearest-zeros-0]
      - modes[float32-nearest-zeros-1]
