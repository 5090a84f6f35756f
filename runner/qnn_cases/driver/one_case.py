"""One variant on one target, from the job to the result with its explanation and artifacts."""

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from qnn_cases.backend import log_reasons
from qnn_cases.case.labels import op_labels, type_label, weights_label
from qnn_cases.case.types import Case
from qnn_cases.case.variant import Variant
from qnn_cases.case.writer import case_file_text
from qnn_cases.driver.artifact_store import ArtifactStore
from qnn_cases.driver.rerun import path_in_suite, rerun_command
from qnn_cases.driver.settings import Settings
from qnn_cases.driver.supervisor import attempt, confirmed_attempt, find_blame, make_ready
from qnn_cases.evaluate import calls
from qnn_cases.evaluate.dump_kinds import Dump
from qnn_cases.evaluate.records import Blame, Evaluation, Explanation, Job
from qnn_cases.known.judging import held_to
from qnn_cases.known.record import Known, Record
from qnn_cases.limits import LEAST_FOLLOW_UP_TIMEOUT
from qnn_cases.outcome import NOT_RUN, Outcome, settle
from qnn_cases.results import Result
from qnn_cases.targets import Target
from qnn_cases.text import shorten
from qnn_cases.workers.native_log import last_stage
from qnn_cases.workers.pool import Worker, WorkerError

ORT_NOTE = "on the ort target, QNN placement, qnn_ops and an unconditional xfail do not apply"
_LOG_CHARACTERS = 8_000
_YAML_CHARACTERS = 20_000
_UNSUITED = (Outcome.INVALID, Outcome.REFERENCE, Outcome.VACUOUS)
_EXPLAINED = (Outcome.ACCURACY, Outcome.ASSIGNMENT, Outcome.COMPILE, Outcome.RUN, Outcome.CRASH)
_WITH_LOGGED_REASON = (Outcome.ASSIGNMENT, Outcome.COMPILE)
_CHATTER = re.compile(r"^\S+ \S+ \[[VI]:onnxruntime:.*\n?", re.MULTILINE)


@dataclass(frozen=True)
class Planned:
    """A variant on a target, before its verdict."""

    variant: Variant
    target: Target
    job: Job
    known: Known | None
    seconds: float = 0
    """What running it ahead took."""
    death: str = ""
    """How a worker died that ran it ahead."""


def plan(variant: Variant, target: Target, settings: Settings, record: Record) -> Planned:
    job = Job.of(variant, target, settings.verbose, settings.lowered)
    known = record.lookup(variant.path, variant.name, target)
    if target.is_qnn and _foresees_refusal(job.case, known):
        # Only a verbose log has the provider's reason, and that costs less than a second session.
        job = replace(job, verbose=True)
    return Planned(variant, target, job, known)


def run_variant(
    worker: Worker, variant: Variant, target: Target, settings: Settings, store: ArtifactStore | None, record: Record
) -> Result:
    return run_planned(worker, plan(variant, target, settings, record), settings, store)


def run_planned(worker: Worker, planned: Planned, settings: Settings, store: ArtifactStore | None) -> Result:
    start = time.perf_counter() - planned.seconds
    variant, target, job = planned.variant, planned.target, planned.job
    timeout = job.case.timeout or settings.timeout
    if settings.isolate and worker.calls:
        worker.stop()
    if job.case.disabled and not settings.run_disabled:
        evaluation = Evaluation.not_judged(Outcome.DISABLED, job.case.disabled)
    else:
        evaluation = confirmed_attempt(worker, job, timeout, planned.death)
    if variant.sweep:
        evaluation = _of_backend_alone(evaluation)
    result = _result(variant, job, evaluation, time.perf_counter() - start)
    result = held_to(result, planned.known)
    is_expected = _is_xfail_or_refusal(result, job.case)
    if evaluation.outcome not in NOT_RUN and (result.failed or is_expected or settings.dump == "all"):
        result = _Aftermath(worker, job, timeout, evaluation).added_to(result, settings, store)
    if result.failed or is_expected:
        return replace(result, rerun=rerun_command(variant, target, settings, bool(job.case.disabled)))
    return result


