"""Finds types in which the backend takes a node that it has refused, by offering it the node alone in others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

import numpy as np
from onnx import ModelProto, NodeProto, ValueInfoProto, helper

from qnn_cases.case.types import DEFAULT_OPSET
from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.evaluate.blame.backend import Backend
from qnn_cases.evaluate.explain.operands import describe_type, operands_of, result_encoding, schema_in
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array, Encoding, bits, extremes, parameters
from qnn_cases.graph.op_schemas import CONTRIB
from qnn_cases.op_facts import QDQ_OPS, facts

_QUANTIZED_TYPES = ("uint8", "int8", "uint16", "int16")
_PLAIN_TYPES = ("int32", "float32", "float16", "uint8")
_MOST_TRIES = 40


@dataclass(frozen=True)
class _Tensor:
    """An operand or a result of the node."""

    role: str
    values: Array
    type: str
    """Of its real values."""
    encoding: Encoding | None
    slot: int
    is_result: bool = False
    is_static: bool = False
    is_bias: bool = False

    @property
    def form(self) -> str:
        return ("quantized " if self.encoding else "") + describe_type(self.type, self.encoding)

    def quantized_as(self, type_name: str) -> "_Tensor":
        """With one scale. The model is only opened, so any that fits will do."""
        low, high = extremes(self.values)
        is_symmetric = type_name.startswith("int")
        return replace(self, encoding=Encoding(type_name, *parameters(type_name, low, high, is_symmetric)))


_Tensors = tuple[_Tensor, ...]


@dataclass(frozen=True)
class TypeChange:
    pairs: list[tuple[_Tensor, _Tensor]]
    """Each tensor that has to change, as it is and as it is taken."""

    @property
    def taken(self) -> str:
        return _describe([new for _, new in self.pairs])

    def of(self, op_type: str) -> str:
        """A sentence that also says what the node has."""
        if len(self.pairs) > 1:
            return f"{op_type} has {_describe([old for old, _ in self.pairs])}. It is taken with {self.taken}"
        old, new = self.pairs[0]
        has, wants = (tensor.form.removeprefix("quantized ") if old.encoding else tensor.form for tensor in (old, new))
        return f"{op_type}'s {old.role.lower()} is {has}; {wants} is taken"


class TypeChoice:
    def __init__(self, graph: ModelGraph, node: NodeProto) -> None:
        self._graph, self._node = graph, node
        self._tensors = (*self._operands(), *self._results())

    def __str__(self) -> str:
        return _describe(self._tensors)

    def nearest_taken(self, backend: Backend) -> "TypeChange | None":
        """None if nothing is found, or if the node is taken by itself as it is."""
        node = self._node
        is_whole = len(self._tensors) == sum(map(bool, [*node.input, *node.output]))
        if any(protos.subgraphs(node)) or not is_whole:
            return None
        if self._is_taken(backend, self._tensors):
            return None
        distinct = {tuple(tensor.form for tensor in other): other for other in self._alternatives()}
        distinct.pop(tuple(tensor.form for tensor in self._tensors), None)
        taken = next(
            (other for other in islice(distinct.values(), _MOST_TRIES) if self._is_taken(backend, other)), None
        )
        if taken is None:
            return None
        return TypeChange([(old, new) for old, new in zip(self._tensors, taken, strict=True) if old.form != new.form])

    def _operands(self) -> Iterator[_Tensor]:
        for operand in operands_of(self._graph, self._node):
            type_name, is_bias = (
                dtypes.name_of(operand.values.dtype),
                operand.slot == facts(self._node.op_type).bias_slot,
            )
            tensor = _Tensor(operand.role, operand.values, type_name, operand.encoding, operand.slot)
            yield replace(tensor, is_static=operand.is_static, is_bias=is_bias)

    def _results(self) -> Iterator[_Tensor]:
        schema = schema_in(self._graph.model, self._node)
        for slot, name in enumerate(self._node.output):
            values = self._graph.values.get(name)
            if isinstance(values, np.ndarray):
                role = schema.output(slot).name if schema else f"output {slot + 1}"
                encoding = result_encoding(self._graph, self._node, slot)
                yield _Tensor(role, values, dtypes.name_of(values.dtype), encoding, slot, is_result=True)

    def _alternatives(self) -> Iterator[_Tensors]:
        """The smallest changes come first."""
        tensors = self._tensors
        quantized = [tensor for tensor in tensors if tensor.encoding]
        static = sorted((tensor for tensor in quantized if tensor.is_static), key=lambda tensor: tensor.is_bias)
        yield from self._each_requantized(static)
        if quantized:
            for activations, weights in product(_nearest_first(quantized[0]), ("int8", "uint8")):
                yield tuple(_in_scheme(tensor, activations, weights) for tensor in tensors)
            yield from self._each_requantized([tensor for tensor in reversed(quantized) if not tensor.is_static])
            yield tuple(replace(tensor, encoding=None) for tensor in tensors)
        own_types = dict.fromkeys(tensor.type for tensor in tensors if not tensor.encoding)
        for new, old in product(_PLAIN_TYPES, own_types):
            if not dtypes.is_float(old) or dtypes.is_float(new):
                yield tuple(_retyped(tensor, old, new) for tensor in tensors)
                yield tuple(tensor if tensor.is_static else _retyped(tensor, old, new) for tensor in tensors)
        if not quantized:
            steers = facts(self._node.op_type).steers
            for type_name in ("uint16", "uint8"):
                floats = (
                    dtypes.is_float(entry.type) and (entry.is_result or not steers(entry.slot)) for entry in tensors
                )
                yield tuple(
                    _in_scheme(tensor.quantized_as("int32" if tensor.is_bias else type_name), type_name, "int8")
                    if is_float
                    else tensor
                    for tensor, is_float in zip(tensors, floats, strict=True)
                )

    def _each_requantized(self, tensors: Sequence[_Tensor]) -> Iterator[_Tensors]:
        for tensor in tensors:
            for type_name in _nearest_first(tensor):
                yield tuple(other.quantized_as(type_name) if other is tensor else other for other in self._tensors)

    def _is_taken(self, backend: Backend, tensors: _Tensors) -> bool:
        placed = backend.run(self._model(tensors)).placed
        is_there = any(node.op_type not in QDQ_OPS for node in placed)
        return is_there and all(node.on_backend for node in placed)

    def _model(self, tensors: _Tensors) -> ModelProto:
        opsets = {entry.domain: entry.version for entry in self._graph.model.opset_import} | {CONTRIB: 1}
        builder = _Builder("" if opsets.get("", 0) >= DEFAULT_OPSET else CONTRIB)
        node = NodeProto()
        node.CopyFrom(self._node)
        for tensor in tensors:
            if not tensor.is_result:
                node.input[tensor.slot] = builder.add_operand(tensor)
        builder.nodes.append(node)
        for tensor in tensors:
            if tensor.is_result:
                node.output[tensor.slot] = builder.add_result(tensor)
        for attribute in node.attribute:
            if attribute.name == "to":
                attribute.i = dtypes.onnx_type(tensors[-1].type)
        return protos.make_model(builder.nodes, builder.inputs, builder.outputs, builder.constants, opsets)


class _Builder:
    """A graph of one node, whose quantized tensors are integers at the edges."""

    def __init__(self, qdq_domain: str) -> None:
        self._qdq_domain = qdq_domain
        self.nodes: list[NodeProto] = []
        self.inputs: list[ValueInfoProto] = []
        self.outputs: list[ValueInfoProto] = []
        self.constants: dict[str, Array] = {}

    def add_operand(self, tensor: _Tensor) -> str:
        name, encoding = f"operand_{tensor.slot}", tensor.encoding
        type_name = encoding.type if encoding else tensor.type
        if tensor.is_static:
            self.constants[name] = dtypes.cast(
                encoding.quantize(tensor.values) if encoding else tensor.values, type_name
            )
        else:
            self.inputs.append(protos.value_info(name, type_name, tensor.values.shape))
        if encoding is None:
            return name
        self._add_link("DequantizeLinear", name, f"{name}_real", encoding, tensor.type)
        return f"{name}_real"

    def add_result(self, tensor: _Tensor) -> str:
        name, encoding = f"result_{tensor.slot}", tensor.encoding
        self.outputs.append(protos.value_info(name, encoding.type if encoding else tensor.type, tensor.values.shape))
        if encoding is None:
            return name
        self._add_link("QuantizeLinear", f"{name}_real", name, encoding, tensor.type)
        return f"{name}_real"

    def _add_link(self, op_type: str, source: str, result: str, encoding: Encoding, float_type: str) -> None:
        scale, zero_point = f"{result}_scale", f"{result}_zero_point"
        self.constants[scale] = dtypes.cast(encoding.scale, float_type)
        self.constants[zero_point] = dtypes.cast(encoding.zero_point, encoding.type)
        node = helper.make_node(op_type, [source, scale, zero_point], [result], result, domain=self._qdq_domain)
        layout = {"axis": encoding.axis, "block_size": encoding.block_size or None}
        node.attribute.extend(helper.make_attribute(key, value) for key, value in layout.items() if value is not None)
        self.nodes.append(node)


def _describe(tensors: Sequence[_Tensor]) -> str:
    roles: dict[str, list[str]] = {}
    for tensor in tensors:
        roles.setdefault(tensor.form, []).append(tensor.role)
    return "; ".join(f"{', '.join(dict.fromkeys(names))} as {form}" for form, names in roles.items())


def _nearest_first(tensor: _Tensor) -> list[str]:
    own = tensor.encoding.type if tensor.encoding else "uint8"
    types = ("int32", *_QUANTIZED_TYPES) if tensor.is_bias else _QUANTIZED_TYPES
    return sorted(types, key=lambda other: (other != own, abs(bits(other) - bits(own))))


def _in_scheme(tensor: _Tensor, activations: str, weights: str) -> _Tensor:
    if tensor.encoding is None or tensor.is_bias:
        return tensor
    type_name = weights if tensor.is_static else activations
    return (
        tensor if tensor.encoding.type == type_name and tensor.encoding.axis is None else tensor.quantized_as(type_name)
    )


def _retyped(tensor: _Tensor, old: str, new: str) -> _Tensor:
    return replace(tensor, type=new) if tensor.type == old and not tensor.encoding else tensor
