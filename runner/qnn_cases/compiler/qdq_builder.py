"""Adds the planned Q/DQ nodes to a graph."""

from collections.abc import Mapping

import numpy as np
from onnx import ModelProto, NodeProto, ValueInfoProto, helper

from qnn_cases.case.types import Case
from qnn_cases.compiler.float_graph import Graph, Input, output_info
from qnn_cases.compiler.quant_params import lpbq_channel_axis
from qnn_cases.compiler.quant_plan import Quantized
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array, Encoding


class QdqBuilder:
    """A computed tensor keeps its name for its dequantized value, so it can be compared with the float run's."""

    def __init__(self, case: Case, graph: Graph, plan: dict[str, Quantized]) -> None:
        self._case, self._graph, self._plan = case, graph, plan
        nodes = list(protos.walk(graph.nodes))
        self._names = protos.Names([*graph.inputs, *(name for node in nodes for name in (node.name, *node.output))])
        self._consumed = {name for node in nodes for name in node.input}
        self._nodes: list[NodeProto] = []
        self._inputs: list[ValueInfoProto] = []
        self._initializers: dict[str, Array] = {}
        self._opsets = dict(graph.opsets)
        self._read_as: dict[str, str] = {}
        self.feeds: dict[str, Array] = {}

    def build(self, float_outputs: Mapping[str, object]) -> ModelProto:
        for name, entry in self._graph.inputs.items():
            self._add_input(name, entry)
        for node in self._graph.nodes:
            self._add_node(node)
        outputs = [self._output(name, float_outputs.get(name)) for name in self._graph.outputs]
        return protos.make_model(self._nodes, self._inputs, outputs, self._initializers, self._opsets)

    def _add_input(self, name: str, entry: Input) -> None:
        values, quantized = entry.values, self._plan.get(name)
        if quantized and quantized.stored:
            values = dtypes.cast(quantized.chain[0].quantize(values), quantized.chain[0].type)
        if entry.static:
            self._initializers[name] = values
        else:
            self.feeds[name] = values
            self._inputs.append(protos.value_info(name, dtypes.name_of(values.dtype), entry.declared_shape))
        if quantized:
            current = name
            for index, encoding in enumerate(quantized.chain):
                parameters = self._parameters(name, encoding)
                if index or not quantized.stored:
                    current = self._link("QuantizeLinear", name, current, parameters, encoding)
                current = self._link("DequantizeLinear", name, current, parameters, encoding)
            self._read_as[name] = current

    def _add_node(self, original: NodeProto) -> None:
        node = NodeProto()
        node.CopyFrom(original)
        for inner in protos.walk([node]):
            inner.input[:] = [self._read_as.get(name, name) for name in inner.input]
        self._nodes.append(node)
        for slot, name in enumerate(original.output):
            if name in self._plan:
                node.output[slot] = self._names.fresh(f"{name}_raw")
                self._quantize_output(name, node.output[slot], self._plan[name])

    def _quantize_output(self, name: str, current: str, quantized: Quantized) -> None:
        for index, encoding in enumerate(quantized.chain, 1):
            final = name if index == len(quantized.chain) else ""
            parameters = self._parameters(name, encoding)
            current = self._link(
                "QuantizeLinear", name, current, parameters, encoding, final if quantized.stored else ""
            )
            if not (final and quantized.stored):
                current = self._link("DequantizeLinear", name, current, parameters, encoding, final)
            elif name in self._consumed:
                self._read_as[name] = self._link("DequantizeLinear", name, current, parameters, encoding)

    def _link(self, op: str, tensor: str, source: str, parameters: list[str], encoding: Encoding, to: str = "") -> str:
        short = "q" if op == "QuantizeLinear" else "dq"
        output = to or self._names.fresh(f"{tensor}_{short}")
        name = self._names.fresh(f"{short.upper()}_{tensor}")
        node = NodeProto(op_type=op, name=name, input=[source, *parameters], output=[output])
        if encoding.domain:
            node.domain = encoding.domain
            self._opsets.setdefault(encoding.domain, 1)
        if encoding.axis is not None:
            axis = encoding.axis if encoding.written_axis is None else int(encoding.written_axis)
            node.attribute.append(helper.make_attribute("axis", axis))
        if encoding.block_size:
            node.attribute.append(helper.make_attribute("block_size", encoding.block_size))
        self._nodes.append(node)
        return output

    def _parameters(self, tensor: str, encoding: Encoding) -> list[str]:
        zero_point = self._constant(f"{tensor}_zero_point", dtypes.cast(encoding.zero_point, encoding.type))
        if encoding.channel_scale is None:
            return [self._constant(f"{tensor}_scale", encoding.scale), zero_point]
        # The provider recognizes LPBQ by a DequantizeLinear that makes the block scales from integers.
        channels = encoding.channel_scale.ravel()
        axis = lpbq_channel_axis(encoding.axis, encoding.scale.ndim)
        per_channel = Encoding("uint8", channels, np.zeros(channels.shape, np.int64), axis)
        name = f"{tensor}_block_scale"
        multiples = self._constant(name, per_channel.quantize(encoding.scale).astype(np.uint8))
        scale = self._link("DequantizeLinear", name, multiples, self._parameters(name, per_channel), per_channel)
        return [scale, zero_point]

    def _constant(self, name: str, values: Array) -> str:
        name = self._names.fresh(name)
        self._initializers[name] = values
        return name

    def _output(self, name: str, sample: object) -> ValueInfoProto:
        quantized = self._plan.get(name)
        if quantized and quantized.stored:
            return output_info(self._case, name, sample, quantized.chain[-1].type)
        narrowed = self._case.precision == "float16" and getattr(sample, "dtype", None) == np.float32
        return output_info(self._case, name, sample, "float16" if narrowed else "")
