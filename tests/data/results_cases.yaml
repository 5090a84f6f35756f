# What the tests of `report` and `diff` run. results_format_1.json is a stored run of it on htp:v68 and htp:v73.
cases:
  - name: steady
    op: Relu
    quant: uint8
    tags: [smoke]
    inputs: {x: {shape: [2, 8]}}

  - name: narrowed
    description: From v69, float32 runs as float16.
    op: Add
    inputs: {a: {shape: [4, 8]}, b: {shape: [4, 8]}}

  - name: clamp_dropped
    inputs: {x: {shape: [2, 16], linspace: [-4, 4]}}
    nodes:
      - {op: Neg, inputs: [x], outputs: [m]}
      - {op: Neg, inputs: [m], outputs: [y]}
    tensors: {m: {quant: {type: uint8, range: [0, 4]}}}
    when:
      - if: {arch: v73}
        xfail: {kind: accuracy, reason: "<b>known</b> | *defect*"}

  - name: wide_weights
    op: Conv
    quant: {activations: uint16, weights: {type: int16, symmetric: true}}
    inputs: {x: {shape: [1, 2, 4, 4]}, w: {shape: [2, 2, 1, 1], static: true}}
    when:
      - if: {arch: v68}
        disabled: v68 has no 16-bit weights.

  - name: partly_declined
    quant: uint16
    expect: {on_cpu: [Hardmax]}
    inputs: {x: {shape: [2, 16], linspace: [-2, 2]}}
    nodes:
      - {op: Sigmoid, inputs: [x], outputs: [s]}
      - {op: Hardmax, inputs: [s], outputs: [y]}

  - name: falls_back
    op: Hardmax
    quant: uint8
    inputs: {x: {shape: [2, 8], linspace: [-1, 1]}}

  - name: "</script><img src=x onerror=alert(1)> | `a` *b* [c](d) &amp; {{ 7*7 }} é日本"
    description: "<!-- <script>alert(2)</script> \e[31m \u202Edesrever"
    link: "javascript:alert(3)"
    tags: [__proto__, "<i>"]
    op: Abs
    inputs: {x: {values: [[1, -2, 3], [-4, 5, -6]]}}
    outputs: ["<svg onload=alert(4)>"]
    expect: {values: {"<svg onload=alert(4)>": {values: [[1, 2, 3], [4, 7, .inf]]}}}
