"""Faults that the model has on the CPU provider too, and that a backend must not be blamed for."""

from collections.abc import Iterator

import numpy as np

from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.errors import InputError
from qnn_cases.graph import dtypes
from qnn_cases.op_facts import QDQ_OPS

_MASK_REMEDY = (
    "Where that comes from an attention mask filled with -3.4e38 or -inf, fill it with a value that fits a quantized "
    "range, such as -100, and quantize again."
)


def check_health(graph: ModelGraph, chosen: set[int]) -> list[str]:
    """Raises for the first fault that the chosen nodes depend on. Returns a note on one that they do not."""
    relevant = graph.wiring.ancestors([*chosen, *(q for at in chosen for q in _quantizers(graph, at))])
    notes: list[str] = []
    for at, fault, lasting in _faults(graph):
        if lasting and at in relevant:
            raise InputError(f"the model is at fault, not the backend: {fault}")
        notes = notes or [fault]
    return notes


def _quantizers(graph: ModelGraph, at: int) -> list[int]:
    return [other for name in graph.results(at) for other in graph.consumers.get(name, ()) if other in graph.carried]


def _faults(graph: ModelGraph) -> Iterator[tuple[int, str, bool]]:
    """In graph order: the node, what is wrong there, and whether it lasts. A later op may replace a NaN on purpose."""
    origins: dict[str, str] = {}
    for at in sorted(graph.live):
        node = graph.nodes[at]
        if node.op_type in QDQ_OPS and (fault := _bad_scale(graph, at)):
            yield at, fault, True
        inherited = next((origins[name] for name in graph.reads[at] if name in origins), "")
        if inherited and node.op_type == "QuantizeLinear":
            yield at, inherited, True
        for name in node.output:
            if _has_nan(graph.values.get(name)):
                origins[name] = inherited or _first_nan(graph, at, name)
                yield at, origins[name], name in graph.outputs


def _bad_scale(graph: ModelGraph, at: int) -> str:
    node = graph.nodes[at]
    if not dtypes.holds_floats(scale := graph.values.get(node.input[1])):
        return ""
    scale = np.asarray(scale, np.float32)
    if not (bad := scale[~np.isfinite(scale)]).size:
        return ""
    return (
        f"{node.op_type} '{node.name}' has the scale {bad[0]}, which is not finite. "
        f"Calibration met an infinity or NaN in '{graph.source(node.input[0])}'. {_MASK_REMEDY}"
    )


def _first_nan(graph: ModelGraph, at: int, name: str) -> str:
    node, values = graph.nodes[at], graph.values[name]
    count = f"{np.count_nonzero(np.isnan(values)):,} of {values.size:,} elements"
    text = f"on the CPU provider, the first NaN is in '{name}' ({count}), from {node.op_type} '{node.name}'."
    for read in graph.reads[at]:
        if _has_nan(operand := _operand(graph, read)):
            return f"{text} Its input '{read}' holds NaN from the start."
        if dtypes.holds_floats(operand) and np.isinf(operand).any():
            return f"{text} Its input '{read}' holds an infinity. {_MASK_REMEDY}"
    return text


def _operand(graph: ModelGraph, name: str) -> object:
    """Dequantized weights are not kept."""
    if name in graph.values or name not in graph.encodings:
        return graph.values.get(name)
    with np.errstate(over="ignore", invalid="ignore"):
        return graph.encodings[name].dequantize(graph.values[graph.source(name)])


def _has_nan(values: object) -> bool:
    return dtypes.holds_floats(values) and bool(np.isnan(values).any())
