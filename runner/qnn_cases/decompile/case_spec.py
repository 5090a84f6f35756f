"""Writes a cutout of a model as a case."""

import re
from collections import Counter

import numpy as np
from onnx import AttributeProto, GraphProto, NodeProto, ValueInfoProto, helper, numpy_helper

from qnn_cases.case.parse import Spec
from qnn_cases.case.types import DEFAULT_OPSET
from qnn_cases.compiler.nodes import TYPE_ATTRIBUTES
from qnn_cases.decompile.data_folder import DataFolder, fits_in_place
from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.decompile.qdq_chains import Folded, QdqChain
from qnn_cases.errors import CaseError
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array, Encoding, bits
from qnn_cases.graph.op_schemas import CONTRIB, OpSchema, op_schema
from qnn_cases.graph.tensor_files import plain
from qnn_cases.op_facts import QDQ_OPS


class CaseSpecBuilder:
    """Tensors are named for the operands and ops that they belong to, since a model's own names fill a line each."""

    def __init__(self, graph: ModelGraph, folded: Folded, data_folder: DataFolder, float_inputs: bool) -> None:
        self._float_inputs = float_inputs
        self._graph, self._folded, self._data_folder = graph, folded, data_folder
        self._opset = next((entry.version for entry in graph.model.opset_import if not entry.domain), DEFAULT_OPSET)
        self._names: dict[str, str] = {}
        self._uses: Counter[str] = Counter()
        self._operand_types: dict[str, set[str]] = {}
        domains = {encoding.domain for chain in folded.chains.values() for encoding in chain.encodings}
        self._all_contrib = domains == {CONTRIB}

    def build(self) -> Spec:
        """Raises CaseError for what only a `model` case can hold."""
        folded = self._folded
        nodes = [self._node(node) for node in folded.nodes]
        spec: Spec = {
            "opset": self._opset,
            "qdq_domain": CONTRIB if self._all_contrib else None,
            "inputs": {self._name(name): self._input(name) for name in folded.inputs},
            "outputs": [self._name(name) for name in folded.outputs],
            "tensors": {
                self._name(name): {"quant": self._output_quant(name, folded.chains[name])}
                for node in folded.nodes
                for name in node.output
                if name in folded.chains
            },
        }
        if len(nodes) == 1 and (nodes[0]["inputs"], nodes[0]["outputs"]) == (list(spec["inputs"]), spec["outputs"]):
            spec |= {"op": nodes[0]["op"], "attrs": nodes[0].get("attrs")}
            spec["outputs"] = None if spec["outputs"] == ["output"] else spec["outputs"]
        else:
            spec["nodes"] = nodes
            spec |= {"expect": {"folded": types}} if (types := self._ops_on_weights()) else {}
        return {key: value for key, value in spec.items() if value}

    def _ops_on_weights(self) -> list[str]:
        graph = self._graph
        nodes = (node for node in self._folded.nodes if graph.producers.get(node.output[0]) in graph.carried)
        return sorted({node.op_type for node in nodes} - set(QDQ_OPS))

    def _name(self, name: str, hint: str = "") -> str:
        name = self._folded.aliases.get(name, name)
        if name not in self._names:
            stem = re.sub(r"\W+", "_", hint.lower())
            self._uses[stem] += 1
            # No hint has a dot, so these names cannot collide.
            self._names[name] = stem if self._uses[stem] == 1 else f"{stem}.{self._uses[stem]}"
        return self._names[name]

    def _node(self, node: NodeProto) -> Spec:
        op = f"{node.domain}.{node.op_type}".lstrip(".")
        schema = op_schema(op, self._opset)
        alone = len(self._folded.nodes) == 1 and node is self._folded.nodes[0]
        inputs = [self._operand(name, schema, slot, alone) if name else None for slot, name in enumerate(node.input)]
        attrs = {attribute.name: self._attribute(node, attribute) for attribute in node.attribute}
        outputs = [self._name(name, "output" if alone else node.op_type) if name else None for name in node.output]
        return {
            "op": op,
            **({"attrs": attrs} if attrs else {}),
            "inputs": inputs,
            "outputs": outputs,
            "name": node.name,
        }

    def _operand(self, name: str, schema: OpSchema, slot: int, alone: bool) -> str:
        operand = schema.input(slot)
        self._operand_types.setdefault(name, set()).update(operand.types)
        return self._name(name, operand.name if alone else f"{schema.op_type}_{operand.name}")

    def _attribute(self, node: NodeProto, attribute: AttributeProto) -> object:
        value, kind = helper.get_attribute_value(attribute), AttributeProto.AttributeType.Name(attribute.type)
        if kind == "INT" and attribute.name in TYPE_ATTRIBUTES and value in helper.get_all_tensor_dtypes():
            return dtypes.name_of_code(value)
        if kind in ("INT", "INTS"):
            return value
        if kind in ("FLOAT", "FLOATS"):
            return plain(np.float32(value))
        if kind == "STRING" and value.isascii():
            return value.decode()
        if kind == "STRINGS" and all(text.isascii() for text in value):
            return [text.decode() for text in value]
        if kind == "TENSOR":
            return self._data_folder.tensor(f"{node.name}.{attribute.name}", numpy_helper.to_array(value))
        if kind == "GRAPH":
            return self._subgraph(value)
        raise CaseError(f"the attribute '{attribute.name}' of {node.op_type} cannot be written in YAML.")

    def _subgraph(self, graph: GraphProto) -> Spec:
        inputs = {self._name(info.name, "carried"): _declared(info) for info in graph.input}
        for tensor in graph.initializer:
            inputs[self._name(tensor.name, "constant")] = self._data_folder.tensor(
                tensor.name, numpy_helper.to_array(tensor)
            )
        nodes = [self._node(node) for node in graph.node]
        outputs = [self._name(info.name, "result") for info in graph.output]
        return ({"inputs": inputs} if inputs else {}) | {"nodes": nodes, "outputs": outputs}

    def _input(self, name: str) -> object:
        values, static = self._graph.values[name], name in self._graph.constants
        if not isinstance(values, np.ndarray):
            raise CaseError(f"'{name}' is not a tensor.")
        if (chain := self._folded.chains.get(name)) is None:
            is_index = values.dtype == np.int64 and self._operand_types[name] <= {"int32", "int64"}
            if static and is_index and values.size and fits_in_place(values):
                return plain(values)
            return self._data_folder.tensor(name, values) | ({"static": True} if static else {})
        real = chain.encodings[0].dequantize(values) if chain.stored else values
        spec = self._data_folder.tensor(self._graph.source(name), real) | ({"static": True} if static else {})
        steps = [self._step(name, encoding) for encoding in chain.encodings]
        # Integers reach the backend exactly. Those of 4 bits are packed at a graph's edge, and nowhere inside one.
        whole_bytes = bits(chain.encodings[0].type) >= 8
        stored = chain.stored and (static or (whole_bytes and not self._float_inputs))
        steps[0] |= {"stored": stored} if stored != static else {}
        return spec | {"quant": steps if len(steps) > 1 else steps[0]}

    def _output_quant(self, name: str, chain: QdqChain) -> Spec | list[Spec]:
        steps = [self._step(name, encoding) for encoding in chain.encodings]
        # Inside a graph, the provider may give a tensor other parameters, as it does after a 16-bit Tanh.
        # Its integers would then be wrong, so they are an output only where the model has them as one.
        steps[-1] |= {"stored": True} if chain.stored and not self._graph.outputs.isdisjoint(chain.ends) else {}
        return steps if len(steps) > 1 else steps[0]

    def _step(self, name: str, encoding: Encoding) -> Spec:
        step: Spec = {"type": encoding.type}
        for key, values in (("scale", encoding.scale), ("zero_point", encoding.zero_point)):
            step[key] = self._parameter(f"{name}.{key}", values)
        step |= {} if encoding.axis is None else {"axis": encoding.axis}
        step |= {"block_size": encoding.block_size} if encoding.block_size else {}
        return step | ({"domain": encoding.domain} if encoding.domain and not self._all_contrib else {})

    def _parameter(self, name: str, values: Array) -> object:
        if (values == values.flat[0]).all():
            return plain(values.ravel()[0])
        return plain(values.ravel()) if fits_in_place(values) else {"file": self._data_folder.file(name, values)}


def _declared(info: ValueInfoProto) -> Spec:
    if not (code := info.type.tensor_type.elem_type):
        return {}
    shape = protos.declared_shape(info)
    return {"dtype": dtypes.name_of_code(code)} | ({} if shape is None else {"declared_shape": shape})
