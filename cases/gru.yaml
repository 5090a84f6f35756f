# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &uint8 {id: uint8, quant: uint8, precision: null}
  - &a16w8 {id: a16w8, quant: {activations: uint16, weights: {type: int8, symmetric: true}}, precision: null}
  - &float32 {id: float32, quant: null, precision: null}
  - &float16 {id: float16, quant: null, precision: float16}
  - &forward {id: forward, name: forward, count: 1}
  - &reverse {id: reverse, name: reverse, count: 1}
  - &both {id: both, name: bidirectional, count: 2}
  # Three steps, a batch of two, five features and six hidden units.
  - &x {shape: [3, 2, 5], range: [-1, 2]}
  - &w {shape: [$way.count, 18, 5], static: true}
  - &r {shape: [$way.count, 18, 6], static: true}
  - &b {shape: [$way.count, 36], range: [-0.5, 0.5], static: true}
  - &state {shape: [$way.count, 2, 6]}
  - &inputs {x: *x, w: *w, r: *r, b: *b, lengths: null, h0: *state}

defaults:
  op: GRU
  quant: $type.quant
  precision: $type.precision
  attrs: {hidden_size: 6, direction: $way.name}
  inputs: *inputs
  outputs: [y, h]
  tolerance: tight

cases:
  - name: directions
    matrix:
      type: [*uint8, *a16w8, *float32, *float16]
      way: [*forward, *reverse, *both]
      linear_before_reset: [0, 1]
    attrs: {linear_before_reset: $linear_before_reset}
    when:
      - {if: {type: float16, way: forward}, tags: [smoke]}
      # The cell runs in float16 between the Q/DQ pairs, so 16-bit outputs get some of that type's tolerance.
      - {if: {type: a16w8}, tolerance: {range: 0.0004, rel: 0.002}}
      - {if: {type: a16w8, way: reverse, linear_before_reset: 1}, tolerance: {range: 0.0006, rel: 0.002}}

  - name: integer_cell
    description: With an int32 bias the cell itself is quantized.
    matrix:
      type: [*uint8, {id: uint16, quant: {activations: uint16, weights: uint8}, precision: null}]
      way: [*forward]
      states: [{id: full_range, range: [-1, 1]}, {id: own_range, range: null}]
    attrs: {linear_before_reset: 1}
    inputs: {<<: *inputs, b: {<<: *b, range: [-1, 1], quant: {type: int32, scale: 1e-4, zero_point: 0}}}
    tensors: {y: {quant: $states}, h: {quant: $states}}
    expect: {qnn_ops: {Gru: 3, Dequantize: 2}}

  - name: operands
    matrix:
      type: [*float16]
      way: [*both]
      form: [no_bias, no_state, static_state, fed_weights, full_lengths, one_step]
    when:
      - {if: {form: no_bias}, inputs: {b: null}}
      - {if: {form: no_state}, inputs: {h0: null}}
      - {if: {form: static_state}, inputs: {h0: {<<: *state, static: true}}}
      - {if: {form: fed_weights}, inputs: {w: {<<: *w, static: false}, r: {<<: *r, static: false}, b: {<<: *b, static: false}}}
      - {if: {form: full_lengths}, inputs: {lengths: [3, 3]}}
      - {if: {form: one_step}, inputs: {x: {<<: *x, shape: [1, 2, 5]}}}

  - name: outputs
    matrix:
      type: [*float16]
      way: [*reverse, *both]
      wanted: [{id: y, names: [y]}, {id: h, names: [null, h]}]
    outputs: $wanted.names

  - name: attributes
    description: QNN's GRU has fixed activations and no clip.
    matrix:
      type: [*float32]
      way: [*forward]
      attrs: [{id: other_activations, activations: [Sigmoid, Relu]}, {id: clip, clip: 0.5}]
    attrs: $attrs
    expect: {assignment: none}
    when: null

  - name: ragged_batch
    description: QNN runs every sequence to its full length.
    matrix:
      type: [*float32]
      way: [*forward]
      static: [true, false]
    inputs: {<<: *inputs, lengths: {dtype: int32, values: [3, 2], static: $static}}
    expect: {assignment: none}
    when: null
