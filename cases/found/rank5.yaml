# yaml-language-server: $schema=../../schema/case.schema.json
# The provider takes five axes for ops that HTP has only for four.
anchors:
  - &from_v69 {arch: [v69, v73, v75, v79, v81]}
  - &v68_fails
    if: {arch: v68}
    xfail: {kind: compile, reason: v68 accepts a float32 graph that it then cannot finalize.}
  - &x {shape: [2, 1, 3, 2, 2]}
  - &integers {shape: [1, 1, 3, 2, 2], dtype: int64, range: [-50, 50]}
  - &not_finalized {kind: compile, reason: An op of rank 5 is accepted and then cannot be finalized.}
  - &dies {kind: crash, reason: An op of rank 5 is accepted and then kills the process.}

defaults: {tags: [defect]}

cases:
  - name: int64
    matrix: {op: [Add, Sub, Max, Less]}
    op: $op
    inputs: {a: *integers, b: {shape: [2], dtype: int64, range: [-20, 20]}}
    xfail: {kind: compile, reason: An int64 graph input of rank 5 is accepted and then cannot be finalized.}

  - name: int64_result
    op: Unsqueeze
    inputs: {x: {shape: [1, 3, 2, 2], dtype: int64, range: [-50, 50]}, axes: [0]}
    xfail: {kind: crash, reason: An int64 graph output of rank 5 dies of SIGSEGV.}

  - name: cast_from_bool
    inputs: {mask: {shape: [1, 1, 3, 2, 2], dtype: bool}, b: {shape: [2, 2]}}
    nodes:
      - {op: Cast, attrs: {to: float32}, inputs: [mask], outputs: [a]}
      - {op: Add, inputs: [a, b], outputs: [y]}
    when:
      - {if: *from_v69, xfail: *not_finalized}

  - name: cast_to_bool
    op: Cast
    attrs: {to: bool}
    inputs: {x: {shape: [1, 1, 1, 2, 3], values: [0, 1, -2, 0, 0.5, 0]}}
    when:
      - {if: *from_v69, xfail: *not_finalized}
      - {if: {arch: v68}, xfail: *dies}

  - name: pow
    op: Pow
    inputs: {a: {shape: [2, 1, 3], range: [0.5, 2]}, b: {shape: [1, 2, 1, 1, 1]}}
    xfail: *not_finalized

  - name: pow_broadcast_exponent
    op: Pow
    inputs: {a: {shape: [6, 1, 1, 1, 1], range: [0.1, 3]}, b: {shape: [1, 1, 1, 1, 1], values: 1.5}}
    when:
      - {if: *from_v69, xfail: *dies}
      - if: {arch: v68}
        xfail: {kind: accuracy, reason: A Pow of rank 5 does not broadcast along its first axis.}

  - name: prelu
    op: PRelu
    inputs: {x: {shape: [1, 2, 2, 2, 1]}, slope: {shape: [1, 2, 1, 1, 1]}}
    when:
      - {if: *from_v69, xfail: *not_finalized}
      - {if: {arch: v68}, xfail: *dies}

  - name: gelu
    op: com.microsoft.Gelu
    quant: int16
    inputs: {x: {shape: [1, 1, 3, 2, 2], range: [-3, 3]}}
    xfail: *not_finalized

  - name: extreme
    matrix: {op: [ReduceMax, ReduceMin]}
    op: $op
    quant: uint8
    inputs: {x: {shape: [1, 1, 3, 2, 2]}, axes: [0]}
    xfail: *not_finalized

  - name: gather
    op: Gather
    inputs: {x: {shape: [3, 1, 2, 2]}, indices: {values: [[2]], dtype: int32}}
    xfail: *not_finalized

  - name: gather_many
    op: Gather
    inputs: {x: {shape: [3, 2, 2]}, indices: {shape: [2, 1, 1], dtype: int32, values: [2, 0]}}
    when:
      - if: *from_v69
        xfail: {kind: run, reason: A Gather whose result has rank 5 compiles and then fails to run.}
      - {if: {arch: v68}, xfail: *not_finalized}

  - name: matmul_weights
    matrix:
      weights:
        - {id: int4, shape: [1, 1, 1, 4, 3], static: true, quant: int4}
        - {id: per_channel, shape: [1, 1, 1, 4, 3], quant: {type: uint8, symmetric: true, axis: 4}}
    op: MatMul
    quant: uint8
    inputs: {a: {shape: [3, 4]}, b: $weights}
    xfail: *not_finalized

  - name: matmul_broadcast
    op: MatMul
    inputs: {a: {shape: [1, 1, 1, 2, 3]}, b: {shape: [2, 1, 1, 3, 2]}}
    when:
      - {if: *from_v69, xfail: *dies}
      - if: {arch: v68}
        xfail: {kind: accuracy, reason: A MatMul of rank 5 does not broadcast along its first axis.}

  - name: tile_once
    op: Tile
    inputs: {x: {shape: [1, 1, 3, 2, 2]}, repeats: [1, 1, 1, 1, 1]}
    xfail: *dies

  - name: slice
    op: Slice
    inputs: {x: {shape: [2, 1, 1, 3, 2], dtype: int32, range: [-50, 50]}, starts: [1], ends: [2]}
    xfail: *dies

  - name: mean
    op: ReduceMean
    inputs: {x: *x, axes: [0]}
    when:
      - {if: {arch: v68}, xfail: *dies}

  - name: requantized_reshape
    op: Reshape
    quant: uint8
    inputs: {x: *x, shape: [4, 6]}
    tensors: {output: {quant: {range: [-1, 2]}}}
    when:
      - {if: {arch: v68}, xfail: *not_finalized}

  - name: where
    op: Where
    inputs: {condition: {shape: [], dtype: bool, values: 0}, a: {shape: [2, 1, 1, 1, 1]}, b: {shape: [1, 1, 1, 6, 1]}}
    when:
      - if: *from_v69
        xfail: {kind: accuracy, reason: A Where of rank 5 does not broadcast along its first axis.}
      - *v68_fails

  - name: where_quantized
    op: Where
    quant: uint8
    inputs: {condition: {shape: [], dtype: bool, values: 0}, a: {shape: [3, 1, 1, 1, 1]}, b: {shape: [1, 1, 1, 6, 1]}}
    xfail: *dies

  - name: reshape
    op: Reshape
    inputs: {x: {shape: [1, 1, 1, 4, 1]}, shape: [2, 2]}
    xfail: *not_finalized

  - name: rank_6_gelu
    op: Gelu
    precision: float16
    inputs: {x: {shape: [1, 1, 1, 2, 3, 2], range: [-3, 3]}}
    xfail: {kind: compile, reason: "A float16 Gelu of rank 6 is accepted, and then the graph's inputs cannot be set up."}
