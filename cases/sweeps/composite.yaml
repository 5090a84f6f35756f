# yaml-language-server: $schema=../../schema/case.schema.json
# Ops that the provider lowers to several nodes, or to float between conversions. They are slower, so they get fewer sweeps.
anchors:
  # Integers are fed, so that a Quantize that is one step off is not magnified and blamed on the op.
  - &uint8 {id: uint8, quant: uint8, fed: {stored: true}, w: null, precision: null}
  - &uint16 {id: uint16, quant: uint16, fed: {stored: true}, w: {type: int8, symmetric: true}, precision: null}
  - &float16 {id: float16, quant: null, fed: null, w: null, precision: float16}
  - &types [*uint8, *uint16, *float16]
  - &heads {shape: [1, 2, 6, 32], range: [-1, 1.5], quant: $type.fed}
  - &table {shape: [16, 16], static: true}
  - &several_roundings {range: 0.0004, rel: 0.002}

defaults:
  quant: $type.quant
  precision: $type.precision
  tolerance: tight
  when:
    - {if: {type: [uint8, uint16]}, sweeps: [narrow_output, wide_input, symmetric, other_output_width, float_output, offloaded_edges]}
    - {if: {type: float16}, sweeps: [cpu_before+cpu_after, shared_input, shared_constant, twice, constant_operand]}

cases:
  - name: attention
    op: Attention
    opset: 23
    matrix: {type: *types}
    inputs: {q: *heads, k: *heads, v: *heads}
    # It runs in float16, whose rounding adds up over two products and a Softmax.
    when:
      - {if: {type: uint16}, tolerance: *several_roundings}
      - {if: {type: uint8, sweep: other_output_width}, tolerance: *several_roundings}
      - {if: {type: float16}, tolerance: {range: 0.0008, rel: 0.002}}

  - name: rotary
    op: RotaryEmbedding
    opset: 23
    matrix: {type: *types}
    inputs: {x: *heads, cos: *table, sin: *table, positions: {shape: [1, 6], dtype: int64, range: [0, 15]}}

  - name: recurrent
    op: $cell.id
    attrs: {hidden_size: $cell.size}
    matrix:
      # A larger LSTM has the error that `lstm_precision` shows, which would hide others.
      cell: [{id: GRU, size: 16, x: [2, 2, 16], gates: [1, 48, 16], b: [1, 96]}, {id: LSTM, size: 6, x: [2, 4, 6], gates: [1, 24, 6], b: [1, 48]}]
      type: *types
    inputs:
      x: {<<: *heads, shape: $cell.x}
      w: &gates {shape: $cell.gates, range: [-0.4, 0.4], static: true, quant: $type.w}
      r: *gates
      b: {<<: *gates, shape: $cell.b}
    when:
      # The cell runs in float16, whose rounding adds up over its gates and steps.
      - {if: {type: uint16}, tolerance: *several_roundings}
      - {if: {type: float16}, tolerance: {range: 0.0008, rel: 0.002}}

  - name: lstm_precision
    op: LSTM
    attrs: {hidden_size: 16}
    matrix: {type: [*float16]}
    tolerance: null
    inputs: {x: {shape: [1, 2, 16]}, w: &lstm {shape: [1, 64, 16], range: [-0.4, 0.4], static: true}, r: *lstm, b: {<<: *lstm, shape: [1, 128]}}
    when: [{if: {type: float16}, sweeps: null}]

  - name: nbits
    op: com.microsoft.MatMulNBits
    matrix: {type: [*uint16, *float16]}
    inputs:
      x: {<<: *heads, shape: [1, 6, 64]}
      w: {shape: [64, 64], static: true, quant: {type: uint4, block_size: 32, symmetric: true}}
    when: [{if: {type: float16}, sweeps: [cpu_before+cpu_after, shared_input]}]

  - name: max_roi_pool
    op: MaxRoiPool
    attrs: {pooled_shape: [2, 2]}
    matrix: {type: [*uint8, *uint16]}
    inputs: {x: {<<: *heads, shape: [1, 32, 8, 8]}, boxes: {values: [[0, 1, 0, 6, 5], [0, 2, 2, 5, 7]], static: true, quant: none}}

  - name: inverse
    op: com.microsoft.Inverse
    matrix: {type: [*uint8, *uint16]}
    inputs: {x: {values: [[[2, 0.5], [-0.7, 1.5]], [[1.2, -1], [0.4, 3]]], quant: $type.fed}}
    # It runs in float16.
    when: [{if: {type: uint16}, tolerance: {range: 0.0003, rel: 0.001}}]

  - name: cast
    op: Cast
    attrs: {to: float32}
    matrix: {type: [*uint8, *uint16]}
    inputs: {x: {shape: [4, 32], dtype: int32, range: [-20, 90]}}
