"""Makes new graphs out of existing cases."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from onnx import shape_inference

from qnn_cases.case.edits import as_nodes, as_op, described_inputs, results, with_entry, with_input, without
from qnn_cases.case.labels import op_labels, type_label
from qnn_cases.case.parse import Spec, build_case
from qnn_cases.case.session_keys import can_leave_state
from qnn_cases.case.types import Case
from qnn_cases.case.variant import Variant
from qnn_cases.compiler.float_graph import build_graph
from qnn_cases.errors import CaseError
from qnn_cases.op_facts import QDQ_OPS, bare_op, facts
from qnn_cases.targets import Target
from qnn_cases.tools.fuzz.builder import Builder, value_of
from qnn_cases.tools.fuzz.draw import Draw
from qnn_cases.tools.fuzz.generate import ALL_OPS, Growth, Style
from qnn_cases.tools.fuzz.variation import drawn_type, in_type, varied
from qnn_cases.tools.shrink import given_data

MOST_ELEMENTS = 20_000
_KEPT_KEYS = ("inputs", "nodes", "outputs", "tensors", "opset", "quant", "qdq_domain", "precision")
_SESSION_KEYS = ("options", "session")
# The recipes write axes and bounds as operands, as ops have taken them since then.
_FIRST_OPSET_OF_RECIPES = 21
_TYPES_OF_RECIPES = ("float32", "int32", "int64", "bool")


class Parents:
    """The cases that can be mutated."""

    def __init__(self, variants: Sequence[Variant], target: Target, ops: Sequence[str]) -> None:
        by_session: dict[str, list[Spec]] = {}
        self._all: list[list[Spec]] = []
        for spec in _usable(variants, target, None if ops is ALL_OPS else set(map(bare_op, ops))):
            alike = by_session.setdefault(repr([spec.get(key) for key in ("opset", *_SESSION_KEYS)]), [])
            alike.append(spec)
            self._all.append(alike)

    def __len__(self) -> int:
        return len(self._all)

    def for_one_session(self, draw: Draw) -> list[Spec]:
        return draw.random.choice(self._all)


def _usable(variants: Sequence[Variant], target: Target, ops: set[str] | None) -> Iterator[Spec]:
    for variant in variants:
        if variant.sweep or variant.elements > MOST_ELEMENTS:
            continue
        spec = as_nodes(variant.resolve(target))
        case = build_case(spec, variant.folder)
        if _can_be_judged(case) and (ops is None or ops.intersection(op_labels(case))):
            kept = {key: spec[key] for key in (*_KEPT_KEYS, *_SESSION_KEYS) if key in spec}
            with suppress(CaseError):
                yield _without_files(kept, variant.folder)


def _can_be_judged(case: Case) -> bool:
    is_odd = any(node.subgraphs or facts(node.op_type).is_random for node in case.nodes)
    is_checked = case.expect.has_outputs and not case.expect.error and case.reference == "cpu"
    is_plain = not (case.disabled or case.extra_options or can_leave_state(case) or case.precision == "bfloat16")
    return bool(case.nodes) and is_checked and is_plain and not is_odd


def _without_files(spec: Spec, folder: Path) -> Spec:
    """A finding has to stand by itself."""
    for name, tensor in described_inputs(spec).items():
        if "file" in tensor:
            spec = with_input(spec, name, given_data.at_random(tensor, given_data.given_values(tensor, folder)))
    return spec


def mutant(seed: int, number: int, parents: Sequence[Spec], style: Style) -> Spec:
    draw = Draw(f"{seed}/{number}")
    spec = draw.random.choice(parents) | {"name": f"graph_{number}", "seed": draw.between(0, 99)}
    if draw.chance(0.5):
        spec = _resized(draw, spec)
    if draw.chance(0.4):
        spec = _retyped(draw, spec, style)
    if draw.chance(0.6):
        spec = _extended(draw, spec, style)
    return as_op(varied(draw, spec, ""))


def _resized(draw: Draw, spec: Spec) -> Spec:
    """Sizes that are equal may have to be, so they change together."""
    shapes = {name: tensor.get("shape") for name, tensor in described_inputs(spec).items()}
    free = {name: shape for name, shape in shapes.items() if shape and not given_data.is_given(spec["inputs"][name])}
    if not (sizes := sorted({size for shape in free.values() for size in shape if size > 1})):
        return spec
    old, new = draw.pick(*sizes), draw.pick(draw.size(), draw.tile_edge())
    resized = spec
    for name, shape in free.items():
        changed = [new if size == old else size for size in shape]
        if math.prod(changed) > MOST_ELEMENTS:
            return spec
        resized = with_input(resized, name, spec["inputs"][name] | {"shape": changed})
    return resized if _builder_on(draw, resized).unread() else spec


def _retyped(draw: Draw, spec: Spec, style: Style) -> Spec:
    case = build_case(spec)
    has_own_types = any(path[0] != "quant" for path, _ in case.quants())
    if has_own_types or "opset" in spec or any(node.op_type in QDQ_OPS for node in case.nodes):
        return spec
    return in_type(without(spec, "quant", "precision", "qdq_domain"), drawn_type(draw, style.quantize))


def _extended(draw: Draw, spec: Spec, style: Style) -> Spec:
    case = build_case(spec)
    # A stored output cannot be read on, and the rest of the graph would have to follow an old opset or a written Q.
    if case.opset < _FIRST_OPSET_OF_RECIPES or "stored" in repr(spec) or case.quantized != case.asks_for_qdq:
        return spec
    draw.opset = case.opset
    graph = _builder_on(draw, spec)
    Growth(graph, style, type_label(case)).extend_to(len(graph.nodes) + draw.between(1, 3))
    extended = without(spec, "outputs") | {"inputs": graph.inputs, "nodes": graph.nodes}
    kept = [name for name in spec.get("outputs", ()) if name not in results(extended)]
    return with_entry(extended, "outputs", kept and [*kept, *results(extended)])


def _builder_on(draw: Draw, spec: Spec) -> Builder:
    """It knows the results whose shapes ONNX can tell, which are none if the graph is not valid."""
    graph = Builder(draw, most_ops=len(spec["nodes"]) + 8)
    graph.inputs, graph.nodes, draw.values = dict(spec.get("inputs", {})), list(spec["nodes"]), []
    makers = {name: node["op"] for node in spec["nodes"] for name in node["outputs"]}
    with suppress(CaseError, shape_inference.InferenceError):
        inferred = shape_inference.infer_shapes(build_graph(build_case(spec), outline=True).model([]), strict_mode=True)
        values = (value_of(info, makers[info.name]) for info in inferred.graph.value_info)
        draw.values = [value for value in values if value and all(value.shape) and value.dtype in _TYPES_OF_RECIPES]
    return graph
