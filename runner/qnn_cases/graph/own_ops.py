"""Which nodes of a graph are under test, and which of them no backend will see."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from onnx import ModelProto, NodeProto

from qnn_cases.graph import protos
from qnn_cases.op_facts import QDQ_OPS, facts, tested_op_types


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


def own_ops(model: ModelProto, written: Sequence[NodeProto], foldings: Iterable[Folding] = ()) -> OwnOps:
    """`written` are the nodes of the model that the case itself wrote."""
    outputs = [info.name for info in model.graph.output]
    edges = {*outputs, *(info.name for info in model.graph.input)}
    inner_qdq = {node.name for node in model.graph.node if node.op_type in QDQ_OPS and _float_side(node) not in edges}
    reached = _outputs_reached(written, outputs)
    tested = tested_op_types(node.op_type for node in protos.walk(written))
    nodes = [
        OwnOp(node.name, node.op_type, shown_by)
        for outer, shown_by in zip(written, reached, strict=True)
        for node in protos.walk([outer])
        if node.op_type in tested
    ]
    return OwnOps(tuple(nodes), tuple(foldings), frozenset(inner_qdq))


def _float_side(node: NodeProto) -> str:
    return node.input[0] if node.op_type == "QuantizeLinear" else node.output[0]


def _outputs_reached(nodes: Sequence[NodeProto], outputs: list[str]) -> list[frozenset[str]]:
    """For each node, the outputs that depend on it. The nodes of a model need not be in order."""
    if len(outputs) == 1:
        return [frozenset(outputs)] * len(nodes)
    wiring = protos.wiring(nodes)
    needed = {name: wiring.needed_for([name]) for name in outputs}
    return [frozenset(name for name in outputs if position in needed[name]) for position in range(len(nodes))]


def foldings(nodes: Iterable[NodeProto], static: Iterable[str]) -> Iterator[Folding]:
    """The ops that the optimizer can compute by itself, from static tensors and from the shapes of the others."""
    return _foldings(nodes, dict.fromkeys(static, frozenset()))


def _foldings(nodes: Iterable[NodeProto], known: dict[str, frozenset[str]]) -> Iterator[Folding]:
    """`known` has each tensor that needs no data, with the names of the Shape nodes that it comes from."""
    for node in nodes:
        reads = protos.reads(node)
        if facts(node.op_type).reads_shape_only and not reads <= known.keys():
            shape_nodes = frozenset([node.name])
        elif reads <= known.keys() and not any(facts(inner.op_type).is_random for inner in protos.walk([node])):
            shape_nodes = frozenset[str]().union(*(known[name] for name in reads))
        else:
            yield from _foldings_inside(node, known)
            continue
        known.update(dict.fromkeys(node.output, shape_nodes))
        if node.op_type not in ("Constant", *QDQ_OPS):
            yield Folding(node.name, node.op_type, shape_nodes)


def _foldings_inside(node: NodeProto, known: dict[str, frozenset[str]]) -> Iterator[Folding]:
    if node.op_type == "If" and node.input[0] in known:
        # The optimizer keeps one branch, and drops the If with the other.
        yield Folding(node.name, node.op_type, known[node.input[0]])
    for graph in protos.subgraphs(node):
        local = {tensor.name: frozenset[str]() for tensor in graph.initializer}
        yield from _foldings(graph.node, known | local)
