# Cases that end as expected without being plain passes.
cases:
  - name: refused
    op: Hardmax
    inputs: {x: {shape: [2, 8]}}
    expect: {assignment: none}

  - name: partly_refused
    quant: uint16
    expect: {on_cpu: [Hardmax]}
    inputs: {x: {shape: [2, 16], linspace: [-2, 2]}}
    nodes:
      - {op: Sigmoid, inputs: [x], outputs: [s]}
      - {op: Hardmax, inputs: [s], outputs: [y]}

  - name: marked
    inputs: {x: {shape: [40, 50], linspace: [-4, 4]}}
    nodes:
      - {op: Neg, inputs: [x], outputs: [m]}
      - {op: Neg, inputs: [m], outputs: [y]}
    tensors: {m: {quant: {type: uint8, range: [0, 4]}}}
    xfail: {kind: accuracy, reason: The clamp is dropped.}

  - name: shape_is_folded
    quant: uint8
    inputs: {x: {shape: [2, 8]}, like: {shape: [4, 4], quant: none}}
    nodes:
      - {op: Shape, inputs: [like], outputs: [size]}
      - {op: Reshape, inputs: [x, size], outputs: [y]}
    expect: {folded: [Shape]}
