"""Takes one case from end to end, inside a worker."""

import zlib
from dataclasses import dataclass, replace

import numpy as np

from qnn_cases.compile.quant_plan import NotFiniteError
from qnn_cases.errors import CaseError, NoReferenceError
from qnn_cases.execute.backend import observe
from qnn_cases.execute.qnn import UnavailableError
from qnn_cases.judge.failure import Failure
from qnn_cases.judge.metrics import sqnr
from qnn_cases.judge.observation import Observation
from qnn_cases.judge.pass_rule import Comparison
from qnn_cases.judge.verdict import Verdict, expects_comparison, judge
from qnn_cases.load.case import Case, build_case
from qnn_cases.results import OutputSummary
from qnn_cases.run.finding import Finding, Job
from qnn_cases.run.prepared import Prepared
from qnn_cases.targets import Target

_OUTCOME_OF_ERROR: dict[type[Exception], str] = {
    CaseError: "invalid",
    NotFiniteError: "reference",
    NoReferenceError: "reference",
    UnavailableError: "unavailable",
}
CASE_ERRORS = tuple(_OUTCOME_OF_ERROR)


@dataclass
class Trial:
    """A job and as much as came of it, kept for the explanation and the artifacts that the parent may ask for."""

    job: Job
    case: Case
    prepared: Prepared
    seen: Observation | None = None
    verdict: Verdict | None = None


class _Memory:
    trial: Trial | None = None


def trial_for(job: Job) -> Trial:
    """The trial that this job has just had here, or a blank one. Targets in a row share a case's references."""
    last = _Memory.trial
    if last and repr(last.job) == repr(job):
        return last
    return _begin(job)


def evaluate(job: Job) -> Finding:
    try:
        trial = _begin(job)
        if reason := reason_to_skip(trial):
            return Finding("skipped", reason)
        return _judged(trial)
    except CASE_ERRORS as error:
        return Finding.of([Failure(_OUTCOME_OF_ERROR[type(error)], str(error), of_backend=False)])


def _begin(job: Job) -> Trial:
    case, last = build_case(job.spec, job.folder), _Memory.trial
    # Only the next target of the same variant may reuse them: a file that the case names could change between runs.
    shared = last and last.case.name == case.name and last.job.target != job.target
    prepared = last.prepared if last and shared and last.case.graph_key == case.graph_key else Prepared(case)
    _Memory.trial = Trial(job, case, prepared)
    return _Memory.trial


def reason_to_skip(trial: Trial) -> str:
    case, target = trial.case, trial.job.target
    if not target.is_qnn:
        return ""
    if "backends" in case.spec:
        if target.backend not in case.spec["backends"]:
            return f"the case is for {', '.join(case.spec['backends'])}"
    elif target.backend != "htp" and trial.prepared.quantized:
        return "a quantized case is for htp, unless its `backends` say otherwise"
    if case.precision == "bfloat16" and not _has_bfloat16(target):
        return "bfloat16 needs htp:v81 or later"
    return ""


def _has_bfloat16(target: Target) -> bool:
    return target.backend == "htp" and int(target.arch[1:] or 0) >= 81


def _judged(trial: Trial) -> Finding:
    case, target, prepared = trial.case, trial.job.target, trial.prepared
    compiled = prepared.compiled
    references = prepared.references(case, target)
    # The CPU comes first, so that it is never blamed for memory which the backend corrupts, nor the backend for a
    # crash or a hang that the CPU has by itself.
    if expects_comparison(case.expect, target):
        references.rules()
    if "xfail" in case.spec and prepared.is_model and target.is_qnn:
        references.cpu_error()
    if prepared.lacks_kernel and not target.is_qnn:
        return Finding("skipped", "the CPU provider has no kernel for it")
    seen = trial.seen = observe(case, compiled, target, trial.job.verbose)
    verdict = trial.verdict = judge(case, target, compiled.own, seen, references)
    own = compiled.own.among(seen.placed or []) if target.is_qnn else []
    return replace(
        Finding.of(verdict.failures),
        notes=["the CPU provider has no kernel for it, so onnx.reference is the reference"] * prepared.lacks_kernel,
        ops=compiled.own.op_types,
        on_backend=sorted({node.op_type for node in own if node.on_backend}),
        on_cpu=sorted({node.op_type for node in own if not node.on_backend}),
        outputs=[_summary(comparison, seen) for comparison in verdict.comparisons],
    )


def _summary(comparison: Comparison, seen: Observation) -> OutputSummary:
    rule, result = comparison.rule, seen.outputs.get(comparison.rule.name)
    content = (
        np.ravel(result).view(np.uint8).data
        if isinstance(result, np.ndarray) and result.dtype.kind != "O"
        else repr(result).encode()
    )
    digest = f"{zlib.crc32(content):08x}"
    if comparison.mismatch:
        return OutputSummary(rule.name, rule.c.size, rule.c.size, digest)
    noise = None if rule.exact else sqnr(rule.f, comparison.values)
    wrong = int(np.count_nonzero(comparison.wrong))
    return OutputSummary(rule.name, rule.c.size, wrong, digest, comparison.passing_range, noise)
