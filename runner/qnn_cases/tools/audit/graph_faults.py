"""Faults that misread one node. The CPU plays the faulty backend, by running an edited graph."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from onnx import GraphProto, ModelProto, NodeProto

from qnn_cases.backend.reference import Reference
from qnn_cases.backend.sessions import Values
from qnn_cases.errors import CaseError, NoReferenceError
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.graph import protos
from qnn_cases.graph.encoding import Array
from qnn_cases.graph.op_schemas import OpSchema, op_schema
from qnn_cases.judge.pass_rule import OutputRule
from qnn_cases.op_facts import QDQ_OPS, facts
from qnn_cases.tools.audit.output_faults import differs
from qnn_cases.tools.audit.records import Fault, FaultKind

# These choose how an op rounds, so in exact arithmetic they change nothing.
_ROUNDING_ATTRIBUTES = ("accuracy_level", "softmax_precision", "stash_type")


@dataclass(frozen=True)
class Edit:
    kind: FaultKind
    node: str
    place: str
    slot: int = 0
    attribute: str = ""


class GraphFaults:
    def __init__(self, prepared: Prepared, rules: list[OutputRule]) -> None:
        self._prepared, self._rules = prepared, rules
        self._tested = _editable(prepared.compiled.model, rename=prepared.is_model)
        # The nodes of a `model` cannot be matched with those of its `float_model`.
        self._has_twin = prepared.compiled.has_twin and not prepared.is_model
        self._exact = _editable(prepared.float_model, rename=False) if self._has_twin else self._tested

    def edits(self) -> list[Edit]:
        nodes = list(protos.walk(self._exact.graph.node))
        own = [node for node in nodes if node.op_type in self._prepared.compiled.own.op_types]
        opset = next((entry.version for entry in self._exact.opset_import if entry.domain in ("", "ai.onnx")), 1)
        products = _products(nodes)
        return [edit for node in own for edit in _edits(node, opset, products)]

    def fault(self, edit: Edit) -> Fault | None:
        """None where the edit changes nothing, or leaves a graph that does not run."""
        prepared = self._prepared
        try:
            outputs = self._run(self._exact, edit, prepared.float_feeds if self._has_twin else prepared.compiled.feeds)
            if not any(_changed(self._unedited[rule.name], outputs[rule.name]) for rule in self._rules):
                return None
            if self._has_twin:
                outputs = self._run(self._tested, edit, prepared.compiled.feeds)
        except NoReferenceError:
            return None
        return Fault(edit.kind, edit.place, not all(rule.compare(outputs[rule.name]).passed for rule in self._rules))

    @cached_property
    def _unedited(self) -> Values:
        return self._prepared.float_values if self._has_twin else self._prepared.cpu_values

    def _run(self, model: ModelProto, edit: Edit, feeds: dict[str, Array]) -> Values:
        edited = protos.with_outputs(model, [])
        _apply(edit, edited.graph)
        return Reference(edited, self._prepared.case.reference).run(feeds)


def _changed(before: object, after: object) -> bool:
    if not (isinstance(before, np.ndarray) and isinstance(after, np.ndarray)):
        return True
    return before.dtype != after.dtype or differs(before, after, beyond_rounding=True)


def _editable(model: ModelProto, rename: bool) -> ModelProto:
    """A copy whose shapes and types may change, and whose nodes have names of their own."""
    copy = protos.with_outputs(model, [])
    del copy.graph.value_info[:]
    for output in copy.graph.output:
        output.ClearField("type")
    taken: set[str] = set()
    for index, node in enumerate(protos.walk(copy.graph.node) if rename else ()):
        while not node.name or node.name in taken:
            node.name = f"{node.name or node.op_type}_{index}"
        taken.add(node.name)
    return copy


def _products(nodes: list[NodeProto]) -> set[str]:
    """The tensors to which an Add adds a bias."""
    found: set[str] = set()
    for node in nodes:
        if facts(node.op_type).is_product or (node.op_type in QDQ_OPS and node.input[0] in found):
            found.update(node.output)
    return found


def _edits(node: NodeProto, opset: int, products: set[str]) -> Iterator[Edit]:
    try:
        schema = op_schema(f"{node.domain}.{node.op_type}" if node.domain else node.op_type, opset)
    except CaseError:
        # A model's own function: nothing says what its operands are.
        return
    if (slot := _swappable_slot(node, schema)) is not None:
        yield Edit(FaultKind.SWAPPED, node.name, node.name, slot)
    if (slot := _bias_slot(node, schema, products)) is not None:
        yield Edit(FaultKind.NO_BIAS, node.name, node.name, slot)
    for attribute in node.attribute:
        if attribute.name not in (*schema.required, *_ROUNDING_ATTRIBUTES):
            yield Edit(FaultKind.NO_ATTRIBUTE, node.name, f"{attribute.name} of {node.name}", attribute=attribute.name)


def _swappable_slot(node: NodeProto, schema: OpSchema) -> int | None:
    """The first of the first two neighbouring operands that have one type."""
    for slot, names in enumerate(pairwise(node.input)):
        first, second = schema.input(slot), schema.input(slot + 1)
        if all(names) and first.type_variable and first.type_variable == second.type_variable:
            return slot
    return None


def _bias_slot(node: NodeProto, schema: OpSchema, products: set[str]) -> int | None:
    def is_bias(slot: int) -> bool:
        if facts(node.op_type).bias_slot is not None:
            return slot == facts(node.op_type).bias_slot
        if node.op_type == "Add":
            return node.input[1 - slot] in products
        name = schema.input(slot).name
        return name.lower() == "bias" or (name == "B" and slot > 1 and schema.input(slot).optional)

    return next((slot for slot, name in enumerate(node.input) if name and is_bias(slot)), None)


def _apply(edit: Edit, graph: GraphProto) -> None:
    for index, node in enumerate(graph.node):
        if node.name != edit.node:
            for subgraph in protos.subgraphs(node):
                _apply(edit, subgraph)
            continue
        slot = edit.slot
        if edit.kind is FaultKind.SWAPPED:
            node.input[slot], node.input[slot + 1] = node.input[slot + 1], node.input[slot]
        elif edit.kind is FaultKind.NO_ATTRIBUTE:
            del node.attribute[[attribute.name for attribute in node.attribute].index(edit.attribute)]
        else:
            # Zeros of the bias' own shape and type also suit an op that cannot do without one.
            bias, zeros = node.input[slot], f"{node.name}/dropped bias"
            node.input[slot] = zeros
            graph.node.insert(index, NodeProto(op_type="Sub", input=[bias, bias], output=[zeros]))
        return
