"""The graph that a case writes, with its data, before the runner adds any Q/DQ."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from onnx import ModelProto, NodeProto, ValueInfoProto

from qnn_cases.case.types import Case, Dimensions, Node, Tensor, all_nodes
from qnn_cases.compiler import nbits
from qnn_cases.compiler.constants import constant_types
from qnn_cases.compiler.data import DataMaker
from qnn_cases.compiler.default_ranges import DefaultRanges
from qnn_cases.compiler.nodes import NodeBuilder, schema_of
from qnn_cases.errors import CaseError, KeyPath, require_known
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array
from qnn_cases.graph.op_schemas import check_opset
from qnn_cases.graph.own_ops import Folding, foldings


@dataclass(frozen=True)
class Input:
    values: Array
    written: Tensor

    @property
    def static(self) -> bool:
        return self.written.static

    @property
    def declared_shape(self) -> Dimensions:
        return self.values.shape if self.written.declared_shape is None else self.written.declared_shape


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

    def exposing_all(self) -> ModelProto:
        """With every node's results as outputs."""
        return self.model(ValueInfoProto(name=name) for node in self.nodes for name in node.output if name)

    def foldings(self) -> list[Folding]:
        return list(foldings(self.nodes, (name for name, entry in self.inputs.items() if entry.static)))


def data_maker(case: Case, outline: bool = False) -> DataMaker:
    """For the case's inputs."""
    return DataMaker(case.folder, case.seed, round_to_half=not case.quantized, outline=outline)


def build_graph(case: Case, outline: bool = False) -> Graph:
    check_opset(case.opset)
    inputs = _inputs(case, data_maker(case, outline))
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
        if settings.declared_shape is not None and name not in outputs:
            message = f"'{name}' is not an output, so this `declared_shape` has no effect. Remove it."
            raise CaseError(message, ("tensors", name, "declared_shape"))
        if settings.quant is not None and name in inputs and inputs[name].written.quant is not None:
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


def output_info(case: Case, name: str, sample: object, type_name: str = "") -> ValueInfoProto:
    """Declares an output as the float run showed it, with open dimensions where inference should speak."""
    if not isinstance(sample, np.ndarray):
        return ValueInfoProto(name=name)
    symbolic = any(tensor.declared_shape is not None for tensor in case.inputs.values())
    shape = case.tensors[name].declared_shape if name in case.tensors else None
    if shape is None:
        shape = [None] * sample.ndim if symbolic or case.expect.shapes else sample.shape
    return protos.value_info(name, type_name or dtypes.name_of(sample.dtype), shape)


def _inputs(case: Case, data: DataMaker) -> dict[str, Input]:
    bare = {name: tensor for name, tensor in case.inputs.items() if tensor.is_bare}
    ranges = DefaultRanges.of_nodes(case.nodes)
    arrays = {
        name: data.make(name, ranges.filled_in(name, tensor, tensor.dtype or "float32"), ("inputs", name))
        for name, tensor in case.inputs.items()
        if name not in bare
    }
    known = {name: dtypes.name_of(values.dtype) for name, values in arrays.items()}
    for name, type_name in constant_types(case.nodes, case.opset, known, bare).items():
        arrays[name] = data.make(name, bare[name], ("inputs", name), type_name)
    inputs = {name: Input(arrays[name], tensor) for name, tensor in case.inputs.items()}
    for name, entry in inputs.items():
        if entry.written.declared_shape is not None:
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
    packed, tensors = nbits.pack(node, weights.values, weights.written.quant or ())
    for name, values in tensors.items():
        if name in inputs:
            raise CaseError(f"packing the weights needs the name '{name}'. Rename this input.", ("inputs", name))
        inputs[name] = Input(values, Tensor(static=weights.static, values=()))
    return packed


def _check_all_matter(nodes: list[NodeProto], outputs: tuple[str, ...], paths: dict[str, KeyPath]) -> None:
    """A node that no output depends on is pruned, and the case would pass without it."""
    needed = protos.wiring(nodes).needed_for(outputs)
    for position, node in reversed(list(enumerate(nodes))):
        if position not in needed:
            raise CaseError(f"no output depends on {node.name}. Add its output to `outputs`.", paths[node.name])
