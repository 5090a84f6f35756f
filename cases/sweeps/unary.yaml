# yaml-language-server: $schema=../../schema/case.schema.json
anchors:
  # Integers are fed, so that a Quantize that is one step off is not magnified and blamed on the op.
  - &x {shape: [1, 32, 6, 5], range: $f.range, quant: $type.fed}
  - &types
    - {id: uint8, quant: uint8, fed: {stored: true}, precision: null}
    - {id: uint16, quant: uint16, fed: {stored: true}, precision: null}
    - {id: float16, quant: null, fed: null, precision: float16}

defaults:
  op: $f.op
  opset: 24
  quant: $type.quant
  precision: $type.precision
  tolerance: tight
  inputs: {x: *x}
  when:
    - {if: {type: uint8}, sweeps: [encodings, float_input, float_output, unoptimized, shared_input]}
    - {if: {type: uint16}, sweeps: [encodings, float_input, float_output, offloaded_edges]}
    - {if: {type: float16}, sweeps: [cpu_before+cpu_after, shared_input]}

cases:
  - name: activation
    matrix:
      f:
        - {id: Elu, op: Elu, range: [-3, 4]}
        - {id: Gelu, op: Gelu, range: [-3, 6]}
        - {id: HardSigmoid, op: HardSigmoid, range: [-2, 1.5]}
        - {id: HardSwish, op: HardSwish, range: [-4, 6]}
        - {id: LeakyRelu, op: LeakyRelu, range: [-6, 4]}
        - {id: Mish, op: Mish, range: [-3, 6]}
        - {id: QuickGelu, op: com.microsoft.QuickGelu, range: [-3, 6]}
        - {id: Relu, op: Relu, range: [-3, 4]}
        - {id: Selu, op: Selu, range: [-3, 4]}
        - {id: Sigmoid, op: Sigmoid, range: [-4, 6]}
        - {id: Softplus, op: Softplus, range: [-3, 6]}
        - {id: Swish, op: Swish, range: [-3, 6]}
        - {id: Tanh, op: Tanh, range: [-2, 3]}
        - {id: ThresholdedRelu, op: ThresholdedRelu, range: [-2.1, 4.3]}
      type: *types
    when:
      # Mish reads its input twice, and the provider leaves a DQ of a graph input with two readers to the CPU.
      - {if: {f: Mish}, inputs: {x: {<<: *x, quant: null}}}
      # These are approximations, whose precision activations.yaml records. Allowing for it here lets a gross error show.
      - {if: {f: [QuickGelu, Selu, ThresholdedRelu], type: uint16}, tolerance: 0.0015}
      - {if: {f: [Mish, Softplus], type: [uint16, float16]}, tolerance: 0.005}
      - {if: {f: Swish, type: uint8}, tolerance: {steps: 2}}

  - name: math
    matrix:
      f:
        - {id: Abs, op: Abs, range: [-5, 3]}
        - {id: Asin, op: Asin, range: [-0.7, 0.8]}
        - {id: Atan, op: Atan, range: [-2, 3]}
        - {id: Cos, op: Cos, range: [-2, 3]}
        - {id: Exp, op: Exp, range: [-4, 1]}
        - {id: Log, op: Log, range: [0.2, 1]}
        - {id: Neg, op: Neg, range: [-5, 3]}
        - {id: Reciprocal, op: Reciprocal, range: [0.5, 3]}
        - {id: Sin, op: Sin, range: [-2, 3]}
        - {id: Sqrt, op: Sqrt, range: [0.5, 9]}
        - {id: Tan, op: Tan, range: [-0.8, 1]}
      type: *types
    exclude: [{f: Asin, type: float16}]
    when:
      # These are approximations, whose precision unary_math.yaml records. Allowing for it here lets a gross error show.
      - {if: {f: [Sqrt, Tan, Log], type: uint16}, tolerance: 0.002}
      - {if: {f: [Sin, Cos], type: float16}, tolerance: 0.002}

  - name: rounding
    matrix:
      f:
        - {id: Ceil, op: Ceil, range: &uneven [-3.37, 5.11]}
        - {id: Floor, op: Floor, range: *uneven}
        - {id: Round, op: Round, range: *uneven}
        - {id: Sign, op: Sign, range: *uneven}
      type: *types

  - name: clip
    op: Clip
    matrix: {type: *types}
    inputs: {x: {<<: *x, range: [-3, 8]}, min: -1, max: 6}
    when: [{if: {type: [uint8, uint16]}, sweeps: [all, partial+unoptimized, not empty, not tiny_scales]}]

  - name: softmax
    op: $op
    matrix: {op: [Softmax, LogSoftmax], type: *types}
    inputs: {x: {<<: *x, shape: [1, 4, 6, 40], range: [-6, 6]}}
    # A float16 Softmax is exact to about 0.3% of each value.
    when: [{if: {op: Softmax, type: float16}, tolerance: {range: 0.0008, rel: 0.005}}]
