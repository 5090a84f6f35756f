"""Finds the settings of a resolved case that change nothing, so that it tests something else than it says."""

from collections.abc import Iterator

from qnn_cases.case.parse import Spec, build_case
from qnn_cases.case.types import QNN_EXPECTATIONS, Case, Node, Subgraph, Tensor, all_nodes
from qnn_cases.errors import KeyPath
from qnn_cases.op_facts import facts

_QNN_ONLY: tuple[KeyPath, ...] = (
    *(("options",), ("extra_options",), ("context_cache",)),
    *(("dynamic_options",), ("soc",)),
    *(("expect", key) for key in QNN_EXPECTATIONS),
)
WATCHED: tuple[KeyPath, ...] = (
    *(("quant",), ("quant", "activations"), ("quant", "weights"), ("qdq_domain",)),
    *(("precision",), ("seed",), ("tolerance",), *_QNN_ONLY),
)
"""The settings that can be idle."""


def is_written(spec: Spec, path: KeyPath) -> bool:
    value: object = spec
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value not in (None, "none", {})


def idle_settings(spec: Spec) -> dict[KeyPath, str]:
    """Where each one is, and why it has no effect. `spec` fits the schema."""
    case = build_case(spec)
    idle = {path: reason for path, reason in _idle(case) if is_written(spec, path)}
    for model in case.models.values():
        # It may be there for the models that take it over.
        idle = {path: reason for path, reason in idle.items() if path in dict(_idle(model))}
    return idle


def without_idle_settings(spec: Spec) -> Spec:
    """One variant of a case by itself, which would be refused for a setting that only its siblings use."""
    idle = idle_settings(spec)
    kept = {key: value for key, value in spec.items() if (key,) not in idle}
    for key, inner in (path for path in idle if len(path) == 2 and path[0] in kept):
        kept[str(key)] = {name: value for name, value in kept[str(key)].items() if name != inner}
    if ("quant", "weights") in idle and kept.get("quant", {}).keys() == {"activations"}:
        kept["quant"] = kept["quant"]["activations"]
    return kept


def _idle(case: Case) -> Iterator[tuple[KeyPath, str]]:
    if not case.expect.has_outputs or case.expect.error:
        yield ("tolerance",), "no output is compared"
    if case.backends == ["ort"]:
        yield from ((path, "the case is only for the ort target") for path in _QNN_ONLY)
    if not case.nodes:
        return
    if not _has_random_data(case):
        yield ("seed",), "no tensor has random data"
    floats = float_tensors(case)
    if case.precision != "float32" and not floats:
        yield ("precision",), "no tensor is a float"
    yield from _idle_quantization(case, floats)


def _has_random_data(case: Case) -> bool:
    attributes = [value for node in case.nodes for value in node.attrs.values()]
    if any(isinstance(value, Subgraph) for value in attributes):
        return True
    return any(isinstance(tensor, Tensor) and tensor.is_random for tensor in (*case.inputs.values(), *attributes))


def _idle_quantization(case: Case, floats: set[str]) -> Iterator[tuple[KeyPath, str]]:
    roles = {quant_role(name, case) for name in floats}
    has_two_specs = case.activations.path != case.weights.path
    no_weight = "no input is a static float operand that takes it. Weights are the inputs marked `static: true`"
    if not floats:
        yield ("quant",), "no tensor is a float. Write real values, and the runner quantizes them"
    elif roles <= {"own", "none"}:
        yield ("quant",), "every float tensor has a `quant` of its own, or stays float"
    elif has_two_specs and not case.activations.steps:
        if roles.isdisjoint(("weights", "bias")):
            yield ("quant",), no_weight
    elif has_two_specs and "weights" not in roles:
        yield ("quant", "weights"), no_weight
    elif has_two_specs and "activations" not in roles:
        yield ("quant", "activations"), "every float tensor but the weights has a `quant` of its own, or stays float"
    if not case.asks_for_qdq or roles <= {"none"}:
        yield ("qdq_domain",), "the runner adds no Q/DQ to this case"


def quant_role(name: str, case: Case) -> str:
    """Which of the case's quant specs a float tensor follows: activations, weights, bias, its own, or none."""
    own, _ = case.own_quant(name)
    if own is not None and all(step.stands_alone for step in own):
        return "own" if own else "none"
    if name not in case.inputs:
        return "activations"
    uses = [(node, slot) for node in all_nodes(case.nodes) for slot, read in enumerate(node.inputs) if read == name]
    if own is None and all(slot in facts(node.op_type).parameter_slots for node, slot in uses):
        return "none"
    if all(slot == facts(node.op_type).bias_slot for node, slot in uses):
        return "bias"
    return "weights" if case.inputs[name].is_weight else "activations"


def float_tensors(case: Case) -> set[str]:
    """The inputs and results that may be floats. Where only ONNX could tell, a tensor counts as one."""
    floats = {name for name, tensor in case.inputs.items() if _may_be_float(tensor)}
    for node in case.nodes:
        if _may_give_floats(node, floats):
            floats.update(filter(None, node.outputs))
    return floats


def _may_be_float(tensor: Tensor) -> bool:
    return _has_a_float(tensor.values) if tensor.is_bare else "float" in (tensor.dtype or "float32")


def _has_a_float(values: object) -> bool:
    return any(map(_has_a_float, values)) if isinstance(values, list) else isinstance(values, float)


def _may_give_floats(node: Node, floats: set[str]) -> bool:
    result, new_type = facts(node.op_type).result, node.attrs.get("to")
    if isinstance(new_type, str):
        return "float" in new_type
    if result == "operands" and node.op == node.op_type:
        return not floats.isdisjoint(node.inputs)
    return result != "no floats"
