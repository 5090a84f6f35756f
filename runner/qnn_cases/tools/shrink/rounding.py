"""Whether rounding could explain a wrong result.

The CPU provider runs the graph many times, with each operand of each op off by about as much as the backend may round
it. That finds ties at any discontinuity, and cancellation, with no knowledge of most ops.
"""

import numpy as np

from qnn_cases.errors import NoReferenceError
from qnn_cases.evaluate.noise import NoisyGraph
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.evaluate.trial import Trial
from qnn_cases.graph.encoding import Array
from qnn_cases.judge.pass_rule import Comparison
from qnn_cases.op_facts import QDQ_OPS

SLIGHT = "it is only slightly wrong"
EXPLAINED = "a tie or the rounding of an operand explains it"
CLEAR_SHARE = 0.05
"""Of the output's magnitude: how far beyond what rounding explains a result is clearly wrong."""
_RELATIVE_NOISE = 2**-9
_NOISE_STEPS = 1.5
_DRAWS = 12
_FLOAT_ERROR = 1e-5
# An output that should be all but zero has no magnitude to go by.
_LEAST_CLEAR_ERROR = 0.01


def rounding_doubt(trial: Trial) -> str:
    wrong = trial.verdict.wrong if trial.verdict else []
    if not wrong or trial.prepared.is_model or any(entry.mismatch for entry in wrong):
        return ""
    try:
        runs = _noisy_runs(trial.prepared)
    except NoReferenceError:
        return "the CPU provider cannot show what rounding would do"
    doubts = {_doubt_about(entry, [run[entry.rule.name] for run in runs]) for entry in wrong}
    return min(doubts, key=len)


def _doubt_about(comparison: Comparison, noisy: list[Array]) -> str:
    rule = comparison.rule
    possible = np.stack([rule.c, rule.f, *(rule.real(values) for values in noisy)])
    if rule.exact:
        return "" if (comparison.wrong & (possible == rule.c).all(axis=0)).any() else EXPLAINED
    with np.errstate(invalid="ignore", over="ignore"):
        low, high = possible.min(axis=0), possible.max(axis=0)
        result = np.nan_to_num(comparison.values, nan=np.inf)
        beyond = np.where(comparison.wrong & np.isfinite(high - low), np.maximum(low - result, result - high), 0)
        magnitude = np.maximum(rule.span, np.nan_to_num(abs(rule.c)).max())
        if (beyond > high - low + 2 * rule.step + np.maximum(CLEAR_SHARE * magnitude, _LEAST_CLEAR_ERROR)).any():
            return ""
    return SLIGHT if (beyond > _FLOAT_ERROR * magnitude).any() else EXPLAINED


def _noisy_runs(prepared: Prepared) -> list[dict[str, Array]]:
    compiled = prepared.compiled
    graph = NoisyGraph(compiled.model, compiled.feeds, with_constants=True)
    # The backend quantizes these itself. A stored tensor reaches it exactly.
    quantized = {node.output[0] for node in compiled.model.graph.node if node.op_type == "QuantizeLinear"}
    rounded = {node.output[0] for node in compiled.model.graph.node if quantized.intersection(node.input[:1])}
    operands = {name for node in compiled.model.graph.node if node.op_type not in QDQ_OPS for name in node.input}
    amplitudes = {
        name: np.asarray(
            np.maximum(abs(values) * _RELATIVE_NOISE, _NOISE_STEPS * graph.step(name) if name in rounded else 0)
        )
        for name, values in graph.values.items()
        if name in operands
    }
    return list(graph.runs(amplitudes, _DRAWS, close_is_equal=True))
