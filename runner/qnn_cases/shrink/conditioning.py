"""Whether rounding could explain a wrong result.

The CPU provider runs the graph many times, with each operand of each op off by about as much as the backend may round
it. That finds ties at any discontinuity, and cancellation, with no knowledge of most ops.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, helper

from qnn_cases.compile import dtypes, protos
from qnn_cases.compile.qdq_reader import read_encodings
from qnn_cases.encoding import Array
from qnn_cases.execute.sessions import SessionError, open_on_cpu, run_session
from qnn_cases.judge.pass_rule import Comparison
from qnn_cases.op_facts import QDQ_OPS, facts
from qnn_cases.run.prepared import Prepared
from qnn_cases.run.trial import Trial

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
        runs = list(_noisy_runs(trial.prepared))
    except SessionError:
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


def _noisy_runs(prepared: Prepared) -> Iterator[dict[str, Any]]:
    model, amplitudes = _with_noise_inputs(prepared)
    session, random = open_on_cpu(model.SerializeToString()), np.random.default_rng(0)
    for draw in range(_DRAWS):
        shares = {name: random.uniform(-1, 1, most.shape) if draw else 1 for name, most in amplitudes.items()}
        # Noise and its opposite break an exact tie both ways.
        for sign in (1, -1):
            noise = {name: np.asarray(sign * shares[name] * most, most.dtype) for name, most in amplitudes.items()}
            yield run_session(session, prepared.compiled.feeds | noise)


def _with_noise_inputs(prepared: Prepared) -> tuple[ModelProto, dict[str, Array]]:
    """The graph under test with an input added to each float operand, and how large each may be."""
    model, amplitudes, nodes = protos.with_outputs(prepared.compiled.model, []), {}, []
    operands = [name for node in model.graph.node if node.op_type not in QDQ_OPS for name in node.input if name]
    values = run_session(open_on_cpu(protos.with_outputs(model, operands).SerializeToString()), prepared.compiled.feeds)
    steps, names = _steps(model, values), protos.Names(values)
    for node in model.graph.node:
        exact, noises = list(node.input), []
        for slot, name in enumerate(node.input if node.op_type not in QDQ_OPS else ()):
            if dtypes.holds_floats(values.get(name)) and not facts(node.op_type).steers(slot):
                noise, noisy = names.fresh(f"{name}/noise"), names.fresh(f"{name}/noisy")
                amplitude = np.maximum(abs(values[name]) * _RELATIVE_NOISE, _NOISE_STEPS * steps.get(name, 0))
                amplitudes[noise] = np.asarray(amplitude, values[name].dtype)
                model.graph.input.append(protos.value_info(noise, values[name].dtype.name, values[name].shape))
                nodes.append(helper.make_node("Add", [name, noise], [noisy]))
                node.input[slot] = noisy
                noises.append(noise)
        nodes += _nearly_equal(exact, noises, node.output[0], names) if node.op_type == "Equal" and noises else [node]
    del model.graph.node[:]
    model.graph.node.extend(nodes)
    return model, amplitudes


def _nearly_equal(operands: list[str], noises: list[str], result: str, names: protos.Names) -> list[NodeProto]:
    """Rounding can make close values equal, which noise never would."""
    difference, distance, margin = (names.fresh(f"{result}/{part}") for part in ("difference", "distance", "margin"))
    return [
        helper.make_node("Sub", operands, [difference]),
        helper.make_node("Abs", [difference], [distance]),
        helper.make_node("Add", noises, [margin]),
        helper.make_node("Less", [distance, margin], [result]),
    ]


def _steps(model: ModelProto, values: dict[str, Any]) -> dict[str, Array]:
    """Of the operands that the backend quantizes itself. A stored one reaches it exactly."""
    quantized = {node.output[0] for node in model.graph.node if node.op_type == "QuantizeLinear"}
    rounded = [node.output[0] for node in model.graph.node if quantized.intersection(node.input[:1])]
    encodings = read_encodings(model, values, [name for name in rounded if name in values])
    return {name: encoding.spread(encoding.scale, values[name].shape) for name, encoding in encodings.items()}
