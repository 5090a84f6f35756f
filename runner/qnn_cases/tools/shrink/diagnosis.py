"""Finds a failure's symptom: its cause, and any reason not to blame the backend."""

import re
from dataclasses import replace

import numpy as np

from qnn_cases.backend.sessions import lacks_kernel
from qnn_cases.case.labels import type_label, weights_label
from qnn_cases.driver.supervisor import attempt, find_blame
from qnn_cases.evaluate.check import Checker
from qnn_cases.evaluate.explain.accuracy import narrowings
from qnn_cases.evaluate.explain.causes.search import optimized_on_cpu
from qnn_cases.evaluate.explain.failure import logged_reasons
from qnn_cases.evaluate.records import Evaluation, Job
from qnn_cases.evaluate.second_opinion import second_opinion
from qnn_cases.evaluate.trial import CASE_ERRORS, Trial, trial_for
from qnn_cases.graph import protos
from qnn_cases.judge.pass_rule import OutputRule
from qnn_cases.judge.verdict import describe_mismatch
from qnn_cases.limits import LEAST_FOLLOW_UP_TIMEOUT
from qnn_cases.loader.validation import case_errors
from qnn_cases.outcome import Outcome
from qnn_cases.results import Culprit, CulpritKind
from qnn_cases.text import general
from qnn_cases.tools.shrink.rounding import EXPLAINED, SLIGHT, rounding_doubt
from qnn_cases.tools.shrink.symptom import DEFECTS, Symptom
from qnn_cases.tools.shrink.undefined import undefined_behaviour
from qnn_cases.workers.pool import Worker, WorkerError

INVALID = "it is not valid ONNX"
LATE_REFUSAL = "taken, then refused after the layout change"


def diagnose(worker: Worker, job: Job, evaluation: Evaluation, timeout: float) -> Symptom:
    """For a job that this worker has just attempted."""
    try:
        return worker.call(_symptom, job, evaluation, timeout=max(timeout, LEAST_FOLLOW_UP_TIMEOUT))
    except WorkerError as error:
        message = evaluation.message
        return Symptom(evaluation.outcome, general(message), message, f"examining it ended in {error}")


def reproduces(worker: Worker, job: Job, symptom: Symptom, timeout: float) -> Symptom | None:
    """The job's own symptom, if that is still this one."""
    if case_errors(job.spec):
        return None
    evaluation = attempt(worker, job, timeout)
    if evaluation.outcome is not symptom.outcome:
        return None
    found = diagnose(worker, job, evaluation, timeout)
    # Each step is held to the first error, or halving it again and again would do.
    return replace(found, error=symptom.error) if symptom.is_kept_by(found) else None


def reproduces_alone(worker: Worker, job: Job, symptom: Symptom, timeout: float) -> Symptom | None:
    """In a process that has run no other case."""
    if worker.warm_targets:
        worker.stop()
    return reproduces(worker, job, replace(symptom, flat=True), timeout)


def culprits_of(worker: Worker, job: Job, outcome: Outcome, timeout: float) -> list[Culprit]:
    """For a job that this worker has just attempted. The costliest comes first."""
    if outcome not in DEFECTS or outcome is Outcome.TIMEOUT:
        return []
    try:
        return find_blame(worker, job, outcome, max(timeout, LEAST_FOLLOW_UP_TIMEOUT)).culprits
    except WorkerError:
        return []


def has_culprit(worker: Worker, job: Job, culprit: Culprit, timeout: float) -> bool:
    """Whether a job that has just failed does so for this cause, which other wrong values would not show."""
    ops = set(culprit.ops)
    if culprit.cost is None:
        # The reason for an error is in the symptom, and the cost of bisecting a crash is not worth paying again.
        return bool(job.case.model) or not ops.isdisjoint(node.op_type for node in job.case.nodes)
    by_range = (CulpritKind.OVERFLOW, CulpritKind.UNDERFLOW)
    return any(
        ops.issuperset(found.ops) and (found.kind == culprit.kind or {found.kind, culprit.kind}.isdisjoint(by_range))
        for found in culprits_of(worker, job, Outcome.ACCURACY, timeout)
    )


