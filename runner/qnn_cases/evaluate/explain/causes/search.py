"""Tries the causes, and picks the one that comes nearest to the backend's outputs."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from qnn_cases.backend.interface import Observations, OpenStep, Request, RunStep, Step
from qnn_cases.backend.steps import observe
from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.evaluate.explain.causes import in_data, in_nodes, in_numbers, in_outputs
from qnn_cases.evaluate.explain.causes.guess import Evidence, Guess, error_left
from qnn_cases.evaluate.explain.causes.lab import Lab
from qnn_cases.evaluate.trial import Trial
from qnn_cases.judge.pass_rule import Comparison
from qnn_cases.op_facts import facts
from qnn_cases.targets import Target

_MOST_OPS = 16
_MOST_CPU_SECONDS = 5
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
        acted = _best(_acted_out(Lab(trial, graph), comparisons), comparisons) if graph else None
        subject = ops[0] if len(ops) == 1 else "the graph"
        in_sight = _best(in_outputs.guesses(comparisons, subject), comparisons)
    # An overflow of the results themselves is the plainest of all. A fit says less than what is acted out.
    if in_sight and in_sight.evidence is Evidence.POINTED and not (acted and acted.op):
        return in_sight
    return acted or in_sight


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
            yield from in_numbers.at_quantizer(lab, quantizer)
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
