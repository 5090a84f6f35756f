# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    variants:
      - activation[Mish-uint16+offloaded_edges]
  - outcome: assignment
    on_cpu: [Asin]
    variants:
      - math[Asin-uint16+float_input]
      - math[Asin-uint16+float_output]
      - math[Asin-uint8+float_input]
      - math[Asin-uint8+float_output]
  - outcome: assignment
    on_cpu: [Asin]
    if: {provider: 2.7.0}
    variants:
      - math[Asin-uint16+other_output_width]
      - math[Asin-uint8+other_output_width]
  - defect: arithmetic-in-input-width
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - activation[Elu-uint8+other_output_width]
      - activation[Gelu-uint8+other_output_width]
      - activation[HardSigmoid-uint8+other_output_width]
      - activation[HardSwish-uint8+other_output_width]
      - activation[LeakyRelu-uint8+other_output_width]
      - activation[Relu-uint8+other_output_width]
      - activation[Sigmoid-uint8+other_output_width]
      - activation[Tanh-uint8+other_output_width]
      - math[Abs-uint8+other_output_width]
      - math[Asin-uint8+other_output_width]
      - math[Atan-uint8+other_output_width]
      - math[Cos-uint8+other_output_width]
      - math[Exp-uint8+other_output_width]
      - math[Log-uint8+other_output_width]
      - math[Sin-uint8+other_output_width]
      - math[Sqrt-uint8+other_output_width]
      - rounding[Ceil-uint8+other_output_width]
      - rounding[Floor-uint8+other_output_width]
      - rounding[Round-uint8+other_output_width]
      - rounding[Sign-uint8+other_output_width]
  - defect: ceil-tiny-scale
    outcome: accuracy
    variants:
      - ceil_of_tiny_values[uint16]
  - defect: constant-in-input-range
    outcome: accuracy
    variants:
      - math[Reciprocal-uint16+tiny_scales]
      - math[Reciprocal-uint16+wide_input]
      - math[Reciprocal-uint8+off_centre_input]
      - math[Reciprocal-uint8+symmetric]
      - math[Reciprocal-uint8+wide_input]
  - defect: elu-tiny-scale
    outcome: accuracy
    variants:
      - activation[Elu-uint16+tiny_scales]
  - defect: fixed-output-parameters
    outcome: accuracy
    variants:
      - activation[HardSigmoid-uint16+narrow_output]
      - activation[HardSigmoid-uint16+offloaded_edges]
      - activation[Sigmoid-uint16+narrow_output]
      - activation[Sigmoid-uint16+offloaded_edges]
      - activation[Tanh-uint16+narrow_output]
      - activation[Tanh-uint16+offloaded_edges]
  - defect: log-16-bit-constant
    outcome: accuracy
    variants:
      - math[Log-uint16+narrow_output]
  - defect: reciprocal-float-output
    outcome: compile
    variants:
      - math[Reciprocal-uint16+float_output]
      - math[Reciprocal-uint8+float_output]
  - defect: softmax-output-range
    outcome: accuracy
    variants:
      - softmax[Softmax-uint8+narrow_output]
  - defect: softmax-zero-point
    outcome: accuracy
    variants:
      - softmax[Softmax-uint8+off_centre_output]
  - defect: softplus-mixed-widths
    outcome: accuracy
    if: {provider: 2.7.0, arch: v69-v81}
    variants:
      - activation[Softplus-uint16+other_output_width]
      - activation[Softplus-uint8+other_output_width]
  - defect: swish-quantized
    outcome: accuracy
    variants:
      - activation[Swish-uint16+narrow_output]
      - activation[Swish-uint16+offloaded_edges]
      - activation[Swish-uint8+narrow_output]
      - activation[Swish-uint8+off_centre_input]
      - activation[Swish-uint8+wide_input]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - activation[Elu-uint16+float_input]
      - activation[Elu-uint16+float_output]
      - activation[Elu-uint8+float_input]
      - activation[Elu-uint8+float_output]
      - activation[Gelu-uint16+float_input]
      - activation[Gelu-uint16+float_output]
      - activation[Gelu-uint8+float_input]
      - activation[Gelu-uint8+float_output]
      - activation[HardSigmoid-uint16+float_input]
      - activation[HardSigmoid-uint16+float_output]
      - activation[HardSigmoid-uint8+float_input]
      - activation[HardSigmoid-uint8+float_output]
      - activation[Selu-uint16+float_input]
      - activation[Selu-uint16+float_output]
      - activation[Selu-uint16+narrow_output]
      - activation[Selu-uint16+off_centre_input]
      - activation[Selu-uint16+off_centre_output]
      - activation[Selu-uint16+offloaded_edges]
      - activation[Selu-uint16+other_output_width]
      - activation[Selu-uint16+symmetric]
      - activation[Selu-uint16+symmetric_output]
      - activation[Selu-uint16+wide_output]
      - activation[Selu-uint16]
      - activation[Selu-uint8+float_input]
      - activation[Selu-uint8+float_output]
      - activation[Selu-uint8+narrow_output]
      - activation[Selu-uint8+off_centre_input]
      - activation[Selu-uint8+off_centre_output]
      - activation[Selu-uint8+other_output_width]
      - activation[Selu-uint8+shared_input+unoptimized]
      - activation[Selu-uint8+symmetric]
      - activation[Selu-uint8+symmetric_output]
      - activation[Selu-uint8+wide_input]
      - activation[Selu-uint8]
      - activation[ThresholdedRelu-uint16+float_input]
      - activation[ThresholdedRelu-uint16+float_output]
      - activation[ThresholdedRelu-uint16+narrow_output]
      - activation[ThresholdedRelu-uint16+off_centre_input]
      - activation[ThresholdedRelu-uint16+off_centre_output]
      - activation[ThresholdedRelu-uint16+offloaded_edges]
      - activation[ThresholdedRelu-uint16+other_output_width]
      - activation[ThresholdedRelu-uint16+symmetric]
      - activation[ThresholdedRelu-uint16+symmetric_output]
      - activation[ThresholdedRelu-uint16+wide_output]
      - activation[ThresholdedRelu-uint16]
      - activation[ThresholdedRelu-uint8+float_input]
      - activation[ThresholdedRelu-uint8+float_output]
      - activation[ThresholdedRelu-uint8+narrow_output]
      - activation[ThresholdedRelu-uint8+off_centre_input]
      - activation[ThresholdedRelu-uint8+off_centre_output]
      - activation[ThresholdedRelu-uint8+other_output_width]
      - activation[ThresholdedRelu-uint8+shared_input+unoptimized]
      - activation[ThresholdedRelu-uint8+symmetric]
      - activation[ThresholdedRelu-uint8+symmetric_output]
      - activation[ThresholdedRelu-uint8+wide_input]
      - activation[ThresholdedRelu-uint8]
      - math[Atan-uint16+float_input]
      - math[Atan-uint16+float_output]
      - math[Atan-uint8+float_input]
      - math[Atan-uint8+float_output]
      - rounding[Round-uint16+float_input]
      - rounding[Round-uint16+float_output]
      - rounding[Round-uint8+float_input]
      - rounding[Round-uint8+float_output]
  - defect: v68-no-kernel
    outcome: compile
    if: {provider: 2.7.0, arch: v68}
    variants:
      - activation[Elu-uint16+other_output_width]
      - activation[Elu-uint8+other_output_width]
      - activation[Gelu-uint16+other_output_width]
      - activation[Gelu-uint8+other_output_width]
      - activation[HardSigmoid-uint16+other_output_width]
      - activation[HardSigmoid-uint8+other_output_width]
      - math[Atan-uint16+other_output_width]
      - math[Atan-uint8+other_output_width]
      - rounding[Round-uint16+other_output_width]
      - rounding[Round-uint8+other_output_width]
