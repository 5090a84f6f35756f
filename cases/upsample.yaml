# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: Upsample
  opset: 9
  qdq_domain: com.microsoft  # ONNX has no Q or DQ before opset 10.
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    - {if: {type: float16}, precision: float16}

cases:
  - name: modes
    matrix:
      type: [uint8, uint16, float32, float16]
      mode: [nearest, linear]
      size:
        - {id: double, x: [1, 3, 4, 5], scales: [1, 1, 2, 2]}
        - {id: uneven, x: [2, 3, 4, 5], scales: [1, 1, 1.25, 3]}
    attrs: {mode: $mode}
    inputs: {x: {shape: $size.x, range: [-3, 5]}, scales: $size.scales}
    when:
      - {if: {type: float32, mode: nearest, size: double}, tags: [smoke]}
      # Interpolation rounds once for each axis.
      - {if: {type: uint16, mode: linear, size: double}, tolerance: null}

  - name: rank5
    matrix: {mode: [nearest, linear]}
    attrs: {mode: $mode}
    inputs: {x: {shape: [1, 2, 3, 4, 5]}, scales: [1, 1, 2, 2, 2]}

  - name: scales_as_attribute
    opset: 7
    matrix: {mode: [nearest, linear]}
    attrs: {mode: $mode, scales: [1, 1, 2, 3]}
    inputs: {x: {shape: [1, 3, 4, 5]}}

  - name: fed_scales
    description: QNN needs the scales when it compiles.
    expect: {assignment: none}
    inputs: {x: {shape: [1, 3, 4, 5]}, scales: {values: [1, 1, 2, 2]}}
