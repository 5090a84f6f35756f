"""Finds a failure's symptom, inside a worker: its cause, and any reason not to blame the backend."""

import re
from dataclasses import replace

import numpy as np

from qnn_cases.compile import protos
from qnn_cases.compile.check import Checker
from qnn_cases.errors import NoReferenceError
from qnn_cases.execute.reference import run_onnx_reference
from qnn_cases.execute.sessions import SessionError, open_on_cpu, run_session, session_options
from qnn_cases.explain.accuracy import REFERENCE_ELEMENTS, narrowings
from qnn_cases.explain.failure import explain
from qnn_cases.judge.pass_rule import OutputRule
from qnn_cases.judge.verdict import describe_mismatch
from qnn_cases.load.validation import case_errors
from qnn_cases.run.finding import Finding, Job
from qnn_cases.run.labels import type_labels
from qnn_cases.run.trial import CASE_ERRORS, Trial, trial_for
from qnn_cases.shrink.conditioning import EXPLAINED, SLIGHT, rounding_doubt
from qnn_cases.shrink.symptom import DEFECTS, INVALID, LATE_REFUSAL, Symptom, general
from qnn_cases.shrink.undefined import undefined_behaviour

_BLAMED_NODES = re.compile(r"^(the backend|(\w+( '[^']*')?(, )?)+): ")


def diagnose(job: Job, finding: Finding) -> Symptom:
    if case_errors(job.spec) or Checker().errors(job.spec, job.folder):
        return Symptom(finding.outcome, doubt=INVALID)
    trial = trial_for(job)
    cause, detail = _wrong_output(trial, finding) or _reason(job, finding)
    try:
        rules = trial.prepared.references(trial.case, job.target).rules()
    except CASE_ERRORS:
        return Symptom(finding.outcome, cause, detail, "a reference run fails")
    doubt = _doubt(trial, finding, rules) if finding.outcome in DEFECTS else ""
    symptom = Symptom(finding.outcome, cause, detail, doubt, flat=not any(rule.varies for rule in rules))
    if doubt not in (SLIGHT, EXPLAINED):
        return symptom
    error = max(output.passing_range or 0 for output in finding.outputs)
    return replace(symptom, cause=_slight_cause(trial), error=error)


def _wrong_output(trial: Trial, finding: Finding) -> tuple[str, str] | None:
    comparisons = trial.verdict.comparisons if trial.verdict and finding.outcome == "accuracy" else []
    if (wrong := next((entry for entry in comparisons if not entry.passed), None)) is None:
        return None
    if wrong.mismatch:
        return "wrong shape or type", describe_mismatch(wrong)
    worst = np.where(wrong.wrong, wrong.error, -1).argmax()
    found, expected = (float(np.ravel(values)[worst]) for values in (wrong.values, wrong.rule.c))
    return "wrong values", f"wrong values, such as {found:.4g} for {expected:.4g}"


def _slight_cause(trial: Trial) -> str:
    """Small errors are common, and in another type one would be another's rounding."""
    activations, weights = type_labels(trial.job.spec)
    source = sorted(set(map(general, narrowings(trial)))) or [f"weights in {weights or activations}"]
    return "; ".join([f"slightly wrong values in {activations}", *source])


def _reason(job: Job, finding: Finding) -> tuple[str, str]:
    """The message of a failed session says little. Its reason is in the verbose log."""
    detail = finding.message
    if finding.outcome in ("assignment", "compile", "run"):
        lines = [line for line in explain(job, finding.outcome).details if not line.startswith("MEM_ALLOC")]
        reasons = [re.split(r"[;.] ", _BLAMED_NODES.sub("", line))[0] for line in lines]
        if finding.outcome == "assignment":
            detail = ": ".join([detail, *reasons[:1]])
        elif "com.ms.internal.nhwc" in detail:
            detail = ": ".join([LATE_REFUSAL, *reasons[1:2]])
        elif reasons:
            detail = reasons[0]
    # The counts of ops in a graph are its cause.
    return detail if finding.outcome == "graph" else general(detail), detail


def _doubt(trial: Trial, finding: Finding, rules: list[OutputRule]) -> str:
    if "NOT_IMPLEMENTED" in finding.message:
        return "the backend refuses it, and the CPU provider has no kernel"
    is_wrong = finding.outcome == "accuracy"
    return (
        undefined_behaviour(trial.prepared)
        or (rounding_doubt(trial) if is_wrong else "")
        or _second_opinion(trial, rules, required=is_wrong)
        or (_optimizer_fault(trial, rules, is_wrong) if trial.job.target.is_qnn else "")
    )


def _second_opinion(trial: Trial, rules: list[OutputRule], required: bool) -> str:
    """A crash needs no second opinion on the values, and a contrib op cannot have one."""
    prepared, compiled = trial.prepared, trial.prepared.compiled
    unconfirmed = "it has only one reference" if required else ""
    if sum(feed.size for feed in compiled.feeds.values()) + sum(rule.c.size for rule in rules) > REFERENCE_ELEMENTS:
        return unconfirmed
    if prepared.lacks_kernel:
        return unconfirmed
    try:
        opinion = run_onnx_reference(compiled.model, compiled.feeds)
    except NoReferenceError:
        is_standard = not any(node.domain for node in protos.walk(compiled.model.graph.node))
        return unconfirmed if is_standard else ""
    agrees = all(rule.compare(np.asarray(opinion[rule.name]).astype(rule.dtype)).passed for rule in rules)
    return "" if agrees else "the CPU provider and onnx.reference disagree"


def _optimizer_fault(trial: Trial, rules: list[OutputRule], is_wrong: bool) -> str:
    """The basic rewrites come before any provider sees the graph. The others can break what the provider refused."""
    compiled, level = trial.prepared.compiled, {"graph_optimization": "basic"} if is_wrong else {}
    try:
        outputs = run_session(open_on_cpu(compiled.serialized, session_options(level)), compiled.feeds)
        works = not is_wrong or all(rule.compare(outputs[rule.name]).passed for rule in rules)
    except SessionError as error:
        works = error.lacks_kernel
    return "" if works else "ONNX Runtime's optimizer breaks it on the CPU too"
