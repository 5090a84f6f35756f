# Each defect once. Edit this file freely; `qnn-cases accept --reason` adds to its end.
defects:
  - id: argmax-16-bit-index
    what: ArgMax keeps its index in 16 bits, so it is wrong on an axis of more than 65,536.
    class: wrong values
    workaround: Split the axis into parts of at most 65,536.

  - id: argmin-of-two
    what: A float ArgMin along a last axis of size 2 gives wrong indices for some image sizes.
    class: wrong values

  - id: arithmetic-in-input-width
    what: >-
      An Add, Sub, Mul or Div of 8-bit inputs with a 16-bit output is computed in 8 bits and then converted, which
      leaves 8-bit accuracy. So are most unary ops, Pow and MatMul.
    class: wrong values
    workaround: Quantize the first input to 16 bits.

  - id: average-pool-3d-counted
    what: A 3D AveragePool with count_include_pad gets some windows wrong, even where nothing is padded.
    class: wrong values

  - id: average-pool-ceil-mode
    what: With ceil_mode, AveragePool returns zero or garbage for windows that overhang the input.
    class: wrong values

  - id: average-pool-padding
    what: >-
      A float AveragePool, and the LpPool that is built from it, are wrong under some uneven paddings. With
      count_include_pad, so is a kernel that is wider than the image.
    class: wrong values

  - id: average-pool-rescaled
    what: A quantized AveragePool with a 4x4 kernel is off by 2 to 16% of its range if its output has other parameters than its input.
    class: wrong values
    workaround: Give the output the input's scale and zero point.

  - id: batch-norm-bias-overflow
    what: >-
      A quantized BatchNormalization's folded bias is spread over all of int32, and its largest value can overflow and
      change sign. That channel is then off by a third of the output's range or more, in 8 bits as in 16.
    class: wrong values

  - id: batch-norm-one-folded-scale
    what: >-
      A uint8 BatchNormalization with a per-channel variance gets one scale for all its folded factors, so the channels with
      small factors are several steps off.
    class: wrong values
    link: https://github.com/onnxruntime/onnxruntime-qnn/pull/671

  - id: batch-norm-tiny-scale
    what: On v68 and v69, a uint8 BatchNormalization whose input's range is a thousandth of its mean returns zeros.
    class: wrong values

  - id: bernoulli-certain
    what: A Bernoulli with probability 1 draws a 0 now and then.
    class: wrong values

  - id: bias-not-requantized
    what: >-
      A Conv with per-channel weights adds its bias at the wrong scale, if the bias has one scale or scales that are off
      by less than 1e-5.
    class: wrong values
    workaround: Give each channel's bias exactly the input's scale times the weight's.

  - id: blocked-zero-points
    what: Blocked weights whose zero points are not 0 give wrong values.
    class: wrong values
    workaround: Quantize blocks symmetrically.

  - id: cast-negative-to-bool
    what: A Cast from an integer to bool makes negative values false.
    class: wrong values
    workaround: Compare with zero instead.

  - id: cast-saturates
    what: A Cast from int32 to uint8 saturates, where ONNX drops the high bits.
    class: wrong values

  - id: cast-uint8-as-bool
    what: >-
      A Cast from uint8 to float32 reads its input as bool, and gives 0 or 1. 2.9.0 gets that Cast right, but a uint8
      Mod, which is computed in float, still returns zeros.
    class: wrong values

  - id: ceil-tiny-scale
    what: A 16-bit Ceil with an input scale near 1e-7 returns 0 for positive inputs.
    class: wrong values

  - id: clip-attributes-ignored
    what: A Clip from before opset 11 ignores its min and max attributes.
    class: wrong values
    workaround: Convert the model to opset 11 or later.

  - id: clip-dropped
    what: A Clip after a quantized op is dropped though the output's range reaches past its bounds.
    class: wrong values
    workaround: Calibrate the output's range to lie within the bounds.

  - id: compare-nan
    what: >-
      Greater, GreaterOrEqual, Less and LessOrEqual treat NaN as larger than any number, where IEEE 754 makes each
      comparison with it false.
    class: wrong values

  - id: constant-in-input-range
    what: >-
      A quantized Pad rounds and clamps its constant to the input's encoding, and a quantized Reciprocal does the same
      to its numerator, 1.
    class: wrong values
    workaround: Give the input an encoding that holds the constant exactly.

  - id: conv-depthwise-two-channels
    what: >-
      A depthwise Conv of two channels with a kernel of 1 is wrong, in 1D or at stride 2. For an image of one column it
      cannot be finalized.
    class: wrong values

  - id: conv-float-bias
    what: With the optimizer off, a quantized Conv or ConvTranspose with a float bias gives wrong values. 2.5.0 got Conv right.
    class: wrong values
    workaround: Quantize the bias, or leave the optimizer on, which does that.

  - id: conv-float-leading-pad
    what: >-
      A float Conv is wrong when its leading pads are as wide as the kernel, or are the only pads of an image of one or
      two columns.
    class: wrong values

  - id: conv-transpose-3d-geometry
    what: >-
      A 3D ConvTranspose is wrong with groups, or with leading pads that differ between axes. With unequal strides it is
      wrong or cannot be finalized.
    class: wrong values

  - id: conv-transpose-depthwise-bias
    what: A depthwise ConvTranspose is wrong when its weights are quantized along axis 1 and it has a bias.
    class: wrong values
    workaround: Quantize the weights with one scale.

  - id: conv-transpose-output-padding
    what: >-
      ConvTranspose gets its output_padding wrong. A float one does not leave it at zero, and dies of SIGSEGV if it has
      a leading pad too. A depthwise one puts it at the start. With a batch of two it cannot be finalized.
    class: wrong values

  - id: cumsum-partial-sums
    what: A quantized CumSum goes on from a sum that it has clamped to the output's range.
    class: wrong values
    workaround: Give the output a range that holds every sum.

  - id: cumsum-uint8
    what: A uint8 CumSum is wrong along any axis but the last, and drifts by several steps along that one.
    class: wrong values
    workaround: Quantize it to 16 bits.

  - id: eight-bit-requantized-weights
    what: >-
      With a 16-bit input or output, asymmetric 8-bit weights are requantized to fit int8, which leaves 8-bit accuracy.
      The same happens to the folded scale of a BatchNormalization.
    class: wrong values
    workaround: Quantize the weights of a Conv, Gemm or MatMul to symmetric int8.

  - id: einsum-diagonal
    what: An Einsum with a repeated index, which takes a diagonal, is run as a plain MatMul.
    class: wrong values

  - id: elu-tiny-scale
    what: A 16-bit Elu with a scale near 1e-7 returns its output's maximum for negative inputs.
    class: wrong values

  - id: expand-one-step-off
    what: A uint8 Expand of rank 5, which only copies, moves some values up by a step.
    class: wrong values
    workaround: Quantize it to 16 bits.

  - id: fixed-output-parameters
    what: >-
      A 16-bit Sigmoid, Tanh or HardSigmoid writes an integer graph output in HTP's fixed parameters, not the model's,
      and does not saturate a float output to the model's range.
    class: wrong values
    workaround: Dequantize the output inside the graph.

  - id: float16-intermediate-overflow
    what: >-
      ReduceL2 and LpPool hold their squares in float16, and Inverse its determinant. Those overflow, or for quantized
      values under 0.001 underflow, though the input and the result both fit. A 16-bit FusedMatMul saturates at
      float16's largest value.
    class: wrong values
    workaround: Scale the input down first.

  - id: float32-infinity
    what: A float32 infinity does not stay one on its way to float16.
    class: wrong values

  - id: four-bit-edges
    what: A 4-bit graph input or output is not packed two values to a byte.
    class: wrong values
    workaround: Use 8 bits at the graph's edges.

  - id: four-bit-saturation
    what: A 4-bit Q followed by its DQ does not saturate to 4 bits.
    class: wrong values

  - id: gather-nd-one-row
    what: GatherND from data of one row reads past it instead of repeating it.
    class: wrong values

  - id: gather-scalar-index
    what: A float Gather with a run-time scalar index on an inner axis leaves rows at zero.
    class: wrong values

  - id: gelu-family-precision
    what: >-
      Gelu, QuickGelu, and a float16 Swish or HardSwish are off by about 0.002 below zero, where their results are
      small. That is several times the error of their definitions in float16. A float Sigmoid is off by as much, which
      shows in a 16-bit output. On 2.9.0, an int16 HardSwish is off by 0.16% of its range, twice as much as before.
    class: wrong values

  - id: gelu-fusion-constants
    what: The Gelu fusion does not check its constants.
    class: wrong values

  - id: gemm-reshape-fusion
    what: >-
      A Reshape beside a Gemm or MatMul is fused even where it changes the last axis, or makes one column a row. The
      result is wrong, or the graph cannot be finalized.
    class: wrong values

  - id: grid-sample-one-pixel
    what: A 16-bit GridSample with align_corners returns zeros for an image of one pixel.
    class: wrong values

  - id: group-norm-rank3-batch
    what: A rank-3 GroupNormalization is wrong for a batch of more than one.
    class: wrong values
    workaround: Reshape to rank 4, or use a batch of one.

  - id: gru-quantized-clipping
    what: >-
      A quantized GRU clips every step's state to the range of the final state, and in 16 bits clips its gates' inputs
      at about 4.
    class: wrong values
    workaround: Quantize the state over the range -1 to 1.

  - id: hard-sigmoid-negative-alpha
    what: A 16-bit HardSigmoid with a negative alpha returns wrong values.
    class: wrong values

  - id: hard-swish-fusion
    what: >-
      In Mul(x, HardSigmoid(x)) the HardSigmoid becomes a HardSwish and the Mul stays, so the result is x times too
      large.
    class: wrong values
    workaround: Use the HardSwish op, or put the HardSigmoid first among the operands.

  - id: int16-weights-clipped
    what: >-
      Static int16 weights above 32,639 are clipped to it, so the largest weights are 0.4% too small. A run-time uint16
      second operand of a Conv, or on 2.9.0 of a MatMul, is clipped near its maximum too.
    class: wrong values
    workaround: Choose a scale that keeps the weights 1% below the end of their range.

  - id: int64-truncated
    what: int64 values are cut to 32 bits without a warning.
    class: wrong values
    workaround: Keep int64 values within 32 bits.

  - id: l2-norm-fusion-epsilon
    what: The L2Norm fusion does not add epsilon to the norm.
    class: wrong values

  - id: l2-norm-wraps
    what: A 16-bit LpNormalization returns its output's maximum for results that should saturate at the minimum.
    class: wrong values
    workaround: Give the output a range that holds every result.

  - id: layer-norm-separate-bias
    what: When a LayerNormalization's bias is added separately, the value before it is clipped to the output's range.
    class: wrong values

  - id: log-16-bit-constant
    what: For some input ranges, such as 0.3 to 9, a 16-bit Log returns the output's minimum throughout.
    class: wrong values

  - id: log-softmax-axis-of-one
    what: Along an axis of size 1, a float LogSoftmax is not zero.
    class: wrong values
    workaround: Replace the op with zeros.

  - id: lpbq-gemm-bias
    what: >-
      A Gemm with low-power blocks mishandles a bias that is not int32. It drops a float one, now and then gives garbage
      even for zeros, and crashes on a uint16 one.
    class: wrong values

  - id: lpbq-gemm-untransposed
    what: A Gemm with low-power blocks is wrong unless it has transB.
    class: wrong values
    workaround: Store the weights transposed, with transB.

  - id: lstm-input-forget
    what: LSTM ignores input_forget.
    class: wrong values

  - id: lstm-precision
    what: A float16 LSTM of 16 hidden units is off by 1% of its range after one step, where one of 6 units is off by 0.05%.
    class: wrong values

  - id: matmul-operand-narrowed
    what: A run-time uint16 second operand of MatMul is narrowed to 8 bits.
    class: wrong values
    workaround: Quantize that operand to symmetric int16, on v73 or later.

  - id: matmul-weights-by-row
    what: MatMul weights quantized along the summed axis are accepted and given the wrong scales.
    class: wrong values
    workaround: Quantize the weights along the output's columns.

  - id: max-pool-stale-padding
    what: A float MaxPool at stride 2 with two columns of end padding reads stale memory there.
    class: wrong values
    workaround: Quantize the op.

  - id: mod-broadcast-dividend
    what: Mod does not broadcast its dividend. It returns zeros, and in uint8 dies of SIGSEGV.
    class: wrong values
    workaround: Expand the dividend first.

  - id: mod-in-float16
    what: An integer Mod is computed in float16, so exact multiples and dividends above 2048 go wrong.
    class: wrong values

  - id: nbits-one-column
    what: MatMulNBits with 8-bit weights of one column gives wrong values.
    class: wrong values

  - id: nbits-saturation
    what: On v81, a MatMulNBits whose 16-bit output saturates returns a value well below the maximum for some such elements.
    class: wrong values
    workaround: Give the output a range that holds every result.

  - id: negative-run-time-index
    what: >-
      Gather, GatherElements, ScatterElements, ScatterND and OneHot do not count a negative run-time index from the end.
      A float Gather fails to run.
    class: wrong values
    workaround: Make the indices non-negative before the op.

  - id: noop-reduction
    what: A reduction with noop_with_empty_axes and no axes reduces all the same.
    class: wrong values
    workaround: Remove the op from the model.

  - id: opset10-coordinates
    what: >-
      A linear Resize and a RoiAlign of opset 10 use half-pixel coordinates, which came only with later opsets. ONNX
      says so of RoiAlign. It is silent on that Resize, for which ONNX Runtime's CPU provider uses asymmetric ones.
    class: wrong values
    workaround: Convert the model to opset 16 or later.

  - id: output-parameters-ignored
    what: >-
      SpaceToDepth, DepthToSpace, a reflecting Pad, and ScatterElements without a reduction copy their input's integers,
      though the output has other parameters.
    class: wrong values
    workaround: Give the input and the output the same scale and zero point.

  - id: pad-edge-garbage
    what: A float edge Pad fills the padding of the last axis with garbage.
    class: wrong values
    workaround: Quantize the op.

  - id: pad-end-unfilled
    what: >-
      A constant Pad at only the end of the last axis leaves row ends unfilled, if it pads the end of another axis too
      or the rows have one element.
    class: wrong values

  - id: pow-negative-results
    what: A 16-bit Pow clamps negative results at minus its output's maximum.
    class: wrong values

  - id: pow-scalar-base
    what: >-
      A Pow in uint8, or in float32 on v68, does not broadcast its base. With a large exponent tensor it dies of
      SIGSEGV.
    class: wrong values

  - id: quantize-rounding
    what: >-
      A Quantize to 8 bits rounds up values that are a thirty-second of a step below the half. The result is one step
      off.
    class: wrong values

  - id: random-uniform-seeded-range
    what: A seeded RandomUniformLike covers only the top of a range that excludes zero.
    class: wrong values

  - id: rank5-broadcast
    what: A MatMul, Pow or Where of rank 5 does not broadcast along its first axis.
    class: wrong values
    workaround: Expand the operand first, or reshape to rank 4.

  - id: reduce-max-axis-of-one
    what: >-
      Along an axis of size 1, the kernel of a quantized ReduceMax or ReduceMin gives up, and the output is left at its
      minimum.
    class: wrong values
    workaround: Remove the op.

  - id: resize-exclude-outside
    what: A cubic Resize ignores exclude_outside.
    class: wrong values

  - id: resize-linear-rank5
    what: A float linear Resize or Upsample of rank 5 returns wrong values.
    class: wrong values
    workaround: Quantize the op.

  - id: resize-nearest-rounding
    what: A nearest Resize ignores nearest_mode. It floors asymmetric coordinates and rounds all others half up.
    class: wrong values
    workaround: Use asymmetric coordinates with floor, or other coordinates with round_prefer_ceil.
    link: https://github.com/microsoft/onnxruntime/pull/16060

  - id: resize-pytorch-half-pixel
    what: >-
      Resize gets pytorch_half_pixel wrong. A nearest one treats it as asymmetric with floor, and a float linear one to
      one pixel as half_pixel.
    class: wrong values
    workaround: Use half_pixel, which is the same for outputs of more than one pixel.

  - id: resize-scales-ignored
    what: >-
      Resize derives its scales from the rounded output size and ignores the given ones. ONNX's text can be read that
      way, but its reference and its tests use the given scales.
    class: wrong values
    workaround: Choose scales that give whole sizes.

  - id: rms-norm-scale-broadcast
    what: RMSNormalization does not broadcast its scale.
    class: wrong values
    workaround: Give the scale the size of the normalized axis.

  - id: roi-align-quantized
    what: >-
      A quantized RoiAlign does not sample as ONNX specifies with sampling_ratio 0. Where a box reaches past the image,
      it differs from ONNX's reference and from HTP's float op.
    class: wrong values
    workaround: State sampling_ratio, and clip the boxes to the image.

  - id: saturation-lost-before-concat
    what: >-
      A quantized Conv or a Q that feeds a Concat is not saturated to its own range if that range includes negative
      values, so a Clip that the quantizer folded into the range is lost.
    class: wrong values

  - id: scaled-softmax-negative
    what: A negative scale is fused into Softmax, which then gives wrong values.
    class: wrong values

  - id: scatter-updates-zero-point
    what: A quantized ScatterElements that adds reads its updates with the zero point of its data.
    class: wrong values
    workaround: Give the data and the updates the same scale and zero point.

  - id: scatter-partial-products
    what: ScatterElements clamps each partial product to the output's range.
    class: wrong values

  - id: shared-constant-rewritten
    what: >-
      Two nodes that need one constant in different forms both get the same form. A Gemm beside one with transB, or a
      Conv beside a ConvTranspose, gives wrong values. Where an elementwise op reads the weights of a Conv, Gemm or
      MatMul, it is wrong or falls back to the CPU, or the graph fails to compile or dies. On 2.9.0 a ScatterND with
      negative indices falls back too.
    class: wrong values
    workaround: Give each node its own copy of the constant.

  - id: sin-cos-precision
    what: >-
      A float Sin or Cos is off by 0.002 in its first period. It loses accuracy with each one, and is off by 0.03 near
      50. 2.9.0 is right to 0.0004.
    class: wrong values
    workaround: Reduce the angle to one period first.

  - id: sixteen-bit-function-precision
    what: >-
      A 16-bit Sqrt, Log or Pow is off by 0.1% to 0.3% of its range, which is the accuracy of 8 or 9 bits. A square is
      exact, unless its exponent passes through a Q node.
    class: wrong values

  - id: softmax-large-logits
    what: >-
      A Softmax or LogSoftmax loses accuracy on logits near 100, though only their differences matter. A uint8
      LogSoftmax returns zeros, as it does for small logits in a wide range.
    class: wrong values
    workaround: Subtract the largest logit first.

  - id: softmax-output-range
    what: A quantized Softmax is off where its output's range ends well below 1, as when the logits are nearly equal.
    class: wrong values
    workaround: Quantize the output over the range 0 to 1.

  - id: softmax-zero-point
    what: An 8-bit Softmax ignores its output's zero point, unless the output is symmetric.
    class: wrong values
    workaround: Give the output the range 0 to 1.

  - id: softplus-large-negative
    what: A 16-bit Softplus returns large values, up to its output's maximum, for inputs near -300.
    class: wrong values

  - id: softplus-mixed-widths
    what: >-
      A Softplus from 8 to 16 bits or the reverse, whose output is then dequantized, returns about 1.4 for results near
      0. One from uint8 to float is wrong for nine rows.
    class: wrong values
    workaround: Give the input and the output one type.

  - id: softplus-precision
    what: Softplus, and Mish with it, is off by 0.01 to 0.02 even on results below 1, which is far past float16's rounding.
    class: wrong values

  - id: stft-float16-window
    what: A float16 STFT with a window returns wrong values.
    class: wrong values

  - id: swish-quantized
    what: >-
      A quantized Swish has its result in the input's scale and zero point, not the output's. So an integer graph output
      is wrong, and a float one has the input's steps and is not saturated. At rank 5 it is up to 8% of its range off.
    class: wrong values
    workaround: Write it as Sigmoid and Mul.

  - id: topk-ties
    what: TopK does not put the lower index first among equal values.
    class: wrong values

  - id: v68-conv-transpose-mixed-signs
    what: On v68, an int8 ConvTranspose applies run-time uint8 weights back to front.
    class: wrong values
    workaround: Give the weights the type of the input.

  - id: v68-max-pool-rescaled
    what: On v68, a padded uint8 MaxPool whose output has other parameters than its input is up to 4 steps off.
    class: wrong values
    workaround: Give the output the input's scale and zero point.

  - id: v68-max-pool-zero-padding
    what: On v68, a float32 MaxPool counts padding as zero.
    class: wrong values
    workaround: Quantize the op, or use float16.

  - id: v68-padding-after-dequantize
    what: On v68, a float Pad, Conv or ConvTranspose that reads a uint8 DQ pads with the DQ's lowest value.
    class: wrong values
    workaround: Quantize the whole op.

  - id: v68-pow-negative-base
    what: On v68, a float Pow whose exponent comes from a 16-bit DQ gives NaN for a negative base, though the exponent is 2.
    class: wrong values

  - id: v68-space-to-depth
    what: On v68, a float32 SpaceToDepth of a few channels returns garbage.
    class: wrong values

  - id: v69-matmul-few-rows
    what: >-
      On v69, a 16-bit MatMul of several heads with only a row or two each is wrong when another op computes those rows, as in
      the attention of a decoding step.
    class: wrong values
    workaround: Give each head a MatMul of its own, or use 8-bit or float16 activations.

  - id: v81-nbits-one-token
    what: On v81, a MatMulNBits of one row of 512 uint16 activations is wrong in a quarter of its columns.
    class: wrong values
    workaround: Use float16 activations.

  - id: v81-softmax-infinity
    what: On v81, a float32 Softmax gives the weight of a row to its elements of minus infinity.
    class: wrong values
    workaround: Mask with a finite value that float16 holds, such as -10,000.

  - id: conv3d-int4
    what: >-
      A 3D convolution with int4 weights is accepted and then fails to finalize. A transposed one with a run-time bias
      dies of SIGSEGV.
    class: crash
    workaround: Use 8-bit weights.

  - id: empty-tensor
    what: >-
      Most ops are accepted with a tensor that has no elements, even as one operand of a Concat. The graph then cannot
      be finalized or run, and a Relu or MatMul dies of SIGFPE.
    class: crash
    workaround: Remove the empty tensor from the model.

  - id: float-pool-crash
    what: >-
      A float pool dies of SIGSEGV at stride 2 over an image of one column, and under some uneven or wide paddings.
      Where an LpPool survives, its values are wrong.
    class: crash

  - id: layer-norm-fusion-output
    what: The LayerNorm fusion swallows a tensor that is also a graph output, and the run aborts or fails.
    class: crash

  - id: lpbq-matmul-vector
    what: A MatMul of a vector by low-power blocks dies of SIGSEGV while it compiles.
    class: crash
    workaround: Give the vector a leading axis of 1.

  - id: lstm-monolithic
    what: An LSTM with enable_htp_monolithic_lstm crashes when it is run.
    class: crash
    workaround: Leave enable_htp_monolithic_lstm off.

  - id: one-element-product-hangs
    what: A Gemm or MatMul of a single element by per-channel weights hangs while it compiles.
    class: crash
    workaround: Quantize the weights with one scale.

  - id: rank5-not-refused
    what: >-
      The provider takes ops at a rank, nearly always 5, that HTP does not have them for. The process dies, or the graph
      fails to finalize or to run.
    class: crash
    workaround: Reshape to rank 4 around the op.

  - id: same-padding-underflow
    what: SAME padding kills the process where the stride skips the last elements, so that no padding is needed.
    class: crash
    workaround: State `pads` instead of `auto_pad`.

  - id: stateful-ops-crash
    what: Qualcomm's Buffer, StatefulGru and StatefulLstm compile, and then die of SIGSEGV when the simulator runs them.
    class: crash

  - id: transpose-reshape-crash
    what: A Transpose, a Reshape to rank 1 and another Transpose die of SIGABRT.
    class: crash

  - id: blocked-matmul-batch
    what: A MatMul with blocked weights and a batch of more than one is accepted and then fails to finalize.
    class: accepted and then failing
    workaround: Fold the batch into the rows.

  - id: conv-groups-stride4
    what: A padded float Conv with groups and stride 4 compiles and then aborts its run.
    class: accepted and then failing

  - id: data-dependent-output
    what: An output of data-dependent size is compiled for its largest size, so a smaller declared one fails to run.
    class: accepted and then failing
    workaround: Declare the output at its largest size.

  - id: graph-splitting
    what: With enable_htp_graph_splitting, the graph compiles but is run without its inputs and outputs.
    class: accepted and then failing
    workaround: Leave enable_htp_graph_splitting off.

  - id: lstm-bfloat16
    what: A bfloat16 LSTM is accepted and then fails to finalize.
    class: accepted and then failing
    workaround: Use float16.

  - id: matmul-run-time-int16
    what: A MatMul of uint16 by a run-time symmetric int16 operand is accepted and then cannot be finalized.
    class: accepted and then failing
    workaround: Make the second operand int8.

  - id: mean-float16
    what: A float16 Mean is accepted, and then the QNN graph cannot be composed.
    class: accepted and then failing
    workaround: Write it as Add and Mul.

  - id: partition-without-inputs
    what: >-
      The provider takes a partition that holds only constants, and QNN refuses a graph without inputs. This happens to
      a constant Range with the optimizer off, and to what a rank-6 Swish or float16 Gelu is expanded into.
    class: accepted and then failing
    workaround: Leave the optimizer on, and reshape to a lower rank around the op.

  - id: per-channel-operand-not-composed
    what: >-
      An Add, Mul, PRelu, or layer, instance or RMS normalization with a per-channel uint8 operand is accepted, and then the QNN
      graph cannot be composed.
    class: accepted and then failing

  - id: prelu-16-bit-slope
    what: A 16-bit PRelu of rank 4 whose slope varies along axis 1 is accepted and then cannot be finalized.
    class: accepted and then failing

  - id: random-shape-input
    what: A graph fails to run if an input only gives a random op its shape.
    class: accepted and then failing
    workaround: Use the op that takes its shape as an attribute.

  - id: rank6-fusion-rescaled
    what: A rank-6 Transpose between Reshapes is accepted with input and output parameters that differ, and cannot be finalized.
    class: accepted and then failing
    workaround: Give the output the input's scale and zero point.

  - id: reciprocal-float-output
    what: A Reciprocal with a quantized input and a float output is accepted and then cannot be finalized.
    class: accepted and then failing
    workaround: Quantize the output.

  - id: refused-after-layout-change
    what: >-
      The provider takes the node and then refuses it in NHWC layout, so the session fails to open instead of falling
      back.
    class: accepted and then failing
    workaround: Keep the node off the provider, or use a type that HTP has for it.
    link: https://github.com/microsoft/onnxruntime/issues/21848

  - id: relu-rescale-limit
    what: A 16-bit Relu whose output scale is far below its input's is accepted and then cannot be finalized.
    class: accepted and then failing

  - id: rms-norm-axis-of-one
    what: Along an axis of size 1, a uint8 RMSNormalization is accepted and then cannot be finalized.
    class: accepted and then failing

  - id: scaled-softmax-axis
    what: Mul and Softmax are fused even off the last axis, where the fused op fails to finalize.
    class: accepted and then failing

  - id: sequence-at-unknown-shape
    what: The provider takes a SequenceAt whose output has no stated shape, and the run fails if another op reads it.
    class: accepted and then failing
    workaround: State the output's shape in the model's value_info.

  - id: slice-int32-step
    what: An int32 Slice with a step along its first axis is accepted and then cannot be finalized.
    class: accepted and then failing

  - id: stft-not-finalized
    what: STFT with a run-time window or with quantized data is accepted and then cannot be finalized.
    class: accepted and then failing
    workaround: Use float data and a static window.

  - id: swish-quantized-alpha
    what: A quantized Swish with an alpha is accepted, and then the QNN graph cannot be composed.
    class: accepted and then failing

  - id: v68-no-kernel
    what: >-
      v68 accepts ops for which it has no kernel, and then cannot finalize the graph. Many float ops are among them, and
      so are the quantized or integer Selu, ThresholdedRelu, Mod, RoiAlign, ScatterND and NonMaxSuppression.
    class: accepted and then failing
    workaround: Use v69 or later. Quantizing a float op often helps too.

  - id: arithmetic-mixed-signs-refused
    what: An Add, Sub, Mul or Div of a uint8 and an int8 input falls back to the CPU. 2.7.0 took it.
    class: missed optimization
    workaround: Give both inputs one type.

  - id: cast-float16-to-bool-refused
    what: A Cast from float16 to bool falls back to the CPU. 2.6.0 took it.
    class: missed optimization

  - id: channel-shuffle-fusion-missed
    what: >-
      The ChannelShuffle fusion misses a quantized pattern, and on 2.7.0 a float one too, since ONNX Runtime first moves
      the layout Transpose into it.
    class: missed optimization

  - id: gelu-fusion-missed
    what: The Gelu fusion misses a pattern with Q/DQ between its ops, so Erf falls back to the CPU.
    class: missed optimization
    workaround: Use the Gelu op, or leave out the Q/DQ inside the pattern.

  - id: group-query-attention-unpinned-refused
    what: GroupQueryAttention falls back to the CPU unless op_affinity gives it to HTP. 2.6.0 took it without.
    class: missed optimization
    workaround: Give GroupQueryAttention to HTP in the op_affinity option.

  - id: lowering-missing-in-2-7
    what: >-
      2.7.0 lacks lowerings that 2.9.0 has: some forms of the SpaceToDepth and LayerNorm fusions, the folding of a converted
      constant, use_native_matmul, and low-power blocks for Gemm.
    class: missed optimization
    workaround: Use 2.9.0.

  - id: nbits-uint8-refused
    what: A MatMulNBits with uint8 activations falls back to the CPU. 2.5.0 took it.
    class: missed optimization
    workaround: Use uint16 or float16 activations.

  - id: rotary-embedding-contrib-refused
    what: The RotaryEmbedding of com.microsoft falls back to the CPU. 2.6.0 took it.
    class: missed optimization
    workaround: Use the standard RotaryEmbedding of opset 23.

  - id: written-softmax-all-axes
    what: >-
      A quantized Exp, a ReduceSum over every axis or over the only row, and a Div, which are a Softmax of the whole
      tensor, are wrong together.
    class: wrong values
    workaround: Reshape the tensor to one axis first.

  - id: folded-relu-lost
    what: >-
      A uint8 Relu that the range of its output makes needless is removed, and that range is then lost when the ops on
      either side are fused. So negative values get through, as in a Relu between a Mul and an Add of scalars, before a
      PRelu, or after (a - b) + b.
    class: wrong values

  - id: grid-sample-pad-pool
    what: A float AveragePool of a padded GridSample returns garbage, though any two of the three ops are right.
    class: wrong values

  - id: silu-after-broadcast
    what: >-
      A 16-bit Sigmoid and Mul, which are a SiLU, are wrong for narrow tensors of over eight rows that an Add, a
      normalization or a ConvTranspose computes.
    class: wrong values

  - id: offloaded-edges-not-rescaled
    what: >-
      With offload_graph_io_quantization, which is the provider's default, ops that only move a graph input to a graph
      output copy its integers, though the output has other parameters. Concat, Slice, Split and DepthToSpace are among
      them.
    class: wrong values
    workaround: Set offload_graph_io_quantization to 0.

  - id: concat-not-rescaled
    what: >-
      A quantized Concat does not rescale an input that certain ops compute, and copies its integers. That happens at
      rank 5, after a GatherElements, and after an op that moves no data, such as an Unsqueeze.
    class: wrong values
    workaround: Give the Concat's inputs and its output the same parameters.

  - id: prelu-scalar-slope
    what: After another op, a uint8 PRelu does not broadcast a run-time scalar slope.
    class: wrong values
    workaround: Make the slope static.

  - id: prelu-after-few-columns
    what: >-
      A PRelu with a slope for each row or channel is wrong after some ops whose result has few columns. One is a float
      MatMul that gives one column of 33 or 41 rows, where 32, 40 and 64 are right. Others are a quantized Gemm,
      ReduceMean or ThresholdedRelu.
    class: wrong values

  - id: matmul-by-vector-with-neighbour
    what: >-
      On 2.9.0, a float MatMul of rank 3 or 4 by a vector is wrong when an activation follows it or an Unsqueeze feeds
      it. 2.7.0 gets it right.
    class: wrong values

  - id: matmul-scalar-bias
    what: With the optimizer off, a scalar that is added to a uint8 MatMul reaches only the first column.
    class: wrong values
    workaround: Leave the optimizer on.

  - id: instance-norm-after-grouped-conv
    what: >-
      A uint8 InstanceNormalization with run-time scale and bias is wrong after a grouped 1D Conv with per-channel
      weights, or a grouped 1D ConvTranspose.
    class: wrong values
    workaround: Quantize the weights with one scale.

  - id: sum-16-bit-axes-of-one
    what: >-
      After some other ops, a 16-bit ReduceSum or ReduceMean over two axes or more is wrong if the first has size 1. As
      a rule it returns its output's minimum throughout.
    class: wrong values
    workaround: Leave the axes of size 1 out of `axes`.

  - id: cast-pair-dropped
    what: A Cast from float32 to int32 or int64 and a Cast back leave the fractions in place.
    class: wrong values

  - id: hard-sigmoid-ninth-row
    what: >-
      After a Clip without bounds, a Concat or a ConvTranspose, a float HardSigmoid is wrong for nine rows of one
      element. With eight it is right.
    class: wrong values

  - id: first-power
    what: >-
      A float Pow with the exponent 1 is wrong after a Concat with a constant along the first axis, and gives 131,008
      for the zeros of a PRelu.
    class: wrong values
    workaround: Remove the Pow.

  - id: leaky-relu-wraps
    what: >-
      On 2.9.0, a LeakyRelu from 16 bits to symmetric 8 bits returns its output's minimum for the largest result. 2.7.0
      gets it right.
    class: wrong values

  - id: rms-norm-over-eight-rows
    what: A float RMSNormalization is wrong if its third axis from the end is longer than 8.
    class: wrong values
    workaround: Reshape the input to two axes.

  - id: conv-one-channel-stride3
    what: A float 1D Conv of one channel with a kernel of 1 and stride 3 returns garbage.
    class: wrong values

  - id: conv-one-channel-one-column
    what: >-
      On 2.9.0, a float Conv of one channel is wrong for an image of one row or column that its kernel covers. 2.7.0
      gets it right.
    class: wrong values

  - id: average-pool-one-column
    what: A padded 3x3 AveragePool of an image of one column is off by half, in float as in uint8.
    class: wrong values

  - id: pad-int8-zero
    what: An int8 Pad without a constant does not fill its padding with zeros.
    class: wrong values
    workaround: Quantize to uint8.

  - id: matmul-rank5-weights
    what: On 2.9.0, a uint8 MatMul of rank 5 by static weights of rank 2 is wrong. 2.7.0 leaves it to the CPU.
    class: wrong values
    workaround: Reshape to rank 4.

  - id: reduce-int32-rank5
    what: An int32 ReduceSum or ReduceMin along the first of five axes is wrong.
    class: wrong values

  - id: split-rows
    what: >-
      A Split of 17 or 33 rows into narrow parts along the last axis gets the last row of its first part wrong, in float
      as in uint8.
    class: wrong values

  - id: log-softmax-of-two
    what: A 16-bit LogSoftmax of two close values is off by a tenth of its range. Of four values it is right.
    class: wrong values

  - id: selu-tiny-scale
    what: A uint8 Selu of values under 0.001 is off by 5% of its range.
    class: wrong values

  - id: reshape-rescaled
    what: >-
      On 2.9.0, a Reshape or Flatten whose output has other parameters or another type than its input skips elements,
      and at larger sizes dies of SIGSEGV. So does a change of type before a LayerNormalization, or in a reduction that
      drops an axis. 2.7.0 gets them right.
    class: wrong values
    workaround: Give the output the type and the parameters of the input.

  - id: conv-depthwise-int4
    what: A 16-bit depthwise Conv with a kernel of 1 and per-channel int4 weights dies of SIGSEGV.
    class: crash
    workaround: Use 8-bit weights.

  - id: int64-output-after-transpose
    what: >-
      A graph fails to compile or to run if an int64 output passes through a Transpose, such as the one that the layout
      change puts after an ArgMax or a Where.
    class: accepted and then failing

  - id: int8-attention-after-cpu
    what: An int8 MatMul, Softmax and MatMul cannot be finalized if a CPU node computes the first one's second operand.
    class: accepted and then failing
    workaround: Quantize to uint8.

  - id: softmax-first-axis-reduced
    what: >-
      A Softmax along the first axis cannot be finalized together with a 16-bit ReduceSum that drops the last, or on
      2.9.0 with a TopK along another.
    class: accepted and then failing

  - id: pad-axes-after-layout-change
    what: >-
      A Pad with `axes` fails to run after a Conv, a pool or a DepthToSpace, once the layout change has rewritten its
      operands.
    class: accepted and then failing
    workaround: Give the pads of every axis, and no `axes`.

  - id: mish-context-not-saved
    what: A quantized Mish opens in a session, but saving it as an EP context model fails with INVALID_GRAPH.
    class: accepted and then failing

  - id: cancelling-terms
    what: >-
      (a - b) + b is replaced by a, even where b broadcasts it to a larger shape. The rest of the output is garbage, or
      the graph cannot be finalized.
    class: wrong values
    workaround: Expand a to the result's shape first.

  - id: hard-swish-negative-products
    what: A uint8 HardSwish after a Conv, Gemm or MatMul is wrong if all its inputs are negative. By itself it is right.
    class: wrong values

  - id: pad-after-quantized-add
    what: >-
      After a uint8 Conv and a residual Add, a Pad without a constant fills its padding with another value than zero.
    class: wrong values

  - id: average-pool-counted-same
    what: A uint8 1D AveragePool with SAME padding and count_include_pad returns zeros.
    class: wrong values

  - id: scatter-uint8-one-less
    what: A ScatterElements that adds plain uint8 values returns one less than it should, in nearly every element.
    class: wrong values
    workaround: Cast the operands to int32.

  - id: div-by-two-floors
    what: An int32 Div by a static 2 rounds negative quotients down, and not toward zero. A Div by 3 or by -2 is right.
    class: wrong values

  - id: cast-rounds
    what: >-
      A Cast to an integer type rounds to the nearest integer, and not toward zero, in three settings: for nine computed
      uint8 rows of one element, to int64 for a node on the CPU, and from uint8 with offloaded edges.
    class: wrong values

  - id: max-of-conv-and-product
    what: >-
      On 2.9.0, a float Max of a Conv's result, its product with a matrix and a scalar is wrong. 2.7.0 gets it right.
    class: wrong values

  - id: attention-16-bit-precision
    what: A 16-bit Attention has each row of its result off by a factor of its own, and by up to 0.2% of its range.
    class: wrong values

  - id: softmax-of-zeros
    what: A 16-bit MatMul of a Softmax is wrong if the logits are zero throughout, as after a Relu of negative values.
    class: wrong values

  - id: sub-large-scalar
    what: >-
      A uint8 Sub of a run-time scalar that is over ten times the other operand's values has all its results off by one
      amount, if its output's range is wide.
    class: wrong values

  - id: clip-leaky-relu-crash
    what: A float Mul of a LeakyRelu and a Clip without bounds, both of one tensor, dies of SIGSEGV while it compiles.
    class: crash
    workaround: Remove the Clip.

  - id: max-pool-16-bit-stride4
    what: A padded 16-bit MaxPool with a kernel and stride of 4 dies of SIGSEGV.
    class: crash

  - id: where-conv-concat-crash
    what: A uint8 Concat of a Where's result and a Conv of it dies of SIGSEGV while it compiles.
    class: crash

  - id: int64-scalar-gather
    what: Two Gathers that pick one element of a computed int64 matrix are accepted and then cannot be finalized.
    class: accepted and then failing

  - id: bool-gather-cast
    what: >-
      A Gather, GatherElements or GatherND of bools, with a Cast to a quantized output after it, is accepted and then
      cannot be finalized.
    class: accepted and then failing
    workaround: Cast before gathering.

  - id: bool-scalar-cast
    what: >-
      A comparison of computed integers, one of them a scalar, is accepted and then cannot be finalized if a Cast to
      float or a float Where of scalars reads it.
    class: accepted and then failing

  - id: offloaded-float-input
    what: >-
      With offload_graph_io_quantization, a float graph input that one op reads directly and another through a Q node
      makes the graph fail to compile or to run.
    class: accepted and then failing
    workaround: Set offload_graph_io_quantization to 0.

  - id: where-signed-broadcast
    what: >-
      An int8 or int16 Where that broadcasts a column against a row is accepted and then cannot be finalized, if an
      operand is computed or the graph's edges are offloaded.
    class: accepted and then failing
    workaround: Expand the operands to one shape first.

  - id: rms-norm-of-scalar
    what: An RMS normalization of a scalar, written out as seven float ops, is accepted and then cannot be finalized.
    class: accepted and then failing

  - id: gather-nd-scalar-result
    what: A GatherND whose result is a scalar fails to compile if a Tan reads it.
    class: accepted and then failing

  - id: instance-norm-of-constant
    what: A uint8 InstanceNormalization whose data is static is accepted and then cannot be finalized.
    class: accepted and then failing

  - id: batch-norm-before-widening-matmul
    what: >-
      A MatMul or Gemm with per-channel uint8 weights and a 16-bit output cannot be finalized after some ops, such as a
      BatchNormalization of rank 2 or a Cast from bool.
    class: accepted and then failing

  - id: layer-norm-mixed-widths-refused
    what: On v68 and v69, a LayerNormalization from 8 to 16 bits falls back to the CPU. 2.7.0 took it.
    class: missed optimization

  - id: outer-broadcast-with-neighbour
    what: >-
      A float Add of a column and a static row computes only its first column if a Mul by a constant, or an op that
      moves nothing, follows it.
    class: wrong values
    workaround: Expand the column to the result's shape first.

  - id: sigmoid-of-broadcast-columns
    what: A float Sigmoid is wrong after a Mul that broadcasts one column of 16 rows over a batch of three.
    class: wrong values

  - id: gate-by-global-max
    what: >-
      A float Mul by the result of a GlobalMaxPool is wrong for a batch of two images of one row, if another op reads
      the product.
    class: wrong values

  - id: compare-column-before-cast
    what: A comparison of a column of 16 rows is wrong if it is cast to a quantized tensor that another op reads.
    class: wrong values

  - id: matmul-scalar-result-added
    what: >-
      A float MatMul of a vector that gives one element compiles, and then fails to run if an Add broadcasts that
      element.
    class: accepted and then failing

  - id: conv-transpose-groups-with-neighbour
    what: >-
      A uint8 Add of one value for each channel is wrong after a grouped 1D ConvTranspose that multiplies its channels.
    class: wrong values

  - id: gemm-int8-offloaded-crash
    what: >-
      With offload_graph_io_quantization, an int8 Gemm with per-channel weights and a run-time bias dies of SIGSEGV
      while it compiles.
    class: crash
    workaround: Set offload_graph_io_quantization to 0.

  - id: einsum-int16-offloaded
    what: With offload_graph_io_quantization, an int16 Einsum of 1x1 matrices is accepted and then cannot be finalized.
    class: accepted and then failing
    workaround: Set offload_graph_io_quantization to 0.

  - id: int64-gather-after-cpu
    what: >-
      An int64 Gather with a scalar index writes 32-bit values into its 64-bit result, if a node on the CPU reads that.
    class: wrong values

  - id: gather-axis-of-one
    what: A Gather along an axis of size 1 is wrong if its indices have two axes.
    class: wrong values

  - id: gemm-unused-bias
    what: >-
      With beta 0, a Gemm leaves its run-time bias out of the QNN graph, and the session then fails to open or to run.
    class: accepted and then failing
    workaround: Remove the bias.

  - id: gemm-transposed-per-channel
    what: >-
      A uint8 Gemm with transA and transB is wrong if its second operand is a run-time column that is quantized per
      channel.
    class: wrong values

  - id: layer-norm-int16-scale
    what: An int16 LayerNormalization ignores the zero point of a run-time scale.
    class: wrong values
    workaround: Quantize the scale symmetrically.

  - id: log-softmax-wide-output
    what: >-
      A uint8 LogSoftmax of 129 values has all its results three or four steps too low if its output's range is four
      times as wide as they need.
    class: wrong values

  - id: pad-before-mean-crash
    what: A float Pad of a computed matrix and a ReduceMean along the padded axis die of SIGSEGV.
    class: crash

  - id: conv-gate-of-floats
    what: A Mul of a float tensor by a quantized Conv's result of one pixel is wrong for a batch of three.
    class: wrong values

  - id: int64-add-between-reshapes
    what: An int64 Add of a scalar between a Reshape and an Unsqueeze gets half of its elements wrong.
    class: wrong values

  - id: silu-wide-input
    what: A 16-bit Sigmoid and Mul, which are a SiLU, return zero for small negative inputs if others are below -1,000.
    class: wrong values
