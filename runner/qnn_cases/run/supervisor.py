"""The parent's side of one case on one target: asks a worker, survives its death, and writes the result."""

import shutil
import time
from dataclasses import replace
from pathlib import Path

from qnn_cases.execute.native_log import STAGES_WITHOUT_BACKEND, last_stage
from qnn_cases.explain import log_reasons
from qnn_cases.judge.failure import Failure
from qnn_cases.load.session_keys import can_leave_state
from qnn_cases.load.variant import Variant
from qnn_cases.load.writer import case_file_text
from qnn_cases.results import Result
from qnn_cases.run.artifact_store import ArtifactStore
from qnn_cases.run.finding import Explanation, Finding, Job
from qnn_cases.run.labels import op_labels, type_labels
from qnn_cases.run.outcome import disabled, settle
from qnn_cases.run.pool import Worker, WorkerDiedError, WorkerFunctionError
from qnn_cases.run.settings import DEFAULT_TIMEOUT, Settings
from qnn_cases.targets import Target
from qnn_cases.text import command_line, shorten

ORT_NOTE = "on the ort target, QNN placement, qnn_ops and an unconditional xfail do not apply"
_STATE_LEFT = "state left by a case"
_LOG_CHARACTERS = 8_000
_YAML_CHARACTERS = 20_000
_NOT_RUN = ("disabled", "skipped", "unavailable", "invalid")


def probe_target(worker: Worker, target: Target) -> Target:
    try:
        probed: Target = worker.call("qnn_cases.execute.probe:probe", target)
    except WorkerDiedError as death:
        return replace(
            target, unavailable=" ".join([f"starting it ended in {death}.", *log_reasons.last_words(death.log)])
        )
    return probed


def find(worker: Worker, job: Job, timeout: float = DEFAULT_TIMEOUT) -> Finding:
    """The finding for a job, with a crash confirmed in a fresh process."""
    if job.target.unavailable:
        return Finding("unavailable", job.target.unavailable)
    _clear_state(worker, job)
    was_fresh = not worker.calls
    first = attempt(worker, job, timeout)
    if was_fresh or worker.calls or first.outcome == "timeout":
        return first
    second = attempt(worker, job, timeout)
    if not worker.calls:
        return second
    note = f"a worker that had run other cases died on this one ({first.message}); this result is from a fresh one"
    return replace(second, notes=[*second.notes, note])


def attempt(worker: Worker, job: Job, timeout: float = DEFAULT_TIMEOUT) -> Finding:
    _clear_state(worker, job)
    if can_leave_state(job.spec):
        worker.warm.add(_STATE_LEFT)
    try:
        _warm_up(worker, job.target)
    except (WorkerDiedError, WorkerFunctionError) as error:
        return Finding("unavailable", f"the backend did not start again: {str(error).strip().splitlines()[-1]}")
    try:
        finding: Finding = worker.call("qnn_cases.run.trial:evaluate", job, timeout=timeout)
    except WorkerFunctionError as error:
        return Finding("invalid", "qnn-cases could not handle this case", details=str(error).splitlines())
    except WorkerDiedError as death:
        return _finding_of_death(death)
    return finding


def _finding_of_death(death: WorkerDiedError) -> Finding:
    of_backend = death.stage not in STAGES_WITHOUT_BACKEND
    aside = "" if of_backend else ", which the backend has no part in"
    if death.timed_out:
        failure = Failure("timeout", f"{death}{aside}", of_backend)
        details = ["If it is only slow, raise --timeout or the case's `timeout`."]
    else:
        failure = Failure("crash" if of_backend else "reference", f"the process died of {death}{aside}", of_backend)
        details = []
    return replace(Finding.of([failure]), details=details, log=death.log)


def run_variant(worker: Worker, variant: Variant, target: Target, settings: Settings, store: ArtifactStore) -> Result:
    started = time.perf_counter()
    job = Job(variant.resolve(target), variant.folder, target, settings.verbose)
    timeout = job.spec.get("timeout", settings.timeout)
    if settings.isolate and worker.calls:
        worker.stop()
    observed = disabled(job.spec, settings.run_disabled) or find(worker, job, timeout)
    settled = settle(job.spec, observed)
    result = _result(variant, job, observed, settled, time.perf_counter() - started)
    ran = observed.outcome not in _NOT_RUN
    dumped = ran and (settings.dump == "all" or (settings.dump == "failed" and result.failed))
    if not dumped and not result.failed:
        return result
    log = observed.log or (worker.log() if ran else "")
    aftermath = _Aftermath(worker, job, timeout)
    if dumped:
        aftermath.dump("qnn_cases.run.artifacts:write_case_folder", "the artifacts", last_stage(observed.log))
    explanation = aftermath.explain(settled) if ran and result.failed else Explanation()
    result = replace(result, details=[*explanation.details, *result.details], plots=explanation.plots)
    if dumped:
        for extra in settings.extras:
            aftermath.dump(f"qnn_cases.run.extras:dump_{extra}", f"the {extra} dump")
            if extra in ("dlc", "saver", "profile"):
                # These leave state in the backend, and files open, for the life of the process.
                worker.stop()
        rerun_log = f"\n== qnn-cases: verbose rerun ==\n{explanation.log}" if explanation.log else ""
        result = aftermath.hand_over(result, store, log + rerun_log)
    result = replace(result, notes=[*result.notes, *aftermath.notes])
    if not result.failed:
        return result
    return replace(
        result,
        case_yaml=shorten(case_file_text([job.spec]), _YAML_CHARACTERS) if ran else "",
        log=shorten(log_reasons.without_noise(log), _LOG_CHARACTERS),
        rerun=_rerun_command(variant, job, settings),
    )


