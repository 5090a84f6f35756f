# Each name starts with the outcome that the case must get on htp:v73.
anchors:
  - &x {x: {shape: [3, 8], range: [-2, 2]}}
  - &halved {x: {shape: [1, 1, 6, 6]}, roi: null, scales: [1, 1, 0.5, 0.5]}
  - &chain
    - {op: Tanh, inputs: [x], outputs: [t]}
    - {op: Hardmax, inputs: [t], outputs: [y]}

cases:
  - {name: passed_uint8, op: Tanh, quant: uint8, inputs: *x}
  - {name: passed_float32, op: Tanh, inputs: *x}
  - {name: passed_float16, op: Tanh, precision: float16, inputs: *x}
  - {name: passed_refusal, op: Hardmax, quant: uint8, inputs: *x, expect: {assignment: none}}
  - {name: passed_some, nodes: *chain, inputs: *x, expect: {assignment: some}}
  - {name: passed_on_cpu, nodes: *chain, inputs: *x, expect: {on_cpu: [Hardmax]}}
  - {name: passed_offloaded_edges, op: Tanh, quant: uint8, inputs: *x, options: {offload_graph_io_quantization: true}}
  - {name: passed_unchecked, op: Resize, quant: uint8, inputs: *halved, expect: {outputs: unchecked}}
  - {name: passed_load_only, op: Resize, quant: uint8, inputs: *halved, expect: {run: false}}
  - {name: passed_context_file, op: Tanh, quant: uint8, inputs: *x, context_cache: file}
  - {name: passed_identity_kept, op: Identity, quant: uint8, inputs: *x, session: {graph_optimization: none}}
  - {name: passed_lenient_xfail, op: Tanh, inputs: *x, xfail: {kind: accuracy, reason: Varies., strict: false}}
  - name: passed_renamed_conv
    op: Conv
    quant: uint8
    inputs: {x: {shape: [1, 2, 5, 5]}, w: {shape: [3, 2, 3, 3], static: true}}
  - name: passed_stored_values
    op: Neg
    quant: {type: uint8, stored: true}
    inputs: {x: {values: [1, 2, -3]}}
    expect: {values: {output: [-1, -2, 3]}}
  # The optimized CPU provider is over 100 steps from the exact result here.
  - name: passed_with_unoptimized_reference
    op: MatMul
    quant: {activations: uint16, weights: {type: int8, axis: 1, symmetric: true}}
    tolerance: {steps: 20, against: cpu}
    inputs: {a: {shape: [4, 64]}, b: {shape: [64, 16], static: true}}

  - {name: assignment_fell_back, op: Hardmax, inputs: *x}
  - {name: assignment_only_qdq_taken, op: Hardmax, quant: uint8, inputs: *x, expect: {assignment: some}}
  - {name: assignment_partly_fell_back, nodes: *chain, inputs: *x}
  - {name: assignment_other_op_on_cpu, nodes: *chain, inputs: *x, expect: {on_cpu: [Tanh]}}
  - {name: assignment_not_refused, op: Tanh, inputs: *x, expect: {assignment: none}}
  - {name: assignment_removed, op: Identity, quant: uint8, inputs: *x}
  - {name: assignment_removed_is_not_refused, op: Dropout, quant: uint8, inputs: *x, expect: {assignment: none}}
  - {name: assignment_folded, op: Neg, inputs: {x: {shape: [4], static: true}}}
  - {name: assignment_rank_refused_by_sdk, op: Tanh, quant: uint8, inputs: {x: {shape: [2, 2, 2, 2, 2, 2, 2]}}}
  - name: assignment_folded_beside_a_live_op
    inputs: {<<: *x, k: {shape: [8], static: true}}
    nodes:
      - {op: Exp, inputs: [k], outputs: [e]}
      - {op: Add, inputs: [x, e], outputs: [y]}
  - name: assignment_removed_between_written_qdq
    inputs: {<<: *x, s: 0.02, z: 128}
    nodes:
      - {op: QuantizeLinear, inputs: [x, s, z], outputs: [q]}
      - {op: DequantizeLinear, inputs: [q, s, z], outputs: [d]}
      - {op: Identity, inputs: [d], outputs: [i]}
      - {op: QuantizeLinear, inputs: [i, s, z], outputs: [y]}
  - name: assignment_in_a_subgraph
    inputs: {c: {dtype: bool, values: true}, <<: *x}
    nodes:
      - op: If
        inputs: [c]
        outputs: [y]
        attrs:
          then_branch: {nodes: [{op: Neg, inputs: [x], outputs: [t]}], outputs: [t]}
          else_branch: {nodes: [{op: Hardmax, inputs: [x], outputs: [e]}], outputs: [e]}
  - name: assignment_validator_reason
    op: Gemm
    quant: uint8
    inputs: {a: {shape: [3, 4]}, b: {shape: [4, 2], static: true}, c: {shape: [3, 2], static: true}}

  - {name: accuracy_resize, op: Resize, quant: uint8, inputs: *halved}
  - {name: accuracy_other_values, op: Neg, inputs: {x: {values: [1, 2]}}, expect: {values: {output: [-1, 2]}}}
  - {name: accuracy_xfail_of_another_kind, op: Resize, inputs: *halved, xfail: {kind: compile, reason: Not this.}}
  - name: accuracy_narrowed
    quant: uint16
    inputs: {<<: *x, k: {shape: [8, 4]}}
    nodes:
      - {op: Tanh, inputs: [x], outputs: [t]}
      - {op: MatMul, inputs: [t, k], outputs: [product]}
      - {op: Neg, inputs: [product], outputs: [y]}
  - name: accuracy_cpu_is_wrong
    op: AveragePool
    quant: uint8
    attrs: &overhanging {kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1], ceil_mode: 1, count_include_pad: 1}
    inputs: &pooled {x: {shape: [1, 2, 6, 6]}}
  - {name: passed_onnx_reference, op: AveragePool, quant: uint8, attrs: *overhanging, inputs: *pooled, reference: onnx}

  - {name: graph_qnn_ops, op: Tanh, inputs: *x, expect: {qnn_ops: {Conv2d: 1}}}
  - {name: graph_ops, op: Tanh, inputs: *x, expect: {ops: [Sigmoid]}}
  - name: graph_other_symbol
    op: Tanh
    inputs: {x: {shape: [2, 3], declared_shape: [N, 3]}}
    expect: {assignment: none, shapes: {output: [M, 3]}}

  - {name: compile_prelu, op: PRelu, quant: uint16, inputs: {x: {shape: [1, 2, 4, 4]}, slope: {shape: [1, 2, 4, 4]}}}
  - {name: run_error_did_not_come, op: Tanh, inputs: *x, expect: {error: anything}}
  - {name: xpass_fixed, op: Tanh, inputs: *x, xfail: {kind: accuracy, reason: Was wrong.}}
  - {name: xfail_resize, op: Resize, inputs: *halved, xfail: {kind: accuracy, reason: Picks the wrong pixel.}}
  - {name: crash_empty, op: Relu, quant: uint8, inputs: {x: {shape: [0, 5]}}}
  - {name: passed_after_the_crash, op: Neg, quant: uint8, inputs: *x}
  - {name: reference_not_finite, op: Log, quant: uint8, inputs: *x}
  - {name: reference_index_outside, op: Gather, inputs: {<<: *x, i: {dtype: int64, values: [9]}}}
  - {name: vacuous_flat, op: Neg, quant: uint8, inputs: {x: {shape: [16], range: [500, 501]}}}
  - {name: disabled_case, op: Tanh, inputs: *x, disabled: Not today.}
  - {name: skipped_for_gpu, op: Tanh, inputs: *x, backends: [gpu]}
  - {name: skipped_bfloat16, op: Tanh, inputs: *x, precision: bfloat16}
  - name: invalid_bias_overflows
    op: Gemm
    quant: uint16
    inputs: {a: {shape: [3, 4]}, b: {shape: [4, 2], static: true}, c: {values: [900, 1], static: true}}
