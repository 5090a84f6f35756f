"""Takes a graph apart into units, and puts any set of them together as a model of its own."""

from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from onnx import ModelProto, NodeProto, ValueInfoProto, helper

from qnn_cases.backend.interface import PlacedNode
from qnn_cases.backend.reference import frugal_options
from qnn_cases.backend.sessions import SessionError, open_on_cpu
from qnn_cases.decompile.cutout import only_quantized
from qnn_cases.decompile.fusions import fused_groups
from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.decompile.qdq_chains import identity
from qnn_cases.graph import dtypes, protos
from qnn_cases.op_facts import QDQ_OPS, facts
from qnn_cases.wiring import reachable

Unit = tuple[int, ...]
"""The positions of an op, or of ops that are fused and so must not be parted."""

# Before this one, every initializer had to be an input too.
_LEAST_IR_VERSION = 4


@dataclass(frozen=True)
class Section:
    """Some ops, with the Q/DQ that they need to run as they do in the whole graph."""

    positions: list[int]
    constants: list[str]
    inputs: list[str]
    results: dict[str, str]
    """For each tensor that is needed outside, the output that has its values: for a quantized one, that of its DQ."""


class Parts:
    """Units are cut apart before a tensor's Q. What enters there has been quantized already, which changes nothing."""

    def __init__(self, graph: ModelGraph, fuse: bool = True, fed: Collection[str] = ()) -> None:
        """`graph` has been run. `fed` are constants that a section takes as inputs, so that they can be varied."""
        self.graph, self._fed = graph, fed
        self.dynamic = _dynamic_tensors(graph)
        """The tensors whose shapes are not known until the graph runs."""
        graph.classify({at for at in graph.live if not self.dynamic.isdisjoint(graph.reads[at])})
        groups = fused_groups(graph) if fuse else [{at} for at in graph.ops]
        self._initializers = {tensor.name: tensor for tensor in graph.model.graph.initializer}
        sections = {unit: self.section([unit]) for unit in sorted(map(tuple, map(sorted, groups)), key=max)}
        # Of some results, only the fixed shape is used.
        self.sections = {unit: section for unit, section in sections.items() if section.results}
        self.units: list[Unit] = list(self.sections)
        """In an order in which they can run."""
        self.makers = {name: unit for unit, section in self.sections.items() for name in section.results}
        shown = {name: output for section in self.sections.values() for name, output in section.results.items()}
        quantized = {name: graph.values[output] for name, output in shown.items() if output != name}
        self.reference: Mapping[str, object] = ChainMap(quantized, graph.values)
        """The CPU's values, as they pass between units."""

    @cached_property
    def candidates(self) -> list[Unit]:
        """The units that a backend could take."""
        graph = self.graph

        def is_static(name: str) -> bool:
            return name not in self.dynamic and isinstance(self.reference[name], np.ndarray)

        return [
            unit
            for unit, section in self.sections.items()
            if all(map(is_static, (*section.inputs, *section.results)))
            and not any(facts(graph.nodes[at].op_type).is_random for at in unit)
        ]

    def before(self, unit: Unit) -> list[Unit]:
        return [self.makers[name] for name in self.sections[unit].inputs if name in self.makers]

    def nodes(self, units: Iterable[Unit]) -> list[NodeProto]:
        return [self.graph.nodes[at] for at in sorted(at for unit in units for at in unit)]

    def op_types(self, units: Iterable[Unit]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(node.op_type for node in self.nodes(units)))

    def placement(self, placed: Iterable[PlacedNode]) -> dict[Unit, bool]:
        """Whether all of a unit is on the backend, for those that the optimizer has left."""
        sides: dict[Unit, bool] = {}
        for node in placed:
            if node.op_type not in QDQ_OPS and (unit := self._unit_at.get(self.graph.position_of(node))):
                sides[unit] = sides.get(unit, True) and node.on_backend
        return sides

    def section(self, units: Iterable[Unit]) -> Section:
        graph = self.graph
        ops = {at for unit in units for at in unit}
        results: dict[str, str] = {}
        for name in (name for at in sorted(ops) for name in graph.results(at)):
            if not ops.issuperset(graph.readers([name])):
                results[name] = self._after_quantizing(name)
            results |= {output: output for output in self._outputs_from.get(name, ())}

        def carried_before(at: int) -> Iterable[int]:
            return (maker for name in graph.reads[at] if (maker := graph.producers.get(name, -1)) in graph.carried)

        positions = sorted(reachable({*ops, *(graph.producers[name] for name in results.values())}, carried_before))
        made = {name for at in positions for name in graph.nodes[at].output}
        taken = dict.fromkeys(name for at in positions for name in graph.reads[at] if name not in made)
        constants = [name for name in taken if self._is_built_in(name)]
        return Section(positions, constants, [name for name in taken if not self._is_built_in(name)], results)

    def model(self, section: Section, feeds: Mapping[str, object], is_static: bool = True) -> ModelProto:
        """Unless `is_static`, it takes inputs of any shape."""
        source = self.graph.model
        model = ModelProto(ir_version=max(source.ir_version, _LEAST_IR_VERSION), opset_import=source.opset_import)
        graph = model.graph
        graph.name = "section"
        graph.node.extend(self.graph.nodes[at] for at in section.positions)
        graph.initializer.extend(
            self._initializers.get(name) or protos.tensor_proto(name, self.graph.values[name])
            for name in section.constants
        )
        graph.input.extend(_input_info(name, feeds[name], is_static) for name in section.inputs)
        # A stated shape can decide whether a provider takes a node, and how.
        is_as_stated = is_static and all(
            getattr(feeds[name], "shape", None) == getattr(self.reference[name], "shape", None)
            for name in section.inputs
        )
        stated = self._stated if is_as_stated else {}
        outputs = dict.fromkeys(section.results.values())
        inner = (name for node in graph.node for name in node.output if name in stated and name not in outputs)
        graph.value_info.extend(stated[name] for name in inner)
        graph.output.extend(stated.get(name) or ValueInfoProto(name=name) for name in outputs)
        return model

    @cached_property
    def _stated(self) -> dict[str, ValueInfoProto]:
        graph = self.graph.model.graph
        return {info.name: info for info in (*graph.value_info, *graph.output)}

    @cached_property
    def _unit_at(self) -> dict[int | None, Unit]:
        return {at: unit for unit in self.units for at in unit}

    def _is_built_in(self, name: str) -> bool:
        if name not in self.graph.constants or name in self._fed:
            return False
        return name in self._initializers or isinstance(self.graph.values[name], np.ndarray)

    @cached_property
    def _outputs_from(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in sorted(self.graph.outputs):
            found.setdefault(self.graph.source(name), []).append(name)
        return found

    def _after_quantizing(self, name: str) -> str:
        """Exposing the tensor between an op and its Q would stop a backend from running the op in integers."""
        graph = self.graph
        if not only_quantized(graph, name):
            return name
        quantizers = [graph.nodes[at] for at in graph.consumers[name]]
        after = [graph.nodes[at] for at in graph.consumers.get(quantizers[0].output[0], ())]
        pair = [*quantizers, *[node for node in after if node.op_type == QDQ_OPS[1]][:1]]
        encodings = [graph.encodings.get(node.output[0]) for node in pair]
        is_plain = all(graph.constants.issuperset(filter(None, node.input[1:])) for node in pair)
        if len(pair) == len(quantizers) or not is_plain or len({entry and identity(entry) for entry in encodings}) > 1:
            return name
        return pair[-1].output[0]


def _dynamic_tensors(graph: ModelGraph) -> set[str]:
    """As ONNX Runtime sees them when it asks a provider, which is after it has folded the constants."""
    exposed = protos.with_outputs(graph.model, graph.computed()).SerializeToString()
    try:
        session = open_on_cpu(exposed, frugal_options(graph.weights, "basic"))
    except SessionError:
        # The CPU provider lacks a kernel. What stays unknown is only which ops need no trying.
        return set()
    return {
        entry.name
        for entry in (*session.get_inputs(), *session.get_outputs())
        if not all(isinstance(size, int) for size in entry.shape)
        # A tensor of unknown rank is listed as a scalar.
        or len(entry.shape) != getattr(graph.values.get(entry.name), "ndim", len(entry.shape))
    }


def _input_info(name: str, value: object, is_static: bool) -> ValueInfoProto:
    if isinstance(value, np.ndarray):
        return protos.value_info(name, dtypes.name_of(value.dtype), value.shape if is_static else None)
    first = value[0] if isinstance(value, list) and value else np.zeros(0, np.float32)
    return helper.make_tensor_sequence_value_info(name, dtypes.onnx_type(dtypes.name_of(first.dtype)), None)
