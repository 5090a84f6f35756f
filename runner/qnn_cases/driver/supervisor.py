"""The parent's side of one job: asks a worker, and survives its death."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from qnn_cases.backend import log_reasons
from qnn_cases.backend.providers import installed_provider
from qnn_cases.case.session_keys import can_leave_state
from qnn_cases.errors import InputError, UnavailableError
from qnn_cases.evaluate import calls
from qnn_cases.evaluate.records import Blame, Evaluation, Job
from qnn_cases.limits import DEFAULT_TIMEOUT
from qnn_cases.outcome import Failure, Outcome
from qnn_cases.targets import Target, platform_names
from qnn_cases.version import __version__
from qnn_cases.workers.native_log import STAGES_WITHOUT_BACKEND
from qnn_cases.workers.pool import Worker, WorkerError

_RUNS_IN_AN_ANALYSIS = 10


def with_installed_build(target: Target) -> Target:
    """Hashing the provider's library is work that the parent can do while its first worker starts."""
    if target.is_qnn and not target.provider_choice:
        # Probing says why it is not there.
        with suppress(UnavailableError):
            return replace(target, build=installed_provider())
    return target


def probe_target(worker: Worker, target: Target) -> Target:
    """Raises InputError if the provider that it names cannot be had."""
    if target.provider_choice:
        from qnn_cases.driver.provider_cache import find_provider

        build = find_provider(target.provider_choice)
        target = replace(target, build=build, provider=build.release)
    _give_to_provider(worker, target)
    try:
        return worker.call(calls.probe_target, target)
    except WorkerError as error:
        reason = " ".join([f"starting it ended in {error}.", *log_reasons.last_words(error.log)])
        return replace(target, unavailable=reason)


def probe_targets(worker: Worker, targets: Sequence[Target]) -> list[Target]:
    """Without those that turn out to be the same, as `htp` and `htp:v73` are on the simulator."""
    by_name: dict[str, Target] = {}
    for target in (probe_target(worker, target) for target in targets):
        twin = by_name.get(target.name, target)
        if twin.provider_choice != target.provider_choice:
            choices = " and ".join(entry.provider_choice or "the installed one" for entry in (twin, target))
            raise InputError(f"the providers {choices} are both {target.provider}. Leave one out.")
        by_name[target.name] = target
    return list(by_name.values())


def started(worker: Worker, target: Target) -> Target:
    """For a command that can do nothing without this target."""
    probed = probe_target(worker, target)
    if probed.unavailable:
        raise UnavailableError(f"{probed.name} is unavailable: {probed.unavailable}")
    return probed


def all_versions(worker: Worker, targets: Sequence[Target]) -> dict[str, str]:
    versions = {"qnn-cases": __version__, **worker.call(calls.versions)}
    if releases := dict.fromkeys(target.provider for target in targets if target.provider):
        versions["onnxruntime-qnn"] = ", ".join(releases)
    return versions | {"platform": platform_names()[0]}


def confirmed_attempt(worker: Worker, job: Job, timeout: float = DEFAULT_TIMEOUT, death: str = "") -> Evaluation:
    """An attempt, with a crash confirmed in a fresh process. `death` says how a worker has died on it already."""
    if job.target.unavailable:
        return Evaluation.not_judged(Outcome.UNAVAILABLE, job.target.unavailable)
    if not death:
        was_fresh = not worker.calls or _needs_fresh_process(worker, job)
        first = attempt(worker, job, timeout)
        if was_fresh or worker.calls or first.outcome is Outcome.TIMEOUT:
            return first
        death = first.message
    worker.stop()
    second = attempt(worker, job, timeout)
    if not worker.calls:
        return second
    note = f"a worker that had run other cases died on this one ({death}); this result is from a fresh one"
    return replace(second, notes=[*second.notes, note])


def attempt(worker: Worker, job: Job, timeout: float = DEFAULT_TIMEOUT) -> Evaluation:
    try:
        make_ready(worker, job)
    except WorkerError as error:
        return Evaluation.not_judged(Outcome.UNAVAILABLE, f"the backend did not start again: {error}")
    try:
        return worker.call(calls.evaluate, job, timeout=timeout)
    except WorkerError as error:
        return _evaluation_of(error)


def find_blame(worker: Worker, job: Job, outcome: Outcome, timeout: float) -> Blame:
    """For a job that has just failed. Raises WorkerError.

    A piece of a graph can crash where the whole does not. Only then is the backend given a process of its own.
    """
    if outcome is not Outcome.CRASH:
        try:
            return worker.call(calls.blame, job, outcome, None, timeout=timeout * _RUNS_IN_AN_ANALYSIS)
        except WorkerError as error:
            if not error.died or error.timed_out:
                raise
    return worker.call(calls.blame, job, outcome, worker.folder, timeout=timeout * _RUNS_IN_AN_ANALYSIS)


def make_ready(worker: Worker, job: Job) -> None:
    """Apart from the job itself, so that starting a process never counts against its timeout."""
    if _needs_fresh_process(worker, job):
        worker.stop()
    _give_to_provider(worker, job.target)
    worker.holds_state = can_leave_state(job.case)
    if job.target not in worker.warm_targets:
        worker.call(calls.keep_warm, job.target)
        worker.warm_targets.add(job.target)


def _give_to_provider(worker: Worker, target: Target) -> None:
    """A process can load only one, so whoever has several should keep the jobs of each together."""
    if target.is_qnn:
        if worker.provider not in (None, target.provider_choice):
            worker.stop()
        worker.provider = target.provider_choice


def _needs_fresh_process(worker: Worker, job: Job) -> bool:
    """A case that can leave state in the provider neither follows another in one process, nor is followed by one."""
    return worker.is_worn or worker.holds_state or (bool(worker.calls) and can_leave_state(job.case))


def _evaluation_of(error: WorkerError) -> Evaluation:
    if not error.died:
        evaluation = Evaluation.not_judged(Outcome.INVALID, "qnn-cases could not handle this case")
        return replace(evaluation, details=error.traceback.splitlines())
    of_backend = error.stage not in STAGES_WITHOUT_BACKEND
    cause = str(error) if of_backend else f"{error}, which the backend has no part in"
    if error.timed_out:
        remedy = "If it is only slow, raise --timeout or the case's `timeout`."
        return Evaluation([Failure(Outcome.TIMEOUT, cause, of_backend)], [remedy], log=error.log)
    outcome = Outcome.CRASH if of_backend else Outcome.REFERENCE
    return Evaluation([Failure(outcome, f"the process died of {cause}", of_backend)], log=error.log)
