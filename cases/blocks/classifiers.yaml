# yaml-language-server: $schema=../../schema/case.schema.json
# Blocks of image classifiers, at their sizes for a 224x224 image.
anchors:
  - &int8 {type: int8, axis: 0, symmetric: true}
  # The quantizer fixes the encoding of a 16-bit Sigmoid.
  - &sigmoid16 {scale: 1.52587890625e-5, zero_point: 0}
  - &uint8 {id: uint8, quant: {activations: uint8, weights: *int8}, precision: null, sigmoid: null}
  - &a16w8 {id: a16w8, quant: {activations: uint16, weights: *int8}, precision: null, sigmoid: *sigmoid16}
  - &a16w4 {<<: *a16w8, id: a16w4, quant: {activations: uint16, weights: {<<: *int8, type: int4}}}
  - &float16 {id: float16, quant: null, precision: float16, sigmoid: null}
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
  - name: resnet_stem
    matrix: {type: [*uint8, *a16w8]}
    tolerance: null
    when: null
    inputs:
      image: {shape: [1, 3, 224, 224], range: [-2.1, 2.6]}
      w: {<<: *w, shape: [64, 3, 7, 7], normal: [0, 0.1]}
      b: {<<: *b, shape: [64]}
    nodes:
      - {op: Conv, attrs: {strides: [2, 2], pads: [3, 3, 3, 3]}, inputs: [image, w, b], outputs: [c]}
      - {op: Relu, inputs: [c], outputs: [r]}
      - {op: MaxPool, attrs: {<<: *pad1, kernel_shape: [3, 3], strides: [2, 2]}, inputs: [r], outputs: [y]}
    tensors: {c: *folded}

  - name: resnet18_downsampling
    matrix: {type: [{<<: *uint8, db: 35}, {<<: *a16w4, db: 67, db69: 56}]}
    inputs:
      x: {shape: [1, 128, 28, 28], range: [0, 2]}
      w1: {<<: *w, shape: [256, 128, 3, 3], normal: [0, 0.06]}
      b1: {<<: *b, shape: [256]}
      w2: {<<: *w, shape: [256, 256, 3, 3], normal: [0, 0.05]}
      b2: {<<: *b, shape: [256]}
      w3: {<<: *w, shape: [256, 128, 1, 1], normal: [0, 0.1]}
      b3: {<<: *b, shape: [256]}
    nodes:
      - {op: Conv, attrs: {<<: *pad1, strides: [2, 2]}, inputs: [x, w1, b1], outputs: [c1]}
      - {op: Relu, inputs: [c1], outputs: [r1]}
      - {op: Conv, attrs: *pad1, inputs: [r1, w2, b2], outputs: [c2]}
      - {op: Conv, attrs: {strides: [2, 2]}, inputs: [x, w3, b3], outputs: [shortcut]}
      - {op: Add, inputs: [c2, shortcut], outputs: [sum]}
      - {op: Relu, inputs: [sum], outputs: [y]}
    tensors: {c1: *folded, sum: *folded}

  - name: resnet50_bottleneck
    matrix: {type: [{<<: *uint8, db: 35}, {<<: *a16w8, db: 79, db69: 58}, {<<: *float16, db: 67, db69: 67}]}
    inputs:
      x: {shape: [1, 1024, 14, 14], range: [0, 2]}
      w1: {<<: *w, shape: [256, 1024, 1, 1], normal: [0, 0.06]}
      b1: {<<: *b, shape: [256]}
      w2: {<<: *w, shape: [256, 256, 3, 3], normal: [0, 0.06]}
      b2: {<<: *b, shape: [256]}
      w3: {<<: *w, shape: [1024, 256, 1, 1], normal: [0, 0.15]}
      b3: {<<: *b, shape: [1024]}
    nodes:
      - {op: Conv, inputs: [x, w1, b1], outputs: [c1]}
      - {op: Relu, inputs: [c1], outputs: [r1]}
      - {op: Conv, attrs: *pad1, inputs: [r1, w2, b2], outputs: [c2]}
      - {op: Relu, inputs: [c2], outputs: [r2]}
      - {op: Conv, inputs: [r2, w3, b3], outputs: [c3]}
      - {op: Add, inputs: [c3, x], outputs: [sum]}
      - {op: Relu, inputs: [sum], outputs: [y]}
    tensors: {c1: *folded, c2: *folded, sum: *folded}

  - name: resnet18_head
    matrix: {type: [{<<: *uint8, db: 42}, {<<: *a16w8, db: 80, db69: 60}, {<<: *float16, db: 66, db69: 66}]}
    inputs:
      x: {shape: [1, 512, 7, 7], range: [0, 6], taper: {axis: 1, ratio: 30}}
      w: {shape: [1000, 512], normal: [0, 0.05], static: true}
      b: {<<: *b, shape: [1000]}
    nodes:
      - {op: GlobalAveragePool, inputs: [x], outputs: [pooled]}
      - {op: Flatten, inputs: [pooled], outputs: [features]}
      - {op: Gemm, attrs: {transB: 1}, inputs: [features, w, b], outputs: [logits]}

  - name: mobilenet_v2
    matrix:
      type:
        - {<<: *uint8, db: 37}
        - {<<: *a16w8, db: 77, db69: 59}
        - {<<: *a16w4, db: 55, db69: 52}
        - {<<: *float16, db: 67, db69: 64}
    inputs:
      x: {shape: [1, 64, 14, 14], normal: [0, 2]}
      w1: {<<: *w, shape: [384, 64, 1, 1], normal: [0, 0.2]}
      b1: {<<: *b, shape: [384]}
      # The channels of this network's depthwise weights are known to differ a hundredfold.
      w2: {<<: *w, shape: [384, 1, 3, 3], normal: [0, 2], taper: {axis: 0, ratio: 100}}
      b2: {<<: *b, shape: [384]}
      w3: {<<: *w, shape: [64, 384, 1, 1], normal: [0, 0.1]}
      b3: {<<: *b, shape: [64]}
      zero: 0
      six: 6
    nodes:
      - {op: Conv, inputs: [x, w1, b1], outputs: [c1]}
      - {op: Clip, inputs: [c1, zero, six], outputs: [r1]}
      - {op: Conv, attrs: {<<: *pad1, group: 384}, inputs: [r1, w2, b2], outputs: [c2]}
      - {op: Clip, inputs: [c2, zero, six], outputs: [r2]}
      - {op: Conv, inputs: [r2, w3, b3], outputs: [c3]}
      - {op: Add, inputs: [x, c3], outputs: [y]}
    tensors: {c1: *folded, c2: *folded}

  - name: mobilenet_v3
    matrix: {type: [{<<: *uint8, db: 28}, {<<: *a16w8, db: 70, db69: 52}, {<<: *float16, db: 64, db69: 60}]}
    inputs:
      x: {shape: [1, 40, 14, 14], normal: [0, 1]}
      w1: {<<: *w, shape: [240, 40, 1, 1], normal: [0, 0.3]}
      b1: {<<: *b, shape: [240]}
      w2: {<<: *w, shape: [240, 1, 5, 5], normal: [0, 0.3]}
      b2: {<<: *b, shape: [240]}
      w3: {<<: *w, shape: [64, 240, 1, 1], normal: [0, 0.3]}
      b3: {<<: *b, shape: [64]}
      w4: {shape: [240, 64, 1, 1], normal: [0, 0.3], static: true}
      b4: {<<: *b, shape: [240]}
      w5: {<<: *w, shape: [40, 240, 1, 1], normal: [0, 0.5]}
      b5: {<<: *b, shape: [40]}
    nodes:
      - {op: Conv, inputs: [x, w1, b1], outputs: [c1]}
      - {op: HardSwish, inputs: [c1], outputs: [h1]}
      - {op: Conv, attrs: {pads: [2, 2, 2, 2], group: 240}, inputs: [h1, w2, b2], outputs: [c2]}
      - {op: HardSwish, inputs: [c2], outputs: [h2]}
      - {op: GlobalAveragePool, inputs: [h2], outputs: [pooled]}
      - {op: Conv, inputs: [pooled, w3, b3], outputs: [c3]}
      - {op: Relu, inputs: [c3], outputs: [r3]}
      - {op: Conv, inputs: [r3, w4, b4], outputs: [c4]}
      - {op: HardSigmoid, attrs: {alpha: 0.16666667}, inputs: [c4], outputs: [gate]}
      - {op: Mul, inputs: [gate, h2], outputs: [excited]}
      - {op: Conv, inputs: [excited, w5, b5], outputs: [c5]}
      - {op: Add, inputs: [c5, x], outputs: [y]}
    tensors: {c3: *folded}

  # The first block of B0's sixth stage, with the uneven padding of a model from TensorFlow.
  - name: efficientnet
    matrix: {type: [{<<: *uint8, db: 28}, {<<: *a16w8, db: 56, db69: 50}, {<<: *float16, db: 41, db69: 59}]}
    inputs:
      x: {shape: [1, 112, 14, 14], normal: [0, 1]}
      w1: {<<: *w, shape: [672, 112, 1, 1], normal: [0, 0.2]}
      b1: {<<: *b, shape: [672]}
      w2: {<<: *w, shape: [672, 1, 5, 5], normal: [0, 0.3]}
      b2: {<<: *b, shape: [672]}
      w3: {shape: [28, 672, 1, 1], normal: [0, 0.1], static: true}
      b3: {<<: *b, shape: [28]}
      w4: {shape: [672, 28, 1, 1], normal: [0, 0.3], static: true}
      b4: {<<: *b, shape: [672]}
      w5: {<<: *w, shape: [192, 672, 1, 1], normal: [0, 0.2]}
      b5: {<<: *b, shape: [192]}
    nodes:
      - {op: Conv, inputs: [x, w1, b1], outputs: [c1]}
      - {op: Sigmoid, inputs: [c1], outputs: [s1]}
      - {op: Mul, inputs: [c1, s1], outputs: [a1]}
      - {op: Conv, attrs: {pads: [1, 1, 2, 2], strides: [2, 2], group: 672}, inputs: [a1, w2, b2], outputs: [c2]}
      - {op: Sigmoid, inputs: [c2], outputs: [s2]}
      - {op: Mul, inputs: [c2, s2], outputs: [a2]}
      - {op: GlobalAveragePool, inputs: [a2], outputs: [pooled]}
      - {op: Conv, inputs: [pooled, w3, b3], outputs: [c3]}
      - {op: Sigmoid, inputs: [c3], outputs: [s3]}
      - {op: Mul, inputs: [c3, s3], outputs: [a3]}
      - {op: Conv, inputs: [a3, w4, b4], outputs: [c4]}
      - {op: Sigmoid, inputs: [c4], outputs: [s4]}
      - {op: Mul, inputs: [s4, a2], outputs: [excited]}
      - {op: Conv, inputs: [excited, w5, b5], outputs: [y]}
    tensors: {s1: *gate, s2: *gate, s3: *gate, s4: *gate}
