# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &encodings
    - {id: uint8, type: uint8, scale: 0.05, zero_point: 100, integers: [0, 255]}
    - {id: int8, type: int8, scale: 0.05, zero_point: -20, integers: [-128, 127]}
    - {id: uint16, type: uint16, scale: 0.0002, zero_point: 25000, integers: [0, 65535]}
    - {id: int16, type: int16, scale: 0.0002, zero_point: 0, integers: [-32768, 32767]}
  - &zero_point {values: $q.zero_point, dtype: $q.type, static: true}

defaults: {tolerance: tight}

cases:
  # The provider leaves a lone Q or DQ to the CPU, so these graphs have two. The data runs past each encoding's ends.
  - name: quantize
    nodes: &two_nodes
      - {op: $f.op, inputs: [x, scale, zero_point], outputs: [y]}
      - {op: $f.op, inputs: [other, scale, zero_point], outputs: [z]}
    matrix:
      f: [{id: float32, op: QuantizeLinear, dtype: float32}, {id: float16, op: QuantizeLinear, dtype: float16}]
      q: *encodings
    inputs:
      x: {shape: [2, 3, 5, 7], dtype: $f.dtype, range: [-7.5, 9]}
      other: {shape: [67], dtype: $f.dtype, range: [-7.5, 9]}
      scale: {values: $q.scale, dtype: $f.dtype, static: true}
      zero_point: *zero_point
    when:
      - {if: {f: float32, q: uint8}, tags: [smoke]}

  - name: dequantize
    nodes: *two_nodes
    matrix:
      f: [{id: float32, op: DequantizeLinear, dtype: float32}, {id: float16, op: DequantizeLinear, dtype: float16}]
      q: *encodings
    inputs:
      x: {shape: [2, 3, 5, 7], dtype: $q.type, range: $q.integers}
      other: {shape: [67], dtype: $q.type, range: $q.integers}
      scale: {values: $q.scale, dtype: $f.dtype, static: true}
      zero_point: *zero_point
    when:
      - {if: {f: float32, q: uint8}, tags: [smoke]}

  - name: contrib
    nodes: *two_nodes
    matrix:
      f:
        - {id: quantize, op: com.microsoft.QuantizeLinear, dtype: float32, range: [-5, 8]}
        - {id: dequantize, op: com.microsoft.DequantizeLinear, dtype: uint16, range: [0, 65535]}
    inputs:
      x: &x {shape: [5, 13], dtype: $f.dtype, range: $f.range}
      other: *x
      scale: 0.0002
      zero_point: {values: 25000, dtype: uint16, static: true}

  - name: no_zero_point
    nodes:
      - {op: $f.op, attrs: $f.attrs, inputs: [x, scale], outputs: [y]}
      - {op: $f.op, attrs: $f.attrs, inputs: [other, scale], outputs: [z]}
    matrix:
      f:
        - {id: quantize, op: QuantizeLinear, attrs: null, dtype: float32, range: [-1, 13]}
        - {id: output_dtype, op: QuantizeLinear, attrs: {output_dtype: int8}, dtype: float32, range: [-7, 7]}
        - {id: dequantize, op: DequantizeLinear, attrs: null, dtype: int8, range: [-128, 127]}
    inputs: {x: *x, other: *x, scale: 0.05}

  - name: int32
    description: HTP takes int32 only as a bias.
    nodes: *two_nodes
    expect: {assignment: none}
    matrix: {f: [{id: dequantize, op: DequantizeLinear, dtype: int32, range: [-100000, 100000]}]}
    inputs: {x: *x, other: *x, scale: 0.05, zero_point: {values: 0, dtype: int32, static: true}}

  - name: four_bits
    nodes: *two_nodes
    tolerance: {steps: 0}
    matrix:
      f:
        - {id: quantize_int4, op: QuantizeLinear, dtype: float32, range: [-7, 6], type: int4}
        - {id: dequantize_uint4, op: DequantizeLinear, dtype: uint4, range: [0, 15], type: uint4}
    inputs:
      x: {<<: *x, shape: [3, 8]}
      other: {<<: *x, shape: [9]}
      scale: 0.8
      zero_point: {values: 0, dtype: $f.type, static: true}

  - name: ranks
    nodes: *two_nodes
    matrix:
      f: &both
        - {id: quantize, op: QuantizeLinear, dtype: float32, range: [-5, 7]}
        - {id: dequantize, op: DequantizeLinear, dtype: uint8, range: [0, 255]}
      shape: [[], [2, 3, 2, 5, 3], [2, 1, 3, 2, 5, 3]]
    inputs:
      x: {<<: *x, shape: $shape}
      other: {<<: *x, shape: $shape}
      scale: 0.05
      zero_point: &uint8_zero_point {values: 100, dtype: uint8, static: true}

  - name: same_bits
    description: Away from ties there is one right integer, and a power of two as the scale keeps the arithmetic exact.
    nodes: *two_nodes
    tolerance: {steps: 0, against: cpu}
    matrix:
      f:
        - {id: eighths, op: QuantizeLinear, start: -4.96875, step: 0.1875}
        - {id: just_below_half, op: QuantizeLinear, start: 0.1171875, step: 0.25}
      dtype: [uint8, int8, uint16]
    inputs:
      x: {shape: [200], sequence: [$f.start, $f.step]}
      other: {shape: [20], sequence: [$f.start, $f.step]}
      scale: 0.25
      zero_point: {values: 20, dtype: $dtype, static: true}

  - name: round_trip
    description: A Q and its DQ are not a no-op, for they round and saturate.
    nodes: &round_trip
      - {op: QuantizeLinear, inputs: [x, scale, zero_point], outputs: [integers]}
      - {op: DequantizeLinear, inputs: [integers, scale, zero_point], outputs: [y]}
    matrix: {q: *encodings}
    inputs: {x: {shape: [2, 3, 5, 7], range: [-7.5, 9]}, scale: $q.scale, zero_point: *zero_point}

  - name: round_trip_four_bits
    nodes: *round_trip
    matrix: {dtype: [uint4, int4]}
    inputs:
      x: {shape: [2, 3, 5, 7], range: [-7.5, 9]}
      scale: 0.4
      zero_point: {values: 4, dtype: $dtype, static: true}

  - name: alone
    description: The provider does not take a partition of one Q or DQ.
    op: $f.op
    expect: {assignment: none}
    matrix: {f: *both}
    inputs: {x: *x, scale: 0.05, zero_point: *uint8_zero_point}

  - name: per_channel
    description: Only a weight that feeds another op may have more than one scale.
    nodes: *two_nodes
    expect: {assignment: none}
    matrix: {f: *both}
    inputs:
      x: {<<: *x, shape: [5, 3]}
      other: {<<: *x, shape: [2, 3]}
      scale: [0.05, 0.1, 0.2]
      zero_point: {values: [100, 90, 80], dtype: uint8, static: true}

  - name: blocked
    description: Only a weight that feeds another op may have more than one scale.
    nodes:
      - {op: $f.op, attrs: {block_size: 16}, inputs: [x, scale], outputs: [y]}
      - {op: $f.op, attrs: {block_size: 16}, inputs: [other, scale], outputs: [z]}
    expect: {assignment: none}
    matrix: {f: *both}
    inputs:
      x: {<<: *x, shape: [2, 32]}
      other: {<<: *x, shape: [2, 32]}
      scale: [[0.05, 0.1], [0.2, 0.07]]

  - name: run_time_scale
    description: QNN fixes a tensor's parameters when it builds the graph.
    nodes: *two_nodes
    expect: {assignment: none}
    matrix: {f: *both}
    inputs:
      x: *x
      other: *x
      scale: {values: 0.05}
      zero_point: *uint8_zero_point

  - name: dynamic
    description: QNN fixes a tensor's parameters when it builds the graph.
    op: DynamicQuantizeLinear
    outputs: [y, scale, zero_point]
    expect: {assignment: none}
    inputs: {x: {shape: [5, 13]}}

  - name: convert
    nodes:
      - {op: DequantizeLinear, inputs: [x, from_scale, from_zero_point], outputs: [real]}
      - {op: QuantizeLinear, inputs: [real, to_scale, to_zero_point], outputs: [y]}
    matrix:
      from:
        - {id: uint8, type: uint8, scale: 0.047, zero_point: 110, integers: [0, 255]}
        - {id: int8, type: int8, scale: 0.047, zero_point: -9, integers: [-128, 127]}
        - {id: uint16, type: uint16, scale: 0.00019, zero_point: 28000, integers: [0, 65535]}
        - {id: int16, type: int16, scale: 0.00019, zero_point: 0, integers: [-32768, 32767]}
      q: *encodings
    inputs:
      x: {shape: [2, 3, 5, 7], dtype: $from.type, range: $from.integers}
      from_scale: $from.scale
      from_zero_point: {values: $from.zero_point, dtype: $from.type, static: true}
      to_scale: $q.scale
      to_zero_point: *zero_point
    when:
      - {if: {from: uint8, q: uint16}, tags: [smoke]}

  - name: convert_an_operand
    description: Mixed precision, as a quantizer writes it. One operand is converted to the type of the op.
    op: Add
    quant: $types.to
    matrix:
      types: [{from: uint8, to: uint16}, {from: uint16, to: uint8}, {from: int8, to: uint8}]
    inputs:
      a: {shape: [2, 3, 5, 7], range: [-6, 4], quant: [$types.from, $types.to]}
      b: {shape: [2, 3, 5, 7], range: [-1, 5]}

  - name: convert_a_result
    op: Mul
    quant: uint16
    tensors: {output: {quant: [uint16, uint8]}}
    inputs:
      a: {shape: [2, 3, 5, 7], range: [-6, 4]}
      b: {shape: [2, 3, 5, 7], range: [-1, 5]}

  - name: stored_edges
    description: The graph takes and gives integers.
    op: Add
    quant: {type: $type, stored: true}
    matrix: {type: [uint8, int8, uint16, int16]}
    inputs:
      a: {shape: [2, 3, 5, 7], range: [-6, 4]}
      b: {shape: [2, 3, 5, 7], range: [-1, 5]}
