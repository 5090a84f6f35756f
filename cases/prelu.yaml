# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: PRelu
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    - {if: {type: [float16, bfloat16]}, precision: $type}

cases:
  - name: slopes
    matrix:
      dims:
        - {id: channels, x: [2, 5, 4, 7], slope: [5, 1, 1]}
        - {id: last_axis, x: [2, 5, 4, 7], slope: [7]}
        - {id: each, x: [2, 5, 4, 7], slope: [2, 5, 4, 7]}
        - {id: one, x: [2, 5, 4, 7], slope: [1]}
        - {id: rank2, x: [9, 13], slope: [13]}
        - {id: rank5, x: [2, 3, 2, 4, 5], slope: [3, 1, 1, 1]}
      type: [uint8, uint16, float32]
      slope: [{id: static, static: true}, {id: fed, static: false}]
    inputs:
      x: {shape: $dims.x, range: [-3, 5]}
      slope: {shape: $dims.slope, range: [0.1, 0.9], static: $slope.static}
    when:
      - {if: {dims: channels, type: uint8, slope: static}, tags: [smoke]}

  - name: negative_and_steep_slopes
    matrix: {type: [uint8, int8, uint16, float32, float16, bfloat16]}
    inputs:
      x: &x {shape: [1, 16, 5, 7], range: [-2, 5]}
      slope: &slope {shape: [16, 1, 1], range: [-1.5, 2.5], static: true}

  - name: slope_types
    quant: {activations: $activations, weights: $weights}
    matrix:
      activations: [uint8, uint16]
      weights: [{id: int8, type: int8, symmetric: true}, {id: per_channel, type: int8, symmetric: true, axis: 0}]
    inputs: {x: *x, slope: *slope}
