"""Finds the mistakes in a case that the schema cannot see, without running anything."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
from onnx import ModelProto, NodeProto, ValueInfoProto

from qnn_cases.backend.sessions import inference_error
from qnn_cases.case.conflicts import conflicting_keys, graph_conflicts
from qnn_cases.case.parse import Spec, build_case, graph_key, other_models, structure_key
from qnn_cases.case.types import Case, QuantStep, Tensor, all_nodes
from qnn_cases.compiler.data import SMALL, DataMaker, refuse_quant
from qnn_cases.compiler.float_graph import Graph, build_graph
from qnn_cases.compiler.later_runs import case_of_run, check_runs, fed_with, stand_ins
from qnn_cases.compiler.model_file import model_feeds, read_model, twin_feeds
from qnn_cases.compiler.nodes import schema_of, unknown_attributes
from qnn_cases.compiler.quant_params import StepInCase
from qnn_cases.compiler.quant_plan import NotFiniteError, plan_quantization
from qnn_cases.compiler.sizes import has_sizing_operands, refuse_huge_tensors
from qnn_cases.errors import CaseError, KeyPath, require_known
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array
from qnn_cases.graph.op_schemas import check_op_type
from qnn_cases.op_facts import bare_op

_PLAIN_QUANTS = [(QuantStep(name),) for name in ("uint8", "int8", "uint16", "int16")]
_Outline = tuple[Graph, dict[str, Array]]


class Checker:
    """Variants that differ only in types or expectations share a graph, so it remembers those it has outlined."""

    def __init__(self) -> None:
        self._outlines: dict[str, _Outline] = {}
        self._planned: set[str] = set()

    def errors(self, spec: Spec, folder: Path) -> list[CaseError]:
        case = build_case(spec, folder)
        if conflicts := list(graph_conflicts(case)):
            return conflicts
        errors = list(_quant_errors(case))
        for name, model in other_models(spec).items():
            errors += [error.inside("models", name) for error in self.errors(model, folder)]
        try:
            outputs = _check_model(case) if case.model else self._check_graph(case, spec, plan=not errors)
            _check_expectations(case, outputs)
        except CaseError as error:
            errors += [error, *_independent_errors(case)]
        errors += conflicting_keys(case)
        return list({(error.message, error.path): error for error in errors}.values())

    def _check_graph(self, case: Case, spec: Spec, plan: bool) -> Sequence[str]:
        """Returns its outputs."""
        key = structure_key(spec, case.folder)
        if key not in self._outlines:
            graph = build_graph(case, outline=True)
            self._outlines[key] = graph, {} if case.expect.error else _infer(case, graph)
        graph, computed = self._outlines[key]
        if plan and _has_detailed_quant(case) and (key := graph_key(spec, case.folder)) not in self._planned:
            _check_plan(case, graph, computed)
            self._planned.add(key)
        if len(case.runs) > 1:
            check_runs(case, graph.feeds, {name: computed.get(name) for name in graph.outputs})
            for number in (number for number, run in enumerate(case.runs) if run.inputs):
                with _in_run(number):
                    fed_with(graph, build_graph(case_of_run(case, number, graph.feeds), outline=True).feeds)
        for index, name in enumerate(case.expect.folded):
            known = [label for folding in graph.foldings() for label in (folding.op_type, folding.name)]
            require_known(name, known, "op with only static inputs named", ("expect", "folded", index))
        return graph.outputs


def _quant_errors(case: Case) -> Iterator[CaseError]:
    packed = {
        ("inputs", node.inputs[1]) for node in case.nodes if node.op_type == "MatMulNBits" and len(node.inputs) > 1
    }
    for path, quant in case.quants():
        for step in () if path[:2] in packed else quant:
            try:
                StepInCase(step, path, case).check()
            except CaseError as error:
                yield error


def _has_detailed_quant(case: Case) -> bool:
    """A plain type for the whole case can go wrong in no way that `_quant_errors` misses, short of real data."""
    return any(quant and (path[0] != "quant" or quant not in _PLAIN_QUANTS) for path, quant in case.quants())


def _check_plan(case: Case, graph: Graph, computed: dict[str, Array]) -> None:
    try:
        plan_quantization(case, graph, computed, outline=True)
    except NotFiniteError:
        # That is an outcome of the run, not a mistake in the file.
        return


def _independent_errors(case: Case) -> Iterator[CaseError]:
    """Building a graph stops at its first mistake. These are the others that do not follow from it."""
    for name, tensor in {} if case.model else case.inputs.items():
        try:
            if not tensor.is_bare:
                DataMaker(case.folder, outline=True).make(name, tensor, ("inputs", name))
        except CaseError as error:
            yield error
    for node in all_nodes(case.nodes):
        try:
            yield from unknown_attributes(node, schema_of(node, case.opset), case.opset)
        except CaseError as error:
            yield error


def _check_model(case: Case) -> Sequence[str]:
    """Returns its outputs."""
    model = read_model(case.folder / case.model)
    feeds = model_feeds(case, model, outline=True)
    if has_sizing_operands(model.graph.node):
        refuse_huge_tensors(model, feeds)
    check_runs(case, feeds, stand_ins(model.graph.output))
    for number in (number for number, run in enumerate(case.runs) if run.inputs):
        with _in_run(number):
            model_feeds(case_of_run(case, number, feeds), model, outline=True)
    if case.expect.folded:
        raise CaseError("a `model` may fold its constants, so `folded` has no effect. Remove it.", ("expect", "folded"))
    outputs = [output.name for output in model.graph.output]
    if case.float_model:
        twin = read_model(case.folder / case.float_model, ("float_model",))
        twin_feeds(twin, feeds)
        for name in outputs:
            require_known(name, [output.name for output in twin.graph.output], "float output", ("float_model",))
    return outputs


@contextmanager
def _in_run(number: int) -> Iterator[None]:
    try:
        yield
    except CaseError as error:
        raise CaseError(error.message, ("runs", number, *(error.path if "inputs" in error.path else ()))) from None


def _check_expectations(case: Case, outputs: Sequence[str]) -> None:
    for name in case.expect.shapes:
        require_known(name, [*outputs, *case.inputs], "input or output", ("expect", "shapes", name))
    for key, ops in (("on_cpu", case.expect.on_cpu), ("ops", case.expect.ops)):
        for index, op in enumerate(ops or []):
            if not case.model:
                check_op_type(bare_op(op), ("expect", key, index))
    stated: dict[KeyPath, Tensor] = {("expect", "values", name): tensor for name, tensor in case.expect.values.items()}
    for number, run in enumerate(case.runs):
        stated |= {("runs", number, "values", name): tensor for name, tensor in run.values.items()}
    for path, tensor in stated.items():
        name = str(path[-1])
        refuse_quant(tensor, path, "an expected value")
        require_known(name, outputs, "output", path)
        if tensor.is_random:
            raise CaseError("expected values cannot be random. Give `values` or a `file`.", path)
        DataMaker(case.folder, outline=True).make(name, tensor, path, None if tensor.file else "float64")


def _infer(case: Case, graph: Graph) -> dict[str, Array]:
    """Stand-ins for the outputs of the nodes, in the shapes and types that inference gives."""
    inputs = {
        name: replace(entry, written=Tensor()) if entry.values.size > SMALL or entry.written.uniform_range else entry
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
    if message := inference_error(model.SerializeToString()):
        raise _inference_error(message, graph)


def _stand_ins(model: ModelProto) -> Iterator[tuple[str, Array]]:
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
        channels = second[1] * protos.int_attribute(node, "group", 1) if node.op_type == "Conv" else second[0]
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
