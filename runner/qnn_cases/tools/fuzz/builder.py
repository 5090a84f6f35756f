"""A graph that grows node by node, and knows the shape of each of its tensors."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import onnx
from onnx import helper, shape_inference

from qnn_cases.case.edits import with_entry
from qnn_cases.case.parse import Spec, as_list
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.op_schemas import op_schema
from qnn_cases.tools.fuzz.draw import (
    ANY,
    NONZERO,
    UNIT,
    Call,
    Draw,
    Operand,
    Range,
    Shape,
    UnfitError,
    Value,
    present,
    require,
)
from qnn_cases.tools.fuzz.ops import RECIPES

MOST_OPS = 8
# The simulator takes about a millisecond for each thousand elements of each op.
_MOST_ELEMENTS = 3000
_MOST_AXES = 6


class Builder:
    def __init__(self, draw: Draw, most_ops: int = MOST_OPS) -> None:
        self.draw, self._most_ops = draw, most_ops
        self.inputs: Spec = {}
        self.nodes: list[Spec] = []
        self.weights: list[tuple[str, int | None]] = []
        """Each second operand that is an input, with the axis along which it may be quantized."""

    def new_input(self, shape: Shape, ranges: tuple[Range, ...] = ANY) -> Value:
        require(math.prod(shape) <= _MOST_ELEMENTS)
        return self._as_input("x", self.draw.tensor(shape, ranges, dtype="float32").tensor)

    def grow(self, op: str, source: Value | None) -> Value:
        """Draws the op from its recipe, to read this tensor or a new input. Raises UnfitError."""
        draw = self.draw
        draw.op, draw.source, draw.dtype = op, source, source.dtype if source else "float32"
        try:
            call = RECIPES[op](draw)
        finally:
            draw.source, draw.dtype = None, "float32"
        if source:
            name, first = next(iter(call.inputs.items()))
            require(_is_like(source, first) and source.dtype in op_schema(op, draw.opset).input(0).types)
            call.inputs[name] = self._within(source, first.ranges)
            if op in ("Add", "Sub", "Mul") and draw.chance(0.3):
                call.inputs = dict(reversed(call.inputs.items()))
        return self._append(op, call)[0]

    def add(self, op: str, *operands: object, **attrs: object) -> Value:
        """For a node that is written out. Its operands are as those of a Call."""
        return self._append(op, Call(dict(zip("kwbmv", operands, strict=False)), attrs))[0]

    def halves(self, source: Value, axis: int) -> list[Value]:
        require(source.shape[axis] % 2 == 0)
        return self._append("Split", Call({"x": source}, {"axis": axis, "num_outputs": 2}, outputs=2))

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Takes back whatever was added, if something turns out not to fit."""
        before = dict(self.inputs), list(self.nodes), list(self.weights), list(self.draw.values)
        try:
            yield
        except UnfitError:
            self.inputs, self.nodes, self.weights, self.draw.values = before

    def unread(self) -> list[Value]:
        read = {name for node in self.nodes for name in node.get("inputs", ())}
        return [value for value in self.draw.values if value.op and value.name not in read]

    def _within(self, value: Value, ranges: tuple[Range, ...]) -> Value:
        """Brings a result into an op's domain, in the way that networks do."""
        if ranges is UNIT:
            return self.add("Mul", self.add("Tanh", value), 0.9)
        if _excludes_zero(ranges):
            return self.add("Add", self.add(self.draw.pick("Abs", "Relu", "Sigmoid"), value), 0.5)
        return value

    def _append(self, op: str, call: Call) -> list[Value]:
        require(len(self.nodes) < self._most_ops)
        operands: list[object] = []
        for name, operand in call.inputs.items():
            operands.append(self._placed(name, operand, operands) if isinstance(operand, Operand) else operand)
        while operands[-1] is None:
            operands.pop()
        slots = [self._slot(name, operand) for name, operand in zip(call.inputs, operands, strict=False)]
        if len(slots) > 1 and isinstance(self.inputs.get(slots[1] or ""), dict):
            self.weights.append((str(slots[1]), call.channel_axis))
        first = self._fresh(f"t{len(self.nodes)}")
        outputs = [first, *(f"{first}_{extra}" for extra in range(1, call.outputs))]
        node = with_entry({"op": op}, "attrs", present(call.attrs)) | {"inputs": slots, "outputs": outputs}
        if call.shape is not None and isinstance(operands[0], Value):
            results = [Value(first, call.shape, operands[0].dtype, op)]
        else:
            results = _inferred(node, operands, self.draw.opset)
        # A window that is larger than its image gives negative sizes, and two of them a positive product.
        require(all(size > 0 for each in results for size in each.shape))
        require(all(math.prod(each.shape) <= _MOST_ELEMENTS and len(each.shape) <= _MOST_AXES for each in results))
        self.nodes.append(node)
        self.draw.values += results
        return results

    def _placed(self, name: str, operand: Operand, before: list[object]) -> Value:
        """A tensor that the graph has already, which makes a join or a shared tensor, or else a new input."""
        draw, tensor = self.draw, operand.tensor
        require(math.prod(tensor["shape"]) <= _MOST_ELEMENTS * (4 if tensor.get("static") else 1))
        if tensor.keys() & {"values", "quant"} or operand.ranges is UNIT or _excludes_zero(operand.ranges):
            return self._as_input(name, tensor)
        if tensor.get("static"):
            twin = next((other for other, written in self.inputs.items() if _is_same_weight(written, tensor)), "")
            is_shared = twin and draw.chance(0.25)
            return Value(twin, tensor["shape"]) if is_shared else self._as_input(name, tensor)
        alike = [value for value in draw.values if _is_like(value, operand)]
        others = [value for value in alike if value not in before] or (alike if draw.chance(0.15) else [])
        return draw.pick(*others) if others and draw.chance(0.85) else self._as_input(name, tensor)

    def _as_input(self, name: str, tensor: Spec) -> Value:
        value = Value(self._fresh(name), tensor["shape"], tensor.get("dtype", "float32"))
        self.inputs[value.name] = tensor
        if not tensor.keys() & {"static", "values"}:
            self.draw.values.append(value)
        return value

    def _slot(self, name: str, operand: object) -> str | None:
        if operand is None or isinstance(operand, Value):
            return operand and operand.name
        self.inputs[name := self._fresh(name)] = operand
        return name

    def _fresh(self, name: str) -> str:
        taken = {*self.inputs, *(output for node in self.nodes for output in node["outputs"])}
        names = (f"{name}{number if number > 1 else ''}" for number in range(1, len(taken) + 2))
        return next(free for free in names if free not in taken)


