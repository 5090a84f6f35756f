"""Edits a case as a mapping. It is easiest to change as a list of `nodes`, and shortest with `op`."""

from collections.abc import Iterator

from qnn_cases.case.parse import Spec
from qnn_cases.wiring import Wiring


def without(mapping: Spec, *keys: str) -> Spec:
    return {key: value for key, value in mapping.items() if key not in keys}


def with_entry(mapping: Spec, key: str, value: object) -> Spec:
    """An empty value takes the key away."""
    return mapping | {key: value} if value else without(mapping, key)


def with_input(spec: Spec, name: str, tensor: object) -> Spec:
    return spec | {"inputs": spec["inputs"] | {name: tensor}}


def with_node(spec: Spec, position: int, *replacements: Spec) -> Spec:
    return spec | {"nodes": [*spec["nodes"][:position], *replacements, *spec["nodes"][position + 1 :]]}


def described_inputs(spec: Spec) -> dict[str, Spec]:
    """Those that are not bare constants."""
    return {name: tensor for name, tensor in spec.get("inputs", {}).items() if isinstance(tensor, dict)}


def as_nodes(spec: Spec) -> Spec:
    if "op" not in spec:
        return spec
    operands = spec.get("inputs", {})
    node = with_entry({"op": spec["op"]}, "attrs", spec.get("attrs"))
    node["inputs"] = [None if tensor is None else name for name, tensor in operands.items()]
    node["outputs"] = spec.get("outputs", ["output"])
    inputs = {name: tensor for name, tensor in operands.items() if tensor is not None}
    return without(spec, "op", "attrs", "outputs") | {"inputs": inputs, "nodes": [node]}


def as_op(spec: Spec) -> Spec:
    """The case itself where `op` cannot say the same."""
    if len(spec.get("nodes", [])) != 1:
        return spec
    node, inputs = spec["nodes"][0], spec.get("inputs", {})
    slots, outputs = node.get("inputs", []), node["outputs"]
    if sorted(filter(None, slots)) != sorted(inputs) or spec.get("outputs", outputs) != outputs:
        return spec
    operands = {name or f"omitted_{slot}": inputs.get(name) for slot, name in enumerate(slots)}
    short = without(spec, "nodes", "outputs") | {"op": node["op"], "inputs": operands}
    short = with_entry(short, "attrs", node.get("attrs"))
    referred_to = {
        *_words(without(spec, "nodes", "outputs", "tensors", "name")),
        *_words([*spec.get("tensors", {}).values()]),
    }
    if len(outputs) > 1 or referred_to & {"output", *outputs}:
        return short | {"outputs": outputs}
    tensors = {"output" if name == outputs[0] else name: entry for name, entry in spec.get("tensors", {}).items()}
    return with_entry(short, "tensors", tensors)


def reads(node: Spec) -> set[str]:
    """The tensors that a node takes, and perhaps some more words if it has subgraphs."""
    graphs = [value for value in node.get("attrs", {}).values() if isinstance(value, dict)]
    return {*filter(None, node.get("inputs", [])), *_words(graphs)}


def results(spec: Spec) -> list[str]:
    consumed = {name for node in spec["nodes"] for name in reads(node)}
    unconsumed = [name for node in spec["nodes"] for name in node["outputs"] if name and name not in consumed]
    return list(spec.get("outputs", unconsumed))


def pruned(spec: Spec, outputs: list[str]) -> Spec:
    """With only what these outputs depend on."""
    wiring = Wiring([reads(node) for node in spec["nodes"]], [node["outputs"] for node in spec["nodes"]])
    nodes = [spec["nodes"][position] for position in sorted(wiring.needed_for(outputs))]
    needed = {*outputs, *(name for node in nodes for name in reads(node))}
    produced = {name for node in nodes for name in node["outputs"]}
    inputs = {name: tensor for name, tensor in spec.get("inputs", {}).items() if name in needed}
    tensors = {name: entry for name, entry in spec.get("tensors", {}).items() if name in produced or name in inputs}
    kept = with_entry(without(spec, "outputs") | {"nodes": nodes, "inputs": inputs}, "tensors", tensors)
    return kept if results(kept) == outputs else kept | {"outputs": outputs}


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for entry in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _words(entry)
