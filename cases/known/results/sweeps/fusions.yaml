# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    variants:
      - conv_clamp[Clip-uint16+off_centre_output]
      - conv_clamp[Clip-uint16+symmetric]
      - conv_clamp[Clip-uint16+symmetric_output]
      - conv_clamp[Clip-uint16+wide_output]
      - conv_clamp[Clip-uint8+exposed_sum]
      - conv_clamp[Clip-uint8+float_output+unoptimized]
      - conv_clamp[Clip-uint8+off_centre_output]
      - conv_clamp[Clip-uint8+symmetric]
      - conv_clamp[Clip-uint8+symmetric_output]
      - conv_clamp[Clip-uint8+wide_output]
      - conv_clamp[Relu-uint16+off_centre_output]
      - conv_clamp[Relu-uint16+symmetric]
      - conv_clamp[Relu-uint16+symmetric_output]
      - conv_clamp[Relu-uint8+exposed_sum]
      - conv_clamp[Relu-uint8+float_output+unoptimized]
      - conv_clamp[Relu-uint8+off_centre_output]
      - conv_clamp[Relu-uint8+symmetric]
      - conv_clamp[Relu-uint8+symmetric_output]
  - outcome: assignment
    if: {provider: 2.7.0}
    variants:
      - conv_clamp[Clip-uint16+other_output_width]
      - conv_clamp[Clip-uint8+other_output_width]
      - conv_clamp[Relu-uint16+other_output_width]
      - conv_clamp[Relu-uint8+other_output_width]
      - reshape_gemm[uint16+other_output_width]
  - outcome: assignment
    on_cpu: [Einsum, Reshape]
    variants:
      - unpatchify[float32+exposed_moved+unoptimized]
      - unpatchify[float32+exposed_moved]
      - unpatchify[float32+exposed_parts+unoptimized]
      - unpatchify[float32+exposed_parts]
  - outcome: assignment
    on_cpu: [Erf]
    variants:
      - gelu[float32+exposed_erf+unoptimized]
      - gelu[float32+exposed_erf]
      - gelu[float32+exposed_product+unoptimized]
      - gelu[float32+exposed_product]
      - gelu[float32+exposed_scaled+unoptimized]
      - gelu[float32+exposed_scaled]
      - gelu[float32+exposed_sum+unoptimized]
      - gelu[float32+exposed_sum]
      - gelu[uint16+other_output_width]
      - gelu[uint8+exposed_erf]
      - gelu[uint8+exposed_product]
      - gelu[uint8+exposed_scaled]
      - gelu[uint8+exposed_sum]
      - gelu[uint8+float_input]
  - outcome: assignment
    on_cpu: [Gather, Reshape, Transpose]
    variants:
      - gather_as_reshape[float32+exposed_moved+unoptimized]
      - gather_as_reshape[float32+exposed_moved]
      - gather_as_reshape[float32+exposed_parts+unoptimized]
      - gather_as_reshape[float32+exposed_parts]
  - outcome: assignment
    on_cpu: [Reshape, Transpose]
    variants:
      - rank6_windows[float32+exposed_moved+unoptimized]
      - rank6_windows[float32+exposed_moved]
      - rank6_windows[float32+exposed_parts+unoptimized]
      - rank6_windows[float32+exposed_parts]
      - rank6_windows[uint8+exposed_moved]
      - rank6_windows[uint8+exposed_parts]
      - space_to_depth[float32+exposed_moved+unoptimized]
      - space_to_depth[float32+exposed_moved]
      - space_to_depth[float32+exposed_parts+unoptimized]
      - space_to_depth[float32+exposed_parts]
      - space_to_depth[uint8+exposed_moved]
      - space_to_depth[uint8+exposed_parts]
      - space_to_depth[uint8+symmetric]
  - outcome: assignment
    on_cpu: [Reshape, Transpose]
    if: {provider: 2.9.0}
    variants:
      - rank6_windows[uint16+narrow_output]
      - rank6_windows[uint16+other_output_width]
      - rank6_windows[uint16+wide_input]
      - rank6_windows[uint8+narrow_output]
      - rank6_windows[uint8+symmetric]
  - defect: conv-float-bias
    outcome: accuracy
    variants:
      - conv_clamp[Clip-uint8+float_operand_b+unoptimized]
      - conv_clamp[Relu-uint8+float_operand_b+unoptimized]
  - defect: layer-norm-fusion-output
    outcome: crash
    if: {provider: 2.7.0}
    variants:
      - layer_norm[float32+exposed_difference+unoptimized]
      - layer_norm[float32+exposed_difference]
  - defect: layer-norm-fusion-output
    outcome: run
    if: {provider: 2.9.0}
    variants:
      - layer_norm[float32+exposed_difference+unoptimized]
      - layer_norm[float32+exposed_difference]
  - defect: rank6-fusion-rescaled
    outcome: compile
    if: {provider: 2.7.0}
    variants:
      - rank6_windows[uint16+narrow_output]
      - rank6_windows[uint16+other_output_width]
      - rank6_windows[uint16+wide_input]
      - rank6_windows[uint8+narrow_output]
      - rank6_windows[uint8+symmetric]
  - defect: shared-constant-rewritten
    outcome: accuracy
    variants:
      - linear_layer[float32+shared_constant]
      - reshape_gemm[float32+shared_constant]
      - reshape_gemm[uint8+shared_constant]
  - defect: shared-constant-rewritten
    outcome: assignment
    on_cpu: [Add]
    variants:
      - channel_shuffle[float32+shared_constant]
      - channel_shuffle[uint8+shared_constant]
      - conv_clamp[Clip-float32+shared_constant]
      - conv_clamp[Clip-uint8+shared_constant]
      - conv_clamp[Relu-float32+shared_constant]
      - conv_clamp[Relu-uint8+shared_constant]
      - space_to_depth[float32+shared_constant]
      - space_to_depth[uint8+shared_constant]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - gated[HardSigmoid-float32+exposed_gate+unoptimized]
      - gated[HardSigmoid-float32+exposed_gate]
      - gated[HardSigmoid-uint8+float_input]
      - gelu[float32+cpu_after]
      - gelu[float32+cpu_before]
      - gelu[float32+shared_input]
      - gelu[float32+unoptimized]
      - gelu[float32]
      - gelu[uint16+narrow_output]
      - gelu[uint16+offloaded_edges]
      - gelu[uint16+unoptimized]
      - gelu[uint16+wide_input]
      - gelu[uint16]
      - gelu[uint8+cpu_after]
      - gelu[uint8+cpu_before]
      - gelu[uint8+narrow_output]
      - gelu[uint8+offloaded_edges]
      - gelu[uint8+shared_input]
      - gelu[uint8+symmetric]
      - gelu[uint8+unoptimized]
      - gelu[uint8]
      - l2_norm[float32+cpu_after]
      - l2_norm[float32+cpu_before]
      - l2_norm[float32+shared_input]
      - l2_norm[float32+unoptimized]
      - l2_norm[float32]
      - rank6_windows[float32+cpu_after]
      - rank6_windows[float32+cpu_before]
      - rank6_windows[float32+minus_one_first+unoptimized]
      - rank6_windows[float32+minus_one_first]
      - rank6_windows[float32+minus_one_last+unoptimized]
      - rank6_windows[float32+minus_one_last]
      - rank6_windows[float32+shared_input]
      - rank6_windows[float32+unoptimized]
      - rank6_windows[float32+zero_in_shape+unoptimized]
      - rank6_windows[float32+zero_in_shape]
      - rank6_windows[float32]
      - tanh_gelu[float32+cpu_after]
      - tanh_gelu[float32+cpu_before]
      - tanh_gelu[float32+shared_input]
      - tanh_gelu[float32+unoptimized]
      - tanh_gelu[float32]
  - defect: v68-no-kernel
    outcome: compile
    if: {provider: 2.7.0, arch: v68}
    variants:
      - gated[HardSigmoid-float32+cpu_after]
      - gated[HardSigmoid-float32+cpu_before]
      - gated[HardSigmoid-float32+shared_input]
      - gated[HardSigmoid-float32+unoptimized]
      - gated[HardSigmoid-float32]
