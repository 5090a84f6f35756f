# yaml-language-server: $schema=../../schema/case.schema.json
anchors:
  # Integers are fed, so that a Quantize that is one step off is not magnified and blamed on the op.
  - &types
    - {id: uint8, quant: uint8, fed: {stored: true}, precision: null}
    - {id: uint16, quant: uint16, fed: {stored: true}, precision: null}
    - {id: float16, quant: null, fed: null, precision: float16}
  - &x {shape: [1, 32, 6, 4], range: [-1, 3], quant: $type.fed}

defaults:
  quant: $type.quant
  precision: $type.precision
  tolerance: tight
  inputs: {x: *x}
  # These ops compute nothing, so what matters is whether they convert between encodings that differ.
  when:
    - {if: {type: uint8}, sweeps: [narrow_output, wide_input, symmetric_output, off_centre_output, other_output_width, partial, twice, cpu_after]}
    - {if: {type: uint16}, sweeps: [narrow_output, wide_output, symmetric, other_output_width, tiny_scales, float_output+unoptimized, offloaded_edges]}
    - {if: {type: float16}, sweeps: [cpu_before+cpu_after, shared_input, twice]}

cases:
  - {name: depth_to_space, op: DepthToSpace, matrix: {type: *types}, attrs: {blocksize: 2, mode: CRD}}
  - {name: space_to_depth, op: SpaceToDepth, matrix: {type: *types}, attrs: {blocksize: 2}}
  - {name: expand, op: Expand, matrix: {type: *types}, inputs: {x: {<<: *x, shape: [1, 32, 1, 12]}, shape: [2, 32, 3, 12]}}
  - {name: flatten, op: Flatten, matrix: {type: *types}}
  - {name: identity, op: Identity, matrix: {type: *types}, session: {graph_optimization: none}}
  - {name: reshape, op: Reshape, matrix: {type: *types}, inputs: {x: *x, shape: [1, 32, 24]}}
  - {name: squeeze, op: Squeeze, matrix: {type: *types}, inputs: {x: *x, axes: [0]}}
  - {name: unsqueeze, op: Unsqueeze, matrix: {type: *types}, inputs: {x: *x, axes: [2]}}
  - name: transpose
    op: Transpose
    matrix: {type: *types}
    attrs: {perm: [0, 2, 3, 1]}
    # The optimizer replaces a Transpose that it can push past the CPU's node.
    when:
      - {if: {type: uint8}, sweeps: [encodings, partial, cpu_before]}
      - {if: {type: float16}, sweeps: [cpu_before, shared_input]}
  - {name: tile, op: Tile, matrix: {type: *types}, inputs: {x: *x, repeats: [1, 2, 1, 3]}}
  - {name: slice, op: Slice, matrix: {type: *types}, inputs: {x: *x, starts: [8, 1], ends: [24, 6], axes: [1, 2], steps: [1, 2]}}
  - {name: split, op: Split, matrix: {type: *types}, attrs: {axis: 1}, inputs: {x: *x, sizes: [8, 24]}, outputs: [first, second]}
  - {name: pad, op: Pad, matrix: {type: *types}, inputs: {x: *x, pads: [0, 0, 1, 2, 0, 0, 2, 1], value: 1.5}}
  - {name: reflect, op: Pad, matrix: {type: *types}, attrs: {mode: reflect}, inputs: {x: *x, pads: [0, 0, 1, 2, 0, 0, 2, 1]}}
  - {name: gather, op: Gather, matrix: {type: *types}, attrs: {axis: 1}, inputs: {x: *x, indices: [31, 0, 7, -2, 7]}}
  - name: gather_elements
    op: GatherElements
    matrix: {type: *types}
    attrs: {axis: 1}
    inputs: {x: *x, indices: {shape: [1, 8, 6, 4], dtype: int64, range: [0, 31], static: true}}
  - {name: gather_nd, op: GatherND, matrix: {type: *types}, inputs: {x: *x, indices: [[0, 31], [0, 4], [0, 17]]}}
  - name: top_k
    op: TopK
    matrix: {type: *types}
    inputs: {x: {shape: [3, 16], linspace: [-2, 3], quant: $type.fed}, k: [9]}
    outputs: [values, indices]
  - name: nearest
    op: Resize
    matrix: {type: *types}
    attrs: {mode: nearest, coordinate_transformation_mode: asymmetric, nearest_mode: floor}
    inputs: {x: *x, roi: null, scales: [1, 1, 2, 2]}
  - name: upsample
    op: Upsample
    opset: 9
    qdq_domain: com.microsoft  # ONNX has no Q or DQ before opset 10.
    matrix: {type: *types}
    inputs: {x: *x, scales: [1, 1, 2, 2]}
