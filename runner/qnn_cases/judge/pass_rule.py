"""The pass rule: whether a backend's output is close enough to the two references."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from qnn_cases.encoding import Array, Encoding, bits
from qnn_cases.load.case import Tolerance

# How far from the CPU's result quantization noise may excuse a backend, as a share of the range.
NOISE_SHARE = 0.02
ROUNDING_STEPS = 0.01


def default_tolerance(encoding: Encoding | None, float_type: str) -> Tolerance:
    """`float_type` is the precision that the backend computes an unquantized output in."""
    if encoding:
        width = bits(encoding.type)
        return Tolerance(steps=1) if width < 8 else Tolerance(range=0.004 if width == 8 else 0.001)
    if float_type == "float16":
        return Tolerance(range=0.004, rel=0.002)
    return Tolerance(range=0.016, rel=0.016) if float_type == "bfloat16" else Tolerance(abs=1e-5, rel=1e-5)


@dataclass(frozen=True)
class Comparison:
    """One output of a backend against its references. Values are real: stored integers are dequantized."""

    rule: "OutputRule"
    values: Array
    error: Array
    wrong: Array
    mismatch: str = ""
    """A difference in shape or type, which leaves the elements uncompared."""

    @property
    def passed(self) -> bool:
        return not self.mismatch and not self.wrong.any()

    @property
    def passing_range(self) -> float | None:
        """The smallest `range` tolerance that would pass by itself, if any would."""
        if self.mismatch or self.rule.exact or not self.error.size:
            return None
        worst = self.error.max() if np.isscalar(self.rule.span) else self.error
        with np.errstate(all="ignore"):
            share = float(np.max((worst - ROUNDING_STEPS * self.rule.step) / self.rule.span))
        return max(share, 0.0) if np.isfinite(share) else None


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
        dtype: np.dtype[Any] | None = None,
    ) -> None:
        """`dtype` is the type that a result must have, where that is not the type of `cpu_run`."""
        self.name, self.encoding = name, encoding
        self.shape, self.dtype = cpu_run.shape, cpu_run.dtype if dtype is None else dtype
        self.exact = encoding is None and not _is_float(cpu_run)
        if self.dtype.itemsize == 2 and self.dtype.name in ("float16", "bfloat16") and float_type != "bfloat16":
            float_type = self.dtype.name
        self.tolerance = tolerance or default_tolerance(encoding, float_type)
        # Differences of float32 values are exact enough in float32, and half the memory to move.
        self._precision = np.float64 if self.dtype == np.float64 else np.float32
        self.c = self.real(cpu_run)
        # Where the float run has nothing to say, as when a shape depends on the data, c stands in for it.
        self.f = self.real(float_run) if float_run.shape == self.shape else self.c
        step = encoding.spread(encoding.scale, self.shape).astype(np.float32) if encoding else np.zeros(())
        self.step: Any = step if step.ndim else float(step)

    def real(self, values: Array) -> Array:
        if self.exact:
            return values.astype(np.int64) if values.dtype.kind == "V" else values
        if self.encoding and not _is_float(values):
            values = self.encoding.dequantize(values)
        with np.errstate(over="ignore"):
            return values.astype(self._precision, copy=False)

    @cached_property
    def float_extremes(self) -> tuple[float, float]:
        finite = self.f if self.exact or self._all_finite else self.f[np.isfinite(self.f)]
        return (float(finite.min()), float(finite.max())) if finite.size else (0.0, 0.0)

    @cached_property
    def span(self) -> Any:
        """R in the rule."""
        return self.step * self.encoding.levels if self.encoding else self.float_extremes[1] - self.float_extremes[0]

    @cached_property
    def _all_finite(self) -> bool:
        return bool(np.isfinite(self.f).all() and np.isfinite(self.c).all())

    @cached_property
    def _anchor(self) -> Array:
        return self.f if self._all_finite else np.where(np.isfinite(self.f), self.f, self.c)

    @cached_property
    def allowed(self) -> Any:
        tolerance = self.tolerance
        allowed = tolerance.abs + tolerance.range * self.span + (tolerance.steps + ROUNDING_STEPS) * self.step
        return allowed + tolerance.rel * np.nan_to_num(abs(self._anchor), posinf=0) if tolerance.rel else allowed

    def compare(self, result: Any) -> Comparison:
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
        error = self._error(values, self._anchor, self.c, self.span)
        return Comparison(self, values, error, np.asarray(error > self.allowed))

    def _error(self, t: Array, f: Array, c: Array, span: Any) -> Array:
        with np.errstate(invalid="ignore", over="ignore"):
            error = _distance(t, c)
            if self.tolerance.against != "cpu":
                error -= NOISE_SHARE * span
                beyond_cpu = _distance(t, f)
                beyond_cpu -= _distance(c, f)
                np.maximum(beyond_cpu, error, out=error)
        if np.isfinite(error).all():
            return error
        same = (t == c) | (np.isnan(t) & np.isnan(c))
        return np.where(np.isfinite(error), error, np.where(same, 0.0, np.inf))

    @property
    def varies(self) -> bool:
        return self.dtype.kind != "O" and self.float_extremes[0] != self.float_extremes[1]

    @property
    def passes_a_constant(self) -> bool:
        if self.dtype.kind == "O":
            return False
        middle = np.asarray(sum(self.float_extremes) / 2).astype(self.c.dtype)
        # The largest element nearly always settles it, which spares a pass over the whole output.
        if not self.exact and self.c.size and np.isscalar(self.span):
            at = self.c.argmax()
            allowed = self.allowed if np.isscalar(self.allowed) else self.allowed.flat[at]
            if self._error(middle, self._anchor.flat[at], self.c.flat[at], self.span) > allowed:
                return False
        return self.compare_real(np.full(self.shape, middle)).passed


def is_vacuous(rules: list[OutputRule]) -> bool:
    """Whether the references vary, and yet a constant would pass on every output."""
    return any(rule.varies for rule in rules) and all(rule.passes_a_constant for rule in rules)


def _distance(first: Array, second: Array) -> Array:
    difference = np.asarray(first - second)
    np.abs(difference, out=difference)
    return difference


def _is_float(values: Array) -> bool:
    return values.dtype.kind == "f" or (values.dtype.kind == "V" and "float" in values.dtype.name)
