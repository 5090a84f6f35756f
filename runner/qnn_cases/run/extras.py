"""The dumps that a flag asks for. Each has a session of its own, never the one that is judged, and returns notes."""

import contextlib
from pathlib import Path

from qnn_cases.execute import qnn
from qnn_cases.execute.backend import lowered_graph_options, open_case
from qnn_cases.execute.sessions import SessionError, run_session
from qnn_cases.explain.intermediates import Intermediates
from qnn_cases.run.artifacts import run_names, write_tensors
from qnn_cases.run.finding import Job
from qnn_cases.run.trial import CASE_ERRORS, trial_for
from qnn_cases.targets import library_name

_ERRORS: tuple[type[Exception], ...] = (SessionError, *CASE_ERRORS)


def dump_tensors(job: Job, folder: Path) -> list[str]:
    trial = trial_for(job)
    tensors, notes = Intermediates(trial), []
    for run, values in zip(run_names(trial), ("float_run", "cpu_run", "backend_run"), strict=True):
        try:
            if run:
                write_tensors(folder / "tensors" / run, getattr(tensors, values))
        except _ERRORS as error:
            notes.append(f"the tensors of {run} could not be dumped: {error}")
    return notes


def dump_json(job: Job, folder: Path) -> list[str]:
    return _dump_session(job, folder / "qnn_graph", lowered_graph_options(folder / "qnn_graph"), run=False)


def dump_dlc(job: Job, folder: Path) -> list[str]:
    options = {"dump_qnn_ir_dlc": "1", "dump_qnn_ir_dlc_dir": str(folder / "dlc")}
    return _dump_session(job, folder / "dlc", options | {"qnn_ir_backend_path": _beside(job, "QnnIr")}, run=False)


def dump_saver(job: Job, folder: Path) -> list[str]:
    # The Saver backend writes saver_output/ into the working directory.
    with contextlib.chdir(folder):
        return _dump_session(job, folder / "saver_output", {"qnn_saver_path": _beside(job, "QnnSaver")}, run=True)


def dump_profile(job: Job, folder: Path) -> list[str]:
    options = {"profiling_level": "detailed", "profiling_file_path": str(folder / "profile" / "profile.csv")}
    return _dump_session(job, folder / "profile", options, run=True)


def _beside(job: Job, stem: str) -> str:
    """A helper library from the same SDK as the backend, or failing that from the wheel."""
    if not job.target.is_qnn:
        return ""
    library = Path(job.target.library).with_name(library_name(stem))
    return str(library if library.exists() else qnn.wheel_folder() / library.name)


def _dump_session(job: Job, folder: Path, options: dict[str, str], run: bool) -> list[str]:
    if not job.target.is_qnn:
        return [f"the ort target has no {folder.name} dump"]
    trial = trial_for(job)
    folder.mkdir()
    try:
        compiled = trial.prepared.compiled
        session = open_case(trial.case, compiled.serialized, job.target, options)
        if run and trial.case.expect.run:
            run_session(session, compiled.feeds)
        del session
    except _ERRORS as error:
        return [f"the {folder.name} dump may be incomplete: {error}"]
    return [] if any(folder.iterdir()) else [f"the backend wrote no {folder.name} dump for this graph"]
