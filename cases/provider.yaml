# yaml-language-server: $schema=../schema/case.schema.json
# The provider as a whole: its options, partitioning, EP context models and errors.
anchors:
  - &conv
    inputs:
      x: {shape: [1, 3, 6, 7], range: [-1, 3]}
      w: {shape: [4, 3, 3, 3], range: [-0.4, 1], static: true}
      b: {shape: [4], static: true}
    nodes: [{op: Conv, inputs: [x, w, b], outputs: [y]}]
  # QNN has no Trilu, so this is two partitions with the CPU between them.
  - &two_partitions
    inputs: {x: {shape: [5, 6]}, y: {shape: [5, 6]}}
    nodes:
      - {op: Concat, attrs: {axis: 1}, inputs: [x, y], outputs: [joined]}
      - {op: Trilu, inputs: [joined], outputs: [upper]}
      - {op: Concat, attrs: {axis: 0}, inputs: [upper, joined], outputs: [z]}
  # Inputs and outputs are declared in another order than they are used in, and all have one shape.
  - &crossed
    inputs: {c: &operand {shape: [20, 3], range: [-0.4, 1]}, a: *operand, b: {<<: *operand, range: [0.3, 2]}}
    nodes:
      - {op: Add, inputs: [a, b], outputs: [p]}
      - {op: Sub, inputs: [b, c], outputs: [q]}
      - {op: Mul, inputs: [c, a], outputs: [r]}
    outputs: [q, r, p]
  - &two_input_types
    inputs: {x: {shape: [7, 5]}, rows: {shape: [4], dtype: int64, range: [0, 6]}}
    nodes: [{op: Gather, inputs: [x, rows], outputs: [y]}]

defaults:
  backends: [htp]
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, int16]}, quant: $type}
    - {if: {type: uint16}, quant: {activations: uint16, weights: {type: int8, symmetric: true}}}
    - {if: {type: float16}, precision: float16}

