"""Candidates with fewer nodes."""

from collections.abc import Iterator

from qnn_cases.load.variant import Spec
from qnn_cases.shrink.forms import pruned, reads, results, with_node


def earlier_outputs(spec: Spec) -> Iterator[Spec]:
    """Ends the graph at one node, the earliest first."""
    for node in spec["nodes"]:
        yield pruned(spec, list(filter(None, node["outputs"])))


def bypassed_nodes(spec: Spec) -> Iterator[Spec]:
    """Lets the readers of a node's result read its first operand."""
    outputs = results(spec)
    for position, node in enumerate(spec["nodes"]):
        if node.get("inputs") and (result := node["outputs"][0]) not in outputs:
            nodes = [
                other | {"inputs": [node["inputs"][0] if name == result else name for name in other.get("inputs", [])]}
                for other in with_node(spec, position)["nodes"]
            ]
            yield pruned(spec | {"nodes": nodes}, outputs)


def inner_tensors(spec: Spec) -> list[str]:
    """Those at which the graph can be cut, the latest first."""
    consumed, outputs = {name for node in spec["nodes"] for name in reads(node)}, results(spec)
    names = (name for node in reversed(spec["nodes"]) for name in node["outputs"])
    return [name for name in names if name in consumed and name not in outputs]
