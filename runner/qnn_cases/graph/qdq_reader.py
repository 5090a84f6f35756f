"""Reads the encodings that the Q and DQ nodes of a model stand for."""

from collections.abc import Callable, Mapping

import numpy as np
from onnx import ModelProto, NodeProto, numpy_helper

from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array, Encoding
from qnn_cases.op_facts import QDQ_OPS


def read_encodings(model: ModelProto, known: Mapping[str, object], names: list[str]) -> dict[str, Encoding]:
    """The encodings of those tensors that a Q or a DQ produces, where its parameters are constant or `known`."""
    encodings, wanted = {}, set(names)
    initializers = {tensor.name: tensor for tensor in model.graph.initializer} if wanted else {}

    def value(name: str) -> Array | None:
        found = known.get(name)
        if isinstance(found, np.ndarray):
            return found
        if name not in initializers:
            return protos.constant_value(model.graph, name)
        return None if initializers[name].external_data else numpy_helper.to_array(initializers[name])

    for node in model.graph.node if wanted else ():
        if node.op_type in QDQ_OPS and node.output[0] in wanted and (encoding := _encoding(model, node, value)):
            encodings[node.output[0]] = encoding
    return encodings


def read_output_encodings(model: ModelProto, feeds: Mapping[str, object]) -> dict[str, Encoding]:
    return read_encodings(model, feeds, [output.name for output in model.graph.output])


def _encoding(model: ModelProto, node: NodeProto, value: Callable[[str], Array | None]) -> Encoding | None:
    if len(node.input) < 2:
        return None
    scale, has_zero_point = value(node.input[1]), any(node.input[2:])
    zero_point = value(node.input[2]) if has_zero_point else None
    if scale is None or (has_zero_point and zero_point is None):
        return None
    type_name = dtypes.name_of(zero_point.dtype) if zero_point is not None else _integer_type(model, node, value)
    if dtypes.is_float(type_name):
        return None
    block_size = protos.int_attribute(node, "block_size", 0)
    axis = protos.int_attribute(node, "axis", 1) if scale.size > 1 or block_size else None
    offsets = np.zeros(scale.shape, np.int64) if zero_point is None else zero_point.astype(np.int64)
    return Encoding(type_name, scale.astype(np.float32), offsets, axis, block_size, node.domain)


def _integer_type(model: ModelProto, node: NodeProto, value: Callable[[str], Array | None]) -> str:
    """The type of a Q or DQ that has no zero point to tell it by."""
    if node.op_type == "DequantizeLinear":
        if (source := value(node.input[0])) is not None:
            return dtypes.name_of(source.dtype)
        node = next((other for other in model.graph.node if node.input[0] in other.output), node)
        if node.op_type != "QuantizeLinear":
            return "float32"
        if any(node.input[2:]) and (zero_point := value(node.input[2])) is not None:
            return dtypes.name_of(zero_point.dtype)
    code = protos.int_attribute(node, "output_dtype", 0)
    return dtypes.name_of_code(code) if code else "uint8"
