"""What makes two groups of ops the same test: everything but their data and the values of their scales."""

from collections.abc import Hashable

import numpy as np
from onnx import NodeProto

from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.decompile.qdq_chains import Folded, QdqChain, identity, operands
from qnn_cases.graph import dtypes
from qnn_cases.op_facts import QDQ_OPS, facts

# Shapes, axes and pads are no longer than this.
_STEERING_ELEMENTS = 16


def signature(graph: ModelGraph, folded: Folded) -> Hashable:
    tensors = [*folded.inputs, *(name for node in folded.nodes for name in node.output if name)]
    numbers = {name: number for number, name in enumerate(tensors)}
    # Whether two tensors share their parameters decides whether the provider requantizes between them.
    parameters: dict[Hashable, int] = {}

    def tensor(name: str) -> Hashable:
        values = graph.values.get(name)
        form = (values.dtype, values.shape) if isinstance(values, np.ndarray) else None
        return form, name in graph.constants, _quantization(folded.chains.get(name), parameters)

    def node_key(node: NodeProto) -> Hashable:
        attributes = tuple(sorted(attribute.SerializeToString() for attribute in node.attribute))
        reads = [folded.aliases.get(name, name) for name in operands(node)]
        steering = tuple(_steering(graph, node, slot, name) for slot, name in enumerate(node.input))
        return node.domain, node.op_type, attributes, tuple(map(numbers.get, reads)), steering

    outputs = tuple(numbers[name] for name in folded.outputs)
    return tuple(map(tensor, tensors)), tuple(map(node_key, folded.nodes)), outputs


def _quantization(chain: QdqChain | None, parameters: dict[Hashable, int]) -> Hashable:
    return chain and tuple(
        (step.type, step.axis, step.block_size, step.domain, parameters.setdefault(identity(step), len(parameters)))
        for step in chain.encodings
    )


def _steering(graph: ModelGraph, node: NodeProto, slot: int, name: str) -> bytes | None:
    """The value of a constant operand that does the work of an attribute."""
    values = graph.values[name] if name in graph.constants else None
    if not isinstance(values, np.ndarray) or values.size > _STEERING_ELEMENTS or node.op_type in QDQ_OPS:
        return None
    steers = facts(node.op_type).steers(slot)
    return values.tobytes() if steers or dtypes.name_of(values.dtype) in ("int64", "int32", "bool") else None
