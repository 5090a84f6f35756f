"""The graph under test, and what the later stages need to know about it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto

from qnn_cases.compile import dtypes, op_rules, protos
from qnn_cases.compile.graph import Graph, in_float16, output_info
from qnn_cases.compile.qdq import QdqBuilder
from qnn_cases.compile.quant_plan import plan_quantization
from qnn_cases.encoding import Array, Encoding
from qnn_cases.judge.placement import OwnOps
from qnn_cases.load.case import QDQ_OPS, Case


@dataclass(frozen=True)
class Compiled:
    model: ModelProto
    feeds: dict[str, Array]
    own: OwnOps
    has_twin: bool
    """Whether there is a float graph that differs from this one."""
    encodings: dict[str, Encoding] = field(default_factory=dict)
    """For each output that a Q or a DQ produces."""

    @cached_property
    def serialized(self) -> bytes:
        return self.model.SerializeToString()

    @property
    def outputs(self) -> list[str]:
        return [output.name for output in self.model.graph.output]


def compile_graph(case: Case, graph: Graph, computed: dict[str, Any]) -> Compiled:
    """`computed` has the outputs of the graph's nodes in the float run."""
    plan = plan_quantization(case, graph, computed) if case.quantized else {}
    has_twin = bool(plan) or case.precision == "float16"
    builder = QdqBuilder(case, in_float16(graph, case) if case.precision == "float16" else graph, plan)
    model = builder.build(computed)
    planned = {name: plan[name].chain[-1] for name in graph.outputs if name in plan}
    written = read_encodings(model, builder.feeds | computed, [name for name in graph.outputs if name not in plan])
    own = _own_ops(model, graph.nodes, graph.folded_nodes())
    return Compiled(model, builder.feeds, own, has_twin, planned | written)


def compile_model(model: ModelProto, feeds: dict[str, Array], has_twin: bool) -> Compiled:
    encodings = read_encodings(model, feeds, [output.name for output in model.graph.output])
    return Compiled(model, feeds, _own_ops(model, list(model.graph.node), []), has_twin, encodings)


def float_twin(case: Case, graph: Graph, computed: dict[str, Any]) -> ModelProto:
    return graph.model(output_info(case, name, computed.get(name)) for name in graph.outputs)


def read_encodings(model: ModelProto, known: dict[str, Any], names: list[str]) -> dict[str, Encoding]:
    """The encodings of those tensors that a Q or a DQ produces, where its parameters are constant or `known`."""
    encodings, wanted = {}, set(names)
    for node in model.graph.node if wanted else ():
        if node.op_type in QDQ_OPS and node.output[0] in wanted and (encoding := _encoding(model, node, known)):
            encodings[node.output[0]] = encoding
    return encodings


def _encoding(model: ModelProto, node: NodeProto, known: dict[str, Any]) -> Encoding | None:
    def value(name: str) -> Any:
        return known[name] if name in known else protos.constant_value(model.graph, name)

    scale, has_zero_point = value(node.input[1]), any(node.input[2:])
    zero_point = value(node.input[2]) if has_zero_point else None
    if scale is None or (has_zero_point and zero_point is None):
        return None
    type_name = dtypes.name_of(zero_point.dtype) if zero_point is not None else _integer_type(model, node, value)
    if dtypes.is_float(type_name):
        return None
    block_size = int(str(op_rules.attribute(node, "block_size", 0)))
    axis = int(str(op_rules.attribute(node, "axis", 1))) if scale.size > 1 or block_size else None
    offsets = np.zeros(scale.shape, np.int64) if zero_point is None else zero_point.astype(np.int64)
    return Encoding(type_name, scale.astype(np.float32), offsets, axis, block_size, node.domain)


def _integer_type(model: ModelProto, node: NodeProto, value: Any) -> str:
    """The type of a Q or DQ that has no zero point to tell it by."""
    if node.op_type == "DequantizeLinear":
        if (source := value(node.input[0])) is not None:
            return dtypes.name_of(source.dtype)
        node = next((other for other in model.graph.node if node.input[0] in other.output), node)
        if node.op_type != "QuantizeLinear":
            return "float32"
        if any(node.input[2:]) and (zero_point := value(node.input[2])) is not None:
            return dtypes.name_of(zero_point.dtype)
    code = int(str(op_rules.attribute(node, "output_dtype", 0)))
    return dtypes.name_of_code(code) if code else "uint8"


def _own_ops(model: ModelProto, written: list[NodeProto], folded: list[NodeProto]) -> OwnOps:
    nodes = [node for node in protos.walk(written) if node.op_type != "Constant"]
    # Q/DQ around an op say nothing about where the op ran, whoever wrote them.
    ops = [node for node in nodes if node.op_type not in QDQ_OPS] or nodes
    edges = {info.name for infos in (model.graph.input, model.graph.output) for info in infos}
    inner_qdq = {
        node.name
        for node in model.graph.node
        if node.op_type in QDQ_OPS and (node.input if node.op_type == "QuantizeLinear" else node.output)[0] not in edges
    }
    return OwnOps(
        tuple((node.name, node.op_type) for node in ops),
        tuple((node.name, node.op_type) for node in folded),
        frozenset(inner_qdq),
    )
