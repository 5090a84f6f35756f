"""What sets a case apart. In a shrunk case, every trait that is left is one that the failure needs."""

from collections.abc import Iterator

from qnn_cases.case.labels import op_labels, type_label
from qnn_cases.case.parse import as_list
from qnn_cases.case.types import Case, Node, Tensor

Traits = frozenset[str]

EMPTY = "an empty tensor"
MANY_AXES = "over four axes"


def traits(case: Case) -> Traits:
    found = {*op_labels(case), *_type_traits(case)}
    for node in case.nodes:
        found.update(f"{node.op} {trait}" for trait in _node_traits(node, case))
    shapes = [tensor.shape or () for tensor in case.inputs.values()]
    if any(0 in shape for shape in shapes):
        found.add(EMPTY)
    if any(len(shape) > 4 for shape in shapes):
        found.add(MANY_AXES)
    return frozenset(found)


def arithmetic(case: Case) -> str:
    """Each kind has kernels of its own, so a failure in one says nothing of another until it is seen there."""
    type_name = type_label(case)
    if "float" in type_name:
        return "float"
    if not case.asks_for_qdq:
        return "integer"
    return "16-bit" if "16" in type_name else "8-bit"


def _type_traits(case: Case) -> Iterator[str]:
    if "precision" in case.stated:
        yield case.precision
    if "quant" in case.stated and type_label(case).startswith("int"):
        yield "signed activations"
    for tensor in case.tensors.values():
        yield "a conversion" if len(tensor.quant or ()) > 1 else "a result with its own quantization"


def _node_traits(node: Node, case: Case) -> Iterator[str]:
    for name, value in node.attrs.items():
        yield f"{name} {value}" if isinstance(value, str) and name != "equation" else name
    for slot, name in enumerate(node.inputs):
        if name:
            yield f"operand {slot}"
            yield from (f"operand {slot} {trait}" for trait in _operand_traits(case.inputs.get(name, Tensor())))


def _operand_traits(tensor: Tensor) -> Iterator[str]:
    if tensor.is_weight:
        yield "static"
    if tensor.quant is not None:
        yield "quant"
    if any(step.axis is not None for step in tensor.quant or ()):
        yield "per channel"
    if tensor.dtype and tensor.dtype != "int32":
        yield tensor.dtype
    if tensor.dtype and any(type(value) is int and value < 0 for value in as_list(tensor.values)):
        yield "negative"
