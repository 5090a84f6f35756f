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
  - &w {shape: [$way.count, 24, 5], static: true}
  - &r {shape: [$way.count, 24, 6], static: true}
  - &b {shape: [$way.count, 48], range: [-0.5, 0.5], static: true}
  - &state {shape: [$way.count, 2, 6]}
  - &inputs {x: *x, w: *w, r: *r, b: *b, lengths: null, h0: *state, c0: *state, peepholes: null}

defaults:
  op: LSTM
  quant: $type.quant
  precision: $type.precision
  attrs: {hidden_size: 6, direction: $way.name}
  inputs: *inputs
  outputs: [y, h, c]
  tolerance: tight

cases:
  - name: directions
    matrix:
      type: [*uint8, *a16w8, *float32, *float16, {id: bfloat16, quant: null, precision: bfloat16}]
      way: [*forward, *reverse, *both]
    when:
      - {if: {type: float16, way: [forward, both]}, tags: [smoke]}
      # The rounding of each step feeds the next.
      - {if: {type: [float32, float16], way: forward}, tolerance: null}
      # The cell runs in float16 between the Q/DQ pairs, so 16-bit outputs get some of that type's tolerance.
      - {if: {type: a16w8}, tolerance: {range: 0.0004, rel: 0.003}}

  - name: operands
    matrix:
      type: [*uint8, *float32, *float16]
      way: [*both]
      form: [no_bias, no_h0, no_c0, no_state, peepholes, static_state, fed_weights, full_lengths]
    when:
      - {if: {form: no_bias}, inputs: {b: null}}
      - {if: {form: [no_h0, no_state]}, inputs: {h0: null}}
      - {if: {form: [no_c0, no_state]}, inputs: {c0: null}}
      - {if: {form: peepholes}, inputs: {peepholes: {shape: [2, 18], static: true}}}
      - {if: {form: static_state}, inputs: {h0: {<<: *state, static: true}, c0: {<<: *state, static: true}}}
      - {if: {form: fed_weights}, inputs: {w: {<<: *w, static: false}, r: {<<: *r, static: false}, b: {<<: *b, static: false}}}
      - {if: {form: full_lengths}, inputs: {lengths: [3, 3]}}

  - name: monolithic
    description: One QNN op for the whole sequence, in place of one for each step.
    matrix:
      type: [*float16]
      way: [*forward]
    options: {enable_htp_monolithic_lstm: true}
    expect: {qnn_ops: {Lstm: 1}}
    when: null

  - name: outputs
    matrix:
      type: [*float16]
      way: [*reverse, *both]
      wanted: [{id: y, names: [y]}, {id: h, names: [null, h]}, {id: c, names: [null, null, c]}]
    outputs: $wanted.names

  - name: lengths
    matrix:
      type: [*float16]
      way: [*forward]
      steps: [1, 12]
    inputs: {<<: *inputs, x: {<<: *x, shape: [$steps, 2, 5]}}

  - name: attributes
    matrix:
      type: [*float32]
      way: [*forward]
      attrs:
        - {id: default_activations, activations: [Sigmoid, Tanh, Tanh]}
        - {id: other_activations, activations: [Sigmoid, Relu, Tanh]}
        - {id: clip, clip: 0.5}
        - {id: input_forget, input_forget: 1}
    attrs: $attrs

  - name: ragged_batch
    description: QNN runs every sequence to its full length.
    matrix:
      type: [*float32]
      way: [*forward]
      static: [true, false]
    inputs: {<<: *inputs, lengths: {dtype: int32, values: [3, 2], static: $static}}
    expect: {assignment: none}
    when: null
