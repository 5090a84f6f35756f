# yaml-language-server: $schema=../../schema/case.schema.json
# Necks and heads of detectors, at their sizes for a 640x640 image.
anchors:
  - &int8 {type: int8, axis: 0, symmetric: true}
  # The quantizer fixes the encoding of a 16-bit Sigmoid.
  - &sigmoid16 {scale: 1.52587890625e-5, zero_point: 0}
  - &uint8 {id: uint8, quant: {activations: uint8, weights: *int8}, precision: null, sigmoid: null, softmax: &unit {range: [0, 1]}, constant: uint8}
  - &a16w8 {id: a16w8, quant: {activations: uint16, weights: *int8}, precision: null, sigmoid: *sigmoid16, softmax: *unit, constant: uint16}
  - &a16w4 {<<: *a16w8, id: a16w4, quant: {activations: uint16, weights: {<<: *int8, type: int4}}}
  - &float16 {id: float16, quant: null, precision: float16, sigmoid: null, softmax: null, constant: null}
  # A BatchNormalization that was folded into the weights leaves their channels uneven.
  - &w {static: true, taper: {axis: 0, ratio: 8}}
  - &b {static: true, normal: [0, 0.3]}
  - &gate {quant: $type.sigmoid}
  - &nearest {mode: nearest, coordinate_transformation_mode: asymmetric, nearest_mode: floor}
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
  # Two levels of RetinaNet's pyramid over a ResNet-18, and the level that it adds above them.
  - name: fpn
    matrix: {type: [{<<: *uint8, db: 34}, {<<: *a16w8, db: 80, db69: 57}]}
    inputs:
      c5: {shape: [1, 512, 20, 20], range: [0, 2]}
      c4: {shape: [1, 256, 40, 40], range: [0, 3]}
      w5: {shape: [64, 512, 1, 1], normal: [0, 0.04], static: true}
      b5: {<<: *b, shape: [64]}
      w4: {shape: [64, 256, 1, 1], normal: [0, 0.04], static: true}
      b4: {<<: *b, shape: [64]}
      w: {shape: [64, 64, 3, 3], normal: [0, 0.04], static: true}
      b: {<<: *b, shape: [64]}
      size: [1, 64, 40, 40]
    nodes:
      - {op: Conv, inputs: [c5, w5, b5], outputs: [top]}
      - {op: Resize, attrs: *nearest, inputs: [top, null, null, size], outputs: [up]}
      - {op: Conv, inputs: [c4, w4, b4], outputs: [lateral]}
      - {op: Add, inputs: [lateral, up], outputs: [merged]}
      - {op: Conv, attrs: *pad1, inputs: [merged, w, b], outputs: [p4]}
      - {op: MaxPool, attrs: {kernel_shape: [1, 1], strides: [2, 2]}, inputs: [top], outputs: [p6]}

  - name: yolov8n_sppf
    matrix: {type: [{<<: *uint8, db: 38}, {<<: *a16w8, db: 80, db69: 55}, {<<: *float16, db: 80, db69: 80}]}
    inputs:
      x: {shape: [1, 128, 20, 20], normal: [0, 1]}
      w: {<<: *w, shape: [256, 512, 1, 1], normal: [0, 0.04]}
      b: {<<: *b, shape: [256]}
    nodes:
      - {op: MaxPool, attrs: &pool {kernel_shape: [5, 5], pads: [2, 2, 2, 2]}, inputs: [x], outputs: [m1]}
      - {op: MaxPool, attrs: *pool, inputs: [m1], outputs: [m2]}
      - {op: MaxPool, attrs: *pool, inputs: [m2], outputs: [m3]}
      - {op: Concat, attrs: {axis: 1}, inputs: [x, m1, m2, m3], outputs: [joined]}
      - {op: Conv, inputs: [joined, w, b], outputs: [y]}

  # A top-down step of the PAN, with a C2f block whose bottleneck has one convolution of its two.
  - name: yolov8n_neck
    matrix:
      type:
        - {<<: *uint8, db: 29}
        - {<<: *a16w8, db: 74, db69: 49}
        - {<<: *a16w4, db: 55, db69: 48}
        - {<<: *float16, db: 46, db69: 61}
    inputs:
      p5: {shape: [1, 256, 20, 20], range: [-0.28, 2]}
      p4: {shape: [1, 128, 40, 40], range: [-0.28, 4]}
      twice: [1.0, 1.0, 2.0, 2.0]
      w1: {<<: *w, shape: [128, 384, 1, 1], normal: [0, 0.06]}
      b1: {<<: *b, shape: [128]}
      w2: {<<: *w, shape: [64, 64, 3, 3], normal: [0, 0.2]}
      b2: {<<: *b, shape: [64]}
      w3: {<<: *w, shape: [128, 192, 1, 1], normal: [0, 0.15]}
      b3: {<<: *b, shape: [128]}
    nodes:
      - {op: Resize, attrs: *nearest, inputs: [p5, null, twice], outputs: [up]}
      - {op: Concat, attrs: {axis: 1}, inputs: [up, p4], outputs: [merged]}
      - {op: Conv, inputs: [merged, w1, b1], outputs: [c1]}
      - {op: Sigmoid, inputs: [c1], outputs: [s1]}
      - {op: Mul, inputs: [c1, s1], outputs: [a1]}
      - {op: Split, attrs: {axis: 1, num_outputs: 2}, inputs: [a1], outputs: [left, right]}
      - {op: Conv, attrs: *pad1, inputs: [right, w2, b2], outputs: [c2]}
      - {op: Sigmoid, inputs: [c2], outputs: [s2]}
      - {op: Mul, inputs: [c2, s2], outputs: [a2]}
      - {op: Concat, attrs: {axis: 1}, inputs: [left, right, a2], outputs: [joined]}
      - {op: Conv, inputs: [joined, w3, b3], outputs: [y]}
    tensors: {s1: *gate, s2: *gate}

  # The last convolutions of one level, which then joins the others. This case and the next have the 2,100 anchors of a 320x320 image.
  - name: yolov8n_head
    matrix: {type: [{<<: *uint8, db: 31}, {<<: *a16w8, db: 77, db69: 64}]}
    inputs:
      box_features: {shape: [1, 64, 20, 20], range: [-0.28, 4]}
      class_features: {shape: [1, 80, 20, 20], range: [-0.28, 4]}
      other_levels: {shape: [1, 144, 1700], normal: [-2, 2]}
      w1: {shape: [64, 64, 1, 1], normal: [0, 0.15], static: true}
      b1: {shape: [64], normal: [1, 1], static: true}
      w2: {shape: [80, 80, 1, 1], normal: [0, 0.1], static: true}
      b2: {shape: [80], normal: [-5, 1], static: true}
      flat: [1, 144, -1]
      parts: [64, 80]
    nodes:
      - {op: Conv, inputs: [box_features, w1, b1], outputs: [box]}
      - {op: Conv, inputs: [class_features, w2, b2], outputs: [class]}
      - {op: Concat, attrs: {axis: 1}, inputs: [box, class], outputs: [level]}
      - {op: Reshape, inputs: [level, flat], outputs: [row]}
      - {op: Concat, attrs: {axis: 2}, inputs: [other_levels, row], outputs: [anchors]}
      - {op: Split, attrs: {axis: 1}, inputs: [anchors, parts], outputs: [bins, logits]}
      - {op: Sigmoid, inputs: [logits], outputs: [scores]}
    tensors: {scores: *gate}

  # Each side of a box is the mean of a distribution over 16 bins (DFL).
  - name: yolov8_boxes
    matrix: {type: [{<<: *uint8, db: 46}, {<<: *a16w8, db: 80, db69: 78}, {<<: *float16, db: 60, db69: 60}]}
    inputs:
      bins: {shape: [1, 64, 2100], normal: [1, 3]}
      by_side: [1, 4, 16, 2100]
      positions: {shape: [1, 16, 1, 1], sequence: [0, 1], static: true}
      flat: [1, 4, 2100]
      anchors: {shape: [1, 2, 2100], range: [0.5, 39.5], static: true, quant: $type.constant}
      strides: {shape: [1, 2100], range: [8, 32], static: true, quant: $type.constant}
      two: 2
    nodes:
      - {op: Reshape, inputs: [bins, by_side], outputs: [sides]}
      - {op: Transpose, attrs: {perm: [0, 2, 1, 3]}, inputs: [sides], outputs: [logits]}
      - {op: Softmax, attrs: {axis: 1}, inputs: [logits], outputs: [weights]}
      - {op: Conv, inputs: [weights, positions], outputs: [means]}
      - {op: Reshape, inputs: [means, flat], outputs: [distances]}
      - {op: Split, attrs: {axis: 1, num_outputs: 2}, inputs: [distances], outputs: [before, after]}
      - {op: Sub, inputs: [anchors, before], outputs: [low]}
      - {op: Add, inputs: [anchors, after], outputs: [high]}
      - {op: Add, inputs: [low, high], outputs: [sum]}
      - {op: Div, inputs: [sum, two], outputs: [centre]}
      - {op: Sub, inputs: [high, low], outputs: [size]}
      - {op: Concat, attrs: {axis: 1}, inputs: [centre, size], outputs: [cells]}
      - {op: Mul, inputs: [cells, strides], outputs: [boxes]}
    tensors: {weights: {quant: $type.softmax}}
