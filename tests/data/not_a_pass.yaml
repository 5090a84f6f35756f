# Each name starts with the outcome that the case must get on htp:v73, and its description is in the message.
anchors:
  - &ignored_clip {op: Clip, attrs: {min: 0, max: 6}, inputs: [x], outputs: [c]}
  - &x {shape: [4, 4], range: [-20, 20]}
  - &halved {x: {shape: [1, 1, 6, 6]}, roi: null, scales: [1, 1, 0.5, 0.5]}
  - &bad_index {x: {shape: [4, 3], dtype: float64}, i: {dtype: int64, values: [9]}}
  - &endless
    op: Loop
    timeout: 1
    inputs: {trips: null, go: true, x: {shape: [2]}}
    attrs:
      body:
        inputs: {i: {dtype: int64, shape: []}, again: {dtype: bool, shape: []}, v: {shape: [2]}}
        nodes: [{op: Neg, inputs: [v], outputs: [w]}]
        outputs: [again, w]

cases:
  # Wrong values beside another mismatch.
  - {name: accuracy_behind_a_refusal, description: "also assignment", op: Resize, inputs: *halved, expect: {assignment: none}}
  - {name: accuracy_behind_op_counts, description: "also graph", op: Resize, inputs: *halved, expect: {qnn_ops: {Conv2d: 1}}}
  - {name: accuracy_behind_an_error, description: "also run", op: Resize, inputs: *halved, expect: {error: anything}}
  - name: accuracy_behind_a_known_fallback
    description: also assignment
    inputs: *halved
    nodes: [{op: Resize, inputs: [x, null, scales], outputs: [r]}, {op: Trilu, inputs: [r], outputs: [y]}]
    xfail: {kind: assignment, reason: Trilu falls back.}
  - name: graph_behind_known_wrong_values
    description: Conv2d
    op: Resize
    inputs: *halved
    expect: {qnn_ops: {Conv2d: 1}}
    xfail: {kind: accuracy, reason: Picks the wrong pixel.}

  # Large elements beside small ones. HTP ignores this Clip.
  - name: accuracy_beside
    description: much larger elements
    opset: 10
    matrix: {mask: [{id: few, values: [0.0, 0, 0, -10000]}, {id: most, values: [0.0, -10000, -10000, -10000]}]}
    inputs: {x: *x, mask: $mask}
    nodes: [*ignored_clip, {op: Add, inputs: [c, mask], outputs: [y]}]
  - name: accuracy_beside_a_computed_mask
    description: much larger elements
    opset: 10
    inputs: {x: *x, keep: {values: [1.0, 1, 0, 0]}, one: 1.0, low: -10000.0}
    nodes:
      - *ignored_clip
      - {op: Sub, inputs: [one, keep], outputs: [drop]}
      - {op: Mul, inputs: [drop, low], outputs: [mask]}
      - {op: Add, inputs: [c, mask], outputs: [y]}
  - name: accuracy_on_a_ladder_of_magnitudes
    description: much larger elements
    op: Relu
    inputs: {x: {values: [0.01, 0.1, 1, 10, 100, 1000, 10000]}}
    expect: {values: {output: [0.02, 0.1, 1, 10, 100, 1000, 10000]}}
  - name: accuracy_in_16_bits
    description: much larger elements
    op: Neg
    quant: uint16
    inputs: {x: {values: [10000.0, 1, 2, 3]}}
    expect: {values: {output: [-10000, -1, -2, -9]}}
  - name: passed_large_terms_that_cancel
    inputs: {x: {shape: [4, 16], range: [-3, 3]}, up: {shape: [16], range: [300, 400]}}
    nodes: [{op: Add, inputs: [x, up], outputs: [high]}, {op: Sum, inputs: [high, x], outputs: [y]}]
  - {name: passed_long_products, op: MatMul, inputs: {a: {shape: [32, 256], normal: [0, 9]}, b: {shape: [256, 32], static: true}}}
  - {name: passed_long_softmax, op: Softmax, inputs: {x: {shape: [4, 1000], range: [-8, 8]}}}
  - {name: passed_wide_exp, op: Exp, inputs: {x: {shape: [4, 64], range: [-8, 8]}}}

  # Data that cannot show a fault. HTP reads this uint8 as a bool.
  - {name: accuracy_default_uint8, description: out of tolerance, op: Cast, attrs: {to: float32}, inputs: {x: {dtype: uint8, shape: [4, 64]}}}
  - {name: vacuous_all_false, description: every element of output is False, op: Equal, inputs: {x: {shape: [32]}, y: {shape: [32]}}}
  - {name: vacuous_all_zero, description: every element of output is 0, op: Relu, inputs: {x: {shape: [32], range: [-2, -1]}}}
  - {name: vacuous_one_element, description: 0 would pass too, op: ReduceSum, tolerance: {abs: 1000}, inputs: {x: {shape: [32]}}}
  - name: vacuous_in_one_branch
    description: Equal 'Equal_0' cannot fail
    inputs: {x: {shape: [32]}, y: {shape: [32]}}
    nodes: [{op: Equal, inputs: [x, y], outputs: [same]}, {op: Add, inputs: [x, y], outputs: [sum]}]
  - {name: passed_stated_constant, op: Relu, inputs: {x: {shape: [3], range: [-2, -1]}}, expect: {values: {output: 0}}}

  # Expectations that used to go unchecked.
  - name: accuracy_values_beside_a_refusal
    description: contradicts `expect.values`
    op: Hardmax
    inputs: {x: {values: [[1.0, 2, 3]]}}
    expect: {assignment: none, values: {output: [[7, 7, 7]]}}
  - name: graph_others_beside_a_loading_error
    description: "`shapes` could never be checked"
    op: Hardmax
    session: {session.disable_cpu_ep_fallback: 1}
    inputs: {x: {shape: [1, 3]}}
    expect: {error: fallback, shapes: {output: [9]}}
  - {name: run_error_of_the_cpu, description: CPU provider fails by itself, op: Gather, inputs: *bad_index, expect: {error: bounds}}
  - {name: passed_refused_and_rejected, op: Gather, inputs: *bad_index, expect: {error: bounds, assignment: none}}

  # The backend never saw it.
  - name: assignment_folded_is_no_defect
    description: the backend had no part
    op: Relu
    inputs: {x: {shape: [8], static: true}}
    xfail: {kind: assignment, reason: Refused.}
  - name: assignment_removed_is_no_defect
    description: the backend had no part
    op: Identity
    quant: uint8
    inputs: {x: {shape: [8]}}
    xfail: {kind: assignment, reason: Refused.}
  - {<<: *endless, name: timeout_on_the_cpu_is_no_defect, description: float run stage, xfail: {kind: timeout, reason: Hangs.}}
  - {name: reference_is_no_defect, description: the backend had no part, op: Gather, inputs: *bad_index, xfail: {kind: reference, reason: Fails.}}
  - name: run_on_the_cpu_is_no_defect
    description: CPU provider fails by itself
    op: Gather
    inputs: *bad_index
    expect: {assignment: none}
    xfail: {kind: run, reason: Fails.}
  - name: accuracy_typo_is_no_defect
    description: check `expect.values`
    op: Neg
    inputs: {x: {values: [1, 2, 3]}}
    expect: {values: {output: [-1, -2, -30]}}
    xfail: {kind: accuracy, reason: Wrong.}
  - name: graph_unknown_op_is_no_defect
    description: the backend had no part
    op: Tanh
    inputs: {x: {shape: [8]}}
    expect: {qnn_ops: {Tahn: 1}}
    xfail: {kind: graph, reason: Not lowered.}
  - name: assignment_folded_after_shape
    description: "folded: [Shape, Cast, Hardmax]"
    inputs: &shaped {x: {shape: [2, 16]}, b: {shape: [2]}}
    nodes: &after_shape
      - {op: Shape, inputs: [x], outputs: [s]}
      - {op: Cast, attrs: {to: float32}, inputs: [s], outputs: [f]}
      - {op: Hardmax, inputs: [f], outputs: [h]}
      - {op: Add, inputs: [h, b], outputs: [y]}
  - {name: passed_folding_stated, inputs: *shaped, nodes: *after_shape, expect: {folded: [Shape, Cast, Hardmax]}}
  - {name: passed_shape_that_stays, op: Shape, inputs: {x: {shape: [2, 3], declared_shape: [N, 3]}}, expect: {assignment: none}}
  - name: assignment_branch_dropped
    description: "folded: [If]"
    inputs: {c: true, x: {shape: [8]}}
    nodes:
      - op: If
        inputs: [c]
        outputs: [y]
        attrs:
          then_branch: {nodes: [{op: Neg, inputs: [x], outputs: [t]}], outputs: [t]}
          else_branch: {nodes: [{op: Hardmax, inputs: [x], outputs: [e]}], outputs: [e]}
  - {name: assignment_random_op_is_not_folded, description: fell back, op: Multinomial, inputs: {x: {shape: [2, 4], static: true}}}

  - name: passed_sequence_through_a_context_model
    context_cache: embedded
    expect: {outputs: unchecked, on_cpu: [SplitToSequence]}
    inputs: {x: {shape: [2, 4]}}
    nodes: [{op: Tanh, inputs: [x], outputs: [t]}, {op: SplitToSequence, inputs: [t], outputs: [s]}]
