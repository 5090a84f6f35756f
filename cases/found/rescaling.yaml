# yaml-language-server: $schema=../../schema/case.schema.json
# Ops that only move values, with an output whose parameters differ from the input's.
defaults: {quant: uint8}

cases:
  - name: concat_of_a_slice_of_a_conv
    inputs: {x: {shape: [4, 2, 4]}, w: {shape: [3, 2, 1]}, starts: [0], ends: [1], axes: [2], steps: [2]}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [features]}
      - {op: Slice, inputs: [features, starts, ends, axes, steps], outputs: [part]}
      - {op: Concat, attrs: {axis: 0}, inputs: [part], outputs: [y]}

  - name: concat_of_blocks_of_one
    inputs: {x: {shape: [1, 5, 2, 2]}}
    nodes:
      - {op: SpaceToDepth, attrs: {blocksize: 1}, inputs: [x], outputs: [moved]}
      - {op: Concat, attrs: {axis: 0}, inputs: [moved], outputs: [y]}
    tensors: {y: {quant: {range: [-2, 3]}}}

  - name: concat_of_gathered_vector
    inputs: {x: {shape: [12]}, indices: {dtype: int32, values: [3, 0, 7, 11, 5, 2, 8, 1]}, other: {shape: [4], range: [-3, 3]}}
    nodes:
      - {op: GatherElements, inputs: [x, indices], outputs: [picked]}
      - {op: Concat, attrs: {axis: 0}, inputs: [other, picked], outputs: [y]}

  - name: rank5_concat_after_the_cpu
    quant: int16
    inputs: {x: {shape: [1, 2, 1, 2, 4]}, other: {shape: [1, 2, 1, 2, 4], range: [-3, 3]}}
    nodes:
      - {op: Neg, inputs: [x], outputs: [negated]}
      - {op: Concat, attrs: {axis: 1}, inputs: [negated, other], outputs: [y]}
    expect: {assignment: some}
    tolerance: tight

  - name: rank5_concat_of_a_transpose_after_the_cpu
    inputs: {x: {shape: [1, 1, 1, 1, 12]}, other: {shape: [1, 1, 1, 12, 1], range: [-3, 3]}}
    nodes:
      - {op: Neg, inputs: [x], outputs: [negated]}
      - {op: Transpose, attrs: {perm: [0, 2, 3, 4, 1]}, inputs: [negated], outputs: [moved]}
      - {op: Concat, attrs: {axis: 0}, inputs: [moved, other], outputs: [y]}
    expect: {assignment: some}

  - name: concat_of_an_unsqueeze_after_the_cpu
    inputs: {x: {shape: [12, 1]}, axes: [1, 2], other: {shape: [1, 1, 1, 1], range: [-3, -2]}}
    nodes:
      - {op: ReduceMean, attrs: {noop_with_empty_axes: 1}, inputs: [x], outputs: [same]}
      - {op: Unsqueeze, inputs: [same, axes], outputs: [column]}
      - {op: Concat, attrs: {axis: 0}, inputs: [column, other], outputs: [y]}
    expect: {assignment: some}

  - name: concat_of_a_transpose_between_offloaded_edges
    options: {offload_graph_io_quantization: 1}
    inputs: {x: {shape: [1, 12]}, other: {shape: [4, 1], range: [-3, 3]}}
    nodes:
      - {op: Transpose, inputs: [x], outputs: [column]}
      - {op: Concat, attrs: {axis: 0}, inputs: [other, column], outputs: [y]}

  - name: whole_slice_between_offloaded_edges
    op: Slice
    quant: uint16
    options: {offload_graph_io_quantization: 1}
    inputs: {x: {shape: [16]}, starts: [0], ends: [16]}
    tensors: {output: {quant: {range: [-2, 3]}}}
    tolerance: tight

  - name: depth_to_space_after_gelu
    inputs: {x: {shape: [1, 4, 2, 2], range: [-3, 3]}}
    nodes:
      - {op: Gelu, inputs: [x], outputs: [activated]}
      - {op: DepthToSpace, attrs: {blocksize: 1}, inputs: [activated], outputs: [y]}
    tensors: {activated: {quant: {symmetric: true}}, y: {quant: uint8}}

  - name: reshape_to_a_column
    op: Reshape
    inputs: {x: {shape: [4, 4, 1]}, shape: [16, 1]}
    tensors: {output: {quant: {range: [-2, 3]}}}

  - name: flatten_to_a_long_column
    op: Flatten
    attrs: {axis: 2}
    inputs: {x: {shape: [32, 1, 1]}}
    tensors: {output: {quant: {range: [-2, 3]}}}

  - name: reshape_to_many_rows
    op: Reshape
    inputs: {x: {shape: [2, 64, 2]}, shape: [128, 2]}
    tensors: {output: {quant: {range: [-2, 3]}}}

  - name: sum_reshaped_into_8_bits
    quant: uint16
    inputs: {a: {shape: [16, 1]}, b: {shape: [1, 2]}, c: {shape: [16, 2], static: true}, shape: [32]}
    nodes:
      - {op: Gemm, inputs: [a, b], outputs: [product]}
      - {op: Add, inputs: [product, c], outputs: [sum]}
      - {op: Reshape, inputs: [sum, shape], outputs: [y]}
    tensors: {y: {quant: uint8}}
    tolerance: tight

  - name: rank5_tanh_read_by_the_cpu
    quant: uint16
    inputs: {x: {shape: [1, 1, 2, 2, 4]}}
    nodes:
      - {op: Tanh, inputs: [x], outputs: [result]}
      - {op: Neg, inputs: [result], outputs: [y]}
    expect: {assignment: some}
    tolerance: tight

  - name: sigmoid_in_another_partition
    quant: uint16
    inputs: {x: {shape: [16]}, other: {shape: [16], range: [-3, 3]}}
    nodes:
      - {op: Sigmoid, inputs: [x], outputs: [gate]}
      - {op: Shrink, inputs: [other], outputs: [shrunk]}
      - {op: Mul, inputs: [shrunk, gate], outputs: [y]}
    expect: {on_cpu: [Shrink]}
    tolerance: tight

  - name: layer_norm_after_narrowing_add
    quant: uint16
    inputs: {a: {shape: [8, 2]}, b: {shape: [8, 2]}, scale: {shape: [2]}}
    nodes:
      - {op: Add, inputs: [a, b], outputs: [sum]}
      - {op: LayerNormalization, inputs: [sum, scale], outputs: [y]}
    tensors: {sum: {quant: uint8}}
    tolerance: tight

  - name: concat_of_a_hard_sigmoid
    quant: uint16
    inputs: {x: {shape: [12]}, other: {shape: [4], range: [0, 0.1]}}
    nodes:
      - {op: HardSigmoid, inputs: [x], outputs: [gate]}
      - {op: Concat, attrs: {axis: 0}, inputs: [other, gate], outputs: [y]}
    tolerance: tight

  - name: reduction_into_16_bits
    op: ReduceMax
    attrs: {keepdims: 0}
    inputs: {x: {shape: [16, 1, 4]}, axes: [1]}
    tensors: {output: {quant: uint16}}
    tolerance: tight

  - name: mean_of_a_conv_into_16_bits
    inputs: {x: {shape: [1, 3, 16, 4]}, w: {shape: [5, 3, 1, 1]}, axes: [3]}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [features]}
      - {op: ReduceMean, attrs: {keepdims: 0}, inputs: [features, axes], outputs: [y]}
    tensors: {y: {quant: uint16}}
    # The features have only 8 bits.
    tolerance: {range: 0.02}

  - name: flatten_of_24_rows_into_16_bits
    op: Flatten
    attrs: {axis: 2}
    inputs: {x: {shape: [4, 6, 1]}}
    tensors: {output: {quant: uint16}}
    tolerance: tight

  - name: concat_of_a_tiny_mean
    quant: uint16
    inputs: {x: {shape: [4, 4], range: [-0.0002, 0.0002]}, b: {shape: [3, 1]}}
    nodes:
      - {op: ReduceMean, inputs: [x], outputs: [mean]}
      - {op: Concat, attrs: {axis: 0}, inputs: [mean, b], outputs: [y]}
    tolerance: tight
