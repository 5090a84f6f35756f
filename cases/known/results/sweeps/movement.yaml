# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Shrink]
    variants:
      - transpose[uint8+cpu_before]
  - defect: constant-in-input-range
    outcome: accuracy
    variants:
      - pad[uint16+tiny_scales]
  - defect: output-parameters-ignored
    outcome: accuracy
    variants:
      - depth_to_space[uint16+narrow_output]
      - depth_to_space[uint16+symmetric]
      - depth_to_space[uint16+wide_output]
      - depth_to_space[uint8+narrow_output]
      - depth_to_space[uint8+off_centre_output]
      - depth_to_space[uint8+symmetric_output]
      - depth_to_space[uint8+wide_input]
      - reflect[uint16+narrow_output]
      - reflect[uint16+symmetric]
      - reflect[uint16+wide_output]
      - reflect[uint8+narrow_output]
      - reflect[uint8+off_centre_output]
      - reflect[uint8+symmetric_output]
      - reflect[uint8+wide_input]
      - space_to_depth[uint16+narrow_output]
      - space_to_depth[uint16+symmetric]
      - space_to_depth[uint16+wide_output]
      - space_to_depth[uint8+narrow_output]
      - space_to_depth[uint8+off_centre_output]
      - space_to_depth[uint8+symmetric_output]
      - space_to_depth[uint8+wide_input]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - gather[uint16+float_output+unoptimized]
      - gather[uint16+narrow_output]
      - gather[uint16+other_output_width]
      - gather[uint16+symmetric]
      - gather[uint16+wide_output]
      - gather[uint8+float_input]
      - gather[uint8+float_output]
      - gather[uint8+narrow_output]
      - gather[uint8+off_centre_output]
      - gather[uint8+other_output_width]
      - gather[uint8+symmetric_output]
      - gather[uint8+wide_input]
      - gather_elements[uint16+float_output+unoptimized]
      - gather_elements[uint16+narrow_output]
      - gather_elements[uint16+other_output_width]
      - gather_elements[uint16+symmetric]
      - gather_elements[uint16+wide_output]
      - gather_elements[uint8+float_input]
      - gather_elements[uint8+float_output]
      - gather_elements[uint8+narrow_output]
      - gather_elements[uint8+off_centre_output]
      - gather_elements[uint8+other_output_width]
      - gather_elements[uint8+symmetric_output]
      - gather_elements[uint8+wide_input]
  - defect: v68-padding-after-dequantize
    outcome: accuracy
    if: {arch: v68}
    variants:
      - pad[uint8+float_output]
      - pad[uint8+other_output_width]
