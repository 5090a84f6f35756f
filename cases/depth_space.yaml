# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    # Values are only copied, so a whole step would be an error.
    - {if: {type: [uint8, int8]}, tolerance: {steps: 0.25}}
    - {if: {type: float16}, precision: float16}

cases:
  - name: depth_to_space
    op: DepthToSpace
    matrix:
      type: [uint8, int8, uint16, float32, float16]
      mode: [DCR, CRD]
      dims:
        - {id: block2, block: 2, x: [1, 12, 3, 5]}
        - {id: block3_batch, block: 3, x: [2, 18, 2, 3]}
        - {id: block4_to_one_channel, block: 4, x: [1, 16, 5, 3]}
        - {id: deep, block: 2, x: [1, 256, 6, 9]}
    attrs: {blocksize: $dims.block, mode: $mode}
    inputs: {x: {shape: $dims.x, range: [-3, 5]}}
    when:
      - {if: {type: uint8, dims: block2}, tags: [smoke]}

  - name: depth_to_space_before_mode
    op: DepthToSpace
    opset: 10
    matrix: {type: [float32, float16]}
    attrs: {blocksize: 2}
    inputs: {x: {shape: [1, 8, 3, 5]}}

  - name: space_to_depth
    op: SpaceToDepth
    matrix:
      type: [uint8, int8, uint16, float32, float16]
      dims:
        - {id: block2, block: 2, x: [1, 3, 6, 10]}
        - {id: block3_batch, block: 3, x: [2, 2, 6, 9]}
        - {id: to_one_pixel, block: 4, x: [1, 3, 4, 4]}
        - {id: deep, block: 2, x: [1, 64, 10, 18]}
    attrs: {blocksize: $dims.block}
    inputs: {x: {shape: $dims.x, range: [-3, 5]}}
    when:
      - {if: {type: uint16, dims: block2}, tags: [smoke]}

  - name: block1
    op: $op
    matrix: {op: [DepthToSpace, SpaceToDepth], type: [uint8, float16]}
    attrs: {blocksize: 1}
    inputs: {x: {shape: [1, 3, 4, 5]}}
