"""Whether an output's error is more than the rounding of a graph's tensors adds up to. Runs in a worker."""

import itertools
from functools import cached_property

import numpy as np

from qnn_cases.case.types import Tolerance
from qnn_cases.errors import NoReferenceError
from qnn_cases.evaluate.noise import NoisyGraph
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.graph.encoding import Array
from qnn_cases.judge.pass_rule import Comparison, OutputRule
from qnn_cases.judge.sqnr_rule import SqnrRule, decibels
from qnn_cases.op_facts import facts

# Rounding to 8 bits leaves 48 to 56 dB, and computing in float16 more than this.
_AMPLE = Tolerance(sqnr=60)
_LEAST_USEFUL_SQNR = 6
_FLOAT16_ROUNDING = 2**-11
_PAIRS_OF_RUNS = 2
_TIMES_THE_NOISE = 3
# A quarter of the elements are off by 1/680 of the range if they are rounded to 8 bits, and by half as much if the
# operand of a product is.
_QUANTILE, _EIGHT_BIT_ERROR = 0.75, 1 / 2000
_FEWEST_ELEMENTS = 8
# A table's error is that of a range this many times its `table_size`.
_TABLE_RANGE = 8


def plainly_wrong(rule: OutputRule, result: object) -> Comparison | None:
    """None for a result that passes by its elements or by its SQNR. Unlike `rule.compare`, it runs no graph."""
    if rule.exact or not isinstance(result, np.ndarray) or (result.shape, result.dtype) != (rule.shape, rule.dtype):
        comparison = rule.compare(result)
        return None if comparison.passed else comparison
    comparison = rule.within(rule.real(result), rule.span)
    if comparison.passed or SqnrRule(rule.name, rule.f, rule.c, None, _AMPLE).compare_real(comparison.values).passed:
        return None
    return comparison


def is_ruined_by_quantization(rule: OutputRule) -> bool:
    """As when an exponent is no longer whole, and the CPU quantizes the NaN that it gets for a negative base."""
    return not rule.exact and rule.varies and decibels(rule.f, rule.c) < _LEAST_USEFUL_SQNR


class Rounding:
    """How far a graph's outputs move when each of its tensors is off by up to a step, or by float16's rounding."""

    def __init__(self, prepared: Prepared) -> None:
        self._prepared = prepared

    def could_cause(self, comparison: Comparison) -> bool:
        if comparison.mismatch or comparison.rule.exact or not self._runs:
            return False
        error, noise = self._error_and_noise(comparison)
        return bool(error.max() <= _TIMES_THE_NOISE * noise.max()) and not self.is_coarse(comparison)

    def is_coarse(self, comparison: Comparison) -> bool:
        """Whether a quantized output is far less exact than its graph allows, and no more exact than 8 bits."""
        rule = comparison.rule
        if (
            comparison.mismatch
            or not (rule.encoding and rule.varies)
            or rule.c.size < _FEWEST_ELEMENTS
            or not self._runs
        ):
            return False
        error, noise = (float(np.quantile(sizes, _QUANTILE)) for sizes in self._error_and_noise(comparison))
        table = max(facts(node.op_type).table_size for node in self._prepared.case.nodes)
        span = max(float(np.max(rule.span)), _TABLE_RANGE * table)
        return error >= max(_TIMES_THE_NOISE * max(noise, float(np.max(rule.step))), _EIGHT_BIT_ERROR * span)

    def _error_and_noise(self, comparison: Comparison) -> tuple[Array, Array]:
        rule = comparison.rule
        with np.errstate(invalid="ignore", over="ignore"):
            noise = np.stack([abs(rule.real(run[rule.name]) - rule.c) for run in self._runs])
            return np.nan_to_num(abs(comparison.values - rule.c), nan=np.inf), np.nan_to_num(noise)

    @cached_property
    def _runs(self) -> list[dict[str, Array]]:
        compiled = self._prepared.compiled
        graph = NoisyGraph(compiled.model, compiled.feeds)
        try:
            amplitudes = {
                name: np.asarray(np.maximum(abs(values) * _FLOAT16_ROUNDING, graph.step(name)))
                for name, values in graph.values.items()
            }
            # The first pair moves all elements the same way, which rounding does not.
            return list(itertools.islice(graph.runs(amplitudes, 1 + _PAIRS_OF_RUNS), 2, None))
        except NoReferenceError:
            return []
