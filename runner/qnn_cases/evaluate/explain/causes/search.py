"""Tries the causes, and picks the one that comes nearest to the backend's outputs."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from qnn_cases.backend import log_reasons
from qnn_cases.backend.interface import Observations, OpenStep, Request, RunStep, Step
from qnn_cases.backend.steps import observe
from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.evaluate.explain.causes import in_data, in_nodes, in_numbers, in_outputs, in_reach
from qnn_cases.evaluate.explain.causes.guess import Evidence, Guess, error_left
from qnn_cases.evaluate.explain.causes.lab import Lab, Op
from qnn_cases.evaluate.trial import Trial
from qnn_cases.graph.encoding import Array, integer_limits
from qnn_cases.judge.pass_rule import Comparison
from qnn_cases.op_facts import facts
from qnn_cases.targets import Target

_MOST_OPS = 16
_MOST_CPU_SECONDS = 5
# So many letters does "ReduceMax" share with "Reduction".
_STEM = 5
# A guess beats another if it leaves less than this share of the error that the other leaves.
_CLEARLY_BETTER = 0.5
_AS_GOOD_AS_EXACT = 0.002


def find_cause(trial: Trial, graph: ModelGraph | None) -> Guess | None:
    """`graph` is the trial's with its values, where it is small enough to experiment on."""
    comparisons = trial.verdict.comparisons if trial.verdict else []
    ops = trial.prepared.compiled.own.op_types
    if any(entry.mismatch or entry.rule.dtype.kind == "O" for entry in comparisons):
        return None
    if all(entry.passed for entry in comparisons) or any(facts(op).is_random for op in ops):
        return None
    with np.errstate(all="ignore"):
        acted = _acted(Lab(trial, graph), comparisons) if graph else None
        subject = ops[0] if len(ops) == 1 else "the graph"
        in_sight = _best(in_outputs.guesses(comparisons, subject), comparisons)
    # An overflow of the results themselves is the plainest of all. A fit says less than what is acted out.
    if in_sight and in_sight.evidence is Evidence.POINTED and not (acted and acted.op):
        return in_sight
    return acted or in_sight


def _acted(lab: Lab, comparisons: Sequence[Comparison]) -> Guess | None:
    """None if a dead kernel inside the graph would give the same, since many a guess saturates to that."""
    if given_up := _best(_given_up(lab), comparisons):
        return given_up
    best = _best(_acted_out(lab, comparisons), comparisons)
    if best is None or best.is_in_data or not 1 < len(lab.ops) <= _MOST_OPS:
        return best
    dead = (Guess("", lab.with_result(op, values), evidence=Evidence.POINTED) for op in lab.ops for values in _dead(op))
    return None if any(error_left(guess, comparisons) is not None for guess in dead) else best


def _given_up(lab: Lab) -> Iterator[Guess]:
    """Only the log tells this from any other dead kernel. Its words must tell the op too, if there are several."""
    said = log_reasons.kernel_errors(lab.trial.seen.log) if lab.trial.seen and len(lab.ops) <= _MOST_OPS else []
    named = [op for op in lab.ops if said and (len(lab.ops) == 1 or op.type[:_STEM].lower() in said[0].lower())]
    for op in named:
        cause = f"the kernel of {op.type} gives up and writes nothing, but the run reports no error"
        for values in _dead(op):
            yield Guess(cause, lab.with_result(op, values), f"it prints '{said[0]}'", op.type, Evidence.POINTED)


def _dead(op: Op) -> Iterator[Array]:
    """Results that are zero throughout, or an end of their range."""
    yield np.zeros_like(op.result)
    if op.encoding:
        yield from (op.encoding.dequantize(np.full(op.result.shape, end)) for end in integer_limits(op.encoding.type))


def _best(guesses: Iterator[Guess], comparisons: Sequence[Comparison]) -> Guess | None:
    """The first of those that come about equally near."""
    fitting: list[tuple[Guess, float]] = []
    deadline = time.process_time() + _MOST_CPU_SECONDS
    for guess in guesses:
        left = error_left(guess, comparisons)
        if left is not None:
            fitting.append((guess, max(left, _AS_GOOD_AS_EXACT)))
        if time.process_time() > deadline:
            break
    if not fitting:
        return None
    least = min(left for _, left in fitting)
    best, *others = (guess for guess, left in fitting if _CLEARLY_BETTER * left <= least)
    # A fit with more numbers, or a tie with wider bounds, says nothing that the first does not.
    rivals = (
        guess.cause for guess in others if guess.evidence is Evidence.ACTED and not guess.cause.startswith(best.cause)
    )
    return replace(best, rivals=list(dict.fromkeys(rivals)))


def _acted_out(lab: Lab, comparisons: Sequence[Comparison]) -> Iterator[Guess]:
    yield from in_data.outside_a_domain(lab, comparisons)
    if len(lab.ops) <= _MOST_OPS:
        for op in lab.ops:
            yield from in_nodes.at_op(lab, op)
        for op in lab.ops:
            yield from in_numbers.at_op(lab, op, comparisons)
        for quantizer in lab.quantizers:
            yield from in_numbers.at_quantizer(lab, quantizer, comparisons)
        for op in lab.ops:
            yield from in_reach.at_op(lab, op)
        yield from in_nodes.passed_on(lab, comparisons)
        yield from in_data.on_edges(lab, comparisons)
        for quantizer in lab.quantizers:
            yield from in_data.near_a_half(lab, quantizer, comparisons)
    yield from in_numbers.in_whole_graph(lab, comparisons)
    if lab.trial.job.target.is_qnn:
        yield _optimized(lab.trial)


def _optimized(trial: Trial) -> Guess:
    outputs = optimized_on_cpu(trial, "basic").outputs
    return Guess(
        "ONNX Runtime's optimizer changes the result", outputs, "the CPU provider gives the same once it is on"
    )


def optimized_on_cpu(trial: Trial, level: str) -> Observations:
    compiled = trial.prepared.compiled
    steps: list[Step] = [OpenStep(compiled.serialized), RunStep(compiled.feeds)]
    return observe(Request(Target("ort"), steps, config={"graph_optimization": level}))
