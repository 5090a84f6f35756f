# yaml-language-server: $schema=../../schema/case.schema.json
# Qualcomm's own ops, which keep state from run to run. ONNX has no schema and the CPU no kernel for them, so each case is a
# model with stated values.
anchors:
  - &steps {x: {values: [[[1, -1]], [[0.5, 2]], [[-1.5, 0.25]]]}}

defaults:
  when:
    - {if: {backend: ort}, disabled: Only the QNN provider defines this op.}
    - {if: {provider: "<2.9"}, disabled: This release does not define the op.}

cases:
  - name: buffer_filled_at_once
    model: models/buffer.onnx
    inputs: {x: {values: &frames [[1, 2, 3], [4, 5, 6]]}}
    expect: {values: {y: *frames}}

  - name: gru_first_run
    description: The state starts at zero, so the values are those of ONNX's GRU on the CPU.
    model: models/stateful_gru.onnx
    inputs: *steps
    expect: {values: {y: {shape: [3, 1, 1, 1], values: [-0.26716, 0.24341, 0.65988]}, h: [[[0.65988]]]}}

  - name: lstm_first_run
    description: The state starts at zero, so the values are those of ONNX's LSTM on the CPU.
    model: models/stateful_lstm.onnx
    inputs: *steps
    expect: {values: {y: {shape: [3, 1, 1, 1], values: [-0.18893, -0.10347, 0.08737]}, h: [[[0.08737]]]}}
