# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: GridSample
  tolerance: tight
  when:
    # Integers are fed: HTP may round a coordinate to the other side of a near tie, which is many steps of output.
    - {if: {type: [uint8, int8, uint16]}, quant: {type: $type, stored: true}}
    - {if: {type: float16}, precision: float16}

cases:
  - name: modes
    description: The grid reaches past the image on every side.
    matrix:
      type: [uint8, uint16, float32, float16]
      mode: [linear, nearest]
      padding: [zeros, border, reflection]
      align_corners: [0, 1]
    attrs: {mode: $mode, padding_mode: $padding, align_corners: $align_corners}
    inputs: {x: {shape: [1, 3, 4, 6], range: [-3, 5]}, grid: {shape: [1, 5, 7, 2], range: [-1.47, 1.6]}}
    when:
      - {if: {type: [uint8, float16], mode: linear, padding: zeros, align_corners: 0}, tags: [smoke]}

  - name: geometry
    matrix:
      type: [uint8, float16]
      inputs:
        - {id: batch, x: {shape: [3, 2, 4, 5]}, grid: {shape: [3, 2, 6, 2]}}
        - {id: static_grid, x: {shape: [1, 2, 4, 5]}, grid: {shape: [1, 3, 6, 2], static: true}}
        - {id: deformable_attention, x: {shape: [2, 32, 8, 8]}, grid: {shape: [2, 25, 4, 2]}}
        - {id: volume, x: {shape: [1, 2, 3, 4, 5]}, grid: {shape: [1, 2, 3, 4, 3]}}
    inputs: $inputs
    when:
      # Interpolating in fixed point costs a step besides the rounding of the result.
      - {if: {type: uint8}, tolerance: {steps: 2}}

  - name: opset16
    description: The linear mode was called bilinear.
    opset: 16
    matrix: {type: [uint8, int8, float16]}
    attrs: {mode: bilinear}
    inputs: {x: {shape: [1, 2, 4, 5]}, grid: {shape: [1, 3, 6, 2]}}

  - name: cubic
    description: QNN's GridSample has no cubic mode.
    expect: {assignment: none}
    attrs: {mode: cubic}
    inputs: {x: {shape: [1, 2, 4, 5]}, grid: {shape: [1, 3, 6, 2]}}
