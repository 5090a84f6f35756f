# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [GlobalMaxPool]
    variants:
      - global[GlobalMaxPool-float16-rank5]
      - global[GlobalMaxPool-float32-rank5]
      - global[GlobalMaxPool-uint16-rank5]
      - global[GlobalMaxPool-uint8-rank5]
  - defect: average-pool-3d-counted
    outcome: accuracy
    variants:
      - rank5[uint16-same_lower_counted]
      - rank5[uint8-same_lower_counted]
  - defect: average-pool-ceil-mode
    outcome: accuracy
    variants:
      - count_include_pad[uint16-ceil]
      - count_include_pad[uint8-ceil]
      - rank3[AveragePool-float16-ceil]
      - rank3[AveragePool-uint8-ceil]
      - windows[AveragePool-float16-ceil]
      - windows[AveragePool-float32-ceil]
      - windows[AveragePool-uint16-ceil]
      - windows[AveragePool-uint8-ceil]
  - defect: average-pool-ceil-mode
    outcome: accuracy
    varies: true
    variants:
      - count_include_pad[float16-ceil]
      - count_include_pad[float32-ceil]
  - defect: average-pool-padding
    outcome: accuracy
    variants:
      - count_include_pad[float16-same_upper]
      - lp[float16-1-uneven_pads]
      - lp[float16-2-uneven_pads]
  - defect: average-pool-padding
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - count_include_pad[float32-same_upper]
      - lp[float32-1-uneven_pads]
      - lp[float32-2-uneven_pads]
      - rank5[float32-same_lower_counted]
  - defect: max-pool-stale-padding
    outcome: accuracy
    varies: true
    variants:
      - windows[MaxPool-float16-same_upper]
  - defect: max-pool-stale-padding
    outcome: accuracy
    varies: true
    if: {arch: v69-v81}
    variants:
      - windows[MaxPool-float32-same_upper]
  - defect: refused-after-layout-change
    outcome: compile
    variants:
      - ceil_drops_last_window[AveragePool-float32]
      - ceil_drops_last_window[AveragePool-uint8]
      - ceil_drops_last_window[MaxPool-float32]
      - ceil_drops_last_window[MaxPool-uint8]
  - defect: v68-max-pool-zero-padding
    outcome: accuracy
    if: {arch: v68}
    variants:
      - windows[MaxPool-float32-3x3_padded]
      - windows[MaxPool-float32-ceil]
      - windows[MaxPool-float32-same_lower]
      - windows[MaxPool-float32-same_upper]
      - windows[MaxPool-float32-uneven_pads]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - rank5[float32-same_lower_counted]
