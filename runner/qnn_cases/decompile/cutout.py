"""Cuts ops out of the model, with the Q/DQ that belong to them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from onnx import NodeProto

from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.op_facts import QDQ_OPS
from qnn_cases.wiring import reachable


@dataclass(frozen=True)
class Cutout:
    """Tensors and nodes have the model's names."""

    positions: list[int]
    nodes: list[NodeProto]
    inputs: list[str]
    outputs: list[str]


def cut(graph: ModelGraph, ops: Iterable[int]) -> Cutout:
    """Quantized tensors are cut where they are integers, so each op keeps the DQ before it and the Q after it."""
    own = set(ops)
    members = reachable(own, lambda at: _carried_before(graph, at, own))
    read = {name for at in members for name in graph.reads[at]}
    for at in own:
        for name in graph.results(at):
            members.update(() if name in read else _carried_after(graph, name))
    positions = sorted(members)
    read = {name for at in positions for name in graph.reads[at]}
    produced = {name for at in positions for name in graph.nodes[at].output}
    inputs = dict.fromkeys(name for at in positions for name in graph.reads[at] if name not in produced)
    outputs = [name for at in positions for name in graph.results(at) if name not in read or name in graph.outputs]
    return Cutout(positions, [graph.nodes[at] for at in positions], list(inputs), outputs)


def _carried_before(graph: ModelGraph, at: int, own: set[int]) -> Iterator[int]:
    for name in graph.reads[at]:
        if (other := graph.producers.get(name, -1)) in graph.carried:
            source = graph.reads[other][0]
            maker = graph.producers.get(source, -1)
            if maker in own or maker not in graph.ops or not only_quantized(graph, source):
                yield other


def _carried_after(graph: ModelGraph, name: str) -> list[int]:
    """The Q that follows an op; at an output of the model, all that follows it."""
    if not only_quantized(graph, name):
        return []

    def following(at: int) -> Iterator[int]:
        readers = graph.consumers.get(graph.nodes[at].output[0], ())
        return (other for other in readers if graph.nodes[other].op_type in QDQ_OPS)

    first = graph.consumers[name]
    tail = reachable(first, following)
    return list(tail) if any(graph.nodes[at].output[0] in graph.outputs for at in tail) else first[:1]


def only_quantized(graph: ModelGraph, name: str) -> bool:
    """Only then can a backend compute the tensor in integers."""
    readers = [graph.nodes[at] for at in graph.consumers.get(name, ())]
    return name not in graph.outputs and all(n.op_type == "QuantizeLinear" and n.input[0] == name for n in readers)
