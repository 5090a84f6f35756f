"""A model's graph with the values that the CPU provider computed in it."""

import re
from collections import ChainMap, defaultdict
from collections.abc import Iterable, MutableMapping
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from onnx import ModelProto, numpy_helper

from qnn_cases.backend.interface import PlacedNode
from qnn_cases.backend.reference import Reference, frugal_options
from qnn_cases.backend.sessions import Values
from qnn_cases.graph import protos
from qnn_cases.graph.encoding import Array, Encoding
from qnn_cases.graph.qdq_reader import read_encodings
from qnn_cases.graph.weights import StoredWeights
from qnn_cases.op_facts import QDQ_OPS, facts
from qnn_cases.wiring import Wiring

# From this version on, an initializer that is also an input can be overridden, so nothing treats it as constant.
_OVERRIDABLE_IR_VERSION = 4


class ModelGraph:
    """Nodes are known by their positions, which are in topological order.

    A node is one of three things. An *op* gets a case. A *carried* node goes along with the ops around it: Q, DQ, and
    whatever is computed from quantized weights alone. The rest are constant, and only their values are kept.
    """

    def __init__(self, model: ModelProto, weights: Path | None = None) -> None:
        """`weights` is the folder of the initializers that the model leaves on disk."""
        self.model, self.weights = model, weights
        self.nodes = list(model.graph.node)
        self.reads = [[*dict.fromkeys([*filter(None, n.input), *sorted(protos.reads(n))])] for n in self.nodes]
        self.outputs = {info.name for info in model.graph.output}
        self.wiring = Wiring(self.reads, [list(node.output) for node in self.nodes])
        self.producers = self.wiring.producers
        self.live = self.wiring.needed_for(self.outputs)
        self.consumers: dict[str, list[int]] = defaultdict(list)
        for at in sorted(self.live):
            for name in self.reads[at]:
                self.consumers[name].append(at)
        stored = StoredWeights(model, weights)
        loaded = {t.name: numpy_helper.to_array(t) for t in model.graph.initializer if t.name not in stored}
        self.values: MutableMapping[str, Any] = ChainMap(loaded, cast(Values, stored))
        overridable = {info.name for info in model.graph.input if model.ir_version >= _OVERRIDABLE_IR_VERSION}
        self.constants = self.values.keys() - overridable
        self.ops: set[int] = set()
        self.carried: set[int] = set()

    def run(self, feeds: dict[str, Array], source: str = "cpu") -> None:
        """Keeps every tensor but the dequantized weights, which are large and follow from the stored ones."""
        exposed = protos.with_outputs(self.model, self.computed())
        self.values.update(feeds | Reference(exposed, source, frugal_options(self.weights)).run(feeds))

    def computed(self) -> list[str]:
        return [
            name
            for at, node in enumerate(self.nodes)
            if at in self.live and not (node.op_type == "DequantizeLinear" and self.constants >= {*self.reads[at]})
            for name in node.output
            if name
        ]

    def classify(self, survivors: set[int]) -> None:
        """`survivors` are in the optimized model. A Shape among them is of a tensor whose shape depends on data."""
        weights: set[str] = set()
        for at in sorted(self.live):
            node, reads = self.nodes[at], self.reads[at]
            static = not facts(node.op_type).is_random and all(
                name in self.constants or name in weights for name in reads
            )
            if facts(node.op_type).reads_shape_only and at not in survivors:
                self.constants.update(node.output)
            elif node.op_type in QDQ_OPS or (static and not weights.isdisjoint(reads)):
                self.carried.add(at)
                weights.update(node.output if static else ())
            elif static:
                self.constants.update(node.output)
            else:
                self.ops.add(at)

    @cached_property
    def encodings(self) -> dict[str, Encoding]:
        """By the output of each Q and DQ."""
        return read_encodings(self.model, self.values, list(self.producers))

    def position_of(self, placed: PlacedNode) -> int | None:
        """The optimizer names a node that it makes by adding to the name of one that it replaces."""
        name = placed.name
        if placed.op_type in QDQ_OPS:
            return self.positions.get(name, self.positions.get(placed.written_name))
        lengths = [len(name), *reversed([match.start() for match in re.finditer("[/_]", name)])]
        return next((self.positions[name[:length]] for length in lengths if name[:length] in self.positions), None)

    @cached_property
    def positions(self) -> dict[str, int]:
        """By name. A node of a subgraph has that of the node which holds it."""
        return {inner.name: at for at, node in enumerate(self.nodes) for inner in protos.walk([node])}

    def results(self, at: int) -> list[str]:
        """The node's outputs that something uses."""
        return [name for name in self.nodes[at].output if name in self.outputs or self.consumers.get(name)]

    def source(self, name: str) -> str:
        """The tensor as it was before any Q/DQ."""
        while name in self.producers and self.nodes[self.producers[name]].op_type in QDQ_OPS:
            name = self.nodes[self.producers[name]].input[0]
        return name

    def ops_before(self, at: int) -> list[int]:
        found = (self.producers.get(self.source(name), -1) for name in self.reads[at])
        return [other for other in dict.fromkeys(found) if other in self.ops]

    def ops_after(self, at: int) -> list[int]:
        return self.readers(self.nodes[at].output)

    def readers(self, names: Iterable[str]) -> list[int]:
        """The ops that take these tensors, with or without Q/DQ between."""
        pending, found = list(names), set()
        while pending:
            for at in self.consumers.get(pending.pop(), ()):
                if at in self.carried:
                    pending += self.nodes[at].output
                elif at in self.ops:
                    found.add(at)
        return sorted(found)
