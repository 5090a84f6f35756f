"""Keeps what `--costs` and `--save-contexts` ask for. A failure here costs a note, and leaves the verdict alone."""

import shutil
import threading
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from qnn_cases.case.parse import Spec
from qnn_cases.case.variant import Variant
from qnn_cases.case.writer import case_file_text
from qnn_cases.driver.settings import Settings
from qnn_cases.errors import InputError
from qnn_cases.evaluate import calls
from qnn_cases.evaluate.records import Job
from qnn_cases.known.record import Known, Record
from qnn_cases.limits import LEAST_FOLLOW_UP_TIMEOUT
from qnn_cases.outcome import Outcome
from qnn_cases.results import Result
from qnn_cases.targets import Target
from qnn_cases.text import FileNames
from qnn_cases.workers.pool import Worker, WorkerError

_OF_KERNELS = (Outcome.ACCURACY, Outcome.RUN, Outcome.CRASH)


class ByProducts:
    def __init__(self, settings: Settings, record: Record) -> None:
        self._settings, self._record = settings, record
        self._lock = threading.Lock()
        self._names: dict[Path, FileNames] = {}
        self._folders: dict[str, Path] = {}
        root = settings.save_contexts
        try:
            # An older release's contexts may not be had again, so they are never replaced.
            if root and root.exists() and any(root.iterdir()):
                raise InputError(f"--save-contexts {root}: the folder is not empty. Name a new one.")
            if root:
                root.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"--save-contexts {root}: {error.strerror}.") from None

    def added_to(self, result: Result, worker: Worker, variant: Variant, target: Target) -> Result:
        """For a result that this worker has just given."""
        settings = self._settings
        if not (settings.costs or settings.save_contexts) or not result.on_backend:
            return result
        job = Job.of(variant, target, settings.verbose, settings.lowered)
        timeout = max(job.case.timeout or settings.timeout, LEAST_FOLLOW_UP_TIMEOUT)
        if settings.save_contexts and result.actual is Outcome.PASSED and result.outputs:
            try:
                self._save(result, worker, job, timeout, self._record.on_other_releases(variant, target))
                result = replace(result, context="saved")
            except (WorkerError, OSError) as error:
                result = _noting(replace(result, context="not saved"), f"its context was not saved: {error}")
        if settings.costs and result.actual in (Outcome.PASSED, Outcome.ACCURACY, Outcome.GRAPH):
            try:
                result = replace(result, costs=worker.call(calls.measure_costs, job, timeout=timeout))
            except WorkerError as error:
                result = _noting(result, f"its costs could not be measured: {error}")
        return result

    def _save(self, result: Result, worker: Worker, job: Job, timeout: float, elsewhere: list[Known]) -> None:
        staged = worker.folder / "context"
        shutil.rmtree(staged, ignore_errors=True)
        spec = worker.call(calls.save_context, job, staged, timeout=timeout)
        if marks := list(_marks(elsewhere)):
            spec["when"] = marks
        (staged / FileNames().claim(Path(result.file).stem, ".yaml")).write_bytes(case_file_text([spec]).encode())
        shutil.move(staged, self._new_folder(result))

    def _new_folder(self, result: Result) -> Path:
        assert self._settings.save_contexts
        with self._lock:
            if result.classname not in self._folders:
                self._folders[result.classname] = self._claim(self._settings.save_contexts, result.classname)
                self._folders[result.classname].mkdir()
            return self._claim(self._folders[result.classname], result.name)

    def _claim(self, parent: Path, name: str) -> Path:
        return parent / self._names.setdefault(parent, FileNames()).claim(name)


def _marks(elsewhere: list[Known]) -> Iterator[Spec]:
    """A release's recorded defect shows in an older context if it lies in the kernels, and not if in the compiler."""
    for known in elsewhere:
        kinds = [str(kind) for kind in known.entry.outcomes if kind in _OF_KERNELS] if known.entry else []
        if kinds and known.defect:
            xfail = {"kind": kinds, "reason": known.defect.what, "strict": False}
            yield {"if": {"provider": known.setup.provider}, "xfail": xfail}


def _noting(result: Result, note: str) -> Result:
    return replace(result, notes=[*result.notes, note])
