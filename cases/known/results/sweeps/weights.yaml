# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    variants:
      - conv[dense-uint16+float_output+unoptimized]
      - conv[depthwise-uint16+float_output+unoptimized]
      - conv_transpose[uint16+float_output+unoptimized]
      - per_channel[Conv-uint16+float_input+unoptimized]
      - per_channel[Conv-uint16+float_output+unoptimized]
      - per_channel[Conv-uint8+float_input+unoptimized]
      - per_channel[Conv-uint8+float_output+unoptimized]
      - per_channel[ConvTranspose-uint16+float_input+unoptimized]
      - per_channel[ConvTranspose-uint16+float_output+unoptimized]
      - per_channel[ConvTranspose-uint8+float_input+unoptimized]
      - per_channel[Gemm-uint16+float_input+unoptimized]
      - per_channel[Gemm-uint16+float_operand_b+unoptimized]
      - per_channel[Gemm-uint16+weights_only+unoptimized]
      - per_channel[Gemm-uint8+float_input+unoptimized]
      - per_channel[Gemm-uint8+float_operand_b+unoptimized]
      - per_channel[Gemm-uint8+weights_only+unoptimized]
      - per_channel[MatMul-uint16+float_input+unoptimized]
      - per_channel[MatMul-uint16+float_output+unoptimized]
      - per_channel[MatMul-uint8+float_input+unoptimized]
      - per_channel[MatMul-uint8+float_output+unoptimized]
  - outcome: assignment
    if: {arch: v69-v81}
    variants:
      - conv[dense-uint8+float_output+unoptimized]
      - conv[dense-uint8+float_output]
      - conv[depthwise-uint8+float_output+unoptimized]
      - conv[depthwise-uint8+float_output]
      - conv_transpose[uint8+float_output+unoptimized]
      - conv_transpose[uint8+float_output]
      - per_channel[ConvTranspose-uint8+float_output+unoptimized]
  - outcome: assignment
    if: {provider: 2.7.0, arch: v69-v81}
    variants:
      - conv[dense-uint8+other_output_width]
      - conv[depthwise-uint8+other_output_width]
      - conv_transpose[uint8+other_output_width]
      - per_channel[ConvTranspose-uint8+other_output_width]
  - outcome: assignment
    if: {provider: 2.7.0}
    variants:
      - conv[dense-uint16+other_output_width]
      - conv[dense-uint16+shared_constant]
      - conv[depthwise-uint16+other_output_width]
      - conv[depthwise-uint16+shared_constant]
      - conv_transpose[uint16+other_output_width]
      - conv_transpose[uint16+shared_constant]
      - gemm[uint16+other_output_width]
      - gemm[uint8+other_output_width]
      - per_channel[Conv-uint16+other_output_width]
      - per_channel[Conv-uint16+weights_only+unoptimized]
      - per_channel[Conv-uint8+other_output_width]
      - per_channel[Conv-uint8+weights_only+unoptimized]
      - per_channel[ConvTranspose-uint16+other_output_width]
      - per_channel[ConvTranspose-uint16+weights_only+unoptimized]
      - per_channel[ConvTranspose-uint8+weights_only+unoptimized]
      - per_channel[Gemm-uint16+other_output_width]
      - per_channel[Gemm-uint8+other_output_width]
      - per_channel[MatMul-uint16+other_output_width]
      - per_channel[MatMul-uint16+weights_only+unoptimized]
      - per_channel[MatMul-uint8+other_output_width]
      - per_channel[MatMul-uint8+weights_only+unoptimized]
  - outcome: assignment
    on_cpu: [Einsum]
    variants:
      - scores[Einsum-uint16+float_output]
      - scores[Einsum-uint8+float_output]
      - scores[Einsum-uint8+mixed_input_widths]
  - outcome: assignment
    on_cpu: [Einsum]
    if: {arch: [v68, v69]}
    variants:
      - scores[Einsum-uint16+mixed_input_widths]
  - outcome: assignment
    on_cpu: [Gemm]
    variants:
      - gemm[uint16+float_output+unoptimized]
      - gemm[uint8+float_output+unoptimized]
      - gemm[uint8+float_output]
      - per_channel[Gemm-uint16+float_output+unoptimized]
      - per_channel[Gemm-uint8+float_output+unoptimized]
  - outcome: assignment
    on_cpu: [MatMul]
    variants:
      - scores[MatMul-uint8+mixed_input_widths]
  - outcome: assignment
    on_cpu: [MatMul]
    if: {arch: [v68, v69]}
    variants:
      - scores[MatMul-uint16+mixed_input_widths]
  - defect: arithmetic-in-input-width
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - scores[MatMul-uint8+other_output_width]
  - defect: conv-float-bias
    outcome: accuracy
    variants:
      - conv[dense-uint16+float_operand_b+unoptimized]
      - conv[dense-uint8+float_operand_b+unoptimized]
      - conv[depthwise-uint16+float_operand_b+unoptimized]
      - conv[depthwise-uint8+float_operand_b+unoptimized]
      - conv_transpose[uint16+float_operand_b+unoptimized]
      - conv_transpose[uint8+float_operand_b+unoptimized]
  - defect: eight-bit-requantized-weights
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - conv[dense-uint8+other_output_width]
      - conv[depthwise-uint8+other_output_width]
      - conv_transpose[uint8+other_output_width]
      - gemm[uint8+other_output_width]
      - matmul[uint8+other_output_width]
  - defect: matmul-run-time-int16
    outcome: compile
    if: {arch: v73-v81}
    variants:
      - scores[MatMul-uint16+mixed_input_widths]
  - defect: refused-after-layout-change
    outcome: compile
    if: {provider: 2.9.0}
    variants:
      - per_channel[ConvTranspose-uint16+weights_only+unoptimized]
      - per_channel[ConvTranspose-uint8+weights_only+unoptimized]
  - defect: shared-constant-rewritten
    outcome: assignment
    on_cpu: [Add]
    variants:
      - conv[dense-float16+shared_constant]
      - conv[dense-uint8+shared_constant]
      - conv[depthwise-float16+shared_constant]
      - conv[depthwise-uint8+shared_constant]
      - conv_transpose[float16+shared_constant]
      - conv_transpose[uint8+shared_constant]
  - defect: shared-constant-rewritten
    outcome: assignment
    on_cpu: [Add]
    if: {provider: 2.9.0}
    variants:
      - conv[dense-uint16+shared_constant]
      - conv[depthwise-uint16+shared_constant]
      - conv_transpose[uint16+shared_constant]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - embedding[uint16+float_operand_table+unoptimized]
      - embedding[uint16+float_output+unoptimized]
      - embedding[uint16+narrow_output]
      - embedding[uint16+off_centre_output]
      - embedding[uint16+other_output_width]
      - embedding[uint16+symmetric_output]
      - embedding[uint16+wide_output]
      - embedding[uint8+float_operand_table+unoptimized]
      - embedding[uint8+float_operand_table]
      - embedding[uint8+float_output+unoptimized]
      - embedding[uint8+float_output]
      - embedding[uint8+narrow_output]
      - embedding[uint8+off_centre_output]
      - embedding[uint8+other_output_width]
      - embedding[uint8+symmetric_output]
      - embedding[uint8+wide_output]
  - defect: v68-padding-after-dequantize
    outcome: accuracy
    if: {arch: v68}
    variants:
      - conv[dense-uint8+float_operand_w+unoptimized]
      - conv[depthwise-uint8+float_operand_w+unoptimized]
      - conv_transpose[uint8+float_operand_w+unoptimized]
      - per_channel[ConvTranspose-uint8+float_operand_w+unoptimized]
  - defect: v68-padding-after-dequantize
    outcome: [accuracy, assignment]
    if: {arch: v68}
    variants:
      - conv[dense-uint8+float_output+unoptimized]
      - conv[dense-uint8+float_output]
      - conv[depthwise-uint8+float_output+unoptimized]
      - conv[depthwise-uint8+float_output]
      - conv_transpose[uint8+float_output+unoptimized]
      - conv_transpose[uint8+float_output]
      - per_channel[ConvTranspose-uint8+float_output+unoptimized]
  - defect: v68-padding-after-dequantize
    outcome: [accuracy, assignment]
    if: {provider: 2.7.0, arch: v68}
    variants:
      - conv[dense-uint8+other_output_width]
      - conv[depthwise-uint8+other_output_width]
      - conv_transpose[uint8+other_output_width]
      - per_channel[ConvTranspose-uint8+other_output_width]
