"""A whole diagnosis, from its options to the reports and the cases in the output folder."""

import time
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from qnn_cases.backend.log_reasons import without_noise
from qnn_cases.case.writer import case_file_text
from qnn_cases.driver.output_folder import claim_output_folder, write_reports
from qnn_cases.driver.supervisor import all_versions, started
from qnn_cases.errors import InputError
from qnn_cases.evaluate.blame.progress import watching
from qnn_cases.limits import LONGEST_TIMEOUT
from qnn_cases.outcome import Outcome
from qnn_cases.results import Result, Run, TargetRecord
from qnn_cases.targets import Target
from qnn_cases.text import shorten
from qnn_cases.tools.diagnose.out_folder import CASE_FILE, DATA_FOLDER, remove_earlier_files, write_files
from qnn_cases.tools.diagnose.records import DiagnoseOptions, Diagnosis
from qnn_cases.workers.pool import Answer, Arguments, Pool, Worker, WorkerError

_LOG_CHARACTERS = 8_000


class _Report(NamedTuple):
    diagnosis: Diagnosis
    target: Target
    versions: dict[str, str]


def diagnose(options: DiagnoseOptions, target: Target, out: Path, say: Callable[[str], None]) -> Run:
    """`say` hears of the progress."""
    begun, clock = datetime.now(UTC), time.perf_counter()
    with Pool() as pool, claim_output_folder(out):
        remove_earlier_files(out)
        worker = pool.workers[0]
        diagnosis, target, versions = ask(worker, say, _examine, options, target, worker.folder)
        seconds = round(time.perf_counter() - clock, 3)
        result = _result(options.model, diagnosis, target, out / CASE_FILE, seconds)
        started_at, targets = begun.isoformat(timespec="seconds"), [TargetRecord.of(target)]
        run = Run([result], started_at, seconds, versions, targets, written_by="diagnose")
        if diagnosis.cases:
            (worker.folder / CASE_FILE).write_bytes(case_file_text(case.spec for case in diagnosis.cases).encode())
        data_files = list(dict.fromkeys(file for case in diagnosis.cases for file in case.files))
        write_reports(out, run)
        write_files(out, run, worker.folder, [*data_files, CASE_FILE] if diagnosis.cases else [])
    return run


def ask(
    worker: Worker, say: Callable[[str], None], function: Callable[[*Arguments], Answer], *arguments: *Arguments
) -> Answer:
    """Calls the worker that holds a model. It runs only the CPU provider, and times the backend's calls itself."""
    try:
        with watching(worker, say):
            return worker.call(function, *arguments, timeout=LONGEST_TIMEOUT)
    except WorkerError as error:
        if error.died:
            raise InputError(f"running the model on the CPU provider ended in {error.cause}.") from None
        raise error.input_error or InputError(f"qnn-cases cannot take this model apart: {error}") from None


def _examine(options: DiagnoseOptions, target: Target, scratch: Path) -> _Report:
    """Runs in the worker, so the parent never loads NumPy."""
    from qnn_cases.decompile.data_folder import DataFolder
    from qnn_cases.evaluate.blame.backend import isolated
    from qnn_cases.tools.diagnose.examination import Examination, read_samples

    with isolated(scratch, options.timeout) as process:
        samples = read_samples(options, scratch)
        target = started(process.worker, target)
        versions = all_versions(process.worker, [target])
        examination = Examination(samples, target, process, options.allow_fallback)
        return _Report(examination.diagnosis(DataFolder(scratch, DATA_FOLDER)), target, versions)


def _result(model: Path, diagnosis: Diagnosis, target: Target, case_file: Path, seconds: float) -> Result:
    evaluation, blame = diagnosis.evaluation, diagnosis.blame
    culprits = [replace(found, case=found.case and f"{case_file}::{found.case}") for found in blame.culprits]
    remedy = ["If it is only slow, raise --timeout."] if evaluation.outcome is Outcome.TIMEOUT else []
    return Result(
        file=str(model),
        name=model.stem,
        classname=f"diagnose.{target.name.replace(':', '-')}",
        target=target.name,
        outcome=evaluation.outcome,
        message=evaluation.message,
        details=[*evaluation.details, *remedy, *replace(blame, culprits=culprits).details],
        notes=list(evaluation.notes),
        seconds=seconds,
        also=[failure.outcome for failure in evaluation.failures[1:]],
        ops=evaluation.ops,
        on_backend=evaluation.on_backend,
        on_cpu=evaluation.on_cpu,
        outputs=evaluation.outputs,
        plots=diagnosis.plots,
        culprits=culprits,
        fallbacks=blame.fallbacks,
        partitions=blame.partitions,
        trace=blame.trace,
        log=shorten(without_noise(evaluation.log), _LOG_CHARACTERS),
    )
