"""Gives each bare constant the type that its op wants there."""

from qnn_cases.case.types import Node, Tensor
from qnn_cases.compiler.nodes import TYPE_ATTRIBUTES, literal_type, schema_of
from qnn_cases.graph import dtypes
from qnn_cases.graph.op_schemas import Operand


def constant_types(
    nodes: tuple[Node, ...], opset: int, known: dict[str, str], bare: dict[str, Tensor]
) -> dict[str, str]:
    """`known` has the types of the other inputs. They are carried through the nodes as far as schemas tell."""
    types = dict(known)
    if bare:
        _propagate(nodes, opset, types, bare)
    return {name: types.get(name) or literal_type(tensor) for name, tensor in bare.items()}


def _propagate(nodes: tuple[Node, ...], opset: int, types: dict[str, str], bare: dict[str, Tensor]) -> None:
    for node in nodes:
        schema = schema_of(node, opset)
        operands = [(name, schema.input(slot)) for slot, name in enumerate(node.inputs) if name and schema.inputs]
        bound = {operand.type_variable: types[name] for name, operand in operands if name in types}
        bound.pop("", None)
        for name, operand in operands:
            if name in bare and name not in types:
                types[name] = bound.get(operand.type_variable) or _choose(node, operand, bare[name])
        for subgraph in node.subgraphs:
            types |= {name: tensor.dtype for name, tensor in subgraph.inputs.items() if tensor.dtype}
            _propagate(subgraph.nodes, opset, types, bare)
        bound |= {operand.type_variable: types[name] for name, operand in operands if name in bare}
        for slot, name in enumerate(node.outputs):
            if found := _output_type(node, schema.output(slot), bound):
                types[name] = found


def _choose(node: Node, operand: Operand, tensor: Tensor) -> str:
    literal = literal_type(tensor)
    if node.op_type == "QuantizeLinear" and "zero_point" in operand.name:
        return str(node.attrs.get("output_dtype", "uint8"))
    # Where any type will do, as for a Loop's carried values, the way it is written decides.
    if literal in operand.types and (literal == "bool" or not operand.type_variable):
        return literal
    return next((name for name in ("float32", "int64", "int32") if name in operand.types), operand.types[0])


def _output_type(node: Node, operand: Operand, bound: dict[str, str]) -> str | None:
    if len(operand.types) == 1:
        return operand.types[0]
    for name in TYPE_ATTRIBUTES[:3]:
        if node.attrs.get(name) in dtypes.TYPE_NAMES:
            return str(node.attrs[name])
    return bound.get(operand.type_variable) if operand.type_variable else None
