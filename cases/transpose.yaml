# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: Transpose
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    # Values are only copied, so a whole step would be an error.
    - {if: {type: [uint8, int8]}, tolerance: {steps: 0.25}}
    - {if: {type: float16}, precision: float16}

cases:
  - name: perms
    matrix:
      type: [uint8, uint16, float32, float16]
      dims:
        - {id: matrix, x: [33, 7], perm: [1, 0]}
        - {id: default_reverses, x: [2, 3, 5], perm: null}
        - {id: to_channels_last, x: [1, 3, 9, 11], perm: [0, 2, 3, 1]}
        - {id: to_channels_first, x: [2, 5, 7, 35], perm: [0, 3, 1, 2]}
        - {id: heads, x: [1, 17, 4, 64], perm: [0, 2, 1, 3]}
        - {id: moves_batch, x: [2, 3, 4, 5], perm: [3, 0, 2, 1]}
        - {id: only_unit_axes, x: [1, 6, 1, 5], perm: [2, 1, 0, 3]}
        - {id: rank5_qkv, x: [2, 5, 3, 2, 8], perm: [2, 0, 3, 1, 4]}
        - {id: rank6_windows, x: [1, 2, 3, 2, 3, 8], perm: [0, 1, 3, 2, 4, 5]}
    attrs: {perm: $dims.perm}
    inputs: {x: {shape: $dims.x, range: [-3, 5]}}
    when:
      - {if: {type: [uint8, float16], dims: heads}, tags: [smoke]}

  - name: stored
    description: Integers go in and come out, so no bit may change.
    matrix: {bits: [uint8, int8, uint16, int16, int4]}
    quant: {type: $bits, stored: true}
    tolerance: {steps: 0, against: cpu}
    inputs: {x: {shape: [3, 5]}}

  - name: requantized
    matrix: {type: [uint8, uint16]}
    inputs: {x: {shape: [5, 7]}}
    tensors: {output: {quant: {range: [-1.5, 3]}}}
    when:
      # Requantizing may round the other way.
      - {if: {type: uint8}, tolerance: tight}

  - name: integers
    matrix:
      data:
        - {id: int32, dtype: int32, range: [-100000, 100000]}
        - {id: int64, dtype: int64, range: [-100000, 100000]}
        - {id: uint8, dtype: uint8, range: [0, 255]}
        - {id: bool, dtype: bool, range: null}
    inputs: {x: {shape: [3, 5, 2], dtype: $data.dtype, range: $data.range}}

  - name: around_reshape
    description: The two transposes undo each other, across a Reshape that merges or adds axes.
    op: null
    matrix:
      type: [uint8, float32]
      dims:
        - {id: merges, x: [1, 3, 4, 5], first: [0, 2, 3, 1], shape: [1, 20, 3], second: [0, 2, 1]}
        - {id: adds, x: [1, 3, 8], first: [0, 2, 1], shape: [1, 1, 8, 3], second: [0, 3, 1, 2]}
    inputs: {x: {shape: $dims.x}, shape: $dims.shape}
    nodes:
      - {op: Transpose, attrs: {perm: $dims.first}, inputs: [x], outputs: [a]}
      - {op: Reshape, inputs: [a, shape], outputs: [b]}
      - {op: Transpose, attrs: {perm: $dims.second}, inputs: [b], outputs: [y]}
