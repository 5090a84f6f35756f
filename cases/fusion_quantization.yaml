# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &x {shape: [4, 33], range: [-2, 3]}
  - &int8 {id: int8, dtype: int8, range: [-60, 60], zero: 0}
  - &uint8 {id: uint8, dtype: uint8, range: [0, 255], zero: 120}

defaults:
  backends: [htp]
  tolerance: tight

cases:
  - name: convert
    description: A DequantizeLinear straight into a QuantizeLinear is one Convert.
    op: Abs
    matrix:
      chain:
        - [uint8, uint16]
        - [uint16, uint8]
        - [int8, uint8]
        - [int16, uint16]
        - [uint8, {type: uint8, range: [-3, 4]}]
    # ONNX Runtime would merge two pairs of one type.
    session: {graph_optimization: none}
    inputs: {x: {<<: *x, quant: $chain}}
    tensors: {output: {quant: {like: x}}}
    expect: {qnn_ops: {Convert: 1}}
    when:
      - {if: {chain: uint8xuint16}, tags: [smoke]}

  - name: cast_quantize
    description: A Cast from integers straight into a QuantizeLinear is one Convert.
    matrix:
      source:
        - {id: uint8, dtype: uint8, range: [0, 255]}
        - {id: bool, dtype: bool, range: null}
        - {id: int8, dtype: int8, range: [-128, 127]}
        - {id: int32, dtype: int32, range: [-300, 500]}
      quant: [uint8, int8, uint16, int16]
    exclude: [{source: [bool, int8, int32], quant: [int8, int16]}]
    quant: $quant
    inputs: {x: {shape: [4, 33], dtype: $source.dtype, range: $source.range}, offset: {shape: [33], range: [0, 2]}}
    nodes:
      - {op: Cast, attrs: {to: float32}, inputs: [x], outputs: [real]}
      - {op: Add, inputs: [real, offset], outputs: [y]}
    expect: {qnn_ops: {Convert: 1, Cast: 0}}
    when:
      - {if: {source: [int8, int32]}, expect: {qnn_ops: null}}

  - name: dynamic_round_trip
    description: HTP cannot quantize at run time, so the provider passes the float values through.
    inputs: {x: *x}
    nodes:
      - {op: DynamicQuantizeLinear, inputs: [x], outputs: [q, scale, zero]}
      - {op: DequantizeLinear, inputs: [q, scale, zero], outputs: [real]}
      - {op: Abs, inputs: [real], outputs: [y]}
    expect: {qnn_ops: {Quantize: 0, Dequantize: 0}}
    # The reference rounds x to 8 bits, and the backend does not.
    tolerance: null

  - name: dynamic_layer
    description: What dynamic quantization makes of a layer runs as that layer in float.
    matrix:
      layer:
        - {id: matmul, op: MatMulInteger, attrs: {}, x: [2, 5, 16], w: [16, 6], channels: [6]}
        - {id: conv, op: ConvInteger, attrs: {pads: [1, 0, 1, 1], strides: [1, 2]}, x: [1, 3, 6, 7], w: [4, 3, 3, 2], channels: [1, 4, 1, 1]}
        - {id: depthwise, op: ConvInteger, attrs: {group: 4}, x: [1, 4, 6, 7], w: [4, 1, 3, 3], channels: [1, 4, 1, 1]}
        - {id: conv_same, op: ConvInteger, attrs: {auto_pad: SAME_UPPER}, x: [1, 3, 6, 7], w: [4, 3, 3, 2], channels: [1, 4, 1, 1]}
      weights: [*int8, *uint8]
      scale: [{id: per_tensor, shape: []}, {id: per_channel, shape: $layer.channels}]
    inputs:
      x: {shape: $layer.x, range: [-2, 3]}
      w: {shape: $layer.w, dtype: $weights.dtype, range: $weights.range, static: true}
      w_zero: {dtype: $weights.dtype, values: $weights.zero, static: true}
      w_scale: {shape: $scale.shape, range: [0.005, 0.02], static: true}
      b: {shape: $layer.channels, range: [-3, 3], static: true}
    nodes:
      - {op: DynamicQuantizeLinear, inputs: [x], outputs: [q, x_scale, x_zero]}
      - {op: $layer.op, attrs: $layer.attrs, inputs: [q, w, x_zero, w_zero], outputs: [integers]}
      - {op: Cast, attrs: {to: float32}, inputs: [integers], outputs: [sums]}
      - {op: Mul, inputs: [x_scale, w_scale], outputs: [scale]}
      - {op: Mul, inputs: [sums, scale], outputs: [product]}
      - {op: Add, inputs: [product, b], outputs: [y]}
    expect: {qnn_ops: {Cast: 0, ElementWiseMultiply: 0, ElementWiseAdd: 1}}
    when:
      # The reference rounds x to 8 bits, and the backend does not.
      - {if: {layer: [matmul, conv, depthwise]}, tolerance: null}
      - {if: {layer: [matmul, conv], weights: int8, scale: per_tensor}, tags: [smoke]}
      # The fusion needs explicit pads.
      - {if: {layer: conv_same}, expect: {qnn_ops: null}}
