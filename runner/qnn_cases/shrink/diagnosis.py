"""Finds a failure's symptom, inside a worker: its cause, and any reason not to blame the backend."""

import re

import numpy as np

from qnn_cases.compile import protos
from qnn_cases.compile.check import Checker
from qnn_cases.execute.reference import ReferenceRunError, run_onnx_reference
from qnn_cases.execute.sessions import SessionError, open_on_cpu, run_session, session_options
from qnn_cases.explain.accuracy import REFERENCE_ELEMENTS, narrowings
from qnn_cases.explain.failure import explain
from qnn_cases.judge.pass_rule import OutputRule
from qnn_cases.load.validation import case_errors
from qnn_cases.run.finding import Finding, Job
from qnn_cases.run.trial import CASE_ERRORS, Trial, trial_for
from qnn_cases.shrink.conditioning import EXPLAINED, SLIGHT, rounding_doubt
from qnn_cases.shrink.symptom import DEFECTS, INVALID, Symptom, general
from qnn_cases.shrink.undefined import undefined_behaviour

_BLAMED_NODES = re.compile(r"^(the backend|(\w+( '[^']*')?(, )?)+): ")


def diagnose(job: Job, finding: Finding) -> Symptom:
    if case_errors(job.spec) or Checker().errors(job.spec, job.folder):
        return Symptom(finding.outcome, doubt=INVALID)
    trial = trial_for(job)
    example, cause = _example(trial, finding), _cause(trial, finding)
    try:
        rules = trial.prepared.rules(trial.case, job.target)
    except CASE_ERRORS:
        return Symptom(finding.outcome, cause, "a reference run fails")
    doubt = _doubt(trial, finding, rules) if finding.outcome in DEFECTS else ""
    if finding.outcome == "accuracy" and doubt in (SLIGHT, EXPLAINED):
        # A small error must not turn into another defect's large one on the way down.
        cause = "; ".join(["slightly wrong values", *sorted(set(map(general, narrowings(trial))))])
    return Symptom(finding.outcome, cause, doubt, not any(rule.varies for rule in rules), example)


def _cause(trial: Trial, finding: Finding) -> str:
    if finding.outcome == "accuracy" and trial.verdict:
        for comparison in trial.verdict.comparisons:
            if not comparison.passed:
                return "wrong shape or type" if comparison.mismatch else "wrong values"
    if finding.outcome in ("assignment", "compile", "run"):
        # The message of a failed session says little. The reason is in the verbose log.
        reasons = [line for line in explain(trial.job, finding.outcome).details if not line.startswith("MEM_ALLOC")]
        if finding.outcome == "assignment":
            return general(" ".join([finding.message, *reasons[:1]]))
        return _first_reason(reasons) or general(finding.message)
    return finding.message if finding.outcome == "graph" else general(finding.message)


def _first_reason(lines: list[str]) -> str:
    """Without the nodes that it is about, or the sentences that follow from it."""
    reasons = [re.split(r"[;.] ", _BLAMED_NODES.sub("", line))[0] for line in lines[:2]]
    if "layout" in "".join(reasons[:1]):
        return f"taken, then refused after the layout change: {general(''.join(reasons[1:]))}"
    return general("".join(reasons[:1]))


def _example(trial: Trial, finding: Finding) -> str:
    """The worst element of the first wrong output."""
    comparisons = trial.verdict.comparisons if trial.verdict and finding.outcome == "accuracy" else []
    for comparison in (entry for entry in comparisons if not entry.passed):
        if comparison.mismatch:
            return f"{comparison.rule.name} {comparison.mismatch}"
        worst = np.where(comparison.wrong, comparison.error, -1).argmax()
        found, expected = (float(np.ravel(values)[worst]) for values in (comparison.values, comparison.rule.c))
        return f"{found:.3g} for {expected:.3g}"
    return ""


def _doubt(trial: Trial, finding: Finding, rules: list[OutputRule]) -> str:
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
    except ReferenceRunError:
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
