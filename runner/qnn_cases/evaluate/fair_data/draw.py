"""One choice of data for a case, and what the float graph makes of it."""

from functools import cached_property

import numpy as np
from onnx import NodeProto

from qnn_cases.backend.reference import Reference
from qnn_cases.case.types import Case
from qnn_cases.compiler.float_graph import Graph
from qnn_cases.graph import protos
from qnn_cases.graph.encoding import Array


class Draw:
    def __init__(self, case: Case, graph: Graph) -> None:
        self.case, self.graph = case, graph

    @cached_property
    def computed(self) -> dict[str, Array]:
        """Raises NoReferenceError."""
        return Reference(self.graph.exposing_all(), self.case.reference).run(self.graph.feeds)

    @cached_property
    def values(self) -> dict[str, Array]:
        """Of every tensor, with the inputs."""
        found = {name: values for name, values in self.computed.items() if isinstance(values, np.ndarray)}
        return found | {name: entry.values for name, entry in self.graph.inputs.items()}

    @cached_property
    def producers(self) -> dict[str, NodeProto]:
        return {name: node for node in self.graph.nodes for name in node.output if name}

    def upstream(self, name: str) -> list[NodeProto]:
        """The nodes that this tensor depends on, in order."""
        return [self.graph.nodes[at] for at in sorted(protos.wiring(self.graph.nodes).needed_for([name]))]

    def sources(self, name: str) -> list[str]:
        """The inputs that this tensor is, or depends on."""
        read = {name}.union(*map(protos.reads, self.upstream(name)))
        return [source for source in self.graph.inputs if source in read]

    def flattens(self, other: "Draw") -> bool:
        """Whether a tensor that varies with the other data is constant with this, and so would test less."""
        return any(_varies(values) and not _varies(self.values[name]) for name, values in other.values.items())


def _varies(values: Array) -> bool:
    return values.size > 1 and bool((values != values.flat[0]).any())