def _foresees_refusal(case: Case, known: Known | None) -> bool:
    """Whether the case or the record expects the backend to refuse an op, or to fail to compile it."""
    if case.expect.assignment != "all" or case.expect.on_cpu:
        return True
    outcomes = [*(case.xfail.kinds if case.xfail else ()), *(known.entry.outcomes if known and known.entry else ())]
    return any(outcome in _WITH_LOGGED_REASON for outcome in outcomes)


def _is_xfail_or_refusal(result: Result, case: Case) -> bool:
    if result.outcome is Outcome.PASSED:
        return bool(result.on_cpu or case.expect.error)
    return result.outcome is Outcome.XFAIL


def _of_backend_alone(evaluation: Evaluation) -> Evaluation:
    """Nobody wrote a derived variant, so nobody could mend one that cannot be built or proves nothing."""
    failures = [failure for failure in evaluation.failures if failure.outcome not in _UNSUITED]
    if failures or not evaluation.failures:
        return replace(evaluation, failures=failures)
    return Evaluation.not_judged(Outcome.SKIPPED, f"the sweep does not suit this case: {evaluation.message}")


def _result(variant: Variant, job: Job, evaluation: Evaluation, seconds: float) -> Result:
    case, target = job.case, job.target
    settled = settle(evaluation.failures, case.xfail)
    is_as_observed = settled.outcome is evaluation.outcome
    also = [f"also {failure.outcome}: {failure.message}" for failure in settled.others]
    unexpected = [failure for failure in evaluation.failures if not (case.xfail and case.xfail.covers(failure))]
    departures = [Outcome.XPASS] if settled.outcome is Outcome.XPASS else [failure.outcome for failure in unexpected]
    has_run = evaluation.outcome not in NOT_RUN
    return Result(
        file=str(variant.path),
        name=variant.name,
        classname=f"{variant.suite}.{target.name.replace(':', '-')}",
        target=target.name,
        outcome=settled.outcome,
        message=settled.message,
        details=[*(settled.details or evaluation.details), *also],
        notes=[*evaluation.notes, *settled.notes, *([] if target.is_qnn else [ORT_NOTE])],
        seconds=round(seconds, 4),
        line=variant.line,
        column=variant.column,
        observed=None if is_as_observed else evaluation.outcome,
        observed_message="" if is_as_observed else evaluation.message,
        also=[failure.outcome for failure in settled.others],
        was_disabled=bool(case.disabled),
        xfail_kinds=list(case.xfail.kinds) if case.xfail else [],
        xfail_reason=case.xfail.reason if case.xfail else "",
        varies=case.xfail is not None and not case.xfail.strict,
        description=case.description,
        link=case.link,
        tags=list(case.tags),
        ops=op_labels(case) or evaluation.ops,
        type=type_label(case),
        weights=weights_label(case),
        on_backend=evaluation.on_backend,
        on_cpu=evaluation.on_cpu,
        outputs=evaluation.outputs,
        departures=list(dict.fromkeys(departures)) if has_run else [],
        is_not_backends=has_run and not all(failure.of_backend for failure in unexpected),
        takes_more=any(failure.takes_more for failure in unexpected),
        built_in=path_in_suite(variant),
        lowered=evaluation.lowered,
    )


