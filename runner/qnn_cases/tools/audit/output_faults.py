"""Faults that spoil one output, whatever computed it."""

from collections.abc import Callable, Iterator

import numpy as np

from qnn_cases.graph.encoding import Array, bits
from qnn_cases.judge.pass_rule import OutputRule
from qnn_cases.tools.audit.records import Fault, FaultKind

_OFF_BY = 0.02
_STEPS_IN_AN_8_BIT_STEP = 65535 // 255
# Sixteen units in the last place of a float32.
_ROUNDING = 2.0**-19


def output_faults(rule: OutputRule) -> Iterator[Fault]:
    """A fault counts if it changes f. The faulty backend returns c with the same fault in it."""
    if not rule.c.size:
        return
    for kind, spoil in _spoilers(rule):
        with np.errstate(all="ignore"):
            # Only this one can come back to where it began by way of float rounding.
            counts = differs(rule.f, np.asarray(spoil(rule.f)), beyond_rounding=kind is FaultKind.EIGHT_BITS)
            spoiled = np.asarray(spoil(rule.c))
        if counts:
            yield Fault(kind, rule.name, caught=not rule.compare_real(spoiled).passed)


def differs(before: Array, after: Array, beyond_rounding: bool) -> bool:
    if before.shape != after.shape:
        return True
    if before.dtype.kind in "biuOU" or after.dtype.kind in "OU":
        return not np.array_equal(before, after)
    if before.dtype.kind == "V" or after.dtype.kind == "V":
        before, after = before.astype(np.float32), after.astype(np.float32)
    slack = _ROUNDING * float(np.max(abs(before), initial=0, where=np.isfinite(before))) if beyond_rounding else 0
    with np.errstate(all="ignore"):
        same = (before == after) | (abs(before - after) <= slack) | (np.isnan(before) & np.isnan(after))
    return not same.all()


def _spoilers(rule: OutputRule) -> Iterator[tuple[FaultKind, Callable[[Array], Array]]]:
    yield FaultKind.ZEROS, np.zeros_like
    constant = rule.f.flat[0] if rule.dtype.kind == "O" else sum(rule.float_extremes) / 2
    yield FaultKind.CONSTANT, lambda values: np.full(values.shape, constant).astype(values.dtype)
    yield FaultKind.SHIFTED, lambda values: np.roll(values, 1)
    yield FaultKind.TRANSPOSED, _transposed
    if rule.exact:
        return
    yield FaultKind.SCALE, lambda values: values * (1 + _OFF_BY)
    yield FaultKind.ZERO_POINT, lambda values: values + _OFF_BY * rule.span
    if rule.encoding and bits(rule.encoding.type) == 16:
        step = rule.step * _STEPS_IN_AN_8_BIT_STEP
        yield FaultKind.EIGHT_BITS, lambda values: np.rint(values / step) * step


def _transposed(values: Array) -> Array:
    """In the right shape, but laid out with the last two axes that are longer than 1 exchanged."""
    axes = [axis for axis, size in enumerate(values.shape) if size > 1]
    return values.swapaxes(*axes[-2:]).reshape(values.shape) if len(axes) > 1 else values
