"""The op types of QNN's own graphs, as `expect.qnn_ops` and --dump-json spell them."""

_ELEMENT_WISE = """
    Abs Add And Asin Atan Binary Ceil Cos Divide Equal Exp Floor FloorDiv Fmod Greater GreaterEqual Less LessEqual Log
    Maximum Minimum Mod Multiply Mux Neg Neuron Not NotEqual Or Power Round Rsqrt Select Sign Sin Softplus SquareRoot
    SquaredDifference Subtract Unary Xor
"""
_OTHERS = """
    Argmax Argmin BatchToSpace Batchnorm Buffer Cast ChannelShuffle Concat Conv2d Conv3d Convert CumulativeSum
    DepthToSpace DepthWiseConv2d Dequantize DetectionOutput Elu ExpandDims FullyConnected Gather GatherElements GatherNd
    Gelu GridSample GroupNorm GroupQueryAttention Gru HadamardTransform HardSwish InstanceNorm IsInf IsNan L2Norm
    L2Pool2d LayerNorm LogSoftmax Logit Lrn Lstm MatMul MultiClassNms NonMaxSuppression NonZero OneHot Pack Pad
    PoolAvg2d PoolAvg3d PoolMax2d PoolMax3d Prelu Quantize RandomNormalLike RandomUniformLike ReduceMax ReduceMean
    ReduceMin ReduceProd ReduceSum Relu Relu1 Relu6 ReluMinMax Reshape Resize ResizeBilinear ResizeNearestNeighbor
    RmsNorm RoiAlign RoiPooling RotaryEmbedding ScatterElements ScatterNd Sigmoid Softmax SpaceToBatch SpaceToDepth
    Split Squeeze Stft StridedSlice Tanh Tile TopK Transpose TransposeConv2d TransposeConv3d UnPack
"""
QNN_OPS = frozenset([*(f"ElementWise{name}" for name in _ELEMENT_WISE.split()), *_OTHERS.split()])
