"""Whether the case's own ops ran where it expects."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from qnn_cases.backend.interface import PlacedNode
from qnn_cases.case.types import Expect
from qnn_cases.graph.own_ops import OwnOps
from qnn_cases.op_facts import QDQ_OPS, bare_op, facts
from qnn_cases.outcome import Failure, Outcome
from qnn_cases.text import some_of


def among_own(own: OwnOps, placed: Iterable[PlacedNode]) -> list[PlacedNode]:
    """The optimizer renames, fuses and expands nodes, so any op that it does not insert stems from an own one."""
    written = {(node.name, node.op_type) for node in own.nodes}
    unambiguous = _unambiguous_types(own)
    return [
        node
        for node in placed
        if not facts(node.op_type).is_inserted
        or node.op_type in unambiguous
        or (node.written_name, node.op_type) in written
    ]


def taken_own(own: OwnOps, placed: Iterable[PlacedNode]) -> list[PlacedNode]:
    return [node for node in among_own(own, placed) if node.on_backend]


def _unambiguous_types(own: OwnOps) -> set[str]:
    """The op types that stand for an own op even under a name that the optimizer made up."""
    types = set(own.op_types) - set(QDQ_OPS)
    if not all(facts(op_type).is_inserted or facts(op_type).becomes_reshape for op_type in types):
        # Beside other ops, a Transpose may be the layout change's.
        return types - {"Transpose"}
    if any(facts(op_type).becomes_reshape for op_type in types):
        return types | {"Reshape"}
    return types


def placement_failures(expect: Expect, own: OwnOps, placed: Sequence[PlacedNode], offloaded: bool) -> Iterator[Failure]:
    """`offloaded` exempts the Q/DQ at the graph's edges."""
    unseen = _unexpected_folding(expect, own, placed) or _removal(own, placed)
    if unseen:
        yield Failure(Outcome.ASSIGNMENT, unseen, of_backend=False)
        return
    message = _misplacement(expect, own, placed, offloaded)
    if message:
        yield Failure(Outcome.ASSIGNMENT, message, takes_more=_takes_more(expect, placed))


def _takes_more(expect: Expect, placed: Sequence[PlacedNode]) -> bool:
    if expect.on_cpu is None:
        return expect.is_refusal
    return _ops_on_cpu(placed) < Counter(map(bare_op, expect.on_cpu))


def _ops_on_cpu(placed: Sequence[PlacedNode]) -> Counter[str]:
    return Counter(node.op_type for node in placed if not node.on_backend and node.op_type not in QDQ_OPS)


def _unexpected_folding(expect: Expect, own: OwnOps, placed: Sequence[PlacedNode]) -> str:
    remaining = {node.written_name for node in placed}
    folded = [
        folding
        for folding in own.foldings
        if folding.shape_nodes.isdisjoint(remaining)
        and folding.name not in expect.folded
        and folding.op_type not in expect.folded
    ]
    if not folded:
        return ""
    remedy = f"add `expect: {{folded: [{', '.join(dict.fromkeys(folding.op_type for folding in folded))}]}}`"
    names = _listed(PlacedNode(folding.name, folding.op_type, False) for folding in folded)
    if any(folding.shape_nodes for folding in folded):
        return (
            f"{names} can be computed from fixed shapes and static inputs, and so folded before any backend sees it. "
            f"Feed the values at run time, or {remedy}."
        )
    return (
        f"{names} has only static inputs, so it is folded before any backend sees it. "
        f"Feed one of them at run time, or {remedy}."
    )


def _removal(own: OwnOps, placed: Sequence[PlacedNode]) -> str:
    if among_own(own, placed):
        return ""
    return (
        f"the optimizer removed {', '.join(own.op_types) or 'every op'} before any backend saw it. Add "
        "`session: {graph_optimization: none}`, or give it inputs on which it does something."
    )


def _misplacement(expect: Expect, own: OwnOps, placed: Sequence[PlacedNode], offloaded: bool) -> str:
    taken = taken_own(own, placed)
    on_cpu = [node for node in placed if not node.on_backend]
    if expect.is_refusal:
        return f"the backend was expected to refuse {_listed(taken)}, but took it" if taken else ""
    if not taken:
        return f"{_listed(among_own(own, placed))} fell back to the CPU"
    if expect.on_cpu is not None:
        found = _ops_on_cpu(placed)
        wanted = Counter(map(bare_op, expect.on_cpu))
        if found != wanted:
            return f"expected exactly {sorted(wanted.elements())} on the CPU, but found {sorted(found.elements())}"
    elif expect.assignment == "all":
        if offloaded:
            on_cpu = [node for node in on_cpu if node.op_type not in QDQ_OPS or node.written_name in own.inner_qdq]
        if on_cpu:
            return f"{_listed(among_own(own, on_cpu) or on_cpu)} fell back to the CPU"
    return ""


def _listed(nodes: Iterable[PlacedNode]) -> str:
    return some_of(dict.fromkeys(map(str, nodes)), 4)
