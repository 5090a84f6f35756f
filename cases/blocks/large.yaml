# yaml-language-server: $schema=../../schema/case.schema.json
# Tensors that do not fit the NPU's local memory (VTCM) of at most 8 MB, so that the backend has to tile or spill them.
anchors:
  - &int8 {type: int8, axis: 0, symmetric: true}
  - &uint8 {id: uint8, quant: {activations: uint8, weights: *int8}, precision: null}
  - &a16w8 {id: a16w8, quant: {activations: uint16, weights: *int8}, precision: null}
  - &float16 {id: float16, quant: null, precision: float16}
  - &w {static: true, taper: {axis: 0, ratio: 8}}
  - &b {static: true, normal: [0, 0.3]}
  - &folded {quant: none}
  - &pad1 {pads: [1, 1, 1, 1]}

defaults: {quant: $type.quant, precision: $type.precision}

cases:
  # MobileNetV2's second block on a 448x448 image, whose expanded tensor takes 9.6 MB.
  - name: expansion
    matrix: {type: [*a16w8]}
    inputs:
      x: {shape: [1, 16, 224, 224], range: [-3, 3]}
      w1: {<<: *w, shape: [96, 16, 1, 1], normal: [0, 0.2]}
      b1: {<<: *b, shape: [96]}
      w2: {<<: *w, shape: [96, 1, 3, 3], normal: [0, 0.5]}
      b2: {<<: *b, shape: [96]}
      w3: {<<: *w, shape: [24, 96, 1, 1], normal: [0, 0.3]}
      b3: {<<: *b, shape: [24]}
    nodes:
      - {op: Conv, inputs: [x, w1, b1], outputs: [c1]}
      - {op: Relu, inputs: [c1], outputs: [r1]}
      - {op: Conv, attrs: {<<: *pad1, strides: [2, 2], group: 96}, inputs: [r1, w2, b2], outputs: [c2]}
      - {op: Conv, inputs: [c2, w3, b3], outputs: [y]}
    tensors: {c1: *folded}

  # The gate needs the mean of the whole tensor before any of it can be scaled, so tiling cannot keep it in 1 MB.
  - name: spilled_excitation
    matrix: {type: [*uint8, *a16w8, *float16]}
    options: {vtcm_mb: 1}
    inputs:
      x: {shape: [1, 8, 150, 150], range: [-1, 3]}
      w1: {<<: *w, shape: [64, 8, 1, 1], normal: [0, 0.3]}
      b1: {<<: *b, shape: [64]}
      w2: {<<: *w, shape: [8, 64, 1, 1], normal: [0, 0.3]}
      b2: {<<: *b, shape: [8]}
    nodes:
      - {op: Conv, inputs: [x, w1, b1], outputs: [wide]}
      - {op: GlobalAveragePool, inputs: [wide], outputs: [pooled]}
      - {op: HardSigmoid, inputs: [pooled], outputs: [gate]}
      - {op: Mul, inputs: [wide, gate], outputs: [excited]}
      - {op: Conv, inputs: [excited, w2, b2], outputs: [y]}
    when:
      # Five roundings to 8 bits add up to more than one step.
      - {if: {type: uint8}, tolerance: {sqnr: 34, against: cpu}}

  # One head of Whisper's encoder over all 1,500 frames, whose scores take 4.5 MB.
  - name: long_attention
    quant: uint16
    precision: null
    # Most of the 1,500 weights of a row are only a few steps, and their roundings add up.
    tolerance: {sqnr: 41, against: cpu}
    options: {vtcm_mb: 2}
    inputs:
      q: {shape: [1, 1, 1500, 64], normal: [0, 0.25]}
      k: {shape: [1, 1, 64, 1500], normal: [0, 1.5], quant: &cache {type: uint8, symmetric: true, stored: true}}
      v: {shape: [1, 1, 1500, 64], normal: [0, 1], quant: *cache}
    nodes:
      - {op: MatMul, inputs: [q, k], outputs: [logits]}
      - {op: Softmax, inputs: [logits], outputs: [weights]}
      - {op: MatMul, inputs: [weights, v], outputs: [y]}
    tensors: {weights: {quant: {range: [0, 1]}}}

  # A third of SmolLM2-135M's output layer, whose weights take 9.4 MB.
  - name: vocabulary
    op: MatMul
    tolerance: tight
    matrix: {type: [*a16w8]}
    inputs:
      x: {shape: [1, 1, 576], normal: [0, 1]}
      w: {shape: [576, 16384], range: [-0.2, 0.2], static: true, quant: {axis: 1}}
