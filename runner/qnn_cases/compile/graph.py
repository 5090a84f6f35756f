"""The graph that a case writes, with its data, before the runner adds any Q/DQ."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, ValueInfoProto

from qnn_cases.compile import dtypes, nbits, protos
from qnn_cases.compile.constants import constant_types
from qnn_cases.compile.data import DataMaker, tensor_spec
from qnn_cases.compile.default_ranges import DefaultRanges
from qnn_cases.compile.nodes import NodeBuilder, schema_of
from qnn_cases.compile.op_schemas import check_opset
from qnn_cases.compile.own_ops import foldings
from qnn_cases.encoding import Array
from qnn_cases.errors import CaseError, KeyPath
from qnn_cases.judge.placement import Folding
from qnn_cases.load.case import Case, Node, all_nodes, require_known
from qnn_cases.load.variant import Spec


@dataclass(frozen=True)
class Input:
    values: Array
    spec: Spec
    bare: bool = False

    @property
    def static(self) -> bool:
        return bool(self.spec.get("static"))

    @property
    def declared_shape(self) -> protos.Dimensions:
        shape: protos.Dimensions = self.spec.get("declared_shape", self.values.shape)
        return shape


@dataclass(frozen=True)
class Graph:
    written: tuple[Node, ...]
    nodes: list[NodeProto]
    inputs: dict[str, Input]
    outputs: tuple[str, ...]
    opsets: dict[str, int]
    paths: dict[str, KeyPath]

    @property
    def feeds(self) -> dict[str, Array]:
        return {name: entry.values for name, entry in self.inputs.items() if not entry.static}

    def model(self, outputs: Iterable[ValueInfoProto]) -> ModelProto:
        fed = [
            protos.value_info(name, dtypes.name_of(entry.values.dtype), entry.declared_shape)
            for name, entry in self.inputs.items()
            if not entry.static
        ]
        static = {name: entry.values for name, entry in self.inputs.items() if entry.static}
        return protos.make_model(self.nodes, fed, outputs, static, self.opsets)

    def foldings(self) -> list[Folding]:
        return list(foldings(self.nodes, (name for name, entry in self.inputs.items() if entry.static)))


def build_graph(case: Case, outline: bool = False) -> Graph:
    check_opset(case.opset)
    data = DataMaker(case.folder, case.seed, round_to_half=not case.quantized, outline=outline)
    inputs = _inputs(case, data)
    written = tuple(_with_packed_weights(node, inputs) for node in case.nodes)
    builder = NodeBuilder(case.opset, DataMaker(case.folder, case.seed))
    nodes = builder.build(written, set(inputs))
    consumed = {name for node in nodes for name in protos.reads(node)}
    produced = [name for node in nodes for name in node.output if name]
    for name in case.inputs:
        if name not in consumed:
            raise CaseError(f"no node uses the input '{name}'. Use it or remove it.", ("inputs", name))
    outputs = case.outputs or tuple(name for name in produced if name not in consumed)
    for index, name in enumerate(outputs):
        require_known(name, produced, "node that gives", ("outputs", index))
        if name in outputs[:index]:
            raise CaseError(f"'{name}' is listed twice.", ("outputs", index))
    for name, settings in case.tensors.items():
        require_known(name, [*produced, *inputs], "tensor", ("tensors", name))
        if "declared_shape" in settings and name not in outputs:
            message = f"'{name}' is not an output, so this `declared_shape` has no effect. Remove it."
            raise CaseError(message, ("tensors", name, "declared_shape"))
        if "quant" in settings and name in inputs and "quant" in inputs[name].spec:
            message = f"'{name}' has a `quant` under `inputs` too, so this one has no effect. Keep one."
            raise CaseError(message, ("tensors", name, "quant"))
    _check_all_matter(nodes, outputs, builder.paths)
    return Graph(written, nodes, inputs, outputs, builder.opsets, builder.paths)


def in_float16(graph: Graph, case: Case) -> Graph:
    """The same nodes and data with float32 narrowed, except for operands that must be float32."""
    pinned = {
        name
        for node in all_nodes(graph.written)
        for slot, name in enumerate(node.inputs)
        if "float16" not in schema_of(node, case.opset).input(slot).types
    }
    inputs = {
        name: replace(entry, values=dtypes.cast(entry.values, "float16"))
        if entry.values.dtype == np.float32 and name not in pinned
        else entry
        for name, entry in graph.inputs.items()
    }
    nodes = NodeBuilder(case.opset, DataMaker(case.folder, case.seed), "float16").build(graph.written, set(inputs))
    return replace(graph, nodes=nodes, inputs=inputs)


def output_info(case: Case, name: str, sample: Any, type_name: str = "") -> ValueInfoProto:
    """Declares an output as the float run showed it, with open dimensions where inference should speak."""
    if not isinstance(sample, np.ndarray):
        return ValueInfoProto(name=name)
    symbolic = any(isinstance(tensor, dict) and "declared_shape" in tensor for tensor in case.inputs.values())
    shape = [None] * sample.ndim if symbolic or case.expect.shapes else sample.shape
    shape = case.tensors.get(name, {}).get("declared_shape", shape)
    return protos.value_info(name, type_name or dtypes.name_of(sample.dtype), shape)


def _inputs(case: Case, data: DataMaker) -> dict[str, Input]:
    bare = {name: tensor for name, tensor in case.inputs.items() if not isinstance(tensor, dict)}
    ranges = DefaultRanges.of_nodes(case.nodes)
    arrays = {
        name: data.make(name, ranges.filled_in(name, spec, spec.get("dtype", "float32")), ("inputs", name))
        for name, spec in case.inputs.items()
        if name not in bare
    }
    known = {name: dtypes.name_of(values.dtype) for name, values in arrays.items()}
    for name, type_name in constant_types(case.nodes, case.opset, known, bare).items():
        arrays[name] = data.make(name, tensor_spec(bare[name]), ("inputs", name), type_name)
    inputs = {name: Input(arrays[name], tensor_spec(tensor), name in bare) for name, tensor in case.inputs.items()}
    for name, entry in inputs.items():
        if "declared_shape" in entry.spec:
            _check_declared_shape(entry, ("inputs", name, "declared_shape"))
    return inputs


def _check_declared_shape(entry: Input, path: KeyPath) -> None:
    declared, shape = entry.declared_shape, entry.values.shape
    if entry.static:
        raise CaseError("a static tensor has no symbolic dimensions. Remove `declared_shape` or `static`.", path)
    if not protos.fits(declared, shape):
        raise CaseError(f"`declared_shape` does not describe the shape {list(shape)}.", path)


def _with_packed_weights(node: Node, inputs: dict[str, Input]) -> Node:
    if not nbits.has_real_weights(node, {name: entry.values for name, entry in inputs.items()}):
        return node
    weights = inputs.pop(node.inputs[1])
    packed, tensors = nbits.pack(node, weights.values, weights.spec)
    for name, values in tensors.items():
        if name in inputs:
            raise CaseError(f"packing the weights needs the name '{name}'. Rename this input.", ("inputs", name))
        inputs[name] = Input(values, {"static": weights.static, "values": None})
    return packed


def _check_all_matter(nodes: list[NodeProto], outputs: tuple[str, ...], paths: dict[str, KeyPath]) -> None:
    """A node that no output depends on is pruned, and the case would pass without it."""
    needed = protos.wiring(nodes).needed_for(outputs)
    for position, node in reversed(list(enumerate(nodes))):
        if position not in needed:
            raise CaseError(f"no output depends on {node.name}. Add its output to `outputs`.", paths[node.name])
