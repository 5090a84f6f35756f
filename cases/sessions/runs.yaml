# yaml-language-server: $schema=../../schema/case.schema.json
# One session, used again and again: on new data, from several threads, with options for each run, and through bound buffers.
anchors:
  - &conv
    inputs:
      x: {shape: [1, 3, 6, 7], range: [-1, 3]}
      w: {shape: [4, 3, 3, 3], range: [-0.4, 1], static: true}
      b: {shape: [4], static: true}
    nodes: [{op: Conv, inputs: [x, w, b], outputs: [y]}]
  - &three_addends
    inputs: {a: {shape: [1, 3, 2]}, b: {shape: [1, 3, 2]}, c: {shape: [1, 3, 2]}}
    nodes: [{op: Add, inputs: [a, b], outputs: [ab]}, {op: Add, inputs: [ab, c], outputs: [y]}]
  # QNN has no Trilu, so this is two partitions with the CPU between them.
  - &two_partitions
    inputs: {x: {shape: [5, 6]}, y: {shape: [5, 6]}}
    nodes:
      - {op: Concat, attrs: {axis: 1}, inputs: [x, y], outputs: [joined]}
      - {op: Trilu, inputs: [joined], outputs: [upper]}
      - {op: Concat, attrs: {axis: 0}, inputs: [upper, joined], outputs: [z]}
    expect: {on_cpu: [Trilu], partitions: 2}
  # These convert int64 on the way in or out, or write only a part of their result, so each has a buffer to get wrong.
  - &gather
    inputs: {x: {shape: [16, 8]}, rows: {shape: [6], dtype: int64, range: [0, 15]}}
    nodes: [{op: Gather, inputs: [x, rows], outputs: [y]}]
  - &argmax
    inputs: {x: {shape: [12, 4]}}
    nodes: [{op: ArgMax, attrs: {axis: 1}, inputs: [x], outputs: [y]}]
  - &scatter
    inputs: {x: {shape: [8, 4]}, at: {shape: [1, 1], dtype: int64, range: [0, 7]}, row: {shape: [1, 4]}}
    nodes: [{op: ScatterND, inputs: [x, at, row], outputs: [y]}]
  - &window
    inputs: {past: {shape: [1, 2, 7, 8]}, new: {shape: [1, 2, 1, 8]}, starts: [1], ends: [8], axes: [2]}
    nodes:
      - {op: Concat, attrs: {axis: 2}, inputs: [past, new], outputs: [joined]}
      - {op: Slice, inputs: [joined, starts, ends, axes], outputs: [present]}
    carry: {past: present}

defaults:
  backends: [htp]
  tolerance: tight
  when:
    - {if: {type: uint8}, quant: uint8}
    - {if: {type: uint16}, quant: uint16}

cases:
  - name: threads
    description: Every run is judged, and then four threads must give the same bits.
    runs: 8
    threads: 4
    matrix:
      type: [uint8, float32]
      binding: [false, cpu]
      graph:
        - {id: conv, <<: *conv, expect: null}
        - {id: three_addends, <<: *three_addends, expect: null}
        - {id: gather, <<: *gather, expect: null}
        - {id: argmax, <<: *argmax, expect: null}
        - {id: scatter, <<: *scatter, expect: null}
        - {id: two_partitions, <<: *two_partitions}
    exclude: [{type: uint8, graph: argmax}]
    inputs: $graph.inputs
    nodes: $graph.nodes
    expect: $graph.expect
    io_binding: $binding
    when:
      - {if: {type: uint8, graph: conv}, tags: [smoke]}

  - name: power_modes_on_threads
    <<: *three_addends
    quant: uint8
    threads: 5
    matrix: {default_mode: [null, sustained_high_performance]}
    options: {htp_performance_mode: $default_mode}
    runs:
      - run_options: {qnn.htp_perf_mode: burst, qnn.htp_perf_mode_post_run: low_power_saver}
      - run_options: {qnn.htp_perf_mode: balanced}
      - run_options: {qnn.htp_perf_mode_post_run: extreme_power_saver}
      - run_options: {qnn.htp_perf_mode: high_performance, qnn.rpc_control_latency: 100}
      - {}

  - name: default_power_mode_on_threads
    <<: *three_addends
    quant: uint8
    threads: 5
    options: {htp_performance_mode: burst}

  - name: dynamic_options
    <<: *conv
    quant: uint8
    context_cache: embedded
    runs:
      - {}
      - dynamic_options: {ep.dynamic.workload_type: Efficient}
      - dynamic_options: {ep.dynamic.workload_type: Default}
      - dynamic_options: {ep.dynamic.qnn_htp_performance_mode: burst}

  - name: bad_dynamic_option
    <<: *conv
    quant: uint8
    matrix:
      bad:
        - {id: value, options: {ep.dynamic.workload_type: Fastest}, error: Invalid EP Workload Type}
        - {id: name, options: {ep.dynamic.colour: red}, error: Unsupported EP Dynamic Option}
    dynamic_options: $bad.options
    expect: {error: $bad.error}
    when:
      - {if: {backend: ort}, disabled: Only the QNN provider reads these options.}

  - name: kv_cache
    description: Each run's cache is the next one's input. With binding, the two buffers trade places.
    <<: *window
    runs: 10
    matrix: {type: [uint8, uint16, float32], binding: [false, cpu]}
    io_binding: $binding

  - name: kv_cache_of_integers
    <<: *window
    runs: 10
    quant: {type: $integers, range: [-1, 1], stored: true}
    matrix: {integers: [uint8, uint16]}
    io_binding: cpu

  - name: lstm_state
    op: LSTM
    attrs: {hidden_size: 8}
    runs: 6
    carry: {h0: h, c0: c}
    tolerance: null
    inputs:
      x: {shape: [1, 1, 4]}
      w: {shape: [1, 32, 4], static: true}
      r: {shape: [1, 32, 8], range: [-0.5, 0.5], static: true}
      b: null
      lengths: null
      h0: {shape: [1, 1, 8], fill: 0}
      c0: {shape: [1, 1, 8], fill: 0}
    outputs: [y, h, c]

  - name: state_inside_the_op
    description: Qualcomm's own ops keep their state, so the values are those of ONNX's ops on both runs' steps together.
    matrix:
      cell:
        - id: gru
          model: ../lowering/models/stateful_gru.onnx
          first: {y: {values: [-0.26716, 0.24341, 0.65988]}, h: 0.65988}
          second: {y: {values: [0.55131, 0.38011, 0.08786]}, h: 0.08786}
        - id: lstm
          model: ../lowering/models/stateful_lstm.onnx
          first: {y: {values: [-0.18893, -0.10347, 0.08737]}, h: 0.08737}
          second: {y: {values: [0.11747, 0.04581, -0.2943]}, h: -0.2943}
    model: $cell.model
    tolerance: null
    inputs: {x: {values: [[[1, -1]], [[0.5, 2]], [[-1.5, 0.25]]]}}
    runs:
      - values: $cell.first
      - {inputs: {x: {values: [[[0.25, 0.5]], [[-1, -1]], [[2, 0]]]}}, values: $cell.second}
    when:
      - {if: {backend: ort}, disabled: Only the QNN provider defines this op.}
      - {if: {provider: "<2.9"}, disabled: This release does not define the op.}

  - name: shared_memory
    <<: *conv
    runs: 4
    threads: 2
    matrix: {type: [uint8, float32]}
    io_binding: shared
