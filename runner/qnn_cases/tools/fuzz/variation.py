"""Draws a graph's types, and its encodings, partial quantization and surroundings from the sweeps."""

from qnn_cases.case.edits import described_inputs, with_entry, with_input, without
from qnn_cases.case.parse import Spec
from qnn_cases.case.sweeps.derive import GROUPS, SWEEPS
from qnn_cases.case.sweeps.subject import Subject
from qnn_cases.tools.fuzz.draw import Draw

SESSION_SWEEPS = ("unoptimized", "offloaded_edges")
"""Only graphs that agree in these can share a session."""
_RARE_SWEEP = "empty"
_OF_TENSORS = (*GROUPS["encodings"], *GROUPS["encodings"], *GROUPS["partial"])
_OF_GRAPHS = tuple(name for name in GROUPS["surroundings"] if name not in (*SESSION_SWEEPS, _RARE_SWEEP))
_TYPES = (*["float32"] * 5, "float16", *["uint8"] * 8, *["uint16"] * 8, "int8", "int8", "int16")


def drawn_type(draw: Draw, quantize: bool) -> str:
    return draw.pick(*(name for name in _TYPES if quantize or "float" in name))


def in_type(spec: Spec, type_name: str) -> Spec:
    if type_name == "float32" or any(node.get("attrs", {}).get("to") == "float16" for node in spec["nodes"]):
        return spec
    if type_name == "float16":
        return spec | {"precision": "float16"}
    return spec | {"quant": {"type": type_name, "symmetric": True} if type_name == "int16" else type_name}


def with_weight_types(draw: Draw, spec: Spec, weights: list[tuple[str, int | None]]) -> Spec:
    for name, axis in weights:
        weight = described_inputs(spec)[name]
        readers = sum(name in node["inputs"] for node in spec["nodes"])
        if weight.keys() & {"dtype", "quant"}:
            continue
        quant: object = None
        if weight.get("static") and axis is not None and readers == 1 and draw.chance(0.5):
            quant = {"type": draw.pick("int8", "int8", "int8", "int4"), "symmetric": True, "axis": axis}
        elif draw.chance(0.25 if weight.get("static") else 0.05):
            quant = draw.pick("uint8", "uint8", {"type": draw.pick("int8", "int8", "int16"), "symmetric": True})
        spec = with_input(spec, name, with_entry(weight, "quant", quant))
    return spec


def varied(draw: Draw, spec: Spec, session_sweep: str) -> Spec:
    """With some sweeps applied. One that does not apply to the graph is passed over."""
    names = [draw.pick(*_OF_TENSORS) for _ in range(draw.pick(0, 0, 0, 0, 1, 1, 1, 1, 2, 3) if "quant" in spec else 0)]
    names += filter(None, [draw.pick(*_OF_GRAPHS) if draw.chance(0.2) else "", session_sweep])
    if draw.chance(0.0002):
        names.append(_RARE_SWEEP)
    for name in names:
        subject = Subject(spec)
        if name in _OF_TENSORS and "output" in name and subject.intermediates and draw.chance(0.5):
            # What a sweep does to the output, it can do to any result.
            subject.output = draw.pick(*subject.intermediates)
        spec = draw.pick(*[swept for _, swept in SWEEPS[name](subject)] or [spec])
    # A search does not ask where each op runs, and has its own measure of rounding.
    return without(spec, "expect", "tolerance")
