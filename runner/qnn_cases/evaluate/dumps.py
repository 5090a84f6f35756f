"""The dumps that a flag asks for. Each has a session of its own, never the one that is judged."""

import contextlib
from collections.abc import Callable, Mapping
from pathlib import Path

from qnn_cases.backend import lowered, qnn
from qnn_cases.backend.interface import CloseStep, OpenStep, RunStep, Step
from qnn_cases.evaluate.artifacts import run_names, write_tensors
from qnn_cases.evaluate.dump_kinds import Dump
from qnn_cases.evaluate.intermediates import ExposedRunError, Intermediates
from qnn_cases.evaluate.records import Job
from qnn_cases.evaluate.trial import CASE_ERRORS, Trial, trial_for
from qnn_cases.outcome import Failure, Outcome
from qnn_cases.targets import Target

_ERRORS: tuple[type[Exception], ...] = (ExposedRunError, *CASE_ERRORS)


def write_dump(job: Job, folder: Path, dump: Dump) -> list[str]:
    """Returns notes on what could not be written."""
    trial = trial_for(job)
    if dump is Dump.TENSORS:
        return _dump_tensors(trial, folder / "tensors")
    destination = folder / {Dump.JSON: "qnn_graph", Dump.SAVER: "saver_output"}.get(dump, dump)
    if not job.target.is_qnn:
        return [f"the ort target has no {destination.name} dump"]
    destination.mkdir()
    # The Saver backend writes saver_output/ into the working directory.
    with contextlib.chdir(folder if dump is Dump.SAVER else Path.cwd()):
        error = _dump_session(trial, _options(dump, destination, job.target), dump in (Dump.SAVER, Dump.PROFILE))
    if error and error.outcome is Outcome.UNAVAILABLE:
        cause = error.message.partition(": ")[2]
        return [f"there is no {destination.name} dump, because the SDK's library for it does not start: {cause}"]
    if error:
        return [f"the {destination.name} dump may be incomplete: {error.message}"]
    return [] if any(destination.iterdir()) else [f"the backend wrote no {destination.name} dump for this graph"]


def _dump_tensors(trial: Trial, folder: Path) -> list[str]:
    tensors, notes = Intermediates(trial), []
    runs: list[Callable[[], Mapping[str, object]]] = [
        lambda: tensors.float_run,
        lambda: tensors.cpu_run,
        lambda: tensors.backend_run,
    ]
    for name, run in zip(run_names(trial), runs, strict=True):
        try:
            if name:
                write_tensors(folder / name, run())
        except _ERRORS as error:
            notes.append(f"the tensors of {name} could not be dumped: {error}")
    return notes


def _options(dump: Dump, folder: Path, target: Target) -> dict[str, str]:
    if dump is Dump.JSON:
        return lowered.dump_options(folder)
    if dump is Dump.DLC:
        writer = qnn.helper_library(target, "QnnIr")
        return {"dump_qnn_ir_dlc": "1", "dump_qnn_ir_dlc_dir": str(folder), "qnn_ir_backend_path": writer}
    if dump is Dump.SAVER:
        return {"qnn_saver_path": qnn.helper_library(target, "QnnSaver")}
    return {"profiling_level": "detailed", "profiling_file_path": str(folder / "profile.csv")}


def _dump_session(trial: Trial, options: dict[str, str], runs: bool) -> Failure | None:
    try:
        compiled = trial.prepared.compiled
        steps: list[Step] = [OpenStep(compiled.serialized, options=options)]
        if runs and trial.case.expect.run:
            steps.append(RunStep(compiled.feeds))
        seen = trial.observe([*steps, CloseStep()])
    except CASE_ERRORS as error:
        return Failure(Outcome.INVALID, str(error))
    return seen.error