class _Aftermath:
    """What follows a verdict. It may fail or even crash, which costs a note and leaves the verdict alone."""

    def __init__(self, worker: Worker, job: Job, timeout: float) -> None:
        self._worker, self._job = worker, job
        # A timeout that is too short for the case is no reason to go without its model.
        self._timeout = max(timeout, 60)
        self.notes: list[str] = []
        self.folder: Path = worker.folder / "case"
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(exist_ok=True)

    def dump(self, function: str, what: str, *arguments: str) -> None:
        try:
            self.notes += self._worker.call(function, self._job, self.folder, *arguments, timeout=self._timeout)
        except (WorkerDiedError, WorkerFunctionError) as error:
            self.notes.append(f"{what} could not be finished: {str(error).strip().splitlines()[-1]}")

    def hand_over(self, result: Result, store: ArtifactStore, log: str) -> Result:
        try:
            (self.folder / "backend.log").write_bytes(log.lstrip().encode())
            folder, files = store.adopt(f"{result.classname}_{result.name}", self.folder)
        except OSError as error:
            self.notes.append(f"the artifacts could not be saved: {error}")
            return result
        return replace(result, artifacts=str(folder), attachments=files)

    def explain(self, observed: Finding) -> Explanation:
        explanation = Explanation()
        if observed.outcome not in ("accuracy", "assignment", "compile", "run", "crash"):
            return explanation
        try:
            if observed.outcome != "accuracy" and can_leave_state(self._job.spec):
                # The second look must not meet what the first one left.
                self._worker.stop()
                self._worker.warm.add(_STATE_LEFT)
            if observed.outcome == "crash":
                explanation = self._worker.call("qnn_cases.explain.failure:describe_graph", self._job)
            found: Explanation = self._worker.call(
                "qnn_cases.explain.failure:explain", self._job, observed.outcome, timeout=self._timeout
            )
        except WorkerDiedError as death:
            if observed.outcome == "crash":
                return Explanation([*explanation.details, *log_reasons.last_words(death.log)], log=death.log)
            self.notes.append(f"looking for the cause ended in {death}")
        except WorkerFunctionError as error:
            self.notes.append(f"looking for the cause failed: {str(error).strip().splitlines()[-1]}")
        else:
            return replace(found, details=[*explanation.details, *found.details])
        return explanation


def _clear_state(worker: Worker, job: Job) -> None:
    """A case that can leave state in the provider neither follows another in one process, nor is followed by one."""
    worker.retire_if_worn()
    if _STATE_LEFT in worker.warm or (worker.calls and can_leave_state(job.spec)):
        worker.stop()


def _warm_up(worker: Worker, target: Target) -> None:
    """Apart from the case, so that starting a process never counts against the case's timeout."""
    if target not in worker.warm:
        worker.call("qnn_cases.execute.probe:keep_warm", target)
        worker.warm.add(target)


def _result(variant: Variant, job: Job, observed: Finding, settled: Finding, seconds: float) -> Result:
    spec = job.spec
    activations, weights = type_labels(spec)
    return Result(
        file=str(variant.path),
        name=variant.name,
        classname=f"{variant.suite}.{job.target.name.replace(':', '-')}",
        target=job.target.name,
        outcome=settled.outcome,
        message=settled.message,
        details=[*settled.details, *(f"also {failure.outcome}: {failure.message}" for failure in settled.failures[1:])],
        also=[failure.outcome for failure in settled.failures[1:]],
        notes=settled.notes if job.target.is_qnn else [*settled.notes, ORT_NOTE],
        seconds=round(seconds, 4),
        line=variant.line,
        column=variant.column,
        observed=observed.outcome if observed.outcome != settled.outcome else "",
        was_disabled="disabled" in spec,
        varies=not spec.get("xfail", {}).get("strict", True),
        description=spec.get("description", ""),
        link=spec.get("link", ""),
        tags=spec.get("tags", []),
        ops=op_labels(spec) or settled.ops,
        type=activations,
        weights=weights,
        on_backend=settled.on_backend,
        on_cpu=settled.on_cpu,
        outputs=settled.outputs,
    )


def _rerun_command(variant: Variant, job: Job, settings: Settings) -> str:
    # A leading dash would read as a flag.
    case = f"./{variant.id}" if variant.id.startswith("-") else variant.id
    words = ["qnn-cases", "run", case, "--backend", job.target.name]
    if settings.backend_path:
        words += ["--backend-path", str(settings.backend_path)]
    return command_line([*words, *["--run-disabled"] * ("disabled" in job.spec)])
