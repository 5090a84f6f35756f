# yaml-language-server: $schema=../../schema/case.schema.json
# Steps of U-Nets, for segmentation and for diffusion.
anchors:
  - &int8 {type: int8, axis: 0, symmetric: true}
  # The quantizer fixes the encoding of a 16-bit Sigmoid.
  - &sigmoid16 {scale: 1.52587890625e-5, zero_point: 0}
  - &uint8 {id: uint8, quant: {activations: uint8, weights: *int8}, precision: null, transposed: {axis: 1}}
  - &a16w8 {id: a16w8, quant: {activations: uint16, weights: *int8}, precision: null, transposed: {axis: 1}, sigmoid: *sigmoid16, norm: {type: int8, symmetric: true}, constant: uint16}
  - &a16w4 {<<: *a16w8, id: a16w4, quant: {activations: uint16, weights: {<<: *int8, type: int4}}}
  - &float16 {id: float16, quant: null, precision: float16, transposed: null, sigmoid: null, norm: null, constant: null}
  # A BatchNormalization that was folded into the weights leaves their channels uneven.
  - &w {static: true, taper: {axis: 0, ratio: 8}}
  - &b {static: true, normal: [0, 0.3]}
  # A Relu or Clip is folded into the range of the op before it, so no Q/DQ lie between them.
  - &folded {quant: none}
  - &gate {quant: $type.sigmoid}
  - &pad1 {pads: [1, 1, 1, 1]}

defaults:
  quant: $type.quant
  precision: $type.precision
  # Rounding adds up along a block, so each `db` is about 2 dB under what the simulator gets, and at most 80.
  # Against the float run, the rounding of the weights would hide a 16-bit op that is computed in 8 bits.
  tolerance: {sqnr: $type.db, against: cpu}
  # v68 and v69 rescale a 16-bit sum less exactly than later architectures, and have other float16 kernels.
  when: [{if: {arch: [v68, v69], type: [a16w8, a16w4, float16]}, tolerance: {sqnr: $type.db69, against: cpu}}]

cases:
  - name: down
    matrix: {type: [{<<: *uint8, db: 42}, {<<: *a16w8, db: 80, db69: 74}]}
    inputs:
      x: {shape: [1, 32, 128, 128], range: [0, 2]}
      w1: {<<: *w, shape: [64, 32, 3, 3], normal: [0, 0.08]}
      b1: {<<: *b, shape: [64]}
      w2: {<<: *w, shape: [64, 64, 3, 3], normal: [0, 0.1]}
      b2: {<<: *b, shape: [64]}
    nodes:
      - {op: MaxPool, attrs: {kernel_shape: [2, 2], strides: [2, 2]}, inputs: [x], outputs: [pooled]}
      - {op: Conv, attrs: *pad1, inputs: [pooled, w1, b1], outputs: [c1]}
      - {op: Relu, inputs: [c1], outputs: [r1]}
      - {op: Conv, attrs: *pad1, inputs: [r1, w2, b2], outputs: [c2]}
      - {op: Relu, inputs: [c2], outputs: [y]}
    tensors: {c1: *folded, c2: *folded}

  - name: up_transposed
    matrix: {type: [{<<: *uint8, db: 37}, {<<: *a16w4, db: 69, db69: 62}, {<<: *float16, db: 71, db69: 71}]}
    inputs:
      x: {shape: [1, 128, 32, 32], range: [0, 2]}
      skip: {shape: [1, 64, 64, 64], range: [0, 3]}
      w1: {shape: [128, 64, 2, 2], normal: [0, 0.08], static: true, quant: $type.transposed}
      b1: {<<: *b, shape: [64]}
      w2: {<<: *w, shape: [64, 128, 3, 3], normal: [0, 0.05]}
      b2: {<<: *b, shape: [64]}
    nodes:
      - {op: ConvTranspose, attrs: {strides: [2, 2]}, inputs: [x, w1, b1], outputs: [up]}
      - {op: Concat, attrs: {axis: 1}, inputs: [skip, up], outputs: [joined]}
      - {op: Conv, attrs: *pad1, inputs: [joined, w2, b2], outputs: [c]}
      - {op: Relu, inputs: [c], outputs: [y]}
    tensors: {c: *folded}

  # The skip connection has an odd size, so the enlarged map is padded to fit.
  - name: up_bilinear
    matrix: {type: [{<<: *uint8, db: 38}, {<<: *a16w8, db: 80, db69: 71}, {<<: *float16, db: 68, db69: 68}]}
    inputs:
      x: {shape: [1, 64, 22, 30], range: [0, 4]}
      skip: {shape: [1, 64, 45, 60], range: [0, 3]}
      twice: [1.0, 1.0, 2.0, 2.0]
      last_row: [0, 0, 0, 0, 0, 0, 1, 0]
      w: {<<: *w, shape: [64, 128, 3, 3], normal: [0, 0.05]}
      b: {<<: *b, shape: [64]}
    nodes:
      - {op: Resize, attrs: {mode: linear, coordinate_transformation_mode: align_corners}, inputs: [x, null, twice], outputs: [up]}
      - {op: Pad, inputs: [up, last_row], outputs: [padded]}
      - {op: Concat, attrs: {axis: 1}, inputs: [skip, padded], outputs: [joined]}
      - {op: Conv, attrs: *pad1, inputs: [joined, w, b], outputs: [c]}
      - {op: Relu, inputs: [c], outputs: [y]}
    tensors: {c: *folded}

  # Half of a DDPM's residual block. PyTorch exports its GroupNorm as an InstanceNormalization between two Reshapes.
  - name: diffusion
    matrix: {type: [{<<: *a16w8, db: 79, db69: 61}, {<<: *float16, db: 61, db69: 61}]}
    inputs:
      x: {shape: [1, 128, 16, 16], normal: [0.5, 3], taper: {axis: 1, ratio: 8}}
      time: {shape: [1, 128, 1, 1], normal: [0, 0.5]}
      groups: [0, 32, -1]
      ones: {shape: [32], fill: 1, static: true, quant: $type.norm}
      zeros: {shape: [32], fill: 0, static: true}
      image: [1, 128, 16, 16]
      gamma: {shape: [128, 1, 1], range: [0.3, 1.2], static: true, quant: $type.constant}
      beta: {<<: *b, shape: [128, 1, 1], quant: $type.constant}
      w: {shape: [128, 128, 3, 3], normal: [0, 0.05], static: true}
      b: {<<: *b, shape: [128]}
    nodes:
      - {op: Reshape, inputs: [x, groups], outputs: [grouped]}
      - {op: InstanceNormalization, inputs: [grouped, ones, zeros], outputs: [normal]}
      - {op: Reshape, inputs: [normal, image], outputs: [ungrouped]}
      - {op: Mul, inputs: [ungrouped, gamma], outputs: [scaled]}
      - {op: Add, inputs: [scaled, beta], outputs: [shifted]}
      - {op: Sigmoid, inputs: [shifted], outputs: [s]}
      - {op: Mul, inputs: [shifted, s], outputs: [a]}
      - {op: Conv, attrs: *pad1, inputs: [a, w, b], outputs: [c]}
      - {op: Add, inputs: [c, time], outputs: [y]}
    tensors: {s: *gate}
