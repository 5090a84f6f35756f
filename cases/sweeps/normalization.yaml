# yaml-language-server: $schema=../../schema/case.schema.json
anchors:
  # Integers are fed, so that a Quantize that is one step off is not magnified and blamed on the op.
  - &uint8 {id: uint8, quant: uint8, fed: {stored: true}, w: uint8, precision: null}
  - &uint16 {id: uint16, quant: uint16, fed: {stored: true}, w: uint8, precision: null}
  - &float16 {id: float16, quant: null, fed: null, w: null, precision: float16}
  - &types [*uint8, *uint16, *float16]
  - &image {shape: [1, 32, 6, 6], range: [-2, 3], quant: $type.fed}
  - &tokens {<<: *image, shape: [1, 10, 32]}
  - &scale {shape: [32], range: [0.7, 1.5], static: true, quant: $type.w}
  - &bias {shape: [32], range: [-1.6, -0.6], static: true}
  - &statistic {shape: [32], range: [0.8, 1.5], static: true, quant: none}

defaults:
  quant: $type.quant
  precision: $type.precision
  tolerance: tight
  when:
    - {if: {type: uint8}, sweeps: [encodings, partial+unoptimized, surroundings, not empty]}
    - {if: {type: uint16}, sweeps: [encodings, partial, offloaded_edges, twice]}
    - {if: {type: float16}, sweeps: [surroundings, not empty]}

cases:
  - {name: layer, op: LayerNormalization, matrix: {type: *types}, inputs: {x: *tokens, scale: *scale, bias: *bias}}
  - {name: instance, op: InstanceNormalization, matrix: {type: *types}, inputs: {x: *image, scale: *scale, bias: *bias}}
  - {name: rms, op: RMSNormalization, opset: 23, matrix: {type: *types}, inputs: {x: *tokens, scale: *scale}}
  - {name: simplified, op: SimplifiedLayerNormalization, matrix: {type: *types}, inputs: {x: *tokens, scale: *scale}}
  - {name: l2, op: LpNormalization, matrix: {type: *types}, inputs: {x: *tokens}}
  - {name: lrn, op: LRN, attrs: {size: 5, alpha: 0.1}, matrix: {type: [*uint8, *float16]}, inputs: {x: *image}}
  - {name: group, op: GroupNormalization, attrs: {num_groups: 4}, matrix: {type: [*float16]}, inputs: {x: *image, scale: *scale, bias: *bias}}
  - name: batch
    op: BatchNormalization
    matrix: {type: [*uint8, {<<: *uint16, w: {type: int8, symmetric: true, axis: 0}}, *float16]}
    inputs: {x: *image, scale: *scale, bias: *bias, mean: *statistic, var: *statistic}
