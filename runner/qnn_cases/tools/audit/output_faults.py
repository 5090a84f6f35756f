"""Faults that spoil one output, whatever computed it."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from qnn_cases.graph.encoding import Array, bits
from qnn_cases.judge.pass_rule import OutputRule, PerElement
from qnn_cases.tools.audit.records import Fault, FaultKind

_OFF_BY = 0.02
_CHANNEL_OFF_BY = 0.01
_LOST_BITS = (FaultKind.EIGHT_BITS, FaultKind.TEN_BITS, FaultKind.FLOAT_AT_8_BITS)
# Sixteen units in the last place of a float32.
_ROUNDING = 2.0**-19


def output_faults(rule: OutputRule) -> Iterator[Fault]:
    """A fault counts if it changes f. The faulty backend returns c with the same fault in it."""
    if not rule.c.size:
        return
    for kind, spoil in _spoilers(rule):
        with np.errstate(all="ignore"):
            # Only these can come back to where they began by way of float rounding.
            counts = differs(rule.f, np.asarray(spoil(rule.f)), beyond_rounding=kind in _LOST_BITS)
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
    yield FaultKind.LAST_ELEMENT, _last_unwritten
    if rule.exact:
        return
    yield FaultKind.SCALE, lambda values: values * (1 + _OFF_BY)
    yield FaultKind.ZERO_POINT, lambda values: values + _OFF_BY * rule.span
    if len(rule.shape) > 1:
        yield FaultKind.CHANNEL_SCALE, _last_channel_scaled
    if rule.encoding and bits(rule.encoding.type) == 16:
        yield FaultKind.EIGHT_BITS, partial(_rounded, span=rule.span, width=8)
        yield FaultKind.TEN_BITS, partial(_rounded, span=rule.span, width=10)
    if not rule.encoding and rule.span:
        yield FaultKind.FLOAT_AT_8_BITS, partial(_rounded, span=rule.span, width=8)


def _rounded(values: Array, span: PerElement, width: int) -> Array:
    step = span / (2**width - 1)
    return np.asarray(np.rint(values / step) * step)


def _last_unwritten(values: Array) -> Array:
    spoiled = values.copy()
    spoiled.flat[-1] = 0
    return spoiled


def _last_channel_scaled(values: Array) -> Array:
    spoiled = values.copy()
    spoiled[:, -1] *= 1 + _CHANNEL_OFF_BY
    return spoiled


def _transposed(values: Array) -> Array:
    """In the right shape, but laid out with the last two axes that are longer than 1 exchanged."""
    axes = [axis for axis, size in enumerate(values.shape) if size > 1]
    return values.swapaxes(*axes[-2:]).reshape(values.shape) if len(axes) > 1 else values
