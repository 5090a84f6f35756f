"""The rule for whole models, `tolerance: {sqnr: DB}`: an output is judged by its noise, not element by element."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from qnn_cases.case.types import Tolerance
from qnn_cases.graph.encoding import Array
from qnn_cases.judge.pass_rule import Comparison, OutputRule, PerElement

# A backend may be this many dB under the CPU's result for the same graph.
MARGIN = 3.0
FLOAT16_MAX = 65504.0
# A mask's fill value is this many times as large as anything else in the output.
_FILL_GAP = 10
_LEAST_FILL = 1e3
# Beyond this, any value is taken for a fill, round or not.
_ANY_FILL = 1e15
_FILL_SPREAD = 0.02


def decibels(reference: Array, values: Array) -> float:
    """The SQNR of `values`: inf where they equal the reference, and -inf where they are no use at all.

    Masked elements count as neither signal nor noise, but they must still be masked. Integers are labels, so the
    noise is the number that differ, and the signal the number that differ from the commonest one.
    """
    if reference.shape != values.shape:
        return -math.inf
    if reference.dtype.kind != "f":
        signal = max(int(np.count_nonzero(reference != _commonest(reference))), 1) if reference.size else 1
        return _ratio(signal, int(np.count_nonzero(values != reference)))
    aside = set_aside(reference)
    if aside.any():
        if not _still_masked(reference[aside], values[aside]).all():
            return -math.inf
        reference, values = reference[~aside], values[~aside]
    return _ratio_of_powers(reference, values)


def set_aside(reference: Array) -> Array:
    """Where a tensor is not finite, or holds a mask's fill value such as -1e4, -1e9 or -3.4e38."""
    magnitudes = np.abs(reference)
    aside = np.asarray(~np.isfinite(reference))
    if not (magnitudes >= _LEAST_FILL * (1 - _FILL_SPREAD)).any():
        return aside
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        nearest = 10 ** np.maximum(np.rint(np.log10(magnitudes, dtype=np.float64)), math.log10(_LEAST_FILL))
        is_round = (abs(magnitudes / nearest - 1) < _FILL_SPREAD) | (abs(magnitudes / FLOAT16_MAX - 1) < _FILL_SPREAD)
    fills = (is_round | (magnitudes > _ANY_FILL)) & ~aside
    rest = magnitudes[~fills & ~aside]
    return aside | (fills & (magnitudes / _FILL_GAP > rest.max())) if rest.size else aside


def _still_masked(reference: Array, values: Array) -> Array:
    """A negative fill masks just as well when it has saturated in float16, or overflowed to -inf."""
    with np.errstate(invalid="ignore", over="ignore"):
        is_same = (values == reference) | (np.isnan(values) & np.isnan(reference))
        is_near = np.isfinite(reference) & (abs(values - reference) <= _FILL_SPREAD * abs(reference))
        return np.asarray(is_same | is_near | ((reference < 0) & (values <= np.maximum(reference, -FLOAT16_MAX) / 2)))


def _ratio_of_powers(reference: Array, values: Array) -> float:
    # Scaled, since the square of a float64 can overflow.
    unit = float(np.abs(reference).max(initial=0)) or 1.0
    signal = np.ravel(reference).astype(np.float64) / unit
    with np.errstate(over="ignore", invalid="ignore"):
        noise = np.ravel(values).astype(np.float64) / unit - signal
        return _ratio(float(signal @ signal), float(noise @ noise))


def _ratio(signal: float, noise: float) -> float:
    if noise == 0:
        return math.inf
    return 10 * (math.log10(signal) - math.log10(noise)) if signal and math.isfinite(noise) else -math.inf


def _commonest(values: Array) -> object:
    distinct, counts = np.unique(values, return_counts=True)
    return distinct[counts.argmax()]


