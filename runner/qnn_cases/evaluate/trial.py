"""Takes one case from end to end, inside a worker."""

import json
import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qnn_cases.backend.interface import CloseStep, Observations, OpenStep, Request, RunStep, SavedModel, SaveStep, Step
from qnn_cases.backend.lowered import fingerprint
from qnn_cases.backend.steps import observe
from qnn_cases.case.conflicts import conflicting_keys
from qnn_cases.case.parse import graph_key
from qnn_cases.case.types import Case
from qnn_cases.compiler.quant_plan import NotFiniteError
from qnn_cases.errors import CaseError, NoReferenceError, UnavailableError
from qnn_cases.evaluate.fair_data.choice import states_its_result
from qnn_cases.evaluate.prepared import CaseReferences, Prepared
from qnn_cases.evaluate.records import Evaluation, Job
from qnn_cases.judge.metrics import sqnr
from qnn_cases.judge.pass_rule import Comparison
from qnn_cases.judge.placement import among_own
from qnn_cases.judge.sqnr_rule import SqnrRule
from qnn_cases.judge.verdict import RELOADED, Verdict, expects_comparison, judge
from qnn_cases.outcome import Outcome
from qnn_cases.results import OutputSummary

_OUTCOME_OF_ERROR: dict[type[Exception], Outcome] = {
    CaseError: Outcome.INVALID,
    NotFiniteError: Outcome.REFERENCE,
    NoReferenceError: Outcome.REFERENCE,
    UnavailableError: Outcome.UNAVAILABLE,
}
CASE_ERRORS = tuple(_OUTCOME_OF_ERROR)
_FIRST_ARCH_WITH_BFLOAT16 = 81


@dataclass
class Trial:
    """A job and as much as came of it, kept for the explanation and the artifacts that the parent may ask for."""

    job: Job
    prepared: Prepared
    seen: Observations | None = None
    verdict: Verdict | None = None

    @property
    def case(self) -> Case:
        return self.job.case

    @cached_property
    def references(self) -> CaseReferences:
        return CaseReferences(self.prepared, self.case, self.job.target)

    def observe(self, steps: Sequence[Step], verbose: bool = False) -> Observations:
        return observe(self.request(steps, verbose))

    def request(self, steps: Sequence[Step], verbose: bool = False) -> Request:
        """For these steps on the job's target, with the case's options."""
        case = self.case
        # The provider takes this option only as a file, whose path a case file could not know.
        files = {"op_affinity": json.dumps({"op_type": case.op_affinity}).encode()} if case.op_affinity else {}
        is_bfloat16 = case.precision == "bfloat16"
        return Request(self.job.target, steps, case.provider_options, files, case.session, is_bfloat16, verbose)

    def steps(self) -> list[Step]:
        """Those that the case's verdict rests on."""
        case, compiled = self.case, self.prepared.compiled
        expect, model = case.expect, compiled.serialized
        wants_lowered = self.job.wants_lowered or bool(expect.qnn_ops)
        steps: list[Step] = [OpenStep(model, wants_lowered=wants_lowered, wants_optimized=expect.ops is not None)]
        if expect.run:
            steps.append(RunStep(compiled.feeds))
        if case.context_cache and self.job.target.is_qnn:
            saved = SavedModel("context")
            steps.append(CloseStep())
            steps.append(SaveStep(model, saved, case.context_cache == "embedded", RELOADED))
            steps.append(OpenStep(saved, RELOADED))
            if expect.run:
                steps.append(RunStep(compiled.feeds, RELOADED))
        return steps

    def reason_to_skip(self) -> str:
        case, target = self.case, self.job.target
        if not target.is_qnn:
            return ""
        if case.backends is not None:
            if target.backend not in case.backends:
                return f"the case is for {', '.join(case.backends)}"
        elif target.backend != "htp" and self.prepared.quantized:
            return "a quantized case is for htp, unless its `backends` say otherwise"
        if case.precision == "bfloat16" and target.arch_number < _FIRST_ARCH_WITH_BFLOAT16:
            return "bfloat16 needs htp:v81 or later"
        return ""


