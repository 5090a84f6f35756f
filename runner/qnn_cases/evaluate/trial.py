"""Takes one case from end to end, inside a worker."""

import math
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from qnn_cases.backend.interface import Observation, Observations, OpenStep, Request, RunStep, Step
from qnn_cases.backend.lowered import fingerprint
from qnn_cases.backend.steps import observe
from qnn_cases.case.conflicts import conflicting_keys
from qnn_cases.case.parse import graph_key, other_models
from qnn_cases.case.session_keys import is_about_lifetimes
from qnn_cases.case.types import MAIN, Case, Tensor
from qnn_cases.compiler.later_runs import case_of_run
from qnn_cases.compiler.quant_plan import NotFiniteError
from qnn_cases.errors import CaseError, NoReferenceError, UnavailableError
from qnn_cases.evaluate.fair_data.choice import states_its_result
from qnn_cases.evaluate.prepared import CaseReferences, Prepared
from qnn_cases.evaluate.records import Evaluation, Job
from qnn_cases.evaluate.script import Model, Script, setup_of
from qnn_cases.graph.encoding import Array
from qnn_cases.judge.metrics import sqnr
from qnn_cases.judge.pass_rule import Comparison
from qnn_cases.judge.placement import among_own
from qnn_cases.judge.sessions import JudgedRun, Subject, judge_sessions
from qnn_cases.judge.sqnr_rule import SqnrRule
from qnn_cases.judge.verdict import References, Verdict, expects_comparison
from qnn_cases.outcome import Outcome
from qnn_cases.results import OutputSummary
from qnn_cases.targets import chip_named

_OUTCOME_OF_ERROR: dict[type[Exception], Outcome] = {
    CaseError: Outcome.INVALID,
    NotFiniteError: Outcome.REFERENCE,
    NoReferenceError: Outcome.REFERENCE,
    UnavailableError: Outcome.UNAVAILABLE,
}
CASE_ERRORS = tuple(_OUTCOME_OF_ERROR)
_FIRST_ARCH_WITH_BFLOAT16 = 81
_LATER_RUN_ALONE = {
    True: "a new session gets this run right, so the fault lies in what came before it",
    False: "a new session gets this run wrong too",
}


@dataclass
class Trial:
    """A job and as much as came of it, kept for the explanation and the artifacts that the parent may ask for."""

    job: Job
    prepared: Prepared
    seen: Observations | None = None
    verdict: Verdict | None = None
    shown: "Trial | None" = None
    """Where it failed in a later run or in another model: that run, as a trial of its own."""
    needs_earlier_steps: bool = False
    """It is such a run, and goes right in a session of its own."""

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
        setup = vars(setup_of(self.case))
        return Request(self.job.target, steps, verbose, is_about_lifetimes(self.case), **setup)

    @cached_property
    def models(self) -> dict[str, Model]:
        others = {name: Model(case, Prepared(case)) for name, case in self.case.models.items()}
        return {MAIN: Model(self.case, self.prepared), **others}

    def steps(self) -> list[Step]:
        """Those that the case's verdict rests on."""
        return Script(self.models, self.job.target, self.job.wants_lowered).steps()

    @cached_property
    def references_of_runs(self) -> dict[tuple[str, int], CaseReferences]:
        """By model and run, as far as they have been needed."""
        return {}

    def try_on_cpu(self) -> None:
        _Runs(self).try_on_cpu()

    @property
    def lacks_kernel(self) -> bool:
        return any(model.prepared.lacks_kernel for model in self.models.values())

    def run_on_target(self) -> Observations | None:
        """None where the target is the CPU provider, and that has no kernel for it."""
        # The CPU comes first, so that it is never blamed for memory which the backend corrupts, nor the backend for a
        # crash or a hang that the CPU has by itself.
        self.try_on_cpu()
        if self.job.target.is_qnn or not self.lacks_kernel:
            self.seen = self.observe(self.steps(), self.job.verbose)
        return self.seen

    def reason_to_skip(self) -> str:
        case, target = self.case, self.job.target
        if not target.is_qnn:
            return ""
        if case.backends is not None:
            if target.backend not in case.backends:
                return f"the case is for {', '.join(case.backends)}"
        elif target.backend != "htp" and any(model.prepared.quantized for model in self.models.values()):
            return "a quantized case is for htp, unless its `backends` say otherwise"
        models = case.all_models.values()
        if target.arch_number < _FIRST_ARCH_WITH_BFLOAT16 and any(model.precision == "bfloat16" for model in models):
            return "bfloat16 needs htp:v81 or later"
        chip = chip_named(case.soc) if case.soc else None
        if chip and chip.arch != target.arch:
            return f"the case is for the NPU of {case.soc}, which is {chip.arch}"
        has_npu = target.backend == "htp" and target.is_device
        if not has_npu and any(model.io_binding == "shared" for model in models):
            return "binding the NPU's shared memory needs a device"
        if not has_npu and case.context_cache and case.context_cache.shared and case.context_cache.reload:
            return "loading a shared context needs a device"
        return ""


class _Memory:
    trial: Trial | None = None


