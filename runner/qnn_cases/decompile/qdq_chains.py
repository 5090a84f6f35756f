"""Finds the Q/DQ nodes of a cutout that a `quant` can stand for. The others stay nodes, which is only longer."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np
from onnx import NodeProto

from qnn_cases.decompile.cutout import Cutout
from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Encoding
from qnn_cases.op_facts import QDQ_OPS

_LARGEST = float(np.finfo(np.float32).max)
_KNOWN_ATTRIBUTES = {"axis", "block_size", "saturate"}


@dataclass
class QdqChain:
    """The Q/DQ pairs that a tensor passes through."""

    ends: list[str]
    """What it is called after them."""
    encodings: list[Encoding] = field(default_factory=list)
    nodes: list[NodeProto] = field(default_factory=list)
    stored: bool = False

    def add(self, encoding: Encoding, nodes: list[NodeProto]) -> None:
        self.encodings.append(encoding)
        self.nodes += nodes
        self.ends = [node.output[0] for node in nodes if node.op_type == nodes[-1].op_type]


@dataclass(frozen=True)
class Folded:
    """A cutout without the nodes that its chains stand for."""

    nodes: list[NodeProto]
    inputs: list[str]
    outputs: list[str]
    chains: dict[str, QdqChain]
    aliases: dict[str, str]
    """From the end of each chain to its tensor."""


def fold(graph: ModelGraph, cutout: Cutout) -> Folded:
    follower = _Follower(graph, cutout)
    computed = [name for node in cutout.nodes if node.op_type not in QDQ_OPS for name in node.output if name]
    followed = {name: follower.follow(name) for name in (*cutout.inputs, *computed)}
    chains = {name: chain for name, chain in followed.items() if chain.encodings}
    absorbed = {node.output[0] for chain in chains.values() for node in chain.nodes}
    aliases = {end: name for name, chain in chains.items() for end in chain.ends}
    nodes = [node for node in cutout.nodes if node.output[0] not in absorbed]
    read = dict.fromkeys(aliases.get(name, name) for node in nodes for name in operands(node))
    given = set(cutout.inputs)
    outputs = dict.fromkeys(aliases.get(name, name) for name in cutout.outputs)
    return Folded(nodes, [name for name in read if name in given], list(outputs), chains, aliases)


def operands(node: NodeProto) -> list[str]:
    """In order, and then what its subgraphs take from outside."""
    return [*node.input, *sorted(protos.reads(node) - set(node.input))]


def identity(encoding: Encoding) -> tuple[Hashable, ...]:
    parameters = encoding.scale.tobytes(), encoding.zero_point.tobytes()
    return encoding.type, encoding.axis, encoding.block_size, encoding.domain, *parameters


class _Follower:
    def __init__(self, graph: ModelGraph, cutout: Cutout) -> None:
        self._graph, self._inputs, self._outputs = graph, set(cutout.inputs), set(cutout.outputs)
        self._readers: dict[str, list[NodeProto]] = defaultdict(list)
        for at in cutout.positions:
            for name in graph.reads[at]:
                self._readers[name].append(graph.nodes[at])

    def follow(self, name: str) -> QdqChain:
        chain, values = QdqChain([name]), self._graph.values[name]
        if name in self._inputs and (link := self._link(chain.ends, "DequantizeLinear")):
            chain.add(*link)
            chain.stored = True
        elif not (dtypes.holds_floats(values) and self._readers[name] and self._is_finite(name)):
            return chain
        while self._extend(chain, is_input=name in self._inputs):
            pass
        return chain

    def _is_finite(self, name: str) -> bool:
        """The runner refuses to quantize anything else, where a Q node saturates."""
        return self._readers[name][0].op_type == "QuantizeLinear" and bool(np.isfinite(self._graph.values[name]).all())

    def _extend(self, chain: QdqChain, is_input: bool) -> bool:
        if not (quantize := self._link(chain.ends, "QuantizeLinear")):
            return False
        encoding, nodes = quantize
        integers = [node.output[0] for node in nodes]
        if not is_input and not any(self._readers[name] for name in integers):
            chain.add(encoding, nodes)
            chain.stored = True
            return False
        dequantize = self._link(integers, "DequantizeLinear")
        if not dequantize or identity(dequantize[0]) != identity(encoding):
            return False
        chain.add(encoding, [*nodes, *dequantize[1]])
        return True

    def _link(self, names: list[str], op_type: str) -> tuple[Encoding, list[NodeProto]] | None:
        """The nodes that take these tensors, where all are of this type and have the same parameters."""
        nodes = [node for name in names for node in self._readers[name]]
        if not nodes or not self._outputs.isdisjoint(names):
            return None
        if not all(node.op_type == op_type and node.input[0] in names and self._has_spec(node) for node in nodes):
            return None
        encodings = [self._graph.encodings[node.output[0]] for node in nodes]
        return (encodings[0], nodes) if len(set(map(identity, encodings))) == 1 else None

    def _has_spec(self, node: NodeProto) -> bool:
        graph = self._graph
        if (encoding := graph.encodings.get(node.output[0])) is None:
            return False
        return (
            all(name in graph.constants for name in node.input[1:] if name)
            and {attribute.name for attribute in node.attribute} <= _KNOWN_ATTRIBUTES
            and graph.values[node.input[1]].dtype == np.float32
            and bool(((encoding.scale > 0) & (encoding.scale < _LARGEST / encoding.levels)).all())
        )