def _symptom(job: Job, evaluation: Evaluation) -> Symptom:
    """Runs in the worker."""
    if case_errors(job.spec) or Checker().errors(job.spec, job.folder):
        return Symptom(evaluation.outcome, doubt=INVALID)
    trial = trial_for(job)
    symptom = _wrong_output(trial, evaluation) or _failure(job, evaluation)
    try:
        rules = trial.references.rules()
    except CASE_ERRORS:
        return replace(symptom, doubt="a reference run fails")
    doubt = _doubt(trial, evaluation, rules) if evaluation.outcome in DEFECTS else ""
    symptom = replace(symptom, doubt=doubt, flat=not any(rule.varies for rule in rules))
    if doubt not in (SLIGHT, EXPLAINED):
        return symptom
    error = max(output.passing_range or 0 for output in evaluation.outputs)
    return replace(symptom, cause=_slight_cause(trial), error=error)


def _wrong_output(trial: Trial, evaluation: Evaluation) -> Symptom | None:
    comparisons = trial.verdict.comparisons if trial.verdict and evaluation.outcome is Outcome.ACCURACY else []
    if (wrong := next((entry for entry in comparisons if not entry.passed), None)) is None:
        return None
    if wrong.mismatch:
        return Symptom(Outcome.ACCURACY, "wrong shape or type", describe_mismatch(wrong))
    worst = np.where(wrong.wrong, wrong.error, -1).argmax()
    found, expected = (float(np.ravel(values)[worst]) for values in (wrong.values, wrong.rule.c))
    return Symptom(Outcome.ACCURACY, "wrong values", f"wrong values, such as {found:.4g} for {expected:.4g}")


def _slight_cause(trial: Trial) -> str:
    """Small errors are common, and in another type one would be another's rounding."""
    activations, weights = type_label(trial.case), weights_label(trial.case)
    source = sorted(set(map(general, narrowings(trial)))) or [f"weights in {weights or activations}"]
    return "; ".join([f"slightly wrong values in {activations}", *source])


def _failure(job: Job, evaluation: Evaluation) -> Symptom:
    """The message of a failed session says little. Its reason is in the verbose log."""
    outcome, detail = evaluation.outcome, evaluation.message
    if outcome not in (Outcome.ASSIGNMENT, Outcome.COMPILE, Outcome.RUN):
        # The counts of ops in a graph are its cause.
        return Symptom(outcome, detail if outcome is Outcome.GRAPH else general(detail), detail)
    explanation = logged_reasons(trial_for(job), outcome)
    first_sentence = [re.split(r"[;.] ", reason)[0] for reason in explanation.reasons[:1]]
    if outcome is Outcome.ASSIGNMENT:
        detail = ": ".join([detail, *first_sentence])
    elif explanation.is_late_refusal:
        detail = ": ".join([LATE_REFUSAL, *first_sentence])
    elif first_sentence:
        detail = first_sentence[0]
    return Symptom(outcome, general(detail), detail, is_late_refusal=explanation.is_late_refusal)


def _doubt(trial: Trial, evaluation: Evaluation, rules: list[OutputRule]) -> str:
    if lacks_kernel(evaluation.message):
        return "the backend refuses it, and the CPU provider has no kernel"
    if not evaluation.failures[0].of_backend:
        return "the backend has no part in it"
    is_wrong = evaluation.outcome is Outcome.ACCURACY
    return (
        undefined_behaviour(trial.prepared)
        or (rounding_doubt(trial) if is_wrong else "")
        or _second_opinion(trial, rules, required=is_wrong)
        or (_optimizer_fault(trial, rules, is_wrong) if trial.job.target.is_qnn else "")
    )


def _second_opinion(trial: Trial, rules: list[OutputRule], required: bool) -> str:
    """A crash needs no second opinion on the values, and a contrib op cannot have one."""
    compiled = trial.prepared.compiled
    unconfirmed = "it has only one reference" if required else ""
    if trial.prepared.lacks_kernel:
        return unconfirmed
    opinion = second_opinion(compiled, rules)
    is_standard = not any(node.domain for node in protos.walk(compiled.model.graph.node))
    if opinion.is_too_large or (opinion.error and is_standard):
        return unconfirmed
    return "the CPU provider and onnx.reference disagree" if opinion.disputed else ""


def _optimizer_fault(trial: Trial, rules: list[OutputRule], is_wrong: bool) -> str:
    """The basic rewrites come before any provider sees the graph. The others can break what the provider refused."""
    seen = optimized_on_cpu(trial, "basic" if is_wrong else "all")
    if seen.error:
        works = lacks_kernel(seen.error.message)
    else:
        works = not is_wrong or all(rule.compare(seen.outputs[rule.name]).passed for rule in rules)
    return "" if works else "ONNX Runtime's optimizer breaks it on the CPU too"
