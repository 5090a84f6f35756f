"""The pass rule: whether a backend's output is close enough to the two references."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qnn_cases.case.types import DEFAULT_FLOAT16, TIGHT_FLOAT16, Tolerance
from qnn_cases.graph.encoding import Array, Encoding, bits

# How far from the CPU's result quantization noise may excuse a backend, as a share of the range.
NOISE_SHARE = 0.02
ROUNDING_STEPS = 0.01
# An element's range is at most this many times its own magnitude.
MAGNITUDES_IN_A_RANGE = 10
# No element's range is under this many steps, so 8-bit outputs always have their whole range.
FEWEST_STEPS_IN_A_RANGE = 2**14
# Backends flush what is below the least normal float16, 6e-5, to zero. This range allows for that.
LEAST_FLOAT_RANGE = 2**-6

PerElement = Array | float
"""One number for every element, or one for all."""


def default_tolerance(encoding: Encoding | None, float_type: str) -> Tolerance:
    """`float_type` is the precision that the backend computes an unquantized output in."""
    if encoding:
        width = bits(encoding.type)
        return Tolerance(steps=1) if width < 8 else Tolerance(range=0.004 if width == 8 else 0.001)
    if float_type == "float16":
        return DEFAULT_FLOAT16
    return Tolerance(range=0.016, rel=0.016) if float_type == "bfloat16" else Tolerance(abs=1e-5, rel=1e-5)


def tight_tolerance(encoding: Encoding | None, float_type: str) -> Tolerance:
    """What nine in ten single ops meet on the HTP simulator. It fails 10 bits for 16, and 8 bits for float16."""
    if encoding:
        return Tolerance(range=0.0004) if bits(encoding.type) > 8 else default_tolerance(encoding, float_type)
    if float_type == "float16":
        return TIGHT_FLOAT16
    return Tolerance(range=0.006, rel=0.004) if float_type == "bfloat16" else default_tolerance(None, float_type)


@dataclass(frozen=True)
class Comparison:
    """One output of a backend against its references. PerElement are real: stored integers are dequantized."""

    rule: "OutputRule"
    values: Array
    error: Array
    wrong: Array
    mismatch: str = ""
    """A difference in shape or type, which leaves the elements uncompared."""
    sqnr: float | None = None
    """In dB, where that is what the rule goes by."""

    @property
    def passed(self) -> bool:
        return not self.mismatch and not self.wrong.any()

    @property
    def passing_range(self) -> float | None:
        """The worst error as a share of the range. For a failure, the smallest `range` tolerance that would pass."""
        if self.mismatch or self.rule.exact or not self.error.size or self.sqnr is not None:
            return None
        ranges = self.rule.span if self.passed else self.rule.ranges
        worst = self.error.max() if np.isscalar(ranges) else self.error
        with np.errstate(all="ignore"):
            share = float(np.max((worst - ROUNDING_STEPS * self.rule.step) / ranges))
        return max(share, 0.0) if np.isfinite(share) else None

    @property
    def hides_behind_large_values(self) -> bool:
        """Whether it fails only because small elements do not get the range of the large ones."""
        return not self.passed and self.rule.within(self.values, self.rule.span).passed


class OutputRule:
    """Judges any number of results for one output, given f and c as the CPU returned them."""

    def __init__(
        self,
        name: str,
        float_run: Array,
        cpu_run: Array,
        encoding: Encoding | None = None,
        tolerance: Tolerance | None = None,
        float_type: str = "float32",
        dtype: np.dtype[np.generic] | None = None,
        is_stated: bool = False,
        term_sizes: Callable[[], Mapping[str, Array]] = dict,
    ) -> None:
        """`dtype` is the type that a result must have, where that is not the type of `cpu_run`.

        `is_stated` says that the case itself gives the references. `term_sizes` finds, for each element of each
        output, the size of the terms that it is computed from. That takes runs of the graph, so it is called only
        where it matters.
        """
        self.name, self.encoding = name, encoding
        self._is_stated, self.term_sizes = is_stated, term_sizes
        self.shape, self.dtype = cpu_run.shape, cpu_run.dtype if dtype is None else dtype
        self.exact = encoding is None and not _is_float(cpu_run)
        if self.dtype.itemsize == 2 and self.dtype.name in ("float16", "bfloat16") and float_type != "bfloat16":
            float_type = self.dtype.name
        self.tolerance = tolerance or default_tolerance(encoding, float_type)
        if self.tolerance.is_tight:
            self.tolerance = tight_tolerance(encoding, float_type)
        # Differences of float32 values are exact enough in float32, and half the memory to move.
        self._precision = np.float64 if self.dtype == np.float64 else np.float32
        self._largest = float(np.finfo(self._precision).max)
        self.c = self.real(cpu_run)
        # Where the float run has nothing to say, as when a shape depends on the data, c stands in for it.
        self.f = self.real(float_run) if float_run.shape == self.shape else self.c
        step = encoding.spread(encoding.scale, self.shape).astype(np.float32) if encoding else np.zeros(())
        self.step: PerElement = step if step.ndim else float(step)

    def real(self, values: Array) -> Array:
        if self.exact:
            return values.astype(np.int64) if values.dtype.kind == "V" else values
        if self.encoding and not _is_float(values):
            values = self.encoding.dequantize(values)
        with np.errstate(over="ignore"):
            return values.astype(self._precision, copy=False)

    @cached_property
    def reference(self) -> Array:
        """What an SQNR is measured against."""
        return self.f

    @cached_property
    def float_extremes(self) -> tuple[float, float]:
        finite = self.f if self.exact or self._all_finite else self.f[np.isfinite(self.f)]
        return (float(finite.min()), float(finite.max())) if finite.size else (0.0, 0.0)

    @cached_property
    def span(self) -> PerElement:
        """The range of the whole output."""
        if self.encoding:
            return self.step * self.encoding.levels
        return min(self.float_extremes[1] - self.float_extremes[0], self._largest)

    @cached_property
    def ranges(self) -> PerElement:
        """R in the rule: the span, or less for an element that is far smaller, and computed from small terms."""
        if self._ranges_by_value is self.span:
            return self.span
        terms = self.term_sizes().get(self.name)
        if terms is None or terms.shape != self.shape:
            return self._ranges_by_value
        return np.asarray(np.maximum(self._ranges_by_value, self._range_for(terms)))

    @property
    def allowed(self) -> PerElement:
        return self.allowed_within(self.ranges)

    def compare(self, result: object) -> Comparison:
        """`result` is an output as the backend returned it."""
        if not isinstance(result, np.ndarray) or (result.shape, result.dtype) != (self.shape, self.dtype):
            found = f"{result.dtype}{list(result.shape)}" if isinstance(result, np.ndarray) else type(result).__name__
            empty = np.zeros(0)
            return Comparison(self, empty, empty, empty, f"is {found}, not {self.dtype}{list(self.shape)}")
        return self.compare_real(self.real(result))

    def compare_real(self, values: Array) -> Comparison:
        if self.exact:
            wrong = np.asarray((values != self.c) & ((values != self.f) | (self.tolerance.against == "cpu")))
            return Comparison(self, values, wrong.astype(np.float32), wrong)
        comparison = self.within(values, self._ranges_by_value)
        # Terms can only widen a range, so they need not be found for a result that passes without them.
        if comparison.passed or self.ranges is self._ranges_by_value:
            return comparison
        return self.within(values, self.ranges)

    def headroom(self, comparison: Comparison) -> float:
        """By how many dB the errors could grow and still pass. It is negative for a failure."""
        if comparison.mismatch:
            return -np.inf
        if self.exact:
            return np.inf if comparison.passed else -10 * float(np.log10(1 + np.count_nonzero(comparison.wrong)))
        allowed = self.allowed_within(self._ranges_by_value) if comparison.passed else self.allowed
        with np.errstate(divide="ignore", invalid="ignore"):
            shares = np.where(comparison.error > 0, comparison.error / allowed, 0)
            return -20 * float(np.log10(shares.max(initial=0)))

    def within(self, values: Array, ranges: PerElement) -> Comparison:
        """The rule with this R."""
        error = self._error(values, self._anchor, self.c, ranges)
        return Comparison(self, values, error, np.asarray(error > self.allowed_within(ranges)))

    @property
    def varies(self) -> bool:
        return self.dtype.kind != "O" and self.float_extremes[0] != self.float_extremes[1]

    @cached_property
    def blindness(self) -> str:
        """Why a backend that computed nothing could pass on this output, if it could."""
        if not self.c.size:
            return ""
        remedy = "Use data that spreads the output over its range, or a tighter tolerance."
        if self.varies:
            low, high = self.float_extremes
            middle = (low + high) / 2
            if self._passes_constant(middle):
                spread = f"{self.name} spans only {low:.6g} to {high:.6g}"
                constant = f"the constant {middle:.6g}" if self.tolerance.sqnr is None else "a constant"
                return f"{spread}, and {constant} would pass too. {remedy}"
        if not self._is_stated and self.c.size > 1 and _all_equal(self.c):
            return (
                f"every element of {self.name} is {self.c.flat[0]!s} on the CPU. Use data that makes it vary, or "
                "state it in `expect.values` if that constant is the point."
            )
        if not self.varies and not self.exact and self.c.any() and self._passes_constant(0):
            return f"{self.name} is {self.c.flat[0]:.6g}, and 0 would pass too. {remedy}"
        return ""

    def _passes_constant(self, value: float) -> bool:
        constant = np.asarray(value).astype(self.c.dtype)
        # The largest element nearly always settles it, which spares a pass over the whole output.
        if not self.exact and isinstance(self.span, float):
            at = self.c.argmax()
            allowed = self.allowed_within(self.span)
            allowed = allowed if isinstance(allowed, float) else allowed.flat[at]
            if self._error(constant, self._anchor.flat[at], self.c.flat[at], self.span) > allowed:
                return False
        return self.compare_real(np.full(self.shape, constant)).passed

    @cached_property
    def _all_finite(self) -> bool:
        return bool(np.isfinite(self.f).all() and np.isfinite(self.c).all())

    @cached_property
    def _anchor(self) -> Array:
        return self.f if self._all_finite else np.where(np.isfinite(self.f), self.f, self.c)

    @cached_property
    def _magnitudes(self) -> Array:
        magnitudes = np.asarray(abs(self._anchor))
        return magnitudes if self._all_finite else np.nan_to_num(magnitudes, posinf=0)

    @cached_property
    def _ranges_by_value(self) -> PerElement:
        if self.exact or self._is_narrow:
            return self.span
        return self._range_for(self._magnitudes)

    @property
    def _is_narrow(self) -> bool:
        if self.encoding:
            return self.encoding.levels <= FEWEST_STEPS_IN_A_RANGE
        return bool(self.span <= LEAST_FLOAT_RANGE)

    @property
    def _least_range(self) -> PerElement:
        return FEWEST_STEPS_IN_A_RANGE * self.step if self.encoding else LEAST_FLOAT_RANGE

    def _range_for(self, magnitudes: Array) -> Array:
        with np.errstate(over="ignore"):
            return np.asarray(np.minimum(np.maximum(MAGNITUDES_IN_A_RANGE * magnitudes, self._least_range), self.span))

    def allowed_within(self, ranges: PerElement) -> PerElement:
        tolerance = self.tolerance
        allowed = tolerance.abs + tolerance.range * ranges + (tolerance.steps + ROUNDING_STEPS) * self.step
        if tolerance.rel:
            allowed = allowed + tolerance.rel * self._magnitudes
        # Nothing exceeds an infinite allowance, not even the infinite error of a NaN.
        return min(allowed, self._largest) if isinstance(allowed, float) else np.fmin(allowed, self._largest)

    def _error(self, t: Array, f: Array, c: Array, ranges: PerElement) -> Array:
        with np.errstate(invalid="ignore", over="ignore"):
            error = _distance(t, c)
            if self.tolerance.against != "cpu":
                error -= NOISE_SHARE * ranges
                beyond_cpu = _distance(t, f)
                beyond_cpu -= _distance(c, f)
                np.maximum(beyond_cpu, error, out=error)
        if np.isfinite(error).all():
            return error
        same = (t == c) | (np.isnan(t) & np.isnan(c))
        return np.where(np.isfinite(error), error, np.where(same, 0.0, np.inf))


def _all_equal(values: Array) -> bool:
    first = values.flat[0]
    return bool((values == first).all() if first == first else (values != values).all())


def _distance(first: Array, second: Array) -> Array:
    difference = np.asarray(first - second)
    np.abs(difference, out=difference)
    return difference


def _is_float(values: Array) -> bool:
    return values.dtype.kind == "f" or (values.dtype.kind == "V" and "float" in values.dtype.name)
