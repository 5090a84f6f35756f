"""Reads and makes ONNX messages."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from onnx import GraphProto, ModelProto, NodeProto, TensorProto, TensorShapeProto, ValueInfoProto, helper, numpy_helper

from qnn_cases.graph import dtypes
from qnn_cases.graph.encoding import Array
from qnn_cases.op_facts import facts
from qnn_cases.wiring import Wiring

# The first that has 4-bit types.
_MINIMUM_IR_VERSION = 10
_IR_VERSIONS = {row[2]: row[1] for row in helper.VERSION_TABLE}


def subgraphs(node: NodeProto) -> Iterator[GraphProto]:
    return (attribute.g for attribute in node.attribute if attribute.HasField("g"))


def walk(nodes: Iterable[NodeProto]) -> Iterator[NodeProto]:
    """Every node, those of subgraphs included."""
    for node in nodes:
        for graph in subgraphs(node):
            yield from walk(graph.node)
        yield node


def tensors(graph: GraphProto) -> Iterator[TensorProto]:
    """The initializers and the tensor attributes, those of subgraphs included."""
    yield from graph.initializer
    for node in graph.node:
        yield from (attribute.t for attribute in node.attribute if attribute.HasField("t"))
        for inner in subgraphs(node):
            yield from tensors(inner)


def reads(node: NodeProto) -> set[str]:
    """The tensors that a node takes, itself or from inside its subgraphs."""
    names = set(node.input)
    for graph in subgraphs(node):
        local = {entry.name for entries in (graph.input, graph.initializer) for entry in entries}
        local.update(name for inner in graph.node for name in inner.output)
        names |= {name for inner in graph.node for name in reads(inner)} - local
    return names - {""}


def wiring(nodes: Sequence[NodeProto]) -> Wiring:
    return Wiring([reads(node) for node in nodes], [list(node.output) for node in nodes])


def is_native(values: Array) -> bool:
    """Whether NumPy has their type by itself."""
    return values.dtype.kind in "biuf" and values.dtype.isbuiltin == 1


def tensor_proto(name: str, values: Array) -> TensorProto:
    if not is_native(values):
        return numpy_helper.from_array(values, name)
    code = dtypes.onnx_type(dtypes.name_of(values.dtype))
    return TensorProto(name=name, data_type=code, dims=values.shape, raw_data=values.tobytes())


def value_info(name: str, type_name: str, shape: Sequence[int | str | None] | None) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, dtypes.onnx_type(type_name), shape)


def declared_shape(info: ValueInfoProto) -> list[int | str | None] | None:
    if not info.type.tensor_type.HasField("shape"):
        return None
    return [_size(dimension) for dimension in info.type.tensor_type.shape.dim]


def _size(dimension: TensorShapeProto.Dimension) -> int | str | None:
    # Some exporters write -1 for an open dimension, and ONNX Runtime reads it as one.
    if dimension.HasField("dim_value") and dimension.dim_value >= 0:
        return dimension.dim_value
    return dimension.dim_param or None


def fits(declared: Sequence[int | str | None], shape: tuple[int, ...]) -> bool:
    return len(declared) == len(shape) and all(
        a == b for a, b in zip(declared, shape, strict=True) if isinstance(a, int)
    )


def make_model(
    nodes: Iterable[NodeProto],
    inputs: Iterable[ValueInfoProto],
    outputs: Iterable[ValueInfoProto],
    initializers: dict[str, Array],
    opsets: dict[str, int],
) -> ModelProto:
    model = ModelProto(ir_version=max(_MINIMUM_IR_VERSION, _IR_VERSIONS.get(opsets[""], 0)), producer_name="qnn-cases")
    for domain, version in opsets.items():
        model.opset_import.add(domain=domain, version=version)
    model.graph.name = "case"
    model.graph.node.extend(nodes)
    model.graph.input.extend(inputs)
    model.graph.output.extend(outputs)
    model.graph.initializer.extend(tensor_proto(name, values) for name, values in initializers.items())
    return model


def with_outputs(model: ModelProto, names: Iterable[str]) -> ModelProto:
    """A copy that also returns these tensors. ONNX Runtime works their types out."""
    exposed = ModelProto()
    exposed.CopyFrom(model)
    present = {output.name for output in model.graph.output}
    exposed.graph.output.extend(ValueInfoProto(name=name) for name in names if name and name not in present)
    return exposed


def constant_value(graph: GraphProto, name: str) -> Array | None:
    """The value of an initializer or of a Constant node's output, or None."""
    for tensor in graph.initializer:
        if tensor.name == name:
            return numpy_helper.to_array(tensor)
    for node in graph.node:
        if node.op_type == "Constant" and node.output[0] == name:
            value = helper.get_attribute_value(node.attribute[0])
            return numpy_helper.to_array(value) if isinstance(value, TensorProto) else np.asarray(value)
    return None


class Names:
    """Makes up names that nothing in the graph has."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)

    def fresh(self, name: str) -> str:
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        return name


def attribute(node: NodeProto, name: str, default: object = None) -> object:
    return next((helper.get_attribute_value(entry) for entry in node.attribute if entry.name == name), default)


def int_attribute(node: NodeProto, name: str, default: int) -> int:
    return next((entry.i for entry in node.attribute if entry.name == name), default)


def keeps_parameters(node: NodeProto) -> bool:
    """Whether the node's outputs stay within the range of its first operand."""
    if node.op_type == "Resize":
        return attribute(node, "mode") != b"cubic" and not attribute(node, "extrapolation_value")
    if node.op_type == "Pad":
        has_value = any(node.input[2:3]) or attribute(node, "value")
        return attribute(node, "mode", b"constant") != b"constant" or not has_value
    return facts(node.op_type).moves_values
