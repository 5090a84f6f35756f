# yaml-language-server: $schema=../../schema/case.schema.json
# The provider lowers some ops to several, and names the tensors between them after the op's input. Two such ops that read one
# input and differ in an attribute must not end up sharing those tensors.
anchors:
  - &x {shape: [2, 4, 6], range: [-2, 3]}

defaults:
  tolerance: tight

cases:
  - name: one_input
    matrix:
      op:
        - {id: ThresholdedRelu, first: {alpha: 0.4}, second: {alpha: -1.3}}
        - {id: HardSigmoid, first: {alpha: 0.3}, second: {alpha: 0.1, beta: 0.7}}
        - {id: LeakyRelu, first: {alpha: 0.1}, second: {alpha: 0.6}}
        - {id: Selu, first: {alpha: 0.8}, second: {gamma: 2}}
        - {id: LogSoftmax, first: {axis: 0}, second: {axis: 1}}
        - {id: ReduceL2, first: {axes: [1]}, second: {axes: [2]}}
        - {id: ArgMax, first: {axis: 1}, second: {axis: 2}}
        - {id: AveragePool, first: {kernel_shape: [2]}, second: {kernel_shape: [3]}}
    opset: 17
    precision: float16
    inputs: {x: *x}
    nodes:
      - {op: $op.id, attrs: $op.first, inputs: [x], outputs: [y]}
      - {op: $op.id, attrs: $op.second, inputs: [x], outputs: [z]}

  - name: unnamed_nodes
    description: Other such tensors are named after the node.
    link: https://github.com/onnxruntime/onnxruntime-qnn/pull/540
    inputs: {a: *x, b: *x}
    nodes:
      - {op: ThresholdedRelu, name: "", attrs: {alpha: 0.4}, inputs: [a], outputs: [a_kept]}
      - {op: ThresholdedRelu, name: "", attrs: {alpha: -0.3}, inputs: [b], outputs: [b_kept]}
      - {op: Cast, name: "", attrs: {to: bool}, inputs: [a_kept], outputs: [y]}
      - {op: Cast, name: "", attrs: {to: bool}, inputs: [b_kept], outputs: [z]}
      - {op: LeakyRelu, name: "", attrs: {alpha: 0.2}, inputs: [a], outputs: [a_leaky]}
      - {op: LeakyRelu, name: "", attrs: {alpha: 0.7}, inputs: [b], outputs: [b_leaky]}

  - name: fed_indices
    description: Each node casts the int64 indices to int32.
    matrix: {op: [Gather, GatherElements]}
    precision: float16
    inputs: {x: *x, indices: {shape: [2, 4, 4], dtype: int64, range: [0, 3]}}
    nodes:
      - {op: $op, attrs: {axis: 1}, inputs: [x, indices], outputs: [y]}
      - {op: $op, attrs: {axis: 2}, inputs: [x, indices], outputs: [z]}
    when: [{if: {op: Gather}, inputs: {indices: {dtype: int64, values: [3, 0, 2]}}}]

  - name: input_in_two_encodings
    link: https://github.com/onnxruntime/onnxruntime-qnn/pull/295
    matrix: {offload: [false, true]}
    options: {offload_graph_io_quantization: $offload}
    inputs: {x: *x, wide: 0.02, narrow: 0.009, zero: {values: 104, dtype: uint8, static: true}}
    nodes:
      - {op: QuantizeLinear, inputs: [x, wide, zero], outputs: [q1]}
      - {op: DequantizeLinear, inputs: [q1, wide, zero], outputs: [a]}
      - {op: QuantizeLinear, inputs: [x, narrow, zero], outputs: [q2]}
      - {op: DequantizeLinear, inputs: [q2, narrow, zero], outputs: [b]}
      - {op: Concat, attrs: {axis: 2}, inputs: [a, b], outputs: [joined]}
      - {op: QuantizeLinear, inputs: [joined, wide, zero], outputs: [q]}
      - {op: DequantizeLinear, inputs: [q, wide, zero], outputs: [y]}

  - name: int64_output_read_again
    description: The indices leave the graph as int64, and the next op reads them as int32.
    precision: float16
    inputs: {x: *x}
    nodes:
      - {op: ArgMax, attrs: {axis: 2}, inputs: [x], outputs: [best]}
      - {op: GatherElements, attrs: {axis: 2}, inputs: [x, best], outputs: [y]}
    outputs: [y, best]
