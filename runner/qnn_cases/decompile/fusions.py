"""Groups the ops that ONNX Runtime or the provider fuses. Cut apart, they would take another path than in the model."""

from collections.abc import Iterator

import numpy as np

from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.wiring import reachable

# Each op takes the result of the one before it. `?` may be missing; `=` has a constant as its other operands.
# docs/extract.md lists them. Earlier ones win.
_PATTERNS = (
    "ReduceMean Sub Pow|Mul ReduceMean Add Sqrt Div Mul=? Add=?",
    "Pow|Mul Mul? Mul Add Mul Tanh Add Mul Mul=?",
    "Div|Mul Erf Add Mul Mul=?",
    "ReduceL2 Clip|Add|Max? Expand? Div",
    "ConvInteger|MatMulInteger Cast Mul Add=?",
    "Pad? Conv|ConvTranspose BatchNormalization? Mul=? Add=? Relu|Clip?",
    "Pad AveragePool|MaxPool",
    "MatMul Add=? Relu|Clip?",
    "Reshape? Gemm Relu|Clip?",
    "Add Relu|Clip",
    "HardSigmoid Mul",
    "Mul= Softmax",
    "Transpose Reshape Transpose Reshape Transpose",
    "Gather Transpose Reshape",
    "Reshape Transpose Reshape?",
)
_Step = tuple[list[str], bool, bool]


def fused_groups(graph: ModelGraph) -> list[set[int]]:
    """Every op is in exactly one. Only the result of a group's last op is read outside it."""
    free = set(graph.ops)
    groups = []
    for pattern in _PATTERNS:
        steps = [(word.rstrip("=?").split("|"), "=" in word, "?" in word) for word in pattern.split()]
        for start in sorted(free):
            if group := _match(graph, start, steps, free):
                free -= group
                groups.append(group)
    return groups + [{at} for at in free]


def group_ops(graph: ModelGraph) -> list[tuple[int, ...]]:
    """Those that a case can hold, in graph order. Every op is in one at least."""
    whole = {complete(graph, group) for group in fused_groups(graph)}
    shared = {at for group in whole if len(group) > 1 for at in group}
    return sorted(group for group in whole if len(group) > 1 or group[0] not in shared)


def complete(graph: ModelGraph, ops: set[int]) -> tuple[int, ...]:
    """With the ops that these cannot be cut from: across a sequence, or from their dynamic quantization."""

    def inseparable(at: int) -> Iterator[int]:
        for name in (*graph.reads[at], *graph.results(at)):
            if not isinstance(graph.values.get(name, np.zeros(0)), np.ndarray):
                yield from (other for other in (graph.producers[name], *graph.consumers[name]) if other in graph.ops)
        yield from (other for other in graph.ops_before(at) if graph.nodes[other].op_type == "DynamicQuantizeLinear")

    return tuple(sorted(reachable(ops, inseparable)))


def _match(graph: ModelGraph, start: int, steps: list[_Step], free: set[int]) -> set[int] | None:
    for path in _paths(graph, [], [start], steps, free):
        if len(path) > 1 and all(_stays_within(graph, at, path) for at in path[:-1]):
            return {*path, *_side_branches(graph, path, free)}
    return None


def _paths(
    graph: ModelGraph, path: list[int], candidates: list[int], steps: list[_Step], free: set[int]
) -> Iterator[list[int]]:
    """The longest first."""
    if not steps:
        yield path
        return
    types, with_constants, optional = steps[0]
    for at in candidates:
        if at in free and graph.nodes[at].op_type in types and not (with_constants and _variables(graph, at)[1:]):
            yield from _paths(graph, [*path, at], graph.ops_after(at), steps[1:], free)
    if optional:
        yield from _paths(graph, path, candidates, steps[1:], free)


def _side_branches(graph: ModelGraph, path: list[int], free: set[int]) -> Iterator[int]:
    """Such as the `0.5 * x` of a Gelu: it serves only the group, and needs nothing that the group does not have."""
    origins = {_origin(graph, name) for at in path for name in _variables(graph, at)}
    for at in {other for member in path[1:] for other in graph.ops_before(member)} & free:
        needs = {_origin(graph, name) for name in _variables(graph, at)}
        feeds_start = at in graph.ops_before(path[0])
        if graph.nodes[at].op_type == "Mul" and needs <= origins and not feeds_start and _stays_within(graph, at, path):
            yield at


def _origin(graph: ModelGraph, name: str) -> int | str:
    return graph.producers.get(name, name)


def _stays_within(graph: ModelGraph, at: int, group: list[int]) -> bool:
    return graph.outputs.isdisjoint(graph.nodes[at].output) and set(graph.ops_after(at)) <= set(group)


def _variables(graph: ModelGraph, at: int) -> list[str]:
    sources = (graph.source(name) for name in graph.reads[at])
    return [name for name in sources if name not in graph.constants and graph.producers.get(name) not in graph.carried]
