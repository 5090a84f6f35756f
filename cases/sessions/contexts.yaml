# yaml-language-server: $schema=../../schema/case.schema.json
# EP context models beyond a plain round trip: the compile API, damage, size, and several models.
anchors:
  - &linear
    inputs: {x: {shape: [8, 256]}, w: {shape: [256, 256], static: true}}
    nodes: [{op: MatMul, inputs: [x, w], outputs: [y]}]
  # QNN has no Trilu, so this is two contexts, with a constant for the CPU between them.
  - &two_partitions
    inputs: {x: {shape: [5, 6]}, diagonal: -1}
    nodes:
      - {op: Transpose, inputs: [x], outputs: [a]}
      - {op: Trilu, inputs: [a, diagonal], outputs: [b]}
      - {op: Concat, attrs: {axis: 0}, inputs: [a, b], outputs: [y]}
    expect: {on_cpu: [Trilu], partitions: 2}
  - &decode {decode: {inputs: {x: {shape: [1, 256]}}}}

defaults:
  backends: [htp]
  quant: uint8
  tolerance: tight

cases:
  - name: saved
    runs: 2
    matrix:
      how:
        - {id: api, compile_api: true}
        - {id: api_embedded, compile_api: true, embedded: true}
        - {id: api_in_memory, compile_api: true, in_memory: true}
        - {id: in_memory, in_memory: true}
      graph: [{id: linear, <<: *linear, expect: null}, {id: two_partitions, <<: *two_partitions}]
    context_cache: $how
    inputs: $graph.inputs
    nodes: $graph.nodes
    expect: $graph.expect
    when:
      - {if: {how: api, graph: linear}, tags: [smoke]}

  - name: cpu_constants_in_a_file
    <<: *two_partitions
    context_cache: $mode
    matrix: {mode: [embedded, file]}
    session: {ep.context_model_external_initializers_file_name: constants.data}

  - name: function_op
    description: ONNX Runtime expands this op into its definition. Its values are tested with the other activations.
    op: Mish
    opset: 24
    tolerance: null
    context_cache: file
    expect: {run: false}
    inputs: {x: {shape: [4, 16]}}

  - name: loaded_on_threads
    <<: *linear
    context_cache: file
    threads: 4

  - name: damaged_file
    <<: *linear
    matrix: {damage: [missing, empty, truncated, overwritten, no_path, parent_path, absolute_path]}
    context_cache: {damage: $damage, error: INVALID_GRAPH}
    when:
      - {if: {damage: truncated}, tags: [smoke]}

  - name: damaged_inside
    <<: *linear
    matrix: {damage: [empty, truncated, overwritten]}
    context_cache: {embedded: true, damage: $damage, error: INVALID_GRAPH}

  - name: saving_needs_a_path
    <<: *linear
    session: {ep.context_enable: true}
    expect: {error: [ep_context_path, context_file_path]}

  - name: compiling_forbidden
    <<: *linear
    session: {session.disable_model_compile: true}
    expect: {error: MODEL_REQUIRES_COMPILATION}
    when:
      - {if: {backend: ort}, expect: {error: null}}

  - name: weights_stay_small
    description: A million weights take a byte each in 8 bits, and two in float16. A third more is left for the rest.
    op: MatMul
    matrix:
      form:
        - {id: uint8, quant: uint8, bytes: 1400000}
        - {id: uint16, quant: {activations: uint16, weights: {type: int8, symmetric: true, axis: 1}}, bytes: 1400000}
        - {id: float32, quant: null, bytes: 2800000}
    quant: $form.quant
    tolerance: null
    inputs: {x: {shape: [1, 1024]}, w: {shape: [1024, 1024], static: true}}
    expect: {max_context_bytes: $form.bytes}
    when:
      # This one computes in float32.
      - {if: {arch: v68, form: float32}, expect: {max_context_bytes: 5600000}}

  - name: weights_are_shared
    description: Two graphs on one megabyte of weights go into one binary, which holds the weights once.
    op: MatMul
    quant: {activations: uint16, weights: {type: int8, symmetric: true, axis: 1}}
    tolerance: null
    inputs: {x: {shape: [8, 1024]}, w: {shape: [1024, 1024], static: true}}
    models: {decode: {inputs: {x: {shape: [1, 1024]}}}}
    context_cache: {shared: true, reload: false}
    expect: {max_context_bytes: 1600000}

  - name: shared_context_loads
    <<: *linear
    models: *decode
    context_cache: {shared: true}
    matrix:
      order:
        - {id: together, steps: null}
        - {id: first_closes, steps: [open main, open decode, run main, close main, run decode]}
    steps: $order.steps

  - name: sessions_overlap
    description: No other session is open, so the backend is loaded by the first and unloaded by the last.
    <<: *linear
    models:
      other: {op: Sigmoid, inputs: {x: {shape: [4, 16], range: [-4, 4]}}}
    matrix:
      order:
        - {id: first_closes, steps: [open main, open other, run main, close main, run other]}
        - {id: second_closes, steps: [open main, open other, run other, close other, run main]}
        - {id: all_close, steps: [open main, run main, close main, open other, run other, close other, open main, run main]}
      cache: [null, file]
    steps: $order.steps
    context_cache: $cache
    when:
      - {if: {order: first_closes, cache: file}, tags: [smoke]}

  - name: two_sessions_on_threads
    <<: *linear
    models: *decode
    threads: 4
