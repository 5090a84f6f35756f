"""Finds the mistakes in a case that the schema cannot see, without running anything."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import ModelProto, NodeProto, ValueInfoProto

from qnn_cases.compile import dtypes, op_rules, protos
from qnn_cases.compile.data import SMALL, DataMaker, declared_range, refuse_input_keys, tensor_spec
from qnn_cases.compile.graph import Graph, build_graph
from qnn_cases.compile.model_file import model_feeds, read_model, twin_feeds
from qnn_cases.compile.nodes import schema_of, unknown_attributes
from qnn_cases.compile.op_schemas import check_op_type
from qnn_cases.compile.quant_params import QuantStep
from qnn_cases.compile.quant_plan import NotFiniteError, plan_quantization
from qnn_cases.compile.sizes import has_sizing_operands, refuse_huge_tensors
from qnn_cases.errors import CaseError
from qnn_cases.load.case import Case, all_nodes, build_case, require_known
from qnn_cases.load.conflicts import conflicting_keys
from qnn_cases.load.variant import Spec, as_list
from qnn_cases.op_facts import bare_op

_STRUCTURE_KEYS = ("op", "attrs", "nodes", "inputs", "outputs", "tensors", "opset")
_Outline = tuple[Graph, dict[str, Any]]


class Checker:
    """Variants that differ only in types or expectations share a graph, so it remembers those it has outlined."""

    def __init__(self) -> None:
        self._outlines: dict[str, _Outline] = {}
        self._planned: set[str] = set()

    def errors(self, spec: Spec, folder: Path) -> list[CaseError]:
        try:
            case = build_case(spec, folder)
        except CaseError as error:
            return [error]
        errors = list(_quant_errors(case))
        conflicts = list(conflicting_keys(case))
        try:
            outputs = _check_model(case) if "model" in spec else self._check_graph(case, plan=not errors)
            _check_expectations(case, outputs)
        except CaseError as error:
            errors += [error, *_independent_errors(case)]
        return list({(error.message, error.path): error for error in (*errors, *conflicts)}.values())

    def _check_graph(self, case: Case, plan: bool) -> dict[str, Any]:
        key = repr((case.folder, [case.spec.get(key) for key in _STRUCTURE_KEYS], bool(case.expect.error)))
        if key not in self._outlines:
            graph = build_graph(case, outline=True)
            self._outlines[key] = graph, {} if case.expect.error else _infer(case, graph)
        graph, computed = self._outlines[key]
        if plan and _has_detailed_quant(case) and case.graph_key not in self._planned:
            _check_plan(case, graph, computed)
            self._planned.add(case.graph_key)
        for index, name in enumerate(case.expect.folded):
            known = [label for folding in graph.foldings() for label in (folding.op_type, folding.name)]
            require_known(name, known, "op with only static inputs named", ("expect", "folded", index))
        return {name: computed.get(name) for name in graph.outputs}


def _quant_errors(case: Case) -> Iterator[CaseError]:
    packed = {
        ("inputs", node.inputs[1]) for node in case.nodes if node.op_type == "MatMulNBits" and len(node.inputs) > 1
    }
    for path, quant in case.quant_specs():
        for step in [] if quant in (None, "none") or path[:2] in packed else as_list(quant):
            try:
                QuantStep(step if isinstance(step, dict) else {"type": step}, path, case).check()
            except CaseError as error:
                yield error


def _has_detailed_quant(case: Case) -> bool:
    """A plain type for the whole case can go wrong in no way that `_quant_errors` misses, short of real data."""
    plain = (None, "none", "uint8", "int8", "uint16", "int16")
    return any(quant not in (plain if path[0] == "quant" else plain[:2]) for path, quant in case.quant_specs())


def _check_plan(case: Case, graph: Graph, computed: dict[str, Any]) -> None:
    try:
        plan_quantization(case, graph, computed, outline=True)
    except NotFiniteError:
        # That is an outcome of the run, not a mistake in the file.
        return


def _independent_errors(case: Case) -> Iterator[CaseError]:
    """Building a graph stops at its first mistake. These are the others that do not follow from it."""
    for name, tensor in {} if "model" in case.spec else case.inputs.items():
        try:
            if isinstance(tensor, dict):
                DataMaker(case.folder, outline=True).make(name, tensor, ("inputs", name))
        except CaseError as error:
            yield error
    for node in all_nodes(case.nodes):
        try:
            yield from unknown_attributes(node, schema_of(node, case.opset), case.opset)
        except CaseError as error:
            yield error


def _check_model(case: Case) -> dict[str, Any]:
    model = read_model(case.folder / case.spec["model"])
    feeds = model_feeds(case, model, outline=True)
    if has_sizing_operands(model.graph.node):
        refuse_huge_tensors(model, feeds)
    if case.expect.folded:
        raise CaseError("a `model` may fold its constants, so `folded` has no effect. Remove it.", ("expect", "folded"))
    outputs = dict.fromkeys(output.name for output in model.graph.output)
    if "float_model" in case.spec:
        twin = read_model(case.folder / case.spec["float_model"], ("float_model",))
        twin_feeds(twin, feeds)
        for name in outputs:
            require_known(name, [output.name for output in twin.graph.output], "float output", ("float_model",))
    return outputs


def _check_expectations(case: Case, outputs: dict[str, Any]) -> None:
    for name in case.expect.shapes:
        require_known(name, [*outputs, *case.inputs], "input or output", ("expect", "shapes", name))
    for key, ops in (("on_cpu", case.expect.on_cpu), ("ops", case.expect.ops)):
        for index, op in enumerate(ops or []):
            if "model" not in case.spec:
                check_op_type(bare_op(op), ("expect", key, index))
    for name, tensor in case.expect.values.items():
        path = ("expect", "values", name)
        refuse_input_keys(tensor, path, "an expected value")
        require_known(name, outputs, "output", path)
        spec = tensor_spec(tensor)
        if declared_range(spec) or "normal" in spec:
            raise CaseError("expected values cannot be random. Give `values` or a `file`.", path)
        DataMaker(case.folder, outline=True).make(name, spec, path, None if "file" in spec else "float64")


def _infer(case: Case, graph: Graph) -> dict[str, Any]:
    """Stand-ins for the outputs of the nodes, in the shapes and types that inference gives."""
    inputs = {
        name: replace(entry, spec={}) if entry.values.size > SMALL or declared_range(entry.spec) else entry
        for name, entry in graph.inputs.items()
    }
    model = replace(graph, inputs=inputs).model(ValueInfoProto(name=name) for name in graph.outputs)
    standard = all(schema_of(node, case.opset).standard for node in all_nodes(graph.written))
    try:
        inferred = onnx.shape_inference.infer_shapes(model, check_type=True, strict_mode=standard)
    except (onnx.shape_inference.InferenceError, onnx.checker.ValidationError) as error:
        raise _inference_error(str(error), graph) from None
    if not standard:
        _check_with_runtime(model, graph)
    computed = dict(_stand_ins(inferred))
    if has_sizing_operands(graph.nodes):
        refuse_huge_tensors(model, replace(graph, inputs=inputs).feeds)
    shapes = {name: values.shape for name, values in computed.items()}
    shapes |= {name: entry.values.shape for name, entry in graph.inputs.items()}
    for node in graph.nodes:
        if message := _shape_mismatch(node, shapes):
            raise _inference_error(f"node name: {node.name}): {message}", graph)
    return computed


def _check_with_runtime(model: ModelProto, graph: Graph) -> None:
    from qnn_cases.execute.sessions import inference_error

    if message := inference_error(model.SerializeToString()):
        raise _inference_error(message, graph)


def _stand_ins(model: ModelProto) -> Iterator[tuple[str, Any]]:
    for info in (*model.graph.value_info, *model.graph.output):
        shape, code = protos.declared_shape(info), info.type.tensor_type.elem_type
        inferred = [dimension.dim_value for dimension in info.type.tensor_type.shape.dim]
        if min(inferred, default=0) < 0:
            raise CaseError(f"'{info.name}' would have the shape {inferred}. Check the attributes against the inputs.")
        sizes = [size for size in shape or [] if isinstance(size, int)]
        if code and shape is not None and len(sizes) == len(shape):
            type_name = dtypes.name_of_code(code)
            sizes_checked = DataMaker(Path(), outline=True).admit(sizes, type_name, ("inputs",))
            yield info.name, np.broadcast_to(np.ones((), dtypes.numpy_type(type_name)), sizes_checked)


def _shape_mismatch(node: NodeProto, shapes: dict[str, tuple[int, ...]]) -> str:
    """The common mistakes that ONNX's inference lets through."""
    known = [shapes[name] for name in (*node.input[:2], node.output[0]) if name in shapes]
    if len(known) < 3 or node.domain:
        return ""
    first, second, result = known
    if node.op_type == "Reshape" and math.prod(first) != math.prod(result):
        return f"{math.prod(first)} elements do not fill {list(result)}"
    if node.op_type in ("Conv", "ConvTranspose") and min(len(first), len(second)) > 1:
        channels = second[1] * int(str(op_rules.attribute(node, "group", 1))) if node.op_type == "Conv" else second[0]
        if first[1] != channels:
            return f"the input has {first[1]} channels, and the weight is for {channels}"
    return ""


def _inference_error(text: str, graph: Graph) -> CaseError:
    first = text.strip().splitlines()[0]
    named = re.findall(r"node name: (.*?)\): |[Nn]ode \((.*?)\)", first)
    nodes = {node.name: node for node in protos.walk(graph.nodes)}
    node = next((nodes[name] for pair in reversed(named) for name in pair if name in nodes), graph.nodes[0])
    reason = re.split(r"InferenceError\] |node name: .*?\): |: FAIL : |: INVALID_\w+ : ", first)[-1].rstrip(". ")
    operands = [
        f"{name} {dtypes.name_of(entry.values.dtype)}{list(entry.values.shape)}"
        if (entry := graph.inputs.get(name))
        else name
        for name in node.input
        if name
    ]
    message = f"{node.op_type} cannot take {', '.join(operands)}: {reason}. Change the inputs or the attributes."
    return CaseError(message, (*graph.paths[node.name], "inputs"))
