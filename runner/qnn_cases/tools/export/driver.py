"""The parent's side of `export`: a folder for each variant, and an account of what the layout could not hold."""

from collections.abc import Iterator
from pathlib import Path

from qnn_cases import onnx_layout
from qnn_cases.case.variant import Variant
from qnn_cases.errors import InputError
from qnn_cases.evaluate.records import Job
from qnn_cases.files import publish, refuse_overwriting
from qnn_cases.limits import DEFAULT_TIMEOUT
from qnn_cases.targets import Target
from qnn_cases.text import FileNames, counted, some_of
from qnn_cases.tools.export.contents import Exported, write_test_folder
from qnn_cases.workers.pool import Pool, Worker, WorkerError


def export_variants(
    pool: Pool, variants: list[Variant], target: Target, out: Path, force: bool
) -> list[tuple[Variant, Exported]]:
    folders = _folder_names(variants)
    refuse_overwriting(out, (f"{folder}/{onnx_layout.MODEL}" for folder in folders), force)
    staging = pool.workers[0].folder / "export"

    def write(worker: Worker, index: int) -> Exported:
        return _write(worker, Job.of(variants[index], target), staging / folders[index])

    done = dict(enumerate(pool.map_in_order(write, range(len(variants)))))
    files = [f"{folders[index]}/{file}" for index, exported in done.items() for file in exported.files]
    refuse_overwriting(out, files, force)
    for index, exported in done.items():
        _refuse_surplus(out / folders[index], exported.files)
    publish(staging, out, files, force)
    return [(variants[index], exported) for index, exported in done.items()]


def account(outcomes: list[tuple[Variant, Exported]]) -> Iterator[str]:
    cases: dict[str, list[str]] = {}
    for variant, exported in outcomes:
        heading = "FAILED" if exported.failed else "left out"
        for remark in [f"{heading}: {exported.left_out}"] if exported.left_out else exported.losses:
            cases.setdefault(remark, []).append(f"{variant.suite}::{variant.name}")
    for remark, names in sorted(cases.items()):
        yield f"{remark.rstrip('.')} ({counted(len(names), 'case')}: {some_of(names)})"


def _write(worker: Worker, job: Job, folder: Path) -> Exported:
    try:
        return worker.call(write_test_folder, job, folder, timeout=max(job.case.timeout or 0, DEFAULT_TIMEOUT))
    except WorkerError as error:
        return Exported(left_out=f"writing it ended in {error}", failed=True)


def _folder_names(variants: list[Variant]) -> list[str]:
    """SUITE/NAME, so that running them back gives the names that the cases had."""
    top = FileNames()
    suites = {suite: (top.claim(suite), FileNames()) for suite in dict.fromkeys(v.suite for v in variants)}
    return [f"{suites[variant.suite][0]}/{suites[variant.suite][1].claim(variant.name)}" for variant in variants]


def _refuse_surplus(folder: Path, files: list[str]) -> None:
    """A tensor that is left from a case with more inputs or outputs would be read as this one's."""
    data_set = folder / f"{onnx_layout.DATA_SET_PREFIX}0"
    if not files or not data_set.is_dir():
        return
    present = {file for kind in ("input", "output") for file in onnx_layout.tensor_files(data_set, kind).values()}
    if surplus := sorted(present - {folder / name for name in files}):
        names = some_of([str(file) for file in surplus])
        raise InputError(f"this export would not replace {names}, which would spoil the test. Remove it first.")
