# Written by `qnn-cases accept`.
format: 1
setups:
  - backend: htp
    provider: 2.7.0
    sdk: 2.51.0
    arch: v68
    soc: 30
    simulator: true
    platform: linux-x86_64
    except: &list1
      activations.yaml:
        - types[Elu-bfloat16]
        - types[Gelu-bfloat16]
        - types[HardSigmoid-bfloat16]
        - types[HardSwish-bfloat16]
        - types[LeakyRelu-bfloat16]
        - types[Mish-bfloat16]
        - types[Relu-bfloat16]
        - types[Selu-bfloat16]
        - types[Sigmoid-bfloat16]
        - types[Softplus-bfloat16]
        - types[Swish-bfloat16]
        - types[Tanh-bfloat16]
        - types[ThresholdedRelu-bfloat16]
        - types[com.microsoft.QuickGelu-bfloat16]
      argmax.yaml:
        - types[ArgMax-bfloat16]
        - types[ArgMin-bfloat16]
      arithmetic.yaml:
        - both_static[bfloat16]
        - chain[bfloat16]
        - types[Add-bfloat16]
        - types[Div-bfloat16]
        - types[Mul-bfloat16]
        - types[Sub-bfloat16]
      attention.yaml:
        - types[bfloat16]
      batch_normalization.yaml:
        - types[bfloat16]
      clip.yaml:
        - bfloat16
      compare.yaml:
        - types[Equal-bfloat16]
        - types[Greater-bfloat16]
        - types[GreaterOrEqual-bfloat16]
        - types[Less-bfloat16]
        - types[LessOrEqual-bfloat16]
      conv.yaml:
        - bfloat16[bfloat16-1d]
        - bfloat16[bfloat16-3d]
        - bfloat16[bfloat16-depthwise]
        - bfloat16[bfloat16-plain]
      conv_transpose.yaml:
        - weights[bfloat16-1d]
        - weights[bfloat16-2d]
        - weights[bfloat16-3d]
      cumsum.yaml:
        - types[bfloat16]
      einsum.yaml:
        - static_operand[bfloat16-matrix]
        - static_operand[bfloat16-scores]
      gemm.yaml:
        - weights[bfloat16-plain]
        - weights[bfloat16-transposed]
      group_normalization.yaml:
        - types[bfloat16]
      instance_normalization.yaml:
        - types[bfloat16]
      isnan.yaml:
        - mixed[bfloat16-2x1x3x1x2]
        - mixed[bfloat16-3x4]
      layer_normalization.yaml:
        - types[bfloat16]
      lp_normalization.yaml:
        - bfloat16[bfloat16]
      lrn.yaml:
        - alexnet[bfloat16]
      lstm.yaml:
        - directions[bfloat16-both]
        - directions[bfloat16-forward]
        - directions[bfloat16-reverse]
      matmul.yaml:
        - float
        - float_broadcast
        - types[bfloat16-batch-false]
        - types[bfloat16-batch-true]
        - types[bfloat16-matrix-false]
        - types[bfloat16-matrix-true]
      matmul_nbits.yaml:
        - types[bfloat16]
      pow.yaml:
        - run_time_exponent[bfloat16-2x3x5x7]
        - run_time_exponent[bfloat16-3x1x7]
      prelu.yaml:
        - negative_and_steep_slopes[bfloat16]
      reduce.yaml:
        - types[ReduceL2-bfloat16]
        - types[ReduceLogSumExp-bfloat16]
        - types[ReduceMax-bfloat16]
        - types[ReduceMean-bfloat16]
        - types[ReduceMin-bfloat16]
        - types[ReduceSum-bfloat16]
      rms_normalization.yaml:
        - types[rms-bfloat16]
      rotary_embedding.yaml:
        - types[bfloat16]
      rounding.yaml:
        - types[Ceil-bfloat16]
        - types[Floor-bfloat16]
        - types[Round-bfloat16]
        - types[Sign-bfloat16]
      softmax.yaml:
        - types[LogSoftmax-bfloat16]
        - types[Softmax-bfloat16]
      topk.yaml:
        - types[0-bfloat16]
        - types[1-bfloat16]
      unary_math.yaml:
        - types[Abs-bfloat16]
        - types[Asin-bfloat16]
        - types[Atan-bfloat16]
        - types[Cos-bfloat16]
        - types[Exp-bfloat16]
        - types[Log-bfloat16]
        - types[Neg-bfloat16]
        - types[Reciprocal-bfloat16]
        - types[Sin-bfloat16]
        - types[Sqrt-bfloat16]
        - types[Tan-bfloat16]
      variadic.yaml:
        - types[Max-bfloat16]
        - types[Mean-bfloat16]
        - types[Min-bfloat16]
        - types[Sum-bfloat16]
      where.yaml:
        - types[bfloat16]
  - backend: htp
    provider: 2.7.0
    sdk: 2.51.0
    arch: v69
    soc: 36
    simulator: true
    platform: linux-x86_64
    except: *list1
  - backend: htp
    provider: 2.7.0
    sdk: 2.51.0
    arch: v73
    soc: 43
    simulator: true
    platform: linux-x86_64
    except: *list1
  - backend: htp
    provider: 2.7.0
    sdk: 2.51.0
    arch: v75
    soc: 57
    simulator: true
    platform: linux-x86_64
    except: *list1
  - backend: htp
    provider: 2.7.0
    sdk: 2.51.0
    arch: v79
    soc: 69
    simulator: true
    platform: linux-x86_64
    except: *list1
  - backend: htp
    provider: 2.7.0
    sdk: 2.51.0
    arch: v81
    soc: 88
    simulator: true
    platform: linux-x86_64
    except: &list2
      matmul.yaml:
        - float
        - float_broadcast
  - backend: htp
    provider: 2.9.0
    sdk: 2.53.0
    arch: v68
    soc: 30
    simulator: true
    platform: linux-x86_64
    except: *list1
  - backend: htp
    provider: 2.9.0
    sdk: 2.53.0
    arch: v69
    soc: 36
    simulator: true
    platform: linux-x86_64
    except: *list1
  - backend: htp
    provider: 2.9.0
    sdk: 2.53.0
    arch: v73
    soc: 43
    simulator: true
    platform: linux-x86_64
    except: *list1
  - backend: htp
    provider: 2.9.0
    sdk: 2.53.0
    arch: v75
    soc: 57
    simulator: true
    platform: linux-x86_64
    except: *list1
  - backend: htp
    provider: 2.9.0
    sdk: 2.53.0
    arch: v79
    soc: 69
    simulator: true
    platform: linux-x86_64
    except: *list1
  - backend: htp
    provider: 2.9.0
    sdk: 2.53.0
    arch: v81
    soc: 88
    simulator: true
    platform: linux-x86_64
    except: *list2
  - backend: htp
    provider: 2.7.0
    sdk: 2.51.0
    arch: v73
    soc: 43
    simulator: true
    platform: windows-x86_64
    only: &list3
      found/elements.yaml:
        - transposes_around_a_flattening
      found/odd_forms.yaml:
        - int32_sum_at_rank5
      fusion_normalization.yaml:
        - layer_norm[null-shared_difference]
      pad.yaml:
        - modes[uint8-reflect-rank5]
      sweeps/empty.yaml:
        - batch[MaxPool+empty]
  - backend: htp
    provider: 2.9.0
    sdk: 2.53.0
    arch: v73
    soc: 43
    simulator: true
    platform: windows-x86_64
    only: *list3
