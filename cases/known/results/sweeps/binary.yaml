# Written by `qnn-cases accept`.
known:
  - defect: arithmetic-in-input-width
    outcome: accuracy
    if: {provider: 2.9.0}
    variants:
      - arithmetic[Add-uint8+other_output_width]
      - arithmetic[Div-uint8+other_output_width]
      - arithmetic[Mul-uint8+other_output_width]
      - arithmetic[Sub-uint8+other_output_width]
      - pow[uint8+other_output_width]
  - defect: output-parameters-ignored
    outcome: accuracy
    variants:
      - scatter_elements[uint16+narrow_output]
      - scatter_elements[uint16+off_centre_input]
      - scatter_elements[uint16+off_centre_output]
      - scatter_elements[uint16+symmetric]
      - scatter_elements[uint16+symmetric_output]
      - scatter_elements[uint16+wide_output]
      - scatter_elements[uint8+narrow_output]
      - scatter_elements[uint8+off_centre_input]
      - scatter_elements[uint8+off_centre_output]
      - scatter_elements[uint8+symmetric_output]
      - scatter_elements[uint8+wide_input]
  - defect: sixteen-bit-function-precision
    outcome: accuracy
    variants:
      - pow[uint16+unstored_weights+unoptimized]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - scatter_elements[uint16+float_input+unoptimized]
      - scatter_elements[uint16+float_operand_a+unoptimized]
      - scatter_elements[uint16+float_operand_b+unoptimized]
      - scatter_elements[uint16+float_output+unoptimized]
      - scatter_elements[uint16+mixed_input_widths]
      - scatter_elements[uint16+other_output_width]
      - scatter_elements[uint8+float_input]
      - scatter_elements[uint8+float_operand_a]
      - scatter_elements[uint8+float_operand_b]
      - scatter_elements[uint8+float_output]
      - scatter_elements[uint8+mixed_input_widths]
      - scatter_elements[uint8+other_output_width]
      - scatter_nd[uint16+constant_operand_a+unoptimized]
      - scatter_nd[uint16+constant_operand_b+unoptimized]
      - scatter_nd[uint16+float_input+unoptimized]
      - scatter_nd[uint16+float_operand_a+unoptimized]
      - scatter_nd[uint16+float_operand_b+unoptimized]
      - scatter_nd[uint16+float_output+unoptimized]
      - scatter_nd[uint16+mixed_input_widths]
      - scatter_nd[uint16+narrow_output]
      - scatter_nd[uint16+off_centre_input]
      - scatter_nd[uint16+off_centre_output]
      - scatter_nd[uint16+offloaded_edges]
      - scatter_nd[uint16+other_output_width]
      - scatter_nd[uint16+symmetric]
      - scatter_nd[uint16+symmetric_output]
      - scatter_nd[uint16+tiny_scales]
      - scatter_nd[uint16+wide_output]
      - scatter_nd[uint16]
      - scatter_nd[uint8+constant_operand_a]
      - scatter_nd[uint8+constant_operand_b]
      - scatter_nd[uint8+cpu_before]
      - scatter_nd[uint8+float_input]
      - scatter_nd[uint8+float_operand_a]
      - scatter_nd[uint8+float_operand_b]
      - scatter_nd[uint8+float_output]
      - scatter_nd[uint8+mixed_input_widths]
      - scatter_nd[uint8+narrow_output]
      - scatter_nd[uint8+off_centre_input]
      - scatter_nd[uint8+off_centre_output]
      - scatter_nd[uint8+other_output_width]
      - scatter_nd[uint8+shared_input+unoptimized]
      - scatter_nd[uint8+symmetric]
      - scatter_nd[uint8+symmetric_output]
      - scatter_nd[uint8+tiny_scales]
      - scatter_nd[uint8+wide_input]
      - scatter_nd[uint8]
      - where[uint16+float_input+unoptimized]
      - where[uint16+float_operand_a+unoptimized]
      - where[uint16+float_operand_b+unoptimized]
      - where[uint16+float_output+unoptimized]
      - where[uint16+mixed_input_widths]
      - where[uint16+other_output_width]
      - where[uint8+float_input]
      - where[uint8+float_operand_a]
      - where[uint8+float_operand_b]
      - where[uint8+float_output]
      - where[uint8+mixed_input_widths]
      - where[uint8+other_output_width]
  - defect: v68-pow-negative-base
    outcome: accuracy
    if: {arch: v68}
    variants:
      - pow[uint16+float_input+unoptimized]
      - pow[uint16+float_output+unoptimized]
      - pow[uint16+weights_only+unoptimized]
  - defect: v68-pow-negative-base
    outcome: accuracy
    if: {provider: 2.7.0, arch: v68}
    variants:
      - pow[uint16+other_output_width]
