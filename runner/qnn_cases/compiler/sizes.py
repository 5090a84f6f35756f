"""Applies the limit on a tensor's size to those whose shape comes from the values that are fed."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import onnx
from onnx import ModelProto, NodeProto, ValueInfoProto

from qnn_cases.compiler.data import SMALL, DataMaker
from qnn_cases.errors import CaseError
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array
from qnn_cases.op_facts import facts

_SMALL_BYTES = 1024


def has_sizing_operands(nodes: Iterable[NodeProto]) -> bool:
    return any(facts(node.op_type).is_sized_by_values for node in nodes)


def refuse_huge_tensors(model: ModelProto, feeds: Mapping[str, Array]) -> None:
    """Shape inference reads the values of constants only, so here the small feeds are constants."""
    arrays = {name: values for name, values in feeds.items() if values.size <= SMALL}
    if not arrays:
        return
    outline = ModelProto(ir_version=model.ir_version, opset_import=model.opset_import, functions=model.functions)
    graph = outline.graph
    graph.node.extend(model.graph.node)
    graph.initializer.extend(protos.tensor_proto(name, values) for name, values in arrays.items())
    graph.input.extend(_info(name, values) for name, values in feeds.items() if name not in arrays)
    for tensor in model.graph.initializer:
        if tensor.name in feeds:
            continue
        if tensor.ByteSize() <= _SMALL_BYTES:
            graph.initializer.append(tensor)
        else:
            graph.input.append(onnx.helper.make_tensor_value_info(tensor.name, tensor.data_type, tensor.dims))
    try:
        inferred = onnx.shape_inference.infer_shapes(outline, data_prop=True)
    except (onnx.shape_inference.InferenceError, onnx.checker.ValidationError):
        # The run says what is wrong with it.
        return
    for info in inferred.graph.value_info:
        sizes = [size for size in protos.declared_shape(info) or [] if isinstance(size, int)]
        if code := info.type.tensor_type.elem_type:
            try:
                DataMaker(Path()).admit(sizes, dtypes.name_of_code(code), ())
            except CaseError as error:
                raise CaseError(f"'{info.name}' would be too large: {error}", ("inputs",)) from None


def _info(name: str, values: Array) -> ValueInfoProto:
    return protos.value_info(name, dtypes.name_of(values.dtype), values.shape)
