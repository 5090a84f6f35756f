"""Whether the case's own ops ran where it expects."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from qnn_cases.judge.failure import Failure
from qnn_cases.load.case import Expect
from qnn_cases.op_facts import QDQ_OPS, bare_op, facts

_RENAMED = re.compile(r"(_token_\d+|/duplicated)+$")


class PlacedNode(NamedTuple):
    """A node of the optimized graph."""

    name: str
    op_type: str
    on_backend: bool
    partition: int = 0

    @property
    def written_name(self) -> str:
        return _RENAMED.sub("", self.name)

    def __str__(self) -> str:
        return f"{self.op_type} '{self.written_name}'" if self.name else self.op_type


class OwnOp(NamedTuple):
    name: str
    op_type: str
    outputs: frozenset[str] = frozenset()
    """The outputs of the graph that depend on it."""


class Folding(NamedTuple):
    """An own op that the optimizer can compute by itself."""

    name: str
    op_type: str
    shape_nodes: frozenset[str] = frozenset()
    """The Shape nodes that it depends on. It is folded only if they are, which takes fixed shapes."""


@dataclass(frozen=True)
class OwnOps:
    """The nodes that a case wrote. Its Q/DQ count only where it wrote nothing else."""

    nodes: tuple[OwnOp, ...]
    foldings: tuple[Folding, ...] = ()
    inner_qdq: frozenset[str] = frozenset()
    """Names of the Q/DQ nodes that are not at an edge of the graph."""

    @property
    def op_types(self) -> list[str]:
        return list(dict.fromkeys(node.op_type for node in self.nodes))

    def among(self, placed: Iterable[PlacedNode]) -> list[PlacedNode]:
        """The optimizer renames, fuses and expands nodes, so any op that it does not insert stems from an own one."""
        written = {(node.name, node.op_type) for node in self.nodes}
        unambiguous = self._unambiguous_types()
        return [
            node
            for node in placed
            if not facts(node.op_type).is_inserted
            or node.op_type in unambiguous
            or (node.written_name, node.op_type) in written
        ]

    def taken(self, placed: Iterable[PlacedNode]) -> list[PlacedNode]:
        return [node for node in self.among(placed) if node.on_backend]

    def _unambiguous_types(self) -> set[str]:
        """The op types that stand for an own op even under a name that the optimizer made up."""
        types = set(self.op_types) - set(QDQ_OPS)
        if not all(facts(op_type).is_inserted or facts(op_type).becomes_reshape for op_type in types):
            # Beside other ops, a Transpose may be the layout change's.
            return types - {"Transpose"}
        if any(facts(op_type).becomes_reshape for op_type in types):
            return types | {"Reshape"}
        return types


def placement_failures(expect: Expect, own: OwnOps, placed: list[PlacedNode], offloaded: bool) -> Iterator[Failure]:
    """`offloaded` exempts the Q/DQ at the graph's edges."""
    unseen = _unexpected_folding(expect, own, placed) or _removal(own, placed)
    if unseen:
        yield Failure("assignment", unseen, of_backend=False)
        return
    message = _misplacement(expect, own, placed, offloaded)
    if message:
        yield Failure("assignment", message)


def _unexpected_folding(expect: Expect, own: OwnOps, placed: list[PlacedNode]) -> str:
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


def _removal(own: OwnOps, placed: list[PlacedNode]) -> str:
    if own.among(placed):
        return ""
    return (
        f"the optimizer removed {', '.join(own.op_types) or 'every op'} before any backend saw it. Add "
        "`session: {graph_optimization: none}`, or give it inputs on which it does something."
    )


def _misplacement(expect: Expect, own: OwnOps, placed: list[PlacedNode], offloaded: bool) -> str:
    taken = own.taken(placed)
    on_cpu = [node for node in placed if not node.on_backend]
    if expect.is_refusal:
        return f"the backend was expected to refuse {_listed(taken)}, but took it" if taken else ""
    if not taken:
        return f"{_listed(own.among(placed))} fell back to the CPU"
    if expect.on_cpu is not None:
        found = Counter(node.op_type for node in on_cpu if node.op_type not in QDQ_OPS)
        wanted = Counter(map(bare_op, expect.on_cpu))
        if found != wanted:
            return f"expected exactly {sorted(wanted.elements())} on the CPU, but found {sorted(found.elements())}"
    elif expect.assignment == "all":
        if offloaded:
            on_cpu = [node for node in on_cpu if node.op_type not in QDQ_OPS or node.written_name in own.inner_qdq]
        if on_cpu:
            return f"{_listed(own.among(on_cpu) or on_cpu)} fell back to the CPU"
    return ""


def _listed(nodes: Iterable[PlacedNode]) -> str:
    names = list(dict.fromkeys(map(str, nodes)))
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")
