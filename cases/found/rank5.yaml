# yaml-language-server: $schema=../../schema/case.schema.json
# The provider takes five axes for ops that HTP has only for four.
anchors:
  - &x {shape: [2, 1, 3, 2, 2]}
  - &integers {shape: [1, 1, 3, 2, 2], dtype: int64, range: [-50, 50]}

defaults: {tolerance: tight}

cases:
  - name: int64
    matrix: {op: [Add, Sub, Max, Less]}
    op: $op
    inputs: {a: *integers, b: {shape: [2], dtype: int64, range: [-20, 20]}}

  - name: int64_result
    op: Unsqueeze
    inputs: {x: {shape: [1, 3, 2, 2], dtype: int64, range: [-50, 50]}, axes: [0]}

  - name: cast_from_bool
    inputs: {mask: {shape: [1, 1, 3, 2, 2], dtype: bool}, b: {shape: [2, 2]}}
    nodes:
      - {op: Cast, attrs: {to: float32}, inputs: [mask], outputs: [a]}
      - {op: Add, inputs: [a, b], outputs: [y]}

  - name: cast_to_bool
    op: Cast
    attrs: {to: bool}
    inputs: {x: {shape: [1, 1, 1, 2, 3], values: [0, 1, -2, 0, 0.5, 0]}}

  - name: pow
    op: Pow
    inputs: {a: {shape: [2, 1, 3], range: [0.5, 2]}, b: {shape: [1, 2, 1, 1, 1]}}

  - name: pow_broadcast_exponent
    op: Pow
    inputs: {a: {shape: [6, 1, 1, 1, 1], range: [0.1, 3]}, b: {shape: [1, 1, 1, 1, 1], values: 1.5}}

  - name: prelu
    op: PRelu
    inputs: {x: {shape: [1, 2, 2, 2, 1]}, slope: {shape: [1, 2, 1, 1, 1]}}

  - name: gelu
    op: com.microsoft.Gelu
    quant: int16
    inputs: {x: {shape: [1, 1, 3, 2, 2], range: [-3, 3]}}

  - name: extreme
    matrix: {op: [ReduceMax, ReduceMin]}
    op: $op
    quant: uint8
    inputs: {x: {shape: [1, 1, 3, 2, 2]}, axes: [0]}

  - name: gather
    op: Gather
    inputs: {x: {shape: [3, 1, 2, 2]}, indices: {values: [[2]], dtype: int32}}

  - name: gather_many
    op: Gather
    inputs: {x: {shape: [3, 2, 2]}, indices: {shape: [2, 1, 1], dtype: int32, values: [2, 0]}}

  - name: matmul_weights
    matrix:
      weights:
        - {id: int4, shape: [1, 1, 1, 4, 3], static: true, quant: int4}
        - {id: per_channel, shape: [1, 1, 1, 4, 3], quant: {type: uint8, symmetric: true, axis: 4}}
    op: MatMul
    quant: uint8
    inputs: {a: {shape: [3, 4]}, b: $weights}

  - name: matmul_broadcast
    op: MatMul
    inputs: {a: {shape: [1, 1, 1, 2, 3]}, b: {shape: [2, 1, 1, 3, 2]}}

  - name: tile_once
    op: Tile
    inputs: {x: {shape: [1, 1, 3, 2, 2]}, repeats: [1, 1, 1, 1, 1]}

  - name: slice
    op: Slice
    inputs: {x: {shape: [2, 1, 1, 3, 2], dtype: int32, range: [-50, 50]}, starts: [1], ends: [2]}

  - name: mean
    op: ReduceMean
    inputs: {x: *x, axes: [0]}

  - name: requantized_reshape
    op: Reshape
    quant: uint8
    inputs: {x: *x, shape: [4, 6]}
    tensors: {output: {quant: {range: [-1, 2]}}}

  - name: where
    op: Where
    inputs: {condition: {shape: [], dtype: bool, values: 0}, a: {shape: [2, 1, 1, 1, 1]}, b: {shape: [1, 1, 1, 6, 1]}}

  - name: where_quantized
    op: Where
    quant: uint8
    inputs: {condition: {shape: [], dtype: bool, values: 0}, a: {shape: [3, 1, 1, 1, 1]}, b: {shape: [1, 1, 1, 6, 1]}}

  - name: reshape
    op: Reshape
    inputs: {x: {shape: [1, 1, 1, 4, 1]}, shape: [2, 2]}

  - name: rank_6_gelu
    op: Gelu
    precision: float16
    inputs: {x: {shape: [1, 1, 1, 2, 3, 2], range: [-3, 3]}}

  - name: resize_to_sizes
    op: Resize
    attrs: {mode: linear}
    inputs: {x: {shape: [1, 2, 4, 2, 2]}, roi: null, scales: null, sizes: [1, 2, 2, 2, 2]}

  - name: matmul_broadcast_quantized
    quant: uint8
    inputs: {x: {shape: [2, 2, 1, 2, 2]}, b: {shape: [1, 1, 1, 2, 2]}}
    nodes:
      - {op: Neg, inputs: [x], outputs: [a]}
      - {op: MatMul, inputs: [a, b], outputs: [y]}
    expect: {assignment: some}

  - name: where_int32
    op: Where
    inputs:
      condition: {dtype: bool, values: 0}
      a: {shape: [2, 1, 1, 1, 1], dtype: int32, values: [5, 9]}
      b: {shape: [1, 1, 1, 1, 6], dtype: int32, sequence: [11, 3]}

  - name: matmul_by_fewer_axes
    op: MatMul
    precision: float16
    inputs: {a: {shape: [1, 2, 1, 2, 1]}, b: {shape: [2, 1, 2]}}
