"""Shows how an output is wrong: its worst elements as a table, and data for plots."""

import math

import numpy as np

from qnn_cases.graph.encoding import Array, integer_limits
from qnn_cases.judge.metrics import cosine, sqnr
from qnn_cases.judge.pass_rule import Comparison
from qnn_cases.results import Plot

_ROWS = 5
_FEWEST_CONSTANT = 4
_PLOTTED_POINTS = 300
_MAP_ROWS, _MAP_COLUMNS = 24, 48


def worst_elements(comparison: Comparison, headings: tuple[str, str, str]) -> list[str]:
    """`headings` name f, c and t. An empty one leaves its column out."""
    rule = comparison.rule
    steps = np.broadcast_to(rule.step, rule.shape)
    rows = [["index", *filter(None, headings), *([] if rule.exact else ["steps off" if rule.encoding else "error"])]]
    for index in worst_places(comparison, _ROWS):
        values = [column[index] for column in (rule.f, rule.c, comparison.values)]
        row = [str(list(index)), *(_number(v) for v, shown in zip(values, headings, strict=True) if shown)]
        if not rule.exact:
            distance = abs(float(values[2]) - float(values[1]))
            row.append(f"{distance / steps[index]:.0f}" if rule.encoding else f"{distance:.3g}")
        rows.append(row)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]


def likeness(comparison: Comparison) -> list[str]:
    rule = comparison.rule
    if rule.exact:
        return []
    backend, cpu = (sqnr(rule.f, values) for values in (comparison.values, rule.c))
    similarity = cosine(rule.f, comparison.values)
    line = f"against the float run: SQNR {'n/a' if backend is None else f'{backend:.1f} dB'}"
    line += "" if cpu is None else f" (the CPU gets {cpu:.1f} dB)"
    line += f", cosine similarity {'n/a' if similarity is None else f'{similarity:.6f}'}"
    return [line, *_pattern(comparison)]


def constant_output(comparison: Comparison) -> str:
    """What a quantized output is throughout, if that is zero or an end of its range."""
    found, encoding = np.ravel(comparison.values), comparison.rule.encoding
    if comparison.mismatch or encoding is None or found.size < _FEWEST_CONSTANT or (found != found[0]).any():
        return ""
    least, most = integer_limits(encoding.type)
    integer = encoding.quantize(np.asarray(comparison.values)).flat[0]
    return "zero" if found[0] == 0 else {least: "its minimum", most: "its maximum"}.get(integer, "")


def plot(comparison: Comparison) -> Plot:
    rule, size = comparison.rule, comparison.wrong.size
    spread = np.linspace(0, size - 1, min(size, _PLOTTED_POINTS)).astype(np.int64)
    chosen = np.union1d(spread, _worst(comparison, _PLOTTED_POINTS // 3))
    reference, backend = ([_finite(v) for v in np.ravel(values)[chosen]] for values in (rule.c, comparison.values))
    grid = comparison.wrong.reshape(-1, rule.shape[-1] if rule.shape else 1).astype(np.float32)
    for axis, cells in enumerate((_MAP_ROWS, _MAP_COLUMNS)):
        edges = np.linspace(0, grid.shape[axis], min(cells, grid.shape[axis]) + 1).astype(np.int64)
        grid = np.add.reduceat(grid, edges[:-1], axis) / np.expand_dims(np.diff(edges), 1 - axis)
    # Rounded up, so that one wrong element in a large cell still shows.
    error_map = (np.ceil(grid * 100) / 100).tolist()
    return Plot(rule.name, list(rule.shape), reference, backend, comparison.wrong.ravel()[chosen].tolist(), error_map)


def _pattern(comparison: Comparison) -> list[str]:
    """What the wrong values look like, where that points at a kind of fault."""
    rule, wrong = comparison.rule, comparison.wrong
    found = np.asarray(comparison.values)[wrong]
    if found.size > 2 and (found == found[0]).all():
        return [f"every wrong element is {_number(found[0])}"]
    allowed = np.broadcast_to(rule.allowed, rule.shape)[wrong]
    with np.errstate(invalid="ignore"):
        if (abs(found - rule.f[wrong]) <= allowed).all():
            return ["the wrong elements match the float run: the backend skips a Q/DQ pair that saturates or rounds"]
    return []


def worst_places(comparison: Comparison, count: int) -> list[tuple[int, ...]]:
    return [tuple(map(int, np.unravel_index(flat, comparison.rule.shape))) for flat in _worst(comparison, count)]


def _worst(comparison: Comparison, count: int) -> Array:
    wrong = np.flatnonzero(comparison.wrong)
    return wrong[np.argsort(-comparison.error.ravel()[wrong], kind="stable")[:count]]


def _number(value: object) -> str:
    return f"{value + 0:.6g}" if isinstance(value, np.floating) else str(value)


def _finite(value: float | str) -> float | None:
    return None if isinstance(value, str) or not math.isfinite(value) else float(f"{float(value):.8g}")
