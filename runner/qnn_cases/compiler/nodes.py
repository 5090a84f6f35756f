"""A case's nodes to NodeProtos, checked against their schemas."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from onnx import AttributeProto, GraphProto, NodeProto, TensorProto, ValueInfoProto, helper

from qnn_cases.case.parse import as_list, parse_tensor
from qnn_cases.case.types import Attribute, Node, Subgraph, Tensor, all_nodes
from qnn_cases.compiler.data import DataMaker, refuse_quant
from qnn_cases.errors import CaseError, KeyPath, require_known, suggest
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.op_schemas import OpSchema, op_schema
from qnn_cases.text import counted

TYPE_ATTRIBUTES = ("to", "dtype", "output_dtype", "output_datatype", "stash_type", "softmax_precision", "precision")
_WANTED = {"FLOAT": "a number", "INT": "a whole number", "STRING": "text"}


def schema_of(node: Node, opset: int) -> OpSchema:
    return op_schema(node.op, opset, (*node.path, "op"))


class NodeBuilder:
    """`float_type` is what float32 becomes inside attributes, so one node list serves both precisions."""

    def __init__(self, opset: int, data: DataMaker, float_type: str = "float32") -> None:
        self._opset, self._data, self._float_type = opset, data, float_type
        self._names: set[str] = set()
        self.opsets = {"": opset}
        self.paths: dict[str, KeyPath] = {}
        """Where in the case each node was written, by its name."""

    def build(self, nodes: tuple[Node, ...], visible: set[str]) -> list[NodeProto]:
        self._names |= {node.name for node in all_nodes(nodes)}
        return self._nodes(nodes, set(visible))

    def _nodes(self, nodes: tuple[Node, ...], visible: set[str]) -> list[NodeProto]:
        built = []
        for node in nodes:
            schema = schema_of(node, self._opset)
            _check_slots(node, schema, visible)
            self.opsets.setdefault(schema.domain, schema.version)
            proto = NodeProto(op_type=schema.op_type, name=self._name(node), input=node.inputs, output=node.outputs)
            if schema.domain:
                proto.domain = schema.domain
            proto.attribute.extend(self._attributes(node, schema, visible))
            built.append(proto)
            visible.update(node.outputs)
        return built

    def _name(self, node: Node) -> str:
        if node.is_unnamed:
            self.paths[""] = node.path
            return ""
        if node.name and node.name in self.paths:
            raise CaseError(f"two nodes are named '{node.name}'. Rename one.", (*node.path, "name"))
        name, number = node.name, len(self.paths)
        while not name or (not node.name and name in self._names):
            name, number = f"{node.op_type}_{number}", number + 1
        self._names.add(name)
        self.paths[name] = node.path
        return name

    def _attributes(self, node: Node, schema: OpSchema, visible: set[str]) -> list[AttributeProto]:
        for error in unknown_attributes(node, schema, self._opset):
            raise error
        for name in sorted(schema.required - node.attrs.keys()):
            raise CaseError(f"{node.op} needs the attribute '{name}'.", (*node.path, "attrs"))
        attributes = []
        for name, value in node.attrs.items():
            path = (*node.path, "attrs", name)
            kind = schema.attributes[name]
            if name in ("value_float", "value_floats") and self._float_type != "float32":
                name, kind, value = "value", "TENSOR", replace(parse_tensor(value), is_bare=False)
            converted = self._attribute_value(name, kind, value, path, visible)
            attributes.append(helper.make_attribute(name, converted, attr_type=getattr(AttributeProto, kind)))
        return attributes

    def _attribute_value(self, name: str, kind: str, value: Attribute, path: KeyPath, visible: set[str]) -> Any:
        if isinstance(value, Subgraph):
            if kind == "GRAPH":
                return self._subgraph(name, value, path, visible)
        elif kind == "TENSOR":
            return self._tensor(name, value if isinstance(value, Tensor) else parse_tensor(value), path)
        if kind == "INT" and name in TYPE_ATTRIBUTES and isinstance(value, str | int):
            return self._type_code(name, value, path)
        if kind in _WANTED:
            return _scalar(name, kind, value, path)
        if kind.removesuffix("S") in _WANTED:
            return [_scalar(name, kind.removesuffix("S"), entry, path) for entry in as_list(value)]
        wanted = {"GRAPH": "{inputs, nodes, outputs}", "TENSOR": "a tensor"}.get(
            kind, f"a {kind}, which needs a `model`"
        )
        raise CaseError(f"attribute '{name}' takes {wanted}.", path)

    def _type_code(self, name: str, value: str | int, path: KeyPath) -> int:
        if isinstance(value, str):
            require_known(value, dtypes.TYPE_NAMES, "type", path)
            value = dtypes.onnx_type(value)
        follows_precision = value == TensorProto.FLOAT and name in ("to", "dtype", "output_dtype")
        return dtypes.onnx_type(self._float_type) if follows_precision else value

    def _tensor(self, name: str, tensor: Tensor, path: KeyPath) -> TensorProto:
        refuse_quant(tensor, path, "a tensor attribute")
        default = literal_type(tensor) if tensor.is_bare else None
        values = self._data.make(name, tensor, path, default)
        return protos.tensor_proto(name, dtypes.cast(values, self._type(dtypes.name_of(values.dtype))))

    def _type(self, name: str) -> str:
        return self._float_type if name == "float32" else name

    def _subgraph(self, name: str, subgraph: Subgraph, path: KeyPath, visible: set[str]) -> GraphProto:
        graph = GraphProto(name=name)
        declared = subgraph.inputs
        for input_name, tensor in declared.items():
            refuse_quant(tensor, (*path, "inputs", input_name), "a tensor of a subgraph")
            if tensor.static or tensor.sources:
                graph.initializer.append(self._tensor(input_name, tensor, (*path, "inputs", input_name)))
            elif tensor != Tensor():
                shape = tensor.shape if tensor.declared_shape is None else tensor.declared_shape
                graph.input.append(protos.value_info(input_name, self._type(tensor.dtype or "float32"), shape))
            else:
                graph.input.append(ValueInfoProto(name=input_name))
        graph.node.extend(self._nodes(subgraph.nodes, visible | set(declared)))
        local = [*declared, *(output for node in graph.node for output in node.output)]
        for index, output in enumerate(subgraph.outputs):
            require_known(output, local, "tensor of this subgraph named", (*path, "outputs", index))
            graph.output.append(ValueInfoProto(name=output))
        return graph


def unknown_attributes(node: Node, schema: OpSchema, opset: int) -> Iterator[CaseError]:
    for name in node.attrs:
        if name in schema.attributes:
            continue
        if any(operand.name == name for operand in schema.inputs):
            message = f"in opset {opset}, '{name}' is an operand of {node.op}. Move it to `inputs`."
        else:
            message = f"{node.op} has no attribute '{name}' in opset {opset}. {suggest(name, schema.attributes)}"
        yield CaseError(message, (*node.path, "attrs", name))


def literal_type(tensor: Tensor) -> str:
    """The type of a bare constant that no schema speaks for."""
    leaves = np.array(tensor.values, object).ravel()
    if leaves.size and all(isinstance(leaf, bool) for leaf in leaves):
        return "bool"
    return "int64" if all(isinstance(leaf, int) for leaf in leaves) else "float32"


def _scalar(name: str, kind: str, value: object, path: KeyPath) -> str | float:
    if kind == "STRING" and isinstance(value, str):
        return value
    if kind == "FLOAT" and isinstance(value, int | float) and not isinstance(value, bool) and not abs(value) > 1e300:
        return float(value)
    if kind == "FLOAT" and isinstance(value, float) and np.isinf(value):
        return value
    if kind == "INT" and isinstance(value, int | float) and -(2**63) <= value < 2**63 and value == int(value):
        return int(value)
    found = "a mapping" if isinstance(value, Tensor | Subgraph) else repr(value)
    raise CaseError(f"attribute '{name}' takes {_WANTED[kind]}, not {found}.", path)


def _check_slots(node: Node, schema: OpSchema, visible: set[str]) -> None:
    for key, slots, allowed, operands in (
        ("inputs", node.inputs, schema.input_count, schema.inputs),
        ("outputs", node.outputs, schema.output_count, schema.outputs),
    ):
        names = ", ".join(operand.name for operand in operands)
        if len(slots) not in allowed:
            bound = f"at least {allowed[0]}" if len(slots) < allowed[0] else f"at most {allowed[-1]}"
            found = counted(len(slots), key[:-1])
            raise CaseError(f"{node.op} has {found} here, but takes {bound}: {names}.", (*node.path, key))
        for slot, operand in zip(slots, operands, strict=False):
            if not slot and not operand.optional:
                raise CaseError(f"{node.op} cannot do without '{operand.name}'.", (*node.path, key))
    for index, name in enumerate(node.inputs):
        if name and name not in visible:
            message = f"no input or earlier node gives '{name}'. {suggest(name, sorted(filter(None, visible)))}"
            raise CaseError(message, (*node.path, "inputs", index))
    for index, name in enumerate(node.outputs):
        if name and (name in visible or name in node.outputs[:index]):
            raise CaseError(f"the name '{name}' is taken. Give this output another.", (*node.path, "outputs", index))
