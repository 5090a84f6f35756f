# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Concat]
    variants:
      - batch[Concat+empty]
  - outcome: assignment
    on_cpu: [MatMul]
    if: {provider: 2.9.0}
    variants:
      - batch[MatMul+empty]
  - outcome: assignment
    on_cpu: [Slice]
    if: {provider: 2.7.0}
    variants:
      - slice_result
  - defect: empty-tensor
    outcome: compile
    variants:
      - batch[Add+empty]
      - batch[Gather+empty]
      - batch[LayerNormalization+empty]
      - batch[ReduceSum+empty]
      - batch[Sigmoid+empty]
      - batch[Softmax+empty]
      - batch[Tile+empty]
      - batch[Transpose+empty]
      - concat_operand[fed-float16]
      - concat_operand[fed-uint8]
  - defect: empty-tensor
    outcome: compile
    if: {platform: linux-x86_64}
    variants:
      - batch[MaxPool+empty]
  - defect: empty-tensor
    outcome: crash
    if: {platform: windows-x86_64}
    variants:
      - batch[MaxPool+empty]
  - defect: empty-tensor
    outcome: crash
    if: {provider: 2.7.0}
    variants:
      - batch[MatMul+empty]
  - defect: refused-after-layout-change
    outcome: compile
    variants:
      - batch[Conv+empty]
