# yaml-language-server: $schema=../../schema/case.schema.json
anchors:
  - &from_v69 {arch: [v69, v73, v75, v79, v81]}
  - &v68_fails
    if: {arch: v68}
    xfail: {kind: compile, reason: v68 accepts a float32 graph that it then cannot finalize.}

defaults: {tags: [defect]}

cases:
  - name: first_power
    op: Pow
    quant: uint8
    inputs: {x: {shape: [4, 6]}, exponent: 1}
    xfail: {kind: accuracy, reason: A uint8 Pow with an exponent of 1 is wrong for a negative base.}

  - name: mod_of_one_by_many
    op: Mod
    inputs: {a: {shape: [1], dtype: uint8, range: [11, 20]}, b: {shape: [48], dtype: uint8, range: [1, 10]}}
    when:
      - if: *from_v69
        xfail: {kind: crash, reason: A uint8 Mod whose dividend is broadcast dies of SIGSEGV.}
      - if: {arch: v68}
        xfail: {kind: compile, reason: v68 accepts an int32 or uint8 Mod and then cannot finalize it.}

  - name: gather_scalar_index
    op: Gather
    attrs: {axis: 2}
    inputs: {x: {shape: [1, 6, 3, 1]}, index: {shape: [], dtype: int32, values: 1}}
    when:
      - if: *from_v69
        xfail: {kind: accuracy, reason: A float Gather with a run-time scalar index on an inner axis leaves rows at zero.}
      - *v68_fails

  - name: gather_nd_from_one_row
    op: GatherND
    inputs: {x: {shape: [1, 6]}, indices: [[0], [0], [0]]}
    xfail: {kind: accuracy, reason: GatherND from data of one row reads past it instead of repeating it.}

  - name: slice_integers_with_step
    op: Slice
    inputs: {x: {shape: [4, 3, 2], dtype: int32, range: [-50, 50]}, starts: [0], ends: [4], axes: [0], steps: [2]}
    xfail: {kind: compile, reason: An int32 Slice with a step along its first axis is accepted and then cannot be finalized.}

  - name: mean_of_nine_rows
    quant: uint8
    inputs: {a: {shape: []}, b: {shape: [9, 1, 1], range: [-4, 4]}}
    nodes:
      - {op: Mean, inputs: [a, b], outputs: [mean]}
      - {op: Sigmoid, inputs: [mean], outputs: [y]}
    when:
      - if: {arch: v68}
        xfail: {kind: compile, reason: v68 accepts a quantized Mean of more than eight rows and then cannot finalize it.}

  - name: relu_of_all_negative
    quant: uint16
    inputs: {x: {shape: [1, 1, 2, 2, 1]}}
    nodes:
      - {op: ReduceMin, inputs: [x], outputs: [least]}
      - {op: Relu, inputs: [least], outputs: [y]}
    xfail: {kind: compile, reason: A 16-bit Relu whose output scale is far below its input's is accepted and then cannot be finalized.}

  - name: space_to_depth_requantized
    op: SpaceToDepth
    attrs: {blocksize: 2}
    quant: uint8
    inputs: {x: {shape: [1, 2, 4, 4], range: [0, 6]}}
    tensors: {output: {quant: {range: [-2, 7]}}}
    xfail: {kind: accuracy, reason: "SpaceToDepth copies its input's integers, though the output has other parameters."}

  - name: transposes_around_a_flattening
    inputs: {x: {shape: [3, 4, 6, 5]}, flat: [360]}
    nodes:
      - {op: Transpose, attrs: {perm: [2, 3, 1, 0]}, inputs: [x], outputs: [a]}
      - {op: Reshape, inputs: [a, flat], outputs: [b]}
      - {op: Transpose, inputs: [b], outputs: [y]}
    xfail: {kind: crash, reason: "A Transpose, a Reshape to rank 1 and another Transpose die of SIGABRT."}

  - name: gather_from_the_end
    op: Gather
    inputs: {x: {shape: [4, 3]}, indices: {dtype: int32, values: [1, -2]}}
    when:
      - if: *from_v69
        xfail: {kind: run, reason: A float Gather with a negative run-time index compiles and then fails to run.}
      - *v68_fails