class _Aftermath:
    """What follows a verdict. It may fail or even crash, which costs a note and leaves the verdict alone."""

    def __init__(self, worker: Worker, job: Job, timeout: float, evaluation: Evaluation) -> None:
        self._worker, self._job = worker, job
        # A timeout that is too short for the case is no reason to go without its model.
        self._timeout = max(timeout, LEAST_FOLLOW_UP_TIMEOUT)
        self._has_died = bool(evaluation.log)
        self._died_in = last_stage(evaluation.log)
        self._log = evaluation.log
        self._folder = worker.folder / "case"
        self._notes: list[str] = []

    def added_to(self, result: Result, settings: Settings, store: ArtifactStore | None) -> Result:
        wants_files = settings.dump == "all" or (settings.dump == "failed" and result.failed)
        store = store if wants_files else None
        if store or result.failed:
            self._log = self._log or self._worker.log()
        if store:
            self._write_case_folder()
        explanation = Explanation()
        if result.failed:
            explanation = self._explain(result.outcome)
            blame = Blame() if explanation.is_in_data else self._blame(result)
            # The root causes of fallbacks say all that a list of reasons does.
            reasons = [] if blame.fallbacks else explanation.details
            result = replace(
                result,
                details=[*reasons, *blame.details, *result.details],
                culprits=blame.culprits,
                fallbacks=blame.fallbacks,
                partitions=blame.partitions,
                trace=blame.trace,
                plots=explanation.plots,
                case_yaml=self._case_yaml(),
                log=self._short_log(settings),
            )
            result = explanation.named_in(result)
        elif _is_xfail_or_refusal(result, self._job.case):
            shown = self._describe_expected(result)
            # A defect's own words say more than the log does.
            is_plain_refusal = not (result.defect or result.xfail_reason)
            result = replace(
                result,
                details=[*result.details, *shown.details],
                cause=shown.cause if is_plain_refusal else "",
                plots=shown.plots,
                case_yaml=self._case_yaml(),
            )
        if store:
            for dump in settings.dumps:
                self._write_dump(dump)
            result = self._hand_over(result, store, explanation.log)
        return replace(result, notes=[*result.notes, *self._notes])

    def _case_yaml(self) -> str:
        return shorten(case_file_text([self._job.spec]), _YAML_CHARACTERS)

    def _short_log(self, settings: Settings) -> str:
        log = self._log if settings.verbose else _CHATTER.sub("", self._log)
        return shorten(log_reasons.without_noise(log), _LOG_CHARACTERS)

    def _describe_expected(self, result: Result) -> Explanation:
        job = self._job
        if self._has_died:
            return Explanation(log_reasons.last_words(self._log) if result.actual is Outcome.CRASH else [])
        if job.target.is_qnn and not job.verbose and (result.on_cpu or result.actual in _WITH_LOGGED_REASON):
            # Neither the case nor the record foresaw it.
            job = replace(job, verbose=True)
            attempt(self._worker, job, self._timeout)
        with self._noting_failure("it could not be described"):
            return self._worker.call(calls.describe_expected, job, timeout=self._timeout)
        return Explanation()

    def _write_case_folder(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir(exist_ok=True)
        with self._noting_failure("the artifacts could not be finished"):
            self._worker.call(calls.write_case_folder, self._job, self._folder, self._died_in, timeout=self._timeout)

    def _write_dump(self, dump: Dump) -> None:
        with self._noting_failure(f"the {dump} dump could not be finished"):
            make_ready(self._worker, self._job)
            self._notes += self._worker.call(calls.write_dump, self._job, self._folder, dump, timeout=self._timeout)
        if dump.leaves_state:
            self._worker.stop()

    def _explain(self, outcome: Outcome) -> Explanation:
        graph = Explanation()
        if outcome not in _EXPLAINED:
            return graph
        try:
            # Wrong values are explained from what the process still holds. The rest are run again.
            if outcome is not Outcome.ACCURACY:
                make_ready(self._worker, self._job)
            if outcome is Outcome.CRASH:
                graph = self._worker.call(calls.describe_graph, self._job)
            found = self._worker.call(calls.explain, self._job, outcome, timeout=self._timeout)
        except WorkerError as error:
            if error.died and outcome is Outcome.CRASH:
                return replace(graph, details=[*graph.details, *log_reasons.last_words(error.log)], log=error.log)
            self._notes.append(f"looking for the cause ended in {error}")
            return graph
        return replace(found, details=[*graph.details, *found.details], known=found.known or graph.known)

    def _blame(self, result: Result) -> Blame:
        case = self._job.case
        if result.outcome not in _EXPLAINED or result.is_not_backends or not (case.model or len(case.nodes) > 1):
            return Blame()
        try:
            return find_blame(self._worker, self._job, result.outcome, self._timeout)
        except WorkerError as error:
            self._notes.append(f"looking for the culprits ended in {error}")
            return Blame()

    def _hand_over(self, result: Result, store: ArtifactStore, rerun_log: str) -> Result:
        log = f"{self._log}\n== qnn-cases: verbose rerun ==\n{rerun_log}" if rerun_log else self._log
        try:
            (self._folder / "backend.log").write_bytes(log.lstrip().encode())
            folder, files = store.adopt(f"{result.classname}_{result.name}", self._folder)
        except OSError as error:
            self._notes.append(f"the artifacts could not be saved: {error}")
            return result
        return replace(result, artifacts=str(folder), attachments=files)

    @contextmanager
    def _noting_failure(self, consequence: str) -> Iterator[None]:
        try:
            yield
        except WorkerError as error:
            self._notes.append(f"{consequence}: {error}")