class _Memory:
    trial: Trial | None = None


def trial_for(job: Job) -> Trial:
    """The trial that this job has just had here, or a blank one."""
    last = _Memory.trial
    if last and repr(last.job) == repr(job):
        return last
    return _begin(job)


def evaluate(job: Job) -> Evaluation:
    try:
        trial = _begin(job)
        reason = trial.reason_to_skip()
        return Evaluation.not_judged(Outcome.SKIPPED, reason) if reason else judged(trial)
    except CASE_ERRORS as error:
        return Evaluation.not_judged(_OUTCOME_OF_ERROR[type(error)], str(error))


def _begin(job: Job) -> Trial:
    # A check tries each `when` by itself, and only now is it known which of them hold together.
    for error in conflicting_keys(job.case):
        raise error
    last = _Memory.trial
    _Memory.trial = Trial(job, last.prepared if last and _shares_references(last.job, job) else Prepared(job.case))
    return _Memory.trial


def _shares_references(first: Job, second: Job) -> bool:
    """Only the next target of the same variant does, since a file that the case names could change between runs."""
    if first.case.name != second.case.name or first.target == second.target:
        return False
    if states_its_result(first.case) != states_its_result(second.case):
        return False
    return graph_key(first.spec, first.folder) == graph_key(second.spec, second.folder)


def judged(trial: Trial) -> Evaluation:
    case, target, prepared = trial.case, trial.job.target, trial.prepared
    own = prepared.compiled.own
    # The CPU comes first, so that it is never blamed for memory which the backend corrupts, nor the backend for a
    # crash or a hang that the CPU has by itself.
    if expects_comparison(case.expect, target):
        trial.references.rules()
    if case.model and target.is_qnn and (case.expect.values or not expects_comparison(case.expect, target)):
        trial.references.cpu_error()
    if prepared.lacks_kernel and not target.is_qnn:
        return Evaluation.not_judged(Outcome.SKIPPED, "the CPU provider has no kernel for it")
    seen = trial.seen = trial.observe(trial.steps(), trial.job.verbose)
    verdict = trial.verdict = judge(case, target, own, seen, trial.references)
    placed = among_own(own, seen.placed) if target.is_qnn else []
    notes = ["the CPU provider has no kernel for it, so onnx.reference is the reference"]
    return Evaluation(
        verdict.failures,
        notes=notes if prepared.lacks_kernel else [],
        ops=own.op_types,
        on_backend=sorted({node.op_type for node in placed if node.on_backend}),
        on_cpu=sorted({node.op_type for node in placed if not node.on_backend}),
        outputs=[
            output_summary(comparison, seen.outputs.get(comparison.rule.name)) for comparison in verdict.comparisons
        ],
        lowered=fingerprint(seen.opened.lowered) if seen.opened else [],
    )


def output_summary(comparison: Comparison, result: object) -> OutputSummary:
    rule = comparison.rule
    if isinstance(result, np.ndarray) and result.dtype.kind != "O":
        checksum = zlib.crc32(np.ravel(result).view(np.uint8).data)
    else:
        checksum = zlib.crc32(repr(result).encode())
    digest = f"{checksum:08x}"
    if comparison.mismatch:
        return OutputSummary(rule.name, rule.c.size, rule.c.size, digest)
    wrong = int(np.count_nonzero(comparison.wrong))
    if isinstance(rule, SqnrRule) and comparison.sqnr is not None:
        backend, cpu = (round(db, 2) if math.isfinite(db) else None for db in (comparison.sqnr, rule.cpu_sqnr))
        return OutputSummary(rule.name, rule.c.size, wrong, digest, None, backend, cpu)
    noise = None if rule.exact else sqnr(rule.f, comparison.values)
    return OutputSummary(rule.name, rule.c.size, wrong, digest, comparison.passing_range, noise)
