"""What follows what in real networks. An op that is listed twice is twice as likely."""

from qnn_cases.tools.fuzz.draw import Value

_ACTIVATIONS = "Relu Relu Relu Clip Clip Sigmoid Tanh HardSwish HardSigmoid Gelu LeakyRelu PRelu Elu Softplus"
_POOLS = "MaxPool AveragePool AveragePool GlobalAveragePool ReduceMean"
_NORMALIZATIONS = "BatchNormalization InstanceNormalization GroupNormalization LayerNormalization"
_LAYOUT = "Reshape Reshape Transpose Transpose Flatten Squeeze Unsqueeze Split Slice Gather"
_ARITHMETIC = "Add Add Add Mul Mul Sub Div"
_RESAMPLING = "Resize Resize ConvTranspose DepthToSpace SpaceToDepth Pad"
_LAYERS = "Conv Conv Conv Conv MatMul MatMul Gemm"

_AFTER = (
    ("Conv ConvTranspose", f"{_ACTIVATIONS} {_NORMALIZATIONS} {_ARITHMETIC} {_POOLS} Conv Concat Reshape Transpose"),
    ("MatMul Gemm Einsum", f"{_ACTIVATIONS} {_ARITHMETIC} Add Add Softmax Softmax Reshape Transpose Split MatMul"),
    (_ACTIVATIONS, f"{_LAYERS} {_LAYERS} {_POOLS} {_RESAMPLING} Mul Mul Add Add Concat Concat Reshape"),
    (_NORMALIZATIONS, f"{_ACTIVATIONS} {_LAYERS} Add Mul Reshape Transpose"),
    (_POOLS, f"{_LAYERS} Flatten Reshape Concat Concat Add Sub Mul Relu Sigmoid Resize BatchNormalization"),
    (_ARITHMETIC, f"{_ACTIVATIONS} {_LAYERS} {_ARITHMETIC} {_NORMALIZATIONS} {_POOLS} Softmax Concat ReduceSum"),
    (f"{_LAYOUT} Expand Tile", f"{_LAYOUT} {_LAYERS} {_ARITHMETIC} MatMul Softmax Concat Concat LayerNormalization"),
    (f"{_RESAMPLING} Concat", f"{_LAYERS} {_POOLS} Concat Add Relu Reshape Transpose BatchNormalization Sigmoid"),
    ("Softmax LogSoftmax", "MatMul MatMul MatMul Mul Reshape Transpose Conv ReduceSum ReduceMax TopK ArgMax Slice"),
)
COMMON = tuple(f"{_ACTIVATIONS} {_POOLS} {_LAYOUT} {_ARITHMETIC} {_LAYERS} {_LAYERS} Concat Resize Softmax".split())
_OF_OTHER_TYPES = {
    "bool": ("Where", "Where", "Where", "Cast", "Cast", "Not", "And", "Or"),
    "float16": ("Cast",),
}
_OF_INTEGERS = ("Cast", "Cast", "Add", "Mul", "Equal", "Reshape", "Unsqueeze", "Concat", "Slice", "Gather")
_SUCCESSORS = {op: tuple(followers.split()) for ops, followers in reversed(_AFTER) for op in ops.split()}


def successors(value: Value) -> tuple[str, ...]:
    if value.dtype != "float32":
        return _OF_OTHER_TYPES.get(value.dtype, _OF_INTEGERS)
    return _SUCCESSORS.get(value.op, COMMON)
