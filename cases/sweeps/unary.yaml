# yaml-language-server: $schema=../../schema/case.schema.json
anchors:
  # Integers are fed, so that a Quantize that is one step off is not magnified and blamed on the op.
  - &x {shape: [1, 32, 6, 5], range: $f.range, quant: $type.fed}
  - &types
    - {id: uint8, quant: uint8, fed: {stored: true}, precision: null}
    - {id: uint16, quant: uint16, fed: {stored: true}, precision: null}
    - {id: float16, quant: null, fed: null, precision: float16}
  # For a 16-bit output of a function that runs in float16: one that rounds several times, and one that comes from a table.
  - &several_roundings {range: 0.0004, rel: 0.002}
  - &table {range: 0.0008, rel: 0.001}

defaults:
  op: $f.op
  opset: 24
  quant: $type.quant
  precision: $type.precision
  tolerance: tight
  inputs: {x: *x}
  when:
    - {if: {type: uint8}, sweeps: [encodings, partial, shared_input+unoptimized, not wide_output, not tiny_scales]}
    # Most functions come from tables, which say nothing of tiny inputs.
    - {if: {type: uint16}, sweeps: [encodings, partial, offloaded_edges, not wide_input, not tiny_scales]}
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
      - {if: {f: [Elu, Gelu, HardSwish, LeakyRelu, Relu], type: uint16}, sweeps: &with_tiny [encodings, partial, offloaded_edges]}
      # Mish reads its input twice, and the provider leaves a DQ of a graph input with two readers to the CPU.
      - {if: {f: Mish}, inputs: {x: {<<: *x, quant: null}}}
      - {if: {f: [QuickGelu, Selu, ThresholdedRelu], type: uint16}, tolerance: *several_roundings}
      - {if: {f: [Gelu, HardSwish, Sigmoid], type: uint16, sweep: float_input}, tolerance: *table}
      - {if: {f: [Gelu, Sigmoid], type: uint8, sweep: other_output_width}, tolerance: *table}
      - {if: {f: Gelu, type: uint8, sweep: float_output}, tolerance: {range: 0.0008, rel: 0.002}}
      # activations.yaml shows that these are inaccurate. Allowing for it here lets a gross error show.
      - {if: {f: [Mish, Softplus], type: [uint16, float16]}, tolerance: 0.005}
      - {if: {f: [Mish, Softplus], type: uint8, sweep: [other_output_width, float_output]}, tolerance: 0.005}
      - {if: {f: Swish, type: uint8}, tolerance: 0.008}
      - {if: {f: Swish, type: uint8, sweep: [other_output_width, float_output]}, tolerance: *table}

  - name: math
    matrix:
      f:
        - {id: Abs, op: Abs, range: [-5, 3]}
        - {id: Asin, op: Asin, range: [-0.7, 0.8]}
        - {id: Atan, op: Atan, range: [-2, 3]}
        - {id: Cos, op: Cos, range: [-2, 3]}
        - {id: Exp, op: Exp, range: [-4, 1]}
        - {id: Log, op: Log, range: [0.1, 10]}
        - {id: Neg, op: Neg, range: [-5, 3]}
        - {id: Reciprocal, op: Reciprocal, range: [0.5, 3]}
        - {id: Sin, op: Sin, range: [-2, 3]}
        - {id: Sqrt, op: Sqrt, range: [0.5, 9]}
        - {id: Tan, op: Tan, range: [-0.8, 1]}
      type: *types
    exclude: [{f: Asin, type: float16}]
    when:
      - {if: {f: [Abs, Neg, Reciprocal, Sqrt], type: uint16}, sweeps: *with_tiny}
      - {if: {f: Tan, type: uint16}, tolerance: *several_roundings}
      - {if: {f: Atan, type: uint16, sweep: float_input}, tolerance: *table}
      - {if: {f: [Atan, Tan], type: uint8, sweep: other_output_width}, tolerance: *table}
      # unary_math.yaml shows that these are inaccurate, Sin and Cos only in float16. Allowing for it here lets a gross error show.
      - {if: {f: Sqrt, type: uint16}, tolerance: {range: 0.0003, rel: 0.002}}
      - {if: {f: [Sin, Cos], type: float16}, tolerance: &sine {range: 0.0015, rel: 0.001}}
      - {if: {f: [Sin, Cos], type: uint16, sweep: partial}, tolerance: *sine}
      - {if: {f: [Sin, Cos], type: uint8, sweep: [other_output_width, float_output]}, tolerance: *sine}

  - name: rounding
    description: No value is near a whole or a half, where the result would jump.
    op: $op
    matrix: {op: [Ceil, Floor, Round, Sign], type: *types}
    inputs: {x: {shape: [1, 1, 24], sequence: [-3.27, 0.5], quant: $type.fed}}

  - name: ceil_of_tiny_values
    op: Ceil
    matrix: {type: *types}
    inputs: {x: {<<: *x, range: [-0.003, 0.005]}}
    when: [{if: {type: [uint8, uint16, float16]}, sweeps: null}]

  - name: clip
    op: Clip
    matrix: {type: *types}
    inputs: {x: {<<: *x, range: [-3, 8]}, min: -1, max: 6}
    when: [{if: {type: [uint8, uint16]}, sweeps: [all, partial+unoptimized, not empty, not tiny_scales]}]

  - name: softmax
    op: $op
    matrix: {op: [Softmax, LogSoftmax], type: *types}
    inputs: {x: {<<: *x, shape: [1, 4, 6, 40], range: [-6, 6]}}
    when:
      # Where Softmax runs in float16, it is exact to about 0.3% of each value.
      - {if: {op: Softmax, type: float16}, tolerance: &softmax {range: 0.0008, rel: 0.005}}
      - {if: {op: Softmax, type: uint8, sweep: [other_output_width, float_output]}, tolerance: *softmax}
      - {if: {op: Softmax, type: uint16}, tolerance: {range: 0.0004, rel: 0.005}}
      - {if: {op: Softmax, type: uint16, sweep: other_output_width}, tolerance: tight}
