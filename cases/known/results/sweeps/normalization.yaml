# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    variants:
      - layer[uint16+float_output]
      - layer[uint8+float_output+unoptimized]
  - outcome: assignment
    if: {arch: v69-v81}
    variants:
      - instance[uint16+float_output]
      - instance[uint16+other_output_width]
      - instance[uint8+float_output+unoptimized]
      - instance[uint8+other_output_width]
  - outcome: assignment
    if: {provider: 2.7.0}
    variants:
      - layer[uint16+other_output_width]
      - layer[uint8+other_output_width]
  - outcome: assignment
    on_cpu: [BatchNormalization]
    variants:
      - batch[uint16+float_input]
      - batch[uint16+other_output_width]
      - batch[uint16+weights_only]
      - batch[uint8+float_input+unoptimized]
      - batch[uint8+other_output_width]
      - batch[uint8+unstored_weights+unoptimized]
      - batch[uint8+weights_only+unoptimized]
  - defect: batch-norm-tiny-scale
    outcome: accuracy
    if: {arch: [v68, v69]}
    variants:
      - batch[uint8+tiny_scales]
  - defect: l2-norm-wraps
    outcome: accuracy
    variants:
      - l2[uint16+narrow_output]
      - l2[uint16+off_centre_input]
  - defect: refused-after-layout-change
    outcome: compile
    variants:
      - group[float16+cpu_after]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - group[float16+cpu_before]
      - group[float16+shared_constant]
      - group[float16+shared_input]
      - group[float16+twice]
      - group[float16+unoptimized]
      - group[float16]
      - instance[float16+cpu_after]
      - instance[float16+cpu_before]
      - instance[float16+shared_constant]
      - instance[float16+shared_input]
      - instance[float16+twice]
      - instance[float16+unoptimized]
      - instance[float16]
      - instance[uint16+float_input]
      - instance[uint16+float_operand_bias]
      - instance[uint16+float_operand_scale]
      - instance[uint16+float_output]
      - instance[uint16+other_output_width]
      - instance[uint16+weights_only]
      - instance[uint8+float_input+unoptimized]
      - instance[uint8+float_operand_bias+unoptimized]
      - instance[uint8+float_operand_scale+unoptimized]
      - instance[uint8+float_output+unoptimized]
      - instance[uint8+other_output_width]
      - instance[uint8+weights_only+unoptimized]
      - l2[uint16+float_input]
      - l2[uint16+float_output]
      - l2[uint16+other_output_width]
      - l2[uint8+float_input+unoptimized]
      - l2[uint8+float_output+unoptimized]
      - l2[uint8+other_output_width]
      - lrn[float16+cpu_before]
      - lrn[float16+shared_input]
      - lrn[float16+unoptimized]
      - lrn[float16]
      - rms[uint16+float_input]
      - rms[uint16+float_operand_scale]
      - rms[uint16+float_output]
      - rms[uint16+other_output_width]
      - rms[uint16+weights_only]
      - rms[uint8+float_input+unoptimized]
      - rms[uint8+float_operand_scale+unoptimized]
      - rms[uint8+float_output+unoptimized]
      - rms[uint8+other_output_width]
      - rms[uint8+weights_only+unoptimized]
      - simplified[uint16+float_input]
      - simplified[uint16+float_operand_scale]
      - simplified[uint16+float_output]
      - simplified[uint16+other_output_width]
      - simplified[uint16+weights_only]
      - simplified[uint8+float_input+unoptimized]
      - simplified[uint8+float_operand_scale+unoptimized]
      - simplified[uint8+float_output+unoptimized]
      - simplified[uint8+other_output_width]
      - simplified[uint8+weights_only+unoptimized]
