"""Finds the settings of a resolved case that change nothing, so that it tests something else than it says."""

from collections.abc import Iterator
from typing import Any

from qnn_cases.errors import KeyPath
from qnn_cases.load.case import Node, all_nodes, written_nodes
from qnn_cases.load.variant import Spec, as_list
from qnn_cases.op_facts import facts

_FIXED_SOURCES = {"values", "linspace", "sequence", "fill", "file"}
_QNN_ONLY: tuple[KeyPath, ...] = (
    *(("options",), ("extra_options",), ("context_cache",)),
    *(("expect", "assignment"), ("expect", "on_cpu"), ("expect", "qnn_ops")),
)
WATCHED: tuple[KeyPath, ...] = (
    *(("quant",), ("quant", "activations"), ("quant", "weights"), ("qdq_domain",)),
    *(("precision",), ("seed",), ("tolerance",), *_QNN_ONLY),
)
"""The settings that can be idle."""


def is_written(spec: Spec, path: KeyPath) -> bool:
    value: Any = spec
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value not in (None, "none", {})


def idle_settings(spec: Spec) -> dict[KeyPath, str]:
    """Where each one is, and why it has no effect. `spec` fits the schema."""
    return {path: reason for path, reason in _idle(spec) if is_written(spec, path)}


def without_idle_settings(spec: Spec) -> Spec:
    """One variant of a case by itself, which would be refused for a setting that only its siblings use."""
    idle = idle_settings(spec)
    kept = {key: value for key, value in spec.items() if (key,) not in idle}
    for key, inner in (path for path in idle if len(path) == 2 and path[0] in kept):
        kept[str(key)] = {name: value for name, value in kept[str(key)].items() if name != inner}
    if ("quant", "weights") in idle and kept.get("quant", {}).keys() == {"activations"}:
        kept["quant"] = kept["quant"]["activations"]
    return kept


def _idle(spec: Spec) -> Iterator[tuple[KeyPath, str]]:
    expect = spec.get("expect", {})
    if expect.get("outputs") == "unchecked" or expect.get("run") is False or "error" in expect:
        yield ("tolerance",), "no output is compared"
    if spec.get("backends") == ["ort"]:
        yield from ((path, "the case is only for the ort target") for path in _QNN_ONLY)
    nodes = written_nodes(spec)
    if not nodes:
        return
    if "seed" in spec and not _has_random_data(spec, nodes):
        yield ("seed",), "no tensor has random data"
    if "precision" in spec and spec["precision"] != "float32" and not _float_tensors(spec, nodes):
        yield ("precision",), "no tensor is a float"
    if "quant" in spec or "qdq_domain" in spec:
        yield from _idle_quantization(spec, nodes)


def _has_random_data(spec: Spec, nodes: tuple[Node, ...]) -> bool:
    attributes = [value for node in nodes for value in node.attrs.values()]
    tensors = [*spec.get("inputs", {}).values(), *attributes]
    return any(isinstance(tensor, dict) and _FIXED_SOURCES.isdisjoint(tensor) for tensor in tensors)


def _idle_quantization(spec: Spec, nodes: tuple[Node, ...]) -> Iterator[tuple[KeyPath, str]]:
    floats = _float_tensors(spec, nodes)
    roles = {_role(name, spec, nodes) for name in floats}
    quant = spec.get("quant")
    by_role = isinstance(quant, dict) and not quant.keys().isdisjoint(("activations", "weights"))
    given = set(quant) if by_role and quant else set()
    no_weight = "no input is a static float operand that takes it. Weights are the inputs marked `static: true`"
    if not floats:
        yield ("quant",), "no tensor is a float. Write real values, and the runner quantizes them"
    elif roles <= {"own", "none"}:
        yield ("quant",), "every float tensor has a `quant` of its own, or stays float"
    elif given == {"weights"} and roles.isdisjoint(("weights", "bias")):
        yield ("quant",), no_weight
    elif given == {"activations", "weights"} and "weights" not in roles:
        yield ("quant", "weights"), no_weight
    elif given == {"activations", "weights"} and "activations" not in roles:
        yield ("quant", "activations"), "every float tensor but the weights has a `quant` of its own, or stays float"
    has_own = any(_own_quant(name, spec) not in (None, "none") for name in floats)
    if not has_own and (quant in (None, "none") or roles <= {"none"}):
        yield ("qdq_domain",), "the runner adds no Q/DQ to this case"


def _role(name: str, spec: Spec, nodes: tuple[Node, ...]) -> str:
    """Which of the case's quant specs a float tensor follows: activations, weights, bias, its own, or none."""
    own = _own_quant(name, spec)
    if own == "none":
        return "none"
    if own is not None and all(isinstance(step, str) or step.keys() & {"type", "like"} for step in as_list(own)):
        return "own"
    tensor = spec.get("inputs", {}).get(name)
    if tensor is None:
        return "activations"
    uses = [(node, slot) for node in all_nodes(nodes) for slot, read in enumerate(node.inputs) if read == name]
    if own is None and all(slot in facts(node.op_type).parameter_slots for node, slot in uses):
        return "none"
    if all(slot == facts(node.op_type).bias_slot for node, slot in uses):
        return "bias"
    return "weights" if isinstance(tensor, dict) and tensor.get("static") else "activations"


def _own_quant(name: str, spec: Spec) -> Any:
    tensor = spec.get("inputs", {}).get(name)
    if isinstance(tensor, dict) and "quant" in tensor:
        return tensor["quant"]
    return spec.get("tensors", {}).get(name, {}).get("quant")


def _float_tensors(spec: Spec, nodes: tuple[Node, ...]) -> set[str]:
    """The inputs and results that may be floats. Where only ONNX could tell, a tensor counts as one."""
    floats = {name for name, tensor in spec.get("inputs", {}).items() if _may_be_float(tensor)}
    for node in nodes:
        if _may_give_floats(node, floats):
            floats.update(filter(None, node.outputs))
    return floats


def _may_be_float(tensor: Any) -> bool:
    if isinstance(tensor, list):
        return any(map(_may_be_float, tensor))
    if isinstance(tensor, dict):
        return "float" in tensor.get("dtype", "float32")
    return isinstance(tensor, float)


def _may_give_floats(node: Node, floats: set[str]) -> bool:
    result = facts(node.op_type).result
    if isinstance(node.attrs.get("to"), str):
        return "float" in node.attrs["to"]
    if result == "operands" and node.op == node.op_type:
        return not floats.isdisjoint(node.inputs)
    return result != "no floats"