cases:
  - name: option
    description: None of these may change the result.
    <<: *conv
    quant: uint8
    options: $option
    matrix:
      option:
        - {id: finalization_0, htp_graph_finalization_optimization_mode: 0}
        - {id: finalization_1, htp_graph_finalization_optimization_mode: 1}
        - {id: finalization_2, htp_graph_finalization_optimization_mode: 2}
        - {id: finalization_3, htp_graph_finalization_optimization_mode: 3}
        - {id: burst, htp_performance_mode: burst}
        - {id: balanced, htp_performance_mode: balanced}
        - {id: sustained, htp_performance_mode: sustained_high_performance}
        - {id: power_saver, htp_performance_mode: extreme_power_saver}
        - {id: priority_low, qnn_context_priority: low}
        - {id: priority_high, qnn_context_priority: high}
        - {id: rpc_latency, rpc_control_latency: 100}
        - {id: vtcm, vtcm_mb: 2}
        - {id: device, device_id: 0}
        - {id: prepare_threads, num_graph_prepare_threads: 2}
        - {id: no_validation, skip_backend_op_validation: true}
        - {id: graph_splitting, enable_htp_graph_splitting: true}
    when:
      - {if: {option: finalization_3}, tags: [smoke]}

  - name: fp16_precision
    <<: *conv
    matrix: {enabled: [true, false]}
    options: {enable_htp_fp16_precision: $enabled}

  - name: optimization_level
    <<: *conv
    matrix: {type: [uint8, float32], level: [none, basic, extended]}
    session: {graph_optimization: $level}

  - name: offload_io_quantization
    description: The Q and DQ at the edges run on the CPU, and the backend sees only integers.
    <<: *crossed
    matrix: {type: [uint8, int8, uint16, int16], offload: [true, false]}
    options: {offload_graph_io_quantization: $offload}
    when:
      - {if: {offload: true}, expect: {qnn_ops: {Quantize: 0, Dequantize: 0}}}
      - {if: {offload: false}, expect: {qnn_ops: {Quantize: 3, Dequantize: 3}}}
      - {if: {type: uint8, offload: true}, tags: [smoke]}

  - name: two_partitions
    <<: *two_partitions
    matrix: {type: [uint8, uint16, float32, float16], offload: [true, false]}
    exclude: [{type: [float32, float16], offload: true}]
    options: {offload_graph_io_quantization: $offload}
    expect: {on_cpu: [Trilu]}
    when:
      - {if: {type: uint8, offload: false}, tags: [smoke]}
      # Values are only copied, so a whole step would be an error.
      - {if: {type: uint8}, tolerance: {steps: 0.25}}

  - name: graph_edges
    matrix:
      type: [uint8, float32]
      graph:
        - id: input_from_the_cpu
          on_cpu: [Trilu]
          nodes: [{op: Trilu, inputs: [x], outputs: [a]}, {op: Sub, inputs: [a, y], outputs: [b]}]
          outputs: [b]
        - id: output_also_consumed
          on_cpu: null
          nodes: [{op: Sub, inputs: [x, y], outputs: [a]}, {op: Transpose, inputs: [a], outputs: [b]}]
          outputs: [b, a]
    inputs: {x: {shape: [5, 6]}, y: {shape: [5, 6]}}
    nodes: $graph.nodes
    outputs: $graph.outputs
    expect: {on_cpu: $graph.on_cpu}

  - name: cast_then_add
    description: An integer input joins a quantized graph.
    matrix: {type: [uint8, int8, uint16, int16]}
    inputs: {counts: {shape: [4, 6], dtype: uint8, range: [0, 3]}, x: {shape: [4, 6]}}
    nodes:
      - {op: Cast, attrs: {to: float32}, inputs: [counts], outputs: [real]}
      - {op: Add, inputs: [real, x], outputs: [y]}

  - name: context_cache
    context_cache: $mode
    matrix:
      mode: [embedded, file]
      type: [uint8, uint16, float32]
      graph:
        - {id: conv, <<: *conv, outputs: null}
        - {id: crossed, <<: *crossed}
        - {id: two_input_types, <<: *two_input_types, outputs: null}
        - {id: two_partitions, <<: *two_partitions, outputs: null}
    inputs: $graph.inputs
    nodes: $graph.nodes
    outputs: $graph.outputs
    when:
      - {if: {graph: two_partitions}, expect: {on_cpu: [Trilu]}}
      - {if: {type: uint8, graph: conv}, tags: [smoke]}

  - name: context_cache_with
    <<: *crossed
    quant: uint8
    context_cache: $mode
    options: $setting.options
    session: $setting.session
    matrix:
      mode: [embedded, file]
      setting:
        - {id: offload, options: {offload_graph_io_quantization: true}, session: null}
        - {id: spill_fill, options: {enable_htp_spill_fill_buffer: true}, session: null}
        - {id: unmapped_weights, options: {disable_file_mapped_weights: true}, session: null}
        - {id: name_prefix, options: null, session: {ep.context_node_name_prefix: part1}}

  - name: context_cache_cpu_weight
    description: The saved model must keep the initializer of a node that stays on the CPU.
    context_cache: $mode
    matrix: {mode: [embedded, file]}
    expect: {on_cpu: [Trilu]}
    inputs: {x: {shape: [5, 6]}, diagonal: -1}
    nodes: [{op: Neg, inputs: [x], outputs: [a]}, {op: Trilu, inputs: [a, diagonal], outputs: [y]}]

  - name: load_only
    <<: *conv
    quant: {activations: uint16, weights: {type: int4, symmetric: true, axis: 0}}
    expect: {run: false, shapes: {y: [1, 4, 4, 5]}}

  - name: profiling_without_a_file
    <<: *conv
    options: {profiling_level: basic}
    expect: {error: profiling_file_path}
    when:
      - {if: {platform: windows}, disabled: "On Windows the profile may go to ETW, which needs no file."}
      - {if: {backend: ort}, expect: {error: null}}

  - name: no_fallback
    <<: *conv
    quant: uint8
    session: {session.disable_cpu_ep_fallback: true}
    when:
      - &conflict {if: {backend: ort}, expect: {error: Conflicting session configuration}}

  - name: no_fallback_with_a_cpu_node
    <<: *two_partitions
    tags: [smoke]
    session: {session.disable_cpu_ep_fallback: true}
    # Releases word the refusal differently, and each names the CPU provider.
    expect: {error: CPU EP}
    when:
      - *conflict

  - name: no_fallback_overrides_offload
    description: With no CPU to offload to, the edges' Q and DQ stay on the backend.
    <<: *conv
    quant: uint8
    options: {offload_graph_io_quantization: true}
    session: {session.disable_cpu_ep_fallback: true}
    expect: {qnn_ops: {Quantize: 1, Dequantize: 1}}
    when:
      - *conflict
