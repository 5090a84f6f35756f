# yaml-language-server: $schema=../schema/case.schema.json
# QNN compiles for fixed sizes, so a node with an unknown one must stay on the CPU.
defaults:
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}

cases:
  - name: refused
    op: Transpose
    expect: {assignment: none}
    matrix:
      type: [uint8, float32]
      dims: [{id: batch, declared: [N, 3, 5]}, {id: inner, declared: [2, 3, length]}, {id: unnamed, declared: [2, null, 5]}]
    inputs: {x: {shape: [2, 3, 5], declared_shape: $dims.declared}}

  - name: symbols_survive
    description: The session still declares the model's symbols when another branch runs on the backend.
    matrix: {type: [uint8, float32]}
    expect: {on_cpu: [Transpose], shapes: {turned: [3, N], joined: [4, 3]}}
    inputs: {x: {shape: [2, 3], declared_shape: [N, 3]}, y: {shape: [2, 3]}}
    nodes:
      - {op: Transpose, inputs: [x], outputs: [turned]}
      - {op: Concat, attrs: {axis: 0}, inputs: [y, y], outputs: [joined]}
    when:
      # Values are only copied, so a whole step would be an error.
      - {if: {type: uint8}, tolerance: {steps: 0.25}}

  - name: static_then_dynamic
    description: A shape that is fed makes everything after it dynamic.
    tags: [smoke]
    expect: {on_cpu: [Reshape, Softmax]}
    inputs: {x: {shape: [1, 2, 8, 8]}, w: {shape: [2, 2, 2, 2], static: true}, shape: {dtype: int64, values: [1, 14, 7]}}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [features]}
      - {op: Reshape, inputs: [features, shape], outputs: [rows]}
      - {op: Softmax, inputs: [rows], outputs: [y]}

  - name: dynamic_then_static
    description: A reduction removes the symbol, so what follows it can be compiled.
    matrix: {type: [uint8, float32]}
    expect: {on_cpu: [ReduceMean], shapes: {y: [1, 6]}}
    inputs: {x: {shape: [5, 8], declared_shape: [N, 8]}, axes: [0], w: {shape: [8, 6], static: true}}
    nodes:
      - {op: ReduceMean, inputs: [x, axes], outputs: [mean]}
      - {op: MatMul, inputs: [mean, w], outputs: [y]}

  - name: computed_shape
    description: An exporter's shape arithmetic folds away when the input's size is known.
    matrix: {type: [uint8, float32]}
    expect: {shapes: {y: [2, 15]}, folded: [Shape, Gather, Concat]}
    inputs: {x: {shape: [2, 3, 5]}, first: [0], rest: [-1]}
    nodes:
      - {op: Shape, inputs: [x], outputs: [sizes]}
      - {op: Gather, inputs: [sizes, first], outputs: [batch]}
      - {op: Concat, attrs: {axis: 0}, inputs: [batch, rest], outputs: [shape]}
      - {op: Reshape, inputs: [x, shape], outputs: [y]}
    when:
      # Values are only copied, so a whole step would be an error.
      - {if: {type: uint8}, tolerance: {steps: 0.25}}

  - name: resize_between_convs
    description: The Resize's shape must be inferred again once the layout is channels-last.
    opset: $opset
    matrix:
      type: [uint8, float32]
      opset: [13, 18]
      by: [{id: scales, scales: [1, 1, 2, 2], inputs: [a, null, size]}, {id: sizes, scales: [1, 3, 8, 10], inputs: [a, null, null, size]}]
    expect: {shapes: {y: [1, 3, 7, 9]}}
    inputs: {x: {shape: [1, 2, 4, 5]}, w: {shape: [3, 2, 1, 1], static: true}, size: $by.scales}
    nodes:
      - {op: Conv, inputs: [x, w], outputs: [a]}
      - {op: Resize, attrs: {coordinate_transformation_mode: asymmetric, nearest_mode: floor}, inputs: $by.inputs, outputs: [b]}
      - {op: MaxPool, attrs: {kernel_shape: [2, 2]}, inputs: [b], outputs: [y]}
