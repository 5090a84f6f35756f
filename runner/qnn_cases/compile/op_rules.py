"""Op facts that depend on a node's attributes."""

from onnx import NodeProto, helper

from qnn_cases.op_facts import facts


def attribute(node: NodeProto, name: str, default: object = None) -> object:
    return next((helper.get_attribute_value(entry) for entry in node.attribute if entry.name == name), default)


def keeps_parameters(node: NodeProto) -> bool:
    """Whether the node's outputs stay within the range of its first operand."""
    if node.op_type == "Resize":
        return attribute(node, "mode") != b"cubic" and not attribute(node, "extrapolation_value")
    if node.op_type == "Pad":
        has_value = any(node.input[2:3]) or attribute(node, "value")
        return attribute(node, "mode", b"constant") != b"constant" or not has_value
    return facts(node.op_type).moves_values
