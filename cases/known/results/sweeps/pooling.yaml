# Written by `qnn-cases accept`.
known:
  - defect: average-pool-rescaled
    outcome: accuracy
    variants:
      - window[AveragePool-4x4-uint16+narrow_output]
      - window[AveragePool-4x4-uint16+off_centre_output]
      - window[AveragePool-4x4-uint16+symmetric]
      - window[AveragePool-4x4-uint16+symmetric_output]
      - window[AveragePool-4x4-uint16+wide_input]
      - window[AveragePool-4x4-uint8+narrow_output]
      - window[AveragePool-4x4-uint8+off_centre_output]
      - window[AveragePool-4x4-uint8+symmetric]
      - window[AveragePool-4x4-uint8+symmetric_output]
      - window[AveragePool-4x4-uint8+wide_input]
  - defect: cumsum-partial-sums
    outcome: accuracy
    variants:
      - cumsum[uint16+narrow_output]
      - cumsum[uint8+narrow_output]
  - defect: cumsum-uint8
    outcome: accuracy
    variants:
      - cumsum[uint8+symmetric]
      - cumsum[uint8+symmetric_output]
      - cumsum[uint8+wide_input]
  - defect: v68-max-pool-rescaled
    outcome: accuracy
    if: {arch: v68}
    variants:
      - window[MaxPool-3x3-uint8+narrow_output]
      - window[MaxPool-3x3-uint8+other_output_width]
      - window[MaxPool-3x3-uint8+wide_input]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - cumsum[float16+cpu_before+cpu_after]
      - cumsum[float16+shared_input]
      - cumsum[float16+twice]
      - cumsum[float16]
      - cumsum[uint16+float_input]
      - cumsum[uint16+float_output]
      - cumsum[uint16+other_output_width]
      - cumsum[uint8+float_input]
      - cumsum[uint8+float_output]
      - cumsum[uint8+other_output_width]
      - grid_sample[uint16+float_input]
      - grid_sample[uint16+float_operand_grid]
      - grid_sample[uint16+float_operand_x]
      - grid_sample[uint16+float_output]
      - grid_sample[uint16+mixed_input_widths]
      - grid_sample[uint16+other_output_width]
      - grid_sample[uint8+float_input]
      - grid_sample[uint8+float_operand_grid]
      - grid_sample[uint8+float_operand_x]
      - grid_sample[uint8+float_output]
      - grid_sample[uint8+mixed_input_widths]
      - grid_sample[uint8+other_output_width]
      - roi_align[uint16+constant_operand_boxes]
      - roi_align[uint16+constant_operand_x]
      - roi_align[uint16+float_input]
      - roi_align[uint16+float_operand_boxes]
      - roi_align[uint16+float_operand_x]
      - roi_align[uint16+float_output]
      - roi_align[uint16+mixed_input_widths]
      - roi_align[uint16+narrow_output]
      - roi_align[uint16+off_centre_output]
      - roi_align[uint16+offloaded_edges]
      - roi_align[uint16+other_output_width]
      - roi_align[uint16+symmetric]
      - roi_align[uint16+symmetric_output]
      - roi_align[uint16+wide_input]
      - roi_align[uint16+wide_output]
      - roi_align[uint16]
      - roi_align[uint8+constant_operand_boxes]
      - roi_align[uint8+constant_operand_x]
      - roi_align[uint8+cpu_before]
      - roi_align[uint8+float_input]
      - roi_align[uint8+float_operand_boxes]
      - roi_align[uint8+float_operand_x]
      - roi_align[uint8+float_output]
      - roi_align[uint8+mixed_input_widths]
      - roi_align[uint8+narrow_output]
      - roi_align[uint8+off_centre_input]
      - roi_align[uint8+off_centre_output]
      - roi_align[uint8+other_output_width]
      - roi_align[uint8+shared_input+unoptimized]
      - roi_align[uint8+symmetric]
      - roi_align[uint8+symmetric_output]
      - roi_align[uint8+wide_input]
      - roi_align[uint8]
