# yaml-language-server: $schema=../../schema/case.schema.json
# Activations that go wrong when they are fused into the op before them.
defaults: {quant: uint8}

cases:
  - name: clip_after_16_bit_op
    matrix:
      first:
        - {id: Conv, op: Conv, a: [1, 2, 12], b: [2, 2, 1]}
        - {id: Add, op: Add, a: [24], b: [24]}
        - {id: Sub, op: Sub, a: [24], b: [24]}
    quant: uint16
    inputs: {a: {shape: $first.a}, b: {shape: $first.b}, zero: 0}
    nodes:
      - {op: $first.op, inputs: [a, b], outputs: [result]}
      - {op: Clip, inputs: [result, zero], outputs: [y]}
    tensors: {y: {quant: {symmetric: true}}}
    tolerance: tight

  - name: clip_between_conv_and_concat
    inputs: {x: {shape: [1, 1, 24]}, w: {shape: [1, 1, 5]}, zero: 0}
    nodes:
      - {op: Conv, attrs: {pads: [2, 2]}, inputs: [x, w], outputs: [features]}
      - {op: Clip, inputs: [features, null, zero], outputs: [clipped]}
      - {op: Concat, attrs: {axis: 0}, inputs: [clipped, x], outputs: [y]}

  - name: relu_between_scale_and_offset
    inputs: {x: {shape: [4, 6]}, scale: {values: 0.8, static: true}, offset: 0.5}
    nodes:
      - {op: Mul, inputs: [x, scale], outputs: [scaled]}
      - {op: Relu, inputs: [scaled], outputs: [activated]}
      - {op: Add, inputs: [activated, offset], outputs: [y]}

  - name: hard_swish_of_negative_products
    matrix:
      first:
        - {id: Conv, op: Conv, a: [1, 4, 4], b: [4, 4, 1]}
        - {id: Gemm, op: Gemm, a: [4, 4], b: [4, 4]}
        - {id: MatMul, op: MatMul, a: [4, 4], b: [4, 4]}
    inputs: {a: {shape: $first.a, range: [0, 1.5]}, b: {shape: $first.b, range: [-1.5, 0]}}
    nodes:
      - {op: $first.op, inputs: [a, b], outputs: [product]}
      - {op: HardSwish, inputs: [product], outputs: [y]}
    # A step of the product is several of the narrow output's.
    tolerance: {range: 0.02}

  - name: hard_sigmoid_after_transposed_conv_of_nine_rows
    quant: none
    inputs: {x: {shape: [1, 1, 3, 1]}, w: {shape: [1, 1, 1, 1]}}
    nodes:
      - {op: ConvTranspose, attrs: {strides: [4, 1]}, inputs: [x, w], outputs: [features]}
      - {op: HardSigmoid, inputs: [features], outputs: [y]}
    tolerance: tight

  - name: prelu_with_a_run_time_scalar_slope
    matrix:
      first:
        - {id: LayerNormalization, op: LayerNormalization, a: [2, 12], b: [12]}
        - {id: MatMul, op: MatMul, a: [3, 2], b: [2, 2, 2, 4]}
    inputs: {a: {shape: $first.a}, b: {shape: $first.b}, slope: {shape: [], range: [0.2, 0.5]}}
    nodes:
      - {op: $first.op, inputs: [a, b], outputs: [result]}
      - {op: PRelu, inputs: [result, slope], outputs: [y]}

  - name: prelu_after_gated_means
    inputs: {x: {shape: [2, 2, 2, 1]}, gate: {shape: [2, 2, 1, 1]}, slope: {shape: []}}
    nodes:
      - {op: GlobalAveragePool, inputs: [x], outputs: [means]}
      - {op: Neg, inputs: [gate], outputs: [negated]}
      - {op: Mul, inputs: [negated, means], outputs: [gated]}
      - {op: PRelu, inputs: [gated, slope], outputs: [y]}

  - name: prelu_after_relu
    inputs: {x: {shape: [1, 2, 8]}, w: {shape: [2, 2, 1]}, slope: {shape: [], range: [-0.5, -0.2]}}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [features]}
      - {op: Relu, inputs: [features], outputs: [activated]}
      - {op: PRelu, inputs: [activated, slope], outputs: [y]}

  - name: first_power_after_prelu
    quant: none
    inputs: {x: {shape: [4, 1], values: [0, -1, 2, 0]}, slope: {shape: []}, exponent: 1}
    nodes:
      - {op: PRelu, inputs: [x, slope], outputs: [activated]}
      - {op: Pow, inputs: [activated, exponent], outputs: [y]}
    tolerance: tight

  - name: product_of_clip_and_leaky_relu
    quant: none
    inputs: {x: {shape: [8]}}
    nodes:
      - {op: Clip, inputs: [x], outputs: [clipped]}
      - {op: LeakyRelu, inputs: [x], outputs: [activated]}
      - {op: Mul, inputs: [clipped, activated], outputs: [y]}
    tolerance: tight

  - name: terms_that_cancel
    matrix:
      form:
        - {id: uint8, quant: uint8, precision: float32, a: {shape: [], static: true}}
        - {id: float16, quant: none, precision: float16, a: {shape: [4, 1]}}
    quant: $form.quant
    precision: $form.precision
    inputs: {a: $form.a, b: {shape: [4]}}
    nodes:
      - {op: Sub, inputs: [a, b], outputs: [difference]}
      - {op: Add, inputs: [difference, b], outputs: [y]}

  - name: softmax_after_terms_that_cancel
    inputs: {a: {shape: [4, 1]}, b: {shape: [4]}}
    nodes:
      - {op: Sub, inputs: [a, b], outputs: [difference]}
      - {op: Add, inputs: [difference, b], outputs: [sum]}
      - {op: Softmax, attrs: {axis: 0}, inputs: [sum], outputs: [y]}

  - name: l2_norm_of_values_near_its_floor
    quant: none
    precision: float16
    inputs: {x: {shape: [3, 8], range: [-0.2, 0.2]}, axes: [0], least: 0.1}
    nodes:
      - {op: ReduceL2, inputs: [x, axes], outputs: [norm]}
      - {op: Max, inputs: [norm, least], outputs: [divisor]}
      - {op: Div, inputs: [x, divisor], outputs: [y]}
    tolerance: tight

  - name: silu_after_normalization
    matrix: {op: [LayerNormalization, RMSNormalization]}
    opset: 23
    quant: uint16
    inputs: {x: {shape: [2, 2, 8, 3]}, scale: {shape: [3]}}
    nodes:
      - {op: $op, inputs: [x, scale], outputs: [normalized]}
      - {op: Sigmoid, inputs: [normalized], outputs: [gate]}
      - {op: Mul, inputs: [gate, normalized], outputs: [y]}
    tolerance: tight

  - name: silu_after_transposed_conv_of_nine_rows
    quant: uint16
    inputs: {x: {shape: [1, 1, 3, 1]}, w: {shape: [1, 3, 3, 3]}}
    nodes:
      - {op: ConvTranspose, attrs: {strides: [3, 1]}, inputs: [x, w], outputs: [features]}
      - {op: Sigmoid, inputs: [features], outputs: [gate]}
      - {op: Mul, inputs: [gate, features], outputs: [y]}
    tolerance: tight

  - name: hard_sigmoid_of_nine_joined_rows
    quant: none
    inputs: {a: {shape: [8, 1, 1]}, b: {shape: [1, 1, 1]}, w: {shape: [1, 1]}}
    nodes:
      - {op: Concat, attrs: {axis: 0}, inputs: [a, b], outputs: [rows]}
      - {op: HardSigmoid, inputs: [rows], outputs: [gate]}
      - {op: MatMul, inputs: [gate, w], outputs: [y]}
    tolerance: tight

  - name: clip_of_a_dot_product
    quant: uint16
    inputs: {a: {values: [4, -2, 6, 1, 3]}, b: {values: [0.5, -0.25, 0.1, 0.9, -0.3], static: true}, most: 1}
    nodes:
      - {op: MatMul, inputs: [a, b], outputs: [product]}
      - {op: Clip, inputs: [product, null, most], outputs: [y]}
    tensors: {y: {quant: {range: [-4, 4]}}}
    tolerance: tight

  - name: silu_of_a_wide_range
    quant: uint16
    inputs: {x: {values: [-1500, -5250, -1400, -2.3, -1, -3]}}
    nodes:
      - {op: Sigmoid, inputs: [x], outputs: [gate]}
      - {op: Mul, inputs: [x, gate], outputs: [y]}
    tolerance: tight
