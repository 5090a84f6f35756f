"""The graph under test on the CPU, to be run with one thing changed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from onnx import NodeProto, ValueInfoProto, helper

from qnn_cases.backend.reference import Reference
from qnn_cases.backend.sessions import Values
from qnn_cases.case.types import DEFAULT_OPSET
from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.errors import NoReferenceError
from qnn_cases.evaluate.explain.operands import Operand, operands_of, result_encoding
from qnn_cases.evaluate.trial import Trial
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array, Encoding
from qnn_cases.op_facts import QDQ_OPS


@dataclass(frozen=True)
class Op:
    """A node whose first result is a tensor, with the values that it has on the CPU."""

    node: NodeProto
    operands: list[Operand]
    result: Array
    encoding: Encoding | None
    """Of the Q that takes its result."""

    @property
    def type(self) -> str:
        return self.node.op_type

    def operand(self, slot: int | None) -> Operand | None:
        return next((operand for operand in self.operands if operand.slot == slot), None)

    def copy(self) -> NodeProto:
        node = NodeProto()
        node.CopyFrom(self.node)
        return node

    def changed(self, attributes: Mapping[str, object]) -> NodeProto:
        """None removes an attribute."""
        node = self.copy()
        del node.attribute[:]
        node.attribute.extend(attribute for attribute in self.node.attribute if attribute.name not in attributes)
        given = {name: value for name, value in attributes.items() if value is not None}
        node.attribute.extend(helper.make_attribute(name, value) for name, value in given.items())
        return node


class Lab:
    def __init__(self, trial: Trial, graph: ModelGraph) -> None:
        """`graph` is the trial's, and has been run."""
        self.trial, self.graph = trial, graph
        self._feeds = trial.prepared.compiled.feeds
        self._names = protos.Names([*graph.values, *graph.producers])

    @cached_property
    def ops(self) -> list[Op]:
        return list(self._ops(lambda op_type: op_type not in (*QDQ_OPS, "Constant")))

    @cached_property
    def quantizers(self) -> list[Op]:
        return list(self._ops(lambda op_type: op_type == "QuantizeLinear"))

    def _ops(self, is_wanted: Callable[[str], bool]) -> Iterator[Op]:
        for node in self.graph.nodes:
            result = self.graph.values.get(node.output[0])
            if is_wanted(node.op_type) and isinstance(result, np.ndarray) and result.dtype.kind != "O":
                yield Op(node, operands_of(self.graph, node), result, result_encoding(self.graph, node))

    def dequantized(self, op: Op) -> Iterator[str]:
        """The tensors that hold the op's result after a Q and a DQ."""
        for node in self.graph.nodes:
            if node.op_type == "DequantizeLinear" and self.graph.source(node.output[0]) == op.node.output[0]:
                yield node.output[0]

    def with_node(self, op: Op, node: NodeProto, operands: Mapping[int, Array] = {}, opset: int = 0) -> Values:
        """The outputs with this node in the op's place, and these values for some of its operands."""
        constants = {self._names.fresh("guessed"): np.asarray(values) for values in operands.values()}
        for slot, name in zip(operands, constants, strict=True):
            node.input.extend([""] * (slot + 1 - len(node.input)))
            node.input[slot] = name
        nodes = [node if other is op.node else other for other in self.graph.nodes]
        if op is not self.ops[-1]:
            # The CPU provider aborts on some ops if what they read has an impossible shape.
            name = op.node.output[0]
            result = self._run(nodes[: nodes.index(node) + 1], constants, opset, [name]).get(name)
            if not isinstance(result, np.ndarray) or result.shape != op.result.shape:
                return {}
        return self._run(nodes, constants, opset)

    def with_operands(self, op: Op, operands: Mapping[int, Array]) -> Values:
        known = {operand.slot: dtypes.name_of(operand.values.dtype) for operand in op.operands}
        typed = {slot: dtypes.cast(np.asarray(values), known[slot]) for slot, values in operands.items()}
        return self.with_node(op, op.copy(), typed)

    def with_result(self, op: Op, values: Array) -> Values:
        return self.with_tensor(op.node.output[0], values)

    def with_tensor(self, name: str, values: Array) -> Values:
        """For a tensor that a node computes."""
        nodes, constant = [], self._names.fresh("guessed")
        for node in self.graph.nodes:
            nodes.append(node)
            if name in node.output:
                nodes[-1] = NodeProto()
                nodes[-1].CopyFrom(node)
                nodes[-1].output[list(node.output).index(name)] = self._names.fresh("unused")
                nodes.append(helper.make_node("Identity", [constant], [name]))
        type_name = dtypes.name_of(self.graph.values[name].dtype)
        return self._run(nodes, {constant: dtypes.cast(np.asarray(values), type_name)})

    def with_every_float(self, change: Callable[[str, str, Callable[[Array], str]], list[NodeProto]]) -> Values:
        """With each float32 operand and result of each op passed through some nodes.

        `change` makes those from the names of their input and output, and a function that names a constant.
        """
        constants: dict[str, Array] = {}

        def constant(values: Array) -> str:
            name = self._names.fresh("guessed")
            constants[name] = values
            return name

        by_output = {op.node.output[0]: op for op in self.ops}
        nodes = []
        for original in self.graph.nodes:
            op = by_output.get(original.output[0])
            if op is None:
                nodes.append(original)
                continue
            node = op.copy()
            for operand in op.operands:
                if operand.values.dtype == np.float32 and not operand.steers:
                    node.input[operand.slot] = self._names.fresh("changed")
                    nodes += change(original.input[operand.slot], node.input[operand.slot], constant)
            nodes.append(node)
            if op.result.dtype == np.float32:
                node.output[0] = self._names.fresh("changed")
                nodes += change(node.output[0], original.output[0], constant)
        return self._run(nodes, constants)

    def result_of(self, node: NodeProto, operands: Sequence[Array]) -> Array | None:
        """Of a node by itself, in the default opset."""
        constants = dict(zip(filter(None, node.input), operands, strict=True))
        model = protos.make_model([node], [], [ValueInfoProto(name=node.output[0])], constants, {"": DEFAULT_OPSET})
        try:
            return np.asarray(Reference(model).run({})[node.output[0]])
        except NoReferenceError:
            return None

    def own_result(self, op: Op, node: NodeProto) -> Array | None:
        """Of a node by itself, with the op's operands."""
        return self.result_of(node, [operand.values for operand in op.operands])

    def fresh_name(self) -> str:
        return self._names.fresh("between")

    def _run(
        self, nodes: Sequence[NodeProto], constants: Mapping[str, Array], opset: int = 0, names: Sequence[str] = ()
    ) -> Values:
        """Gives the tensors with these names, or else the graph's outputs."""
        model = protos.with_outputs(self.graph.model, [])
        graph = model.graph
        outputs = [ValueInfoProto(name=name) for name in names or [info.name for info in graph.output]]
        del graph.node[:], graph.output[:], graph.value_info[:]
        graph.node.extend(nodes)
        graph.output.extend(outputs)
        graph.initializer.extend(protos.tensor_proto(name, values) for name, values in constants.items())
        for entry in model.opset_import:
            if opset and not entry.domain:
                entry.version = max(opset, entry.version)
        try:
            return Reference(model, self.trial.case.reference).run(self._feeds)
        except NoReferenceError:
            return {}