def trial_for(job: Job) -> Trial:
    """The trial that this job has just had here, or a blank one."""
    last = _Memory.trial
    if last and repr(last.job) == repr(replace(job, verbose=last.job.verbose)):
        return last.shown or last
    return begin(job)


def evaluate(job: Job, begun: Trial | None = None) -> Evaluation:
    """`begun` is the job's trial, if some of it was run ahead."""
    try:
        trial = _Memory.trial = begun or begin(job)
        reason = trial.reason_to_skip()
        return Evaluation.not_judged(Outcome.SKIPPED, reason) if reason else judge_trial(trial)
    except CASE_ERRORS as error:
        return Evaluation.not_judged(_OUTCOME_OF_ERROR[type(error)], str(error))


def begin(job: Job) -> Trial:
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


def judge_trial(trial: Trial) -> Evaluation:
    case, target = trial.case, trial.job.target
    runs = _Runs(trial)
    everything = trial.seen or trial.run_on_target()
    if everything is None:
        return Evaluation.not_judged(Outcome.SKIPPED, "the CPU provider has no kernel for it")
    judged = judge_sessions({name: runs.subject(name) for name in trial.models}, target, everything)
    shown = judged.shown
    trial.verdict = Verdict(judged.failures, shown.verdict.comparisons)
    details = []
    if (shown.model, shown.number) != (MAIN, 0) and shown.verdict.wrong:
        trial.shown = runs.as_trial(shown)
        details = [_LATER_RUN_ALONE[trial.shown.needs_earlier_steps]] if target.is_qnn else []
    owns = {name: model.prepared.compiled.own for name, model in trial.models.items()}
    placed = [node for name, own in owns.items() for node in among_own(own, everything.of_session(name).placed)]
    placed = placed if target.is_qnn else []
    notes = ["the CPU provider has no kernel for it, so onnx.reference is the reference"] if trial.lacks_kernel else []
    if case.soc and target.simulator:
        notes.append(f"it ran as {case.soc}, which is soc_model {target.soc_model} and {target.arch}")
    if case.context_cache and case.expect.error and everything.error:
        notes.append("the error ended the case, so its `context_cache` was not tried")
    if runs.are_all_alike:
        notes.append("every run had the same data, since no input that is fed is random")
    return Evaluation(
        judged.failures,
        details,
        notes,
        ops=list(dict.fromkeys(op for own in owns.values() for op in own.op_types)),
        on_backend=sorted({node.op_type for node in placed if node.on_backend}),
        on_cpu=sorted({node.op_type for node in placed if not node.on_backend}),
        outputs=[output_summary(found, shown.seen.outputs.get(found.rule.name)) for found in shown.verdict.comparisons],
        lowered=fingerprint(
            node for name in owns if (first := everything.of_session(name).opened) for node in first.lowered
        ),
    )


class _Runs:
    """The references of each run of each model of a trial."""

    def __init__(self, trial: Trial) -> None:
        self._trial, self._target = trial, trial.job.target
        self._references = trial.references_of_runs

    def try_on_cpu(self) -> None:
        """All but the runs that wait for the backend's outputs."""
        for name, (case, _) in self._trial.models.items():
            for number in range(1 if case.carry else len(case.runs)):
                references = self._of(name, number, {})
                expect = references.case.expect
                if expects_comparison(expect, self._target):
                    references.rules()
                if (
                    case.model
                    and self._target.is_qnn
                    and (expect.values or not expects_comparison(expect, self._target))
                ):
                    references.cpu_error()

    def subject(self, name: str) -> Subject:
        def of_run(number: int, seen: Observation) -> tuple[Case, References]:
            references = self._of(name, number, seen.feeds or {})
            return references.case, references

        case, prepared = self._trial.models[name]
        return Subject(case, prepared.compiled.own, of_run)

    def as_trial(self, run: JudgedRun) -> Trial:
        references, job = self._references[run.model, run.number], self._trial.job
        spec = other_models(job.spec).get(run.model, job.spec)
        seen = Observations([replace(step, session=MAIN) for step in run.seen.steps])
        trial = Trial(replace(job, spec=spec), references.prepared, seen, run.verdict)
        trial.references = references
        compiled = references.prepared.compiled
        alone = trial.observe([OpenStep(compiled.serialized), RunStep(compiled.feeds)]).outputs
        trial.needs_earlier_steps = all(rule.compare(alone.get(rule.name)).passed for rule in references.rules())
        return trial

    @property
    def are_all_alike(self) -> bool:
        case, prepared = self._trial.models[MAIN]
        if len(case.runs) == 1 or case.carry or any(run.inputs for run in case.runs):
            return False
        return not any(case.inputs.get(name, Tensor()).is_random for name in prepared.compiled.feeds)

    def _of(self, name: str, number: int, feeds: Mapping[str, Array]) -> CaseReferences:
        if (name, number) not in self._references:
            case, prepared = self._trial.models[name]
            own_values = case.runs[number].values
            case = case_of_run(case, number, {}) if own_values else case
            references = CaseReferences(prepared.as_fed(number, feeds), case, self._target)
            self._references[name, number] = references
            if (name, number) == (MAIN, 0):
                self._trial.references = references
        return self._references[name, number]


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
