# yaml-language-server: $schema=../../schema/case.schema.json
# Weights that a second op reads too, in the form that the model gives them.
cases:
  - name: depthwise_conv_and_add
    inputs: {x: {shape: [1, 1, 4]}, w: {shape: [1, 1, 1], static: true}, other: {shape: [4]}}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [features]}
      - {op: Concat, attrs: {axis: 0}, inputs: [features], outputs: [y]}
      - {op: Add, inputs: [other, w], outputs: [sum]}
    tolerance: tight

  - name: conv_and_add
    inputs: {x: {shape: [1, 2, 2, 2]}, w: {shape: [2, 2, 2, 2], static: true}, other: {shape: []}}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [features]}
      - {op: Neg, inputs: [features], outputs: [y]}
      - {op: Add, inputs: [other, w], outputs: [sum]}
    tolerance: tight

  - name: reshaped_gemm_and_add
    matrix: {other: [{id: scalar, shape: []}, {id: whole, shape: [3, 4]}]}
    inputs: {x: {shape: [3]}, row: [1, 3], w: {shape: [3, 4], static: true}, other: $other}
    nodes:
      - {op: Reshape, inputs: [x, row], outputs: [a]}
      - {op: Gemm, inputs: [a, w], outputs: [product]}
      - {op: Neg, inputs: [product], outputs: [y]}
      - {op: Add, inputs: [other, w], outputs: [sum]}
    tolerance: tight

  - name: matmul_with_bias_and_add
    inputs: {x: {shape: [2, 1, 1]}, w: {shape: [1, 8], static: true}, b: {shape: [8]}, other: {shape: []}}
    nodes:
      - {op: MatMul, inputs: [x, w], outputs: [product]}
      - {op: Add, inputs: [product, b], outputs: [biased]}
      - {op: Neg, inputs: [biased], outputs: [y]}
      - {op: Add, inputs: [other, w], outputs: [sum]}
    tolerance: tight

  - name: gemm_and_comparison
    inputs: {x: {shape: [6, 6]}, w: {shape: [6, 2], static: true}}
    nodes:
      - {op: Gemm, inputs: [x, w], outputs: [product]}
      - {op: LessOrEqual, inputs: [product, w], outputs: [y]}
    tolerance: tight

  - name: conv_before_a_refused_pool_and_add
    inputs: {x: {shape: [1, 1, 4]}, w: {shape: [1, 1, 1], static: true}, other: {shape: [4]}}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [features]}
      - {op: LpPool, attrs: {kernel_shape: [1], ceil_mode: 1}, inputs: [features], outputs: [y]}
      - {op: Add, inputs: [other, w], outputs: [sum]}
    expect: {on_cpu: [LpPool]}
    tolerance: tight

  - name: gemm_and_comparison_of_a_wider_result
    inputs: {x: {shape: [4, 4]}, w: {shape: [4, 6], static: true}}
    nodes:
      - {op: Gemm, inputs: [x, w], outputs: [product]}
      - {op: GreaterOrEqual, inputs: [product, w], outputs: [y]}
    tolerance: tight
