"""A float twin for a quantized model whose float original is not at hand."""

import numpy as np
from onnx import ModelProto, NodeProto, helper

from qnn_cases.graph import protos
from qnn_cases.graph.encoding import integer_limits
from qnn_cases.graph.qdq_reader import read_encodings


def clamped_twin(model: ModelProto) -> ModelProto | None:
    """Has a clamp in place of each activation's Q/DQ pair, or is None if there is no such pair.

    The clamp has to stay, since a quantizer drops a Relu or a Clip whose work the range does. Weights stay quantized.
    """
    graph = model.graph
    constants = {tensor.name: tensor for tensor in graph.initializer}
    quantizers = {
        node.output[0]: node
        for node in graph.node
        if node.op_type == "QuantizeLinear" and node.input[0] not in constants
    }
    pairs = [node for node in graph.node if node.op_type == "DequantizeLinear" and node.input[0] in quantizers]
    encodings = read_encodings(model, {}, [name for node in pairs for name in (node.input[0], node.output[0])])
    twin = protos.with_outputs(model, [])
    names = protos.Names([*constants, *(name for node in graph.node for name in node.output)])
    clamps: dict[str, list[NodeProto]] = {}
    for node in pairs:
        before, after = encodings.get(node.input[0]), encodings.get(node.output[0])
        if not (before and after) or before.axis is not None or after.axis is not None:
            continue
        if before.scale != after.scale or before.zero_point != after.zero_point:
            continue
        scale = protos.constant_value(graph, node.input[1])
        assert scale is not None
        ends = after.dequantize(np.array(integer_limits(after.type))).astype(scale.dtype)
        low, high, raised = (names.fresh(f"{node.output[0]}_{part}") for part in ("low", "high", "raised"))
        twin.graph.initializer.extend(map(protos.tensor_proto, (low, high), map(np.asarray, ends)))
        clamps[node.output[0]] = [
            helper.make_node("Max", [quantizers[node.input[0]].input[0], low], [raised]),
            helper.make_node("Min", [raised, high], node.output),
        ]
    if not clamps:
        return None
    nodes = [new for node in graph.node for new in clamps.get(node.output[0], [node])]
    needed = protos.wiring(nodes).needed_for(info.name for info in graph.output)
    del twin.graph.node[:]
    twin.graph.node.extend(nodes[at] for at in sorted(needed))
    return twin
