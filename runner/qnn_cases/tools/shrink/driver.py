"""A whole reduction, from its flags to its exit code."""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from qnn_cases.case.edits import without
from qnn_cases.case.parse import Spec
from qnn_cases.case.variant import Variant
from qnn_cases.case.writer import case_file_text
from qnn_cases.driver.checking import checked
from qnn_cases.driver.supervisor import attempt, started
from qnn_cases.errors import InputError
from qnn_cases.evaluate.artifacts import self_contained
from qnn_cases.evaluate.records import Job
from qnn_cases.loader.discovery import load_selected
from qnn_cases.outcome import NOT_RUN, ExitCode, Outcome
from qnn_cases.results import Culprit
from qnn_cases.targets import one_target
from qnn_cases.text import counted
from qnn_cases.tools.shrink.diagnosis import culprits_of, diagnose
from qnn_cases.tools.shrink.reducer import Reducer
from qnn_cases.tools.shrink.symptom import DEFECTS, Symptom
from qnn_cases.workers.pool import Pool, Worker

# They are about the case as it was written, or would hide its failure.
_DROPPED_KEYS = ("description", "link", "tags", "xfail", "disabled")


class Shrunk(NamedTuple):
    text: str
    """A case file."""
    exit_code: ExitCode


def shrink(
    case: str,
    backend: str | None,
    backend_path: Path | None,
    seconds: float,
    timeout: float,
    data: Path,
    say: Callable[[str], None],
) -> Shrunk:
    target = one_target(backend, backend_path)
    with Pool() as pool:
        variant = _only(checked(pool, load_selected([case])), case)
        worker = pool.workers[0]
        target = started(worker, target)
        job = Job(without(variant.resolve(target), *_DROPPED_KEYS), variant.folder, target)
        timeout = job.case.timeout or timeout
        symptom = _symptom(worker, job, timeout, say)
        culprit = _culprit(worker, job, symptom, timeout, say)
        reducer = Reducer(worker, job, symptom, timeout, deadline=time.monotonic() + seconds, culprit=culprit)
        spec, exit_code = _reduced(reducer, say)
        return Shrunk(case_file_text([_with_data_saved(replace(job, spec=spec), data)]), exit_code)


def _only(variants: list[Variant], case: str) -> Variant:
    if len(variants) != 1:
        example = f", such as '{variants[0].id}'" if variants else ""
        raise InputError(f"{case} has {counted(len(variants), 'variant')}. Name one{example}.")
    return variants[0]


def _symptom(worker: Worker, job: Job, timeout: float, say: Callable[[str], None]) -> Symptom:
    evaluation, subject = attempt(worker, job, timeout), f"'{job.case.name}' on {job.target.name}"
    if evaluation.outcome is Outcome.PASSED:
        raise InputError(f"{subject} passes, so there is nothing to shrink. Name the target it fails on in --backend.")
    if evaluation.outcome in NOT_RUN:
        raise InputError(f"{subject} is {evaluation.outcome}, so there is nothing to shrink: {evaluation.message}")
    symptom = diagnose(worker, job, evaluation, timeout)
    say(f"Shrinking {subject}: {symptom.outcome}: {symptom.detail}")
    if symptom.doubt and symptom.outcome in DEFECTS:
        say(f"A search would set this failure aside: {symptom.doubt}.")
    return symptom


def _culprit(worker: Worker, job: Job, symptom: Symptom, timeout: float, say: Callable[[str], None]) -> Culprit | None:
    """A case may have several defects. The one that costs most is kept."""
    # One op has one culprit, but a failure that is in doubt could give way to another defect of that op.
    if not job.case.model and len(job.case.nodes) < 2 and not symptom.doubt:
        return None
    culprit = next(iter(culprits_of(worker, job, symptom.outcome, timeout)), None)
    if culprit:
        say(f"Keeping the culprit: {culprit.cause}")
    return culprit


def _reduced(reducer: Reducer, say: Callable[[str], None]) -> tuple[Spec, ExitCode]:
    try:
        reducer.reduce()
        if reducer.is_spent:
            say("The time is up. With more --seconds it may get smaller.")
        confirmed = reducer.confirmed()
    except KeyboardInterrupt:
        say("Interrupted. This is the smallest case so far.")
        return reducer.smallest, ExitCode.INTERRUPTED
    if confirmed is None:
        say("It does not fail every time: in a fresh process, neither this case nor the original failed again.")
        return reducer.smallest, ExitCode.FAILED
    if "values" in confirmed[0].get("expect", {}):
        say("It fails only against its `expect.values`, which hold for no other case, so it is left as it is.")
    return confirmed[0], ExitCode.OK


def _with_data_saved(job: Job, data: Path) -> Spec:
    """With paths that hold from the working directory, which is where the printed case will be saved."""
    try:
        return self_contained(job.spec, job.folder, Path(), data.as_posix())
    except OSError as error:
        raise InputError(f"cannot save the case's data in {data}: {error.strerror}.") from None
