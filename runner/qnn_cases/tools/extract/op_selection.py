"""Which ops `--node`, `--from` and `--to` mean."""

from fnmatch import fnmatchcase

from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.errors import InputError, suggest
from qnn_cases.wiring import reachable


def matching_ops(graph: ModelGraph, pattern: str) -> set[int]:
    """By a whole name or op type, else as a glob, else as a part of the name."""
    labels = {at: (graph.nodes[at].name, graph.nodes[at].op_type) for at in graph.ops}
    found = (
        {at for at, label in labels.items() if pattern in label}
        or {at for at, label in labels.items() if any(fnmatchcase(text, pattern) for text in label)}
        or {at for at, (name, _) in labels.items() if pattern in name}
    )
    if not found:
        known = [text for at in sorted(labels) for text in labels[at]]
        raise InputError(f"--node {pattern}: no op matches, constant ones and Q/DQ aside. {suggest(pattern, known)}")
    return found


def ops_between(graph: ModelGraph, starts: tuple[str, ...], ends: tuple[str, ...]) -> set[int]:
    """A node that is named is part of the result. A tensor that is named is its edge."""
    ops = set(graph.ops)
    if starts:
        ops &= reachable([at for name in starts for at in _first_ops(graph, name)], graph.ops_after)
    if ends:
        ops &= reachable({_last_op(graph, name) for name in ends} & graph.ops, graph.ops_before)
    if not ops:
        raise InputError("no op lies between --from and --to. Check that the first comes before the second.")
    return ops


def _first_ops(graph: ModelGraph, name: str) -> list[int]:
    if (at := _node_named(graph, name, "--from")) is None:
        return graph.readers([name])
    return [at] if at in graph.ops else graph.ops_after(at)


def _last_op(graph: ModelGraph, name: str) -> int:
    at = _node_named(graph, name, "--to")
    return graph.producers.get(graph.source(name if at is None else graph.nodes[at].output[0]), -1)


def _node_named(graph: ModelGraph, name: str, flag: str) -> int | None:
    """None for the name of a tensor."""
    nodes = {node.name: at for at, node in enumerate(graph.nodes)}
    tensors = [*(info.name for info in graph.model.graph.input), *graph.producers]
    if name not in nodes and name not in tensors:
        raise InputError(f"{flag} {name}: the model has no such node or tensor. {suggest(name, [*nodes, *tensors])}")
    return nodes.get(name)