def _excludes_zero(ranges: tuple[Range, ...]) -> bool:
    return ranges is NONZERO or all(low > 0 for low, _ in ranges)


def _is_like(value: Value, operand: Operand) -> bool:
    return (value.shape, value.dtype) == (operand.tensor["shape"], operand.tensor.get("dtype", "float32"))


def _is_same_weight(written: object, tensor: Spec) -> bool:
    if not isinstance(written, dict) or not written.get("static") or written.keys() & {"dtype", "quant", "values"}:
        return False
    return written.get("shape") == tensor["shape"] and "dtype" not in tensor


def _inferred(node: Spec, operands: list[object], opset: int) -> list[Value]:
    attrs = dict(node.get("attrs", {}))
    if "to" in attrs:
        attrs["to"] = dtypes.onnx_type(attrs["to"])
    schema = op_schema(node["op"], opset)
    for name in attrs:
        if schema.attributes[name] == "FLOAT":
            attrs[name] = float(attrs[name])
    types, constants = {}, {}
    for slot, (name, operand) in enumerate(zip(node["inputs"], operands, strict=True)):
        if isinstance(operand, Value):
            types[name] = helper.make_tensor_type_proto(dtypes.onnx_type(operand.dtype), operand.shape)
        elif operand is not None:
            is_float = "float32" in schema.input(slot).types
            code, shape = dtypes.onnx_type("float32" if is_float else "int64"), _shape_of(operand)
            if isinstance(operands[0], Value) and schema.input(slot).type_variable == schema.input(0).type_variable:
                code = dtypes.onnx_type(operands[0].dtype)
            else:
                constants[name] = helper.make_tensor(name, code, shape, as_list(operand))
            types[name] = helper.make_tensor_type_proto(code, shape)
    proto = helper.make_node(node["op"], [name or "" for name in node["inputs"]], node["outputs"], **attrs)
    with suppress(shape_inference.InferenceError, onnx.checker.ValidationError):
        found = shape_inference.infer_node_outputs(onnx.defs.get_schema(node["op"], opset), proto, types, constants)
        infos = [onnx.ValueInfoProto(name=name, type=found[name]) for name in node["outputs"] if name in found]
        if results := list(filter(None, (value_of(info, node["op"]) for info in infos))):
            return results
    raise UnfitError


def value_of(info: onnx.ValueInfoProto, op: str) -> Value | None:
    """None unless its shape is fixed."""
    declared = protos.declared_shape(info)
    shape = [size for size in declared or () if isinstance(size, int)]
    is_fixed = shape == declared
    return Value(info.name, shape, dtypes.name_of_code(info.type.tensor_type.elem_type), op) if is_fixed else None


def _shape_of(constant: object) -> Shape:
    return [len(constant)] if isinstance(constant, list) else []
