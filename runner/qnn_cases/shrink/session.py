"""A whole reduction, from its flags to its exit code."""

import time
from dataclasses import replace
from pathlib import Path

import click

from qnn_cases.errors import InputError
from qnn_cases.load.variant import Spec, Variant
from qnn_cases.load.writer import case_file_text
from qnn_cases.results import EXIT_FAILED, EXIT_INTERRUPTED, EXIT_UNAVAILABLE
from qnn_cases.run.artifacts import self_contained
from qnn_cases.run.driver import load_checked
from qnn_cases.run.finding import Job
from qnn_cases.run.pool import Pool, Worker
from qnn_cases.run.supervisor import attempt, probe_target
from qnn_cases.shrink.forms import without
from qnn_cases.shrink.reducer import Reducer
from qnn_cases.shrink.symptom import DEFECTS, Symptom, diagnose
from qnn_cases.streams import require_delivery
from qnn_cases.targets import parse_targets
from qnn_cases.text import counted, printable

# They are about the case as it was written, or would hide its failure.
_DROPPED_KEYS = ("description", "link", "tags", "xfail", "disabled")


def shrink(
    case: str, backend: str | None, backend_path: Path | None, seconds: float, timeout: float, data: Path
) -> int:
    target, *others = parse_targets("htp" if backend is None else backend, backend_path)
    if others:
        raise InputError(f"--backend {backend}: a case is shrunk on one target. Name one.")
    with Pool() as pool:
        variant = _only(load_checked(pool, [case]), case)
        worker = pool.workers[0]
        if (target := probe_target(worker, target)).unavailable:
            _say(f"{target.name} is unavailable: {target.unavailable}")
            return EXIT_UNAVAILABLE
        job = Job(without(variant.resolve(target), *_DROPPED_KEYS), variant.folder, target)
        timeout = job.spec.get("timeout", timeout)
        symptom = _symptom(worker, job, timeout)
        reducer = Reducer(worker, job, symptom, timeout, deadline=time.monotonic() + seconds)
        spec, code = _reduced(reducer)
        click.echo(case_file_text([_with_data_saved(replace(job, spec=spec), data)]).encode(), nl=False)
    require_delivery()
    return code


def _only(variants: list[Variant], case: str) -> Variant:
    if len(variants) != 1:
        example = f", such as '{variants[0].id}'" if variants else ""
        raise InputError(f"{case} has {counted(len(variants), 'variant')}. Name one{example}.")
    return variants[0]


def _symptom(worker: Worker, job: Job, timeout: float) -> Symptom:
    finding, subject = attempt(worker, job, timeout), f"'{job.spec['name']}' on {job.target.name}"
    if finding.outcome == "passed":
        raise InputError(f"{subject} passes, so there is nothing to shrink. Name the target it fails on in --backend.")
    if finding.outcome in ("skipped", "invalid", "unavailable"):
        raise InputError(f"{subject} is {finding.outcome}, so there is nothing to shrink: {finding.message}")
    symptom = diagnose(worker, job, finding, timeout)
    _say(f"Shrinking {subject}: {symptom.outcome}: {symptom.detail}")
    if symptom.doubt and symptom.outcome in DEFECTS:
        _say(f"A search would set this failure aside: {symptom.doubt}.")
    return symptom


def _reduced(reducer: Reducer) -> tuple[Spec, int]:
    try:
        reducer.reduce()
        if reducer.is_spent:
            _say("The time is up. With more --seconds it may get smaller.")
        confirmed = reducer.confirmed()
    except KeyboardInterrupt:
        _say("Interrupted. This is the smallest case so far.")
        return reducer.smallest, EXIT_INTERRUPTED
    if confirmed is None:
        _say("It does not fail every time: in a fresh process, neither this case nor the original failed again.")
        return reducer.smallest, EXIT_FAILED
    if "values" in confirmed[0].get("expect", {}):
        _say("It fails only against its `expect.values`, which hold for no other case, so it is left as it is.")
    return confirmed[0], 0


def _with_data_saved(job: Job, data: Path) -> Spec:
    """With paths that hold from the working directory, which is where the printed case will be saved."""
    try:
        return self_contained(job.spec, job.folder, Path(), data.as_posix())
    except OSError as error:
        raise InputError(f"cannot save the case's data in {data}: {error.strerror}.") from None


def _say(text: str) -> None:
    click.echo(printable(text), err=True)
