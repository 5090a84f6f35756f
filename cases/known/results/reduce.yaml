# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [ReduceL2]
    variants:
      - axes[ReduceL2-rank5-float32]
      - axes[ReduceL2-rank5-uint8]
      - empty_axes[ReduceL2-1]
  - outcome: assignment
    on_cpu: [ReduceLogSumExp]
    variants:
      - axes[ReduceLogSumExp-rank5-float32]
      - types[ReduceLogSumExp-bfloat16]
      - types[ReduceLogSumExp-int8]
      - types[ReduceLogSumExp-uint16]
      - types[ReduceLogSumExp-uint8]
  - outcome: assignment
    on_cpu: [ReduceMax]
    variants:
      - axes[ReduceMax-rank5-float32]
      - empty_axes[ReduceMax-1]
      - types[ReduceMax-bfloat16]
  - outcome: assignment
    on_cpu: [ReduceMean]
    variants:
      - integers[ReduceMean-int32]
      - integers[ReduceMean-int64]
  - outcome: assignment
    on_cpu: [ReduceMin]
    variants:
      - axes[ReduceMin-rank5-float32]
      - types[ReduceMin-bfloat16]
  - outcome: assignment
    on_cpu: [ReduceSum]
    variants:
      - empty_axes[ReduceSum-1]
  - defect: float16-intermediate-overflow
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - large_values[ReduceL2-float32]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - axes[ReduceLogSumExp-all-float32]
      - axes[ReduceLogSumExp-apart_unsorted-float32]
      - axes[ReduceLogSumExp-first-float32]
      - axes[ReduceLogSumExp-last-float32]
      - axes[ReduceLogSumExp-spatial-float32]
      - axes_attribute[ReduceLogSumExp-float32]
      - large_values[ReduceLogSumExp-float32]
      - types[ReduceLogSumExp-float32]
