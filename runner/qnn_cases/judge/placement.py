"""Whether the case's own ops ran where it expects."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from qnn_cases.load.case import QDQ_OPS, Expect

# What ONNX Runtime inserts by itself. One of these on the backend proves nothing, unless the case wrote it.
_INSERTED = (*QDQ_OPS, "Transpose", "Cast", "Identity", "Reshape", "Squeeze", "Unsqueeze")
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


@dataclass(frozen=True)
class OwnOps:
    """The nodes that a case wrote, as (name, op type). Its Q/DQ count only where it wrote nothing else."""

    nodes: tuple[tuple[str, str], ...]
    folded: tuple[tuple[str, str], ...] = ()
    inner_qdq: frozenset[str] = frozenset()
    """Names of the Q/DQ nodes that are not at an edge of the graph."""

    @property
    def op_types(self) -> list[str]:
        return list(dict.fromkeys(op_type for _, op_type in self.nodes))

    def among(self, placed: Iterable[PlacedNode]) -> list[PlacedNode]:
        """The optimizer renames, fuses and expands nodes, so any op that it does not insert stems from an own one."""
        written, types = set(self.nodes), {op_type for _, op_type in self.nodes}
        # A Transpose beside other ops may be the layout change's; with no other op, there is no such change.
        unambiguous = types - {*QDQ_OPS, *(() if types <= set(_INSERTED) else ("Transpose",))}
        reshapes = not types.isdisjoint(("Flatten", "Squeeze", "Unsqueeze", "Transpose")) and types <= {
            *_INSERTED,
            "Flatten",
        }
        return [
            node
            for node in placed
            if node.op_type not in _INSERTED
            or node.op_type in unambiguous
            or (node.op_type == "Reshape" and reshapes)
            or (node.written_name, node.op_type) in written
        ]


def placement_failure(expect: Expect, own: OwnOps, placed: list[PlacedNode], offloaded: bool = False) -> str:
    """What is wrong with the placement, or nothing. `offloaded` exempts the Q/DQ at the graph's edges."""
    for name, op_type in own.folded:
        if name not in expect.folded and op_type not in expect.folded:
            return (
                f"{op_type} '{name}' has only static inputs, so it is folded before any backend sees it. "
                f"Feed one of them at run time, or add `expect: {{folded: [{op_type}]}}`."
            )
    own_nodes = own.among(placed)
    if not own_nodes:
        return (
            f"the optimizer removed {', '.join(own.op_types) or 'every op'} before any backend saw it. Add "
            "`session: {graph_optimization: none}`, or give it inputs on which it does something."
        )
    taken = [node for node in own_nodes if node.on_backend]
    on_cpu = [node for node in placed if not node.on_backend]
    if expect.on_cpu is None and expect.assignment == "none":
        return f"the backend was expected to refuse {_listed(taken)}, but took it" if taken else ""
    if not taken:
        return f"{_listed(own_nodes)} fell back to the CPU"
    if expect.on_cpu is not None:
        found = Counter(node.op_type for node in on_cpu if node.op_type not in QDQ_OPS)
        wanted = Counter(op.rpartition(".")[2] for op in expect.on_cpu)
        if found != wanted:
            return f"expected exactly {sorted(wanted.elements())} on the CPU, but found {sorted(found.elements())}"
    elif expect.assignment == "all":
        if offloaded:
            on_cpu = [node for node in on_cpu if node.op_type not in QDQ_OPS or node.written_name in own.inner_qdq]
        if on_cpu:
            return f"{_listed(own.among(on_cpu) or on_cpu)} fell back to the CPU"
    return ""


def _listed(nodes: list[PlacedNode]) -> str:
    names = list(dict.fromkeys(map(str, nodes)))
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")
