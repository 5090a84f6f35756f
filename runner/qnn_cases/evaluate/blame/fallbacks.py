"""Why nodes fall back to the CPU, by root cause."""

import re
from collections.abc import Sequence

from qnn_cases.backend import log_reasons
from qnn_cases.backend.interface import PlacedNode, written_name
from qnn_cases.evaluate.blame.backend import Backend
from qnn_cases.evaluate.blame.parts import Parts
from qnn_cases.evaluate.blame.progress import report_progress
from qnn_cases.evaluate.explain.type_choice import TypeChoice
from qnn_cases.op_facts import facts, tested_op_types
from qnn_cases.results import Fallback
from qnn_cases.text import counted, general, some_of

_ABOUT_SHAPES = re.compile(r"cannot get shape|dynamic shape", re.IGNORECASE)
# Each costs a few small sessions.
_MOST_PROBED = 8
_MOST_DIMENSIONS = 8


def fallback_causes(parts: Parts, backend: Backend, placed: Sequence[PlacedNode]) -> list[Fallback]:
    """The cause with the most nodes comes first. A Q or DQ counts only where no op falls back."""
    report_progress("finding out why nodes fall back")
    graph = parts.graph
    types = tested_op_types(node.op_type for node in placed if not node.on_backend)
    on_cpu = [node for node in placed if not node.on_backend and node.op_type in types]
    origins = _origins_of_dynamic_shapes(parts)
    followers: dict[str, list[PlacedNode]] = {_source_type(parts, origin): [] for origin in origins.values()}
    others = []
    for node in on_cpu:
        at = graph.position_of(node)
        if at is not None and at in origins:
            followers[_source_type(parts, origins[at])].append(node)
        else:
            others.append(node)
    log = _log_of_refusals(parts, backend, others) if others else ""
    reasons = _reasons(log)
    refused: dict[tuple[str, str], list[PlacedNode]] = {}
    for node in others:
        reason = reasons.get(node.written_name, "")
        if followers and _ABOUT_SHAPES.search(reason):
            max(followers.values(), key=len).append(node)
        else:
            refused.setdefault((node.op_type if reason else "", general(reason)), []).append(node)
    causes = [_dynamic(parts, source, origins, nodes) for source, nodes in followers.items() if nodes]
    for rank, nodes in enumerate(sorted(refused.values(), key=len, reverse=True)):
        reason = reasons.get(nodes[0].written_name, "")
        if reason and rank < _MOST_PROBED:
            reason = _type_that_is_taken(parts, backend, nodes[0]) or reason
        causes.append(_refused(nodes, reason, log))
    return sorted(causes, key=lambda cause: -cause.count)


def _log_of_refusals(parts: Parts, backend: Backend, nodes: Sequence[PlacedNode]) -> str:
    """Compiling the whole graph again is spared if these nodes are refused by themselves too."""
    if units := parts.placement(nodes).keys() & parts.candidates:
        log = backend.run(parts.model(parts.section(units), parts.reference), verbose=True).log
        if _reasons(log).keys() >= {node.written_name for node in nodes}:
            return log
    return backend.run(parts.graph.model, verbose=True).log


def _reasons(log: str) -> dict[str, str]:
    return {written_name(name): entry.reason for entry in log_reasons.refusals(log) for _, name in entry.nodes}


def _source_type(parts: Parts, origin: int | str) -> str:
    return parts.graph.nodes[origin].op_type if isinstance(origin, int) else ""


def _origins_of_dynamic_shapes(parts: Parts) -> dict[int, int | str]:
    """For each node that has a dynamic shape, the node at which that began, or the open input."""
    graph, dynamic = parts.graph, parts.dynamic
    shaped: dict[str, int | str] = {name: name for name in dynamic if name not in graph.producers}
    # These hold numbers that are computed from a dynamic shape.
    measured: dict[str, int | str] = {}
    origins: dict[int, int | str] = {}
    for at in sorted(graph.live):
        node, op = graph.nodes[at], facts(graph.nodes[at].op_type)
        from_shapes, from_numbers = ([known[n] for n in graph.reads[at] if n in known] for known in (shaped, measured))
        origin = at if op.is_sized_by_data else next(iter([*from_shapes, *from_numbers]), at)
        if from_shapes or not dynamic.isdisjoint(node.output):
            origins[at] = origin
        shaped |= dict.fromkeys(dynamic.intersection(node.output), origin)
        if from_numbers or (from_shapes and op.reads_shape_only):
            few = (name for name in node.output if getattr(graph.values.get(name), "size", 0) <= _MOST_DIMENSIONS)
            measured |= dict.fromkeys(few, origin)
    return origins


def _dynamic(parts: Parts, source: str, origins: dict[int, int | str], nodes: list[PlacedNode]) -> Fallback:
    roots = [origin for origin in dict.fromkeys(origins.values()) if _source_type(parts, origin) == source]
    names = [parts.graph.nodes[root].name if isinstance(root, int) else root for root in roots]
    where = some_of((f"'{name}'" for name in names), 2)
    if not source:
        cause = f"the shape of the input {where} is left open, and QNN takes only fixed shapes"
        return Fallback([], cause, len(nodes))
    following = sum(node.written_name not in names for node in nodes)
    cause = f"shapes become dynamic at {source} {where}"
    if following:
        cause += f", and {counted(following, 'node')} follow{'s' if following == 1 else ''}"
    return Fallback(names, cause, len(nodes))


def _refused(nodes: list[PlacedNode], reason: str, log: str) -> Fallback:
    names = [node.written_name for node in nodes]
    ops = some_of(dict.fromkeys(node.op_type for node in nodes), 4)
    subject = str(nodes[0]) if len(nodes) == 1 else f"{ops} in {len(nodes)} places, first at '{names[0]}'"
    reason = reason or "; ".join(log_reasons.warnings_on_partitions(log)) or "the provider logged no reason"
    return Fallback(names, f"{subject}: {reason}", len(nodes))


def _type_that_is_taken(parts: Parts, backend: Backend, placed: PlacedNode) -> str:
    """The SDK says only that it has no such combination of types."""
    graph = parts.graph
    at = graph.position_of(placed)
    if at is None or at not in graph.ops or graph.nodes[at].op_type != placed.op_type:
        return ""
    if not any(name in graph.encodings for name in graph.nodes[at].input):
        return ""
    change = TypeChoice(graph, graph.nodes[at]).nearest_taken(backend)
    return change.of(placed.op_type) if change else ""
