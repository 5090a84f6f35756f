# yaml-language-server: $schema=../../schema/case.schema.json
# What the provider hands to the SDK: the order of its inputs and outputs, its types, and its partitions.
defaults:
  backends: [htp]
  tolerance: tight
  when:
    - {if: {type: uint8}, quant: uint8}
    - {if: {type: offloaded}, quant: uint8, options: {offload_graph_io_quantization: true}}

cases:
  - name: edges_in_order
    description: The inputs and outputs keep their names and the order that the model declares, not that of their use.
    matrix: {type: [float32, uint8, offloaded]}
    inputs: {second: {shape: [2, 8]}, first: {shape: [2, 8]}, third: {shape: [2, 8]}}
    nodes:
      - {op: Neg, inputs: [first], outputs: [a]}
      - {op: Neg, inputs: [second], outputs: [b]}
      - {op: Neg, inputs: [third], outputs: [c]}
    outputs: [b, c, a]
    expect: {qnn_inputs: [second, first, third], qnn_outputs: [b, c, a], partitions: 1}
    when:
      - {if: {type: offloaded}, tags: [smoke]}

  - name: input_from_the_cpu
    description: A tensor that the CPU computes is an input too, after those of the model.
    inputs: {x: {shape: [5, 6]}}
    nodes: [{op: Trilu, inputs: [x], outputs: [upper]}, {op: Sub, inputs: [upper, x], outputs: [y]}]
    expect: {on_cpu: [Trilu], qnn_inputs: [x, upper]}

  - name: no_float_inside
    matrix: {integers: [uint8, uint16]}
    quant: {activations: $integers, weights: {type: int8, symmetric: true}}
    options: {offload_graph_io_quantization: true}
    tolerance: {sqnr: 30}
    inputs:
      x: {shape: [1, 8, 6, 6]}
      w: {shape: [8, 8, 3, 3], static: true}
      b: {shape: [8], static: true}
    nodes:
      - {op: Conv, attrs: {pads: [1, 1, 1, 1]}, inputs: [x, w, b], outputs: [c]}
      - {op: Relu, inputs: [c], outputs: [r]}
      - {op: Add, inputs: [r, x], outputs: [s]}
      - {op: MaxPool, attrs: {kernel_shape: [2, 2]}, inputs: [s], outputs: [y]}
    expect: {qnn_types: [$integers], partitions: 1}

  - name: unnamed_nodes
    description: The provider names its ops after the nodes, and must still keep them apart.
    matrix: {type: [float32, uint8]}
    tolerance: null
    inputs: {x: {shape: [4, 8]}, y: {shape: [4, 8]}}
    nodes:
      - {op: Add, name: "", inputs: [x, y], outputs: [a]}
      - {op: Transpose, name: "", inputs: [a], outputs: [b]}
      - {op: Sub, name: "", inputs: [x, y], outputs: [c]}

  - name: chip
    description: Each chip has a `soc_model` of its own, whichever architecture the run is for.
    op: Add
    quant: uint8
    matrix: {chip: [SM8350, SC8280X, SM8475, SC8380XP, SM8850]}
    soc: $chip
    inputs: {a: {shape: [2, 8]}, b: {shape: [2, 8]}}
