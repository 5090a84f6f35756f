"""The pass rule in the layout's terms: |result - expected| <= abs + rel * |expected|, alike for every output."""

import numpy as np

from qnn_cases.compile import dtypes
from qnn_cases.encoding import Array
from qnn_cases.judge.metrics import rounded_up
from qnn_cases.judge.pass_rule import NOISE_SHARE, OutputRule
from qnn_cases.load.case import Tolerance

# The rule is worked out in float32, so a result at its very edge may round to either side.
_ROUNDING = 1 + 1e-4


def covering_tolerance(rules: list[OutputRule]) -> Tolerance:
    """The smallest, to three digits, that lets through every result that these rules do, with c as expected."""
    inexact = [rule for rule in rules if not rule.exact]
    relative = max((rule.tolerance.rel for rule in inexact), default=0.0)
    absolute = max((_absolute_part(rule, relative) for rule in inexact), default=0.0)
    return Tolerance(abs=rounded_up(absolute * _ROUNDING), rel=relative, against="cpu")


def is_stored(rule: OutputRule) -> bool:
    """Whether the output is quantized and leaves the graph as integers."""
    return rule.encoding is not None and not dtypes.is_float(dtypes.name_of(rule.dtype))


def expected_output(rule: OutputRule) -> Array:
    """c, in the output's own type."""
    values = rule.encoding.quantize(rule.c) if rule.encoding and is_stored(rule) else rule.c
    return values.astype(rule.dtype)


def passes_a_constant(rules: list[OutputRule], tolerance: Tolerance) -> bool:
    """On any one output: the largest sets the tolerance for all."""
    held = (
        OutputRule(rule.name, rule.c, rule.c, tolerance=tolerance, is_stated=True) for rule in rules if not rule.exact
    )
    return any(rule.blindness for rule in held)


def _absolute_part(rule: OutputRule, relative: float) -> float:
    with np.errstate(invalid="ignore", over="ignore"):
        # A result may lie as far beyond f as c lies before it.
        noise = (
            0 if rule.tolerance.against == "cpu" else 2 * abs(rule.c - np.where(np.isfinite(rule.f), rule.f, rule.c))
        )
        # `expect.values` may lie between the values that the output can hold.
        expected = rule.real(expected_output(rule))
        reach = np.minimum(noise, NOISE_SHARE * rule.span) + rule.allowed + abs(expected - rule.c)
        needed = np.asarray(reach - relative * abs(expected))
    return float(needed.max(initial=0, where=np.isfinite(needed)))
