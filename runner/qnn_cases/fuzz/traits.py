"""What sets a case apart. In a shrunk case, every trait that is left is one that the failure needs."""

from collections.abc import Iterator
from typing import Any

from qnn_cases.load.variant import Spec, as_list
from qnn_cases.run.labels import op_labels, type_labels
from qnn_cases.shrink.forms import as_nodes, described_inputs

Traits = frozenset[str]

EMPTY = "an empty tensor"
MANY_AXES = "over four axes"


def traits(spec: Spec) -> Traits:
    spec = as_nodes(spec)
    found = {*op_labels(spec), *_type_traits(spec)}
    for node in spec.get("nodes", []):
        found.update(f"{node['op']} {trait}" for trait in _node_traits(node, spec.get("inputs", {})))
    for shape in (tensor.get("shape", ()) for tensor in described_inputs(spec).values()):
        found.update([EMPTY] * (0 in shape), [MANY_AXES] * (len(shape) > 4))
    return frozenset(found)


def arithmetic(spec: Spec) -> str:
    """Each kind has kernels of its own, so a failure in one says nothing of another until it is seen there."""
    type_name = type_labels(spec)[0]
    is_quantized = any("quant" in part for part in (spec, *described_inputs(spec).values()))
    if "float" in type_name or not is_quantized:
        return "float" if "float" in type_name else "integer"
    return "16-bit" if "16" in type_name else "8-bit"


def _type_traits(spec: Spec) -> Iterator[str]:
    if "precision" in spec:
        yield spec["precision"]
    quant = spec.get("quant")
    if quant and type_labels(spec)[0].startswith("int"):
        yield "signed activations"
    for entry in spec.get("tensors", {}).values():
        yield "a conversion" if isinstance(entry.get("quant"), list) else "a result with its own quantization"


def _node_traits(node: Spec, inputs: Spec) -> Iterator[str]:
    for name, value in node.get("attrs", {}).items():
        yield f"{name} {value}" if isinstance(value, str) and name != "equation" else name
    for slot, name in enumerate(node.get("inputs", [])):
        if name is not None:
            yield f"operand {slot}"
            yield from (f"operand {slot} {trait}" for trait in _operand_traits(inputs.get(name, {})))


def _operand_traits(tensor: Any) -> Iterator[str]:
    if not isinstance(tensor, dict):
        return
    yield from (key for key in ("static", "quant") if tensor.get(key))
    if isinstance(tensor.get("quant"), dict) and "axis" in tensor["quant"]:
        yield "per channel"
    if tensor.get("dtype", "int32") != "int32":
        yield tensor["dtype"]
    if "dtype" in tensor and any(type(value) is int and value < 0 for value in as_list(tensor.get("values"))):
        yield "negative"
