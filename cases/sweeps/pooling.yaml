# yaml-language-server: $schema=../../schema/case.schema.json
anchors:
  # Integers are fed, so that a Quantize that is one step off is not magnified and blamed on the op.
  - &types
    - {id: uint8, quant: uint8, fed: {stored: true}, precision: null}
    - {id: uint16, quant: uint16, fed: {stored: true}, precision: null}
    - {id: float16, quant: null, fed: null, precision: float16}
  - &x {shape: [1, 64, 8, 8], range: [0, 6], quant: $type.fed}
  - &signed {<<: *x, shape: [2, 12, 64], range: [-1, 3]}
  - &boxes [[1, 0.5, 6, 6], [2.5, 2, 7, 5.5]]
  - &float16 {range: 0.0003, rel: 0.001}

defaults:
  quant: $type.quant
  precision: $type.precision
  tolerance: tight
  inputs: {x: *x}
  when:
    - {if: {type: uint8}, sweeps: [encodings, partial, shared_input+unoptimized, cpu_before, not wide_output]}
    - {if: {type: uint16}, sweeps: [encodings, partial, offloaded_edges, not off_centre_input]}
    - {if: {type: float16}, sweeps: [cpu_before+cpu_after, shared_input, twice]}

cases:
  - name: window
    op: $op
    attrs: $window
    matrix:
      op: [AveragePool, MaxPool]
      window:
        - {id: 3x3, kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1]}
        - {id: 4x4, kernel_shape: [4, 4], strides: [4, 4]}
      type: *types
    exclude: [{op: MaxPool, window: 4x4}]
    when: [{if: {type: [uint8, uint16], window: 4x4}, tensors: {output: {quant: {like: x}}}}]

  - name: global
    op: $op
    matrix: {op: [GlobalAveragePool, GlobalMaxPool], type: *types}
    inputs: {x: {<<: *x, shape: [1, 64, 7, 7], taper: {axis: 1, ratio: 1.5}}}
    when: [{if: {op: GlobalAveragePool, type: uint8}, tags: [smoke]}]

  - name: reduce
    op: $op
    matrix: {op: [ReduceMean, ReduceSum, ReduceMax, ReduceMin, ReduceL2], type: *types}
    inputs: {x: *signed, axes: [1]}
    when:
      # It is a square, a sum and a root in float16, where tiny squares have few bits.
      - {if: {op: ReduceL2, type: uint16}, tolerance: *float16}
      - {if: {op: ReduceL2, type: uint16, sweep: tiny_scales}, tolerance: 0.003}

  - name: arg
    op: $op
    matrix: {op: [ArgMax, ArgMin], type: *types}
    attrs: {axis: 1}
    tolerance: null
    inputs: {x: *signed}

  - {name: cumsum, op: CumSum, matrix: {type: *types}, inputs: {x: {<<: *signed, shape: [2, 32, 4]}, axis: 2}}

  - name: bilinear
    op: Resize
    matrix: {type: *types}
    attrs: {mode: linear}
    inputs: {x: &image {<<: *x, shape: [1, 32, 8, 8]}, roi: null, scales: [1, 1, 2, 2]}
    when:
      # It runs in float16 unless the input and the output have one encoding, and rounds after each of its two passes.
      - {if: {type: float16}, tolerance: &two_passes {range: 0.0008, rel: 0.002}}
      - {if: {type: uint8, sweep: [other_output_width, float_output]}, tolerance: *two_passes}
      - {if: {type: uint16, sweep: [encodings, partial]}, tolerance: *two_passes}
      - {if: {type: uint16, sweep: [other_output_width, tiny_scales]}, tolerance: tight}

  - name: grid_sample
    op: GridSample
    matrix: {type: *types}
    inputs: {x: *image, grid: {shape: [1, 4, 5, 2], range: [-0.9, 0.8], quant: $type.fed}}
    when:
      # It rounds to the input's step, which these sweeps make up to 4.3 times the output's.
      - {if: {type: uint8, sweep: [wide_input, off_centre_input, tiny_scales]}, tolerance: 0.012}
      # These run in float16, which rounds the coordinates too.
      - {if: {type: uint8, sweep: [other_output_width, float_output]}, tolerance: *two_passes}
      - {if: {type: uint16, sweep: [mixed_input_widths, float_input, float_output, float_operand]}, tolerance: *two_passes}

  - name: roi_align
    op: RoiAlign
    matrix: {type: *types}
    attrs: {output_height: 3, output_width: 3, sampling_ratio: 2}
    inputs: {x: *image, boxes: {values: *boxes, quant: $type.fed}, images: [0, 0]}
    # The interpolation weights have fewer than 16 bits.
    when: [{if: {type: uint16}, tolerance: *float16}]