class SqnrRule(OutputRule):
    """An output fails if it is under the tolerance's SQNR, and also more than MARGIN under the CPU's."""

    @cached_property
    def reference(self) -> Array:
        """f, unless the CPU's own result has no SQNR against it. Any result would then be as good as the CPU's."""
        return self.f if self.tolerance.against != "cpu" and decibels(self.f, self.c) > -math.inf else self.c

    @cached_property
    def cpu_sqnr(self) -> float:
        return decibels(self.reference, self.c)

    @cached_property
    def least_sqnr(self) -> float:
        assert self.tolerance.sqnr is not None
        return min(self.tolerance.sqnr, self.cpu_sqnr - MARGIN)

    @property
    def ranges(self) -> PerElement:
        return self.span

    @property
    def allowed(self) -> PerElement:
        """The error that every element could have at once."""
        kept = self._kept.astype(np.float64)
        return float(np.sqrt(np.mean(kept**2)) * 10 ** (-self.least_sqnr / 20)) if kept.size else 0.0

    def headroom(self, comparison: Comparison) -> float:
        return -math.inf if comparison.mismatch else decibels(self.reference, comparison.values) - self.least_sqnr

    def compare_real(self, values: Array) -> Comparison:
        """Of an output that fails, the wrong elements are those with more than their share of the noise."""
        if self.exact:
            error = np.asarray(values != self.reference).astype(np.float32)
        else:
            with np.errstate(invalid="ignore", over="ignore"):
                error = np.where(self._aside & _still_masked(self.reference, values), 0, abs(values - self.reference))
            error = np.where(np.isnan(error), np.inf, error)
        sqnr = decibels(self.reference, values)
        passed = Comparison(self, values, error, np.zeros(self.shape, np.bool_), sqnr=sqnr)
        if sqnr >= self.least_sqnr:
            return passed
        is_large = error > (0 if self.exact else self.allowed)
        return replace(passed, wrong=np.asarray(is_large | (error == error.max())))

    @cached_property
    def constant_sqnr(self) -> float:
        """What the best constant gets, with any masks in place."""
        if self.exact:
            return decibels(self.reference, np.full_like(self.reference, _commonest(self.reference)))
        mean = self._kept.mean(dtype=np.float64) if self._kept.size else 0.0
        return decibels(self.reference, np.where(self._aside, self.reference, mean))

    def _passes_constant(self, value: float) -> bool:
        if not self.varies:
            return self.compare_real(np.full_like(self.c, value)).passed
        # A mask by itself has nothing to show but where it is, and no constant shows that.
        is_mask = not self.exact and self._aside.any() and bool((self._kept == self._kept[:1]).all())
        return not is_mask and self.constant_sqnr >= self.least_sqnr

    @cached_property
    def _aside(self) -> Array:
        return set_aside(self.reference)

    @property
    def _kept(self) -> Array:
        return np.ravel(self.reference) if self.exact else self.reference[~self._aside]


def rule_type(tolerance: Tolerance | None) -> type[OutputRule]:
    return SqnrRule if tolerance and tolerance.sqnr is not None else OutputRule


def in_decibels(sqnr: float) -> str:
    return f"{sqnr:.1f} dB" if math.isfinite(sqnr) else "exact" if sqnr > 0 else "-inf dB"


def describe_shortfall(comparison: Comparison) -> str:
    rule = comparison.rule
    assert isinstance(rule, SqnrRule) and comparison.sqnr is not None
    if np.isinf(comparison.error).any():
        return f"{rule.name}: {np.isinf(comparison.error).sum():,} elements are wrong over NaN, an infinity or a mask"
    cpu = f", and the CPU gets {rule.cpu_sqnr:.1f} dB" if math.isfinite(rule.cpu_sqnr) else ""
    count = f" ({np.count_nonzero(comparison.wrong):,} of {comparison.wrong.size:,} differ)" if rule.exact else ""
    return f"{rule.name}: SQNR {in_decibels(comparison.sqnr)}{count}, where {rule.least_sqnr:.1f} dB is needed{cpu}"
