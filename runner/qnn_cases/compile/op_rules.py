"""What a quantizer does for particular ops. docs/quantization.md lists these tables."""

from onnx import NodeProto, helper

# The operand slots of the input, the weight and the bias.
BIAS_SLOTS = dict.fromkeys(
    (
        *("BatchNormalization", "Conv", "ConvTranspose", "Gemm"),
        *("GroupNormalization", "InstanceNormalization", "LayerNormalization"),
    ),
    (0, 1, 2),
)

# Float operands that steer an op, and so stay float.
PARAMETER_SLOTS = {
    "Clip": (1, 2),
    "DequantizeLinear": (1,),
    "Dropout": (1,),
    "MatMulNBits": (2, 3, 5),
    "NonMaxSuppression": (3, 4),
    "OneHot": (0, 1, 2),
    "Pad": (2,),
    "QuantizeLinear": (0, 1),
    "Range": (0, 1, 2),
    "Resize": (1, 2),
    "Upsample": (1,),
}

# Ops that only move or pick the values of their first operand.
MOVES_VALUES = frozenset(
    (
        *("Compress", "DepthToSpace", "Dropout", "Expand", "Flatten", "Gather", "GatherElements", "GatherND"),
        *("GlobalMaxPool", "Identity", "MaxPool", "Pad", "Reshape", "Resize", "ReverseSequence", "Slice"),
        *("SpaceToDepth", "Split", "Squeeze", "Tile", "TopK", "Transpose", "Trilu", "Unsqueeze", "Upsample"),
    )
)


def attribute(node: NodeProto, name: str, default: object = None) -> object:
    return next((helper.get_attribute_value(entry) for entry in node.attribute if entry.name == name), default)


def keeps_parameters(node: NodeProto) -> bool:
    """Whether the node's outputs stay within the range of its first operand."""
    if node.op_type == "Resize":
        return attribute(node, "mode") != b"cubic" and not attribute(node, "extrapolation_value")
    if node.op_type == "Pad":
        has_value = any(node.input[2:3]) or attribute(node, "value")
        return attribute(node, "mode", b"constant") != b"constant" or not has_value
    return node.op_type in MOVES_VALUES
