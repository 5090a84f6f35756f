"""The parent's side of `export`: a folder for each variant, and an account of what the layout could not hold."""

from collections.abc import Iterator
from pathlib import Path

from qnn_cases.errors import InputError
from qnn_cases.interchange import layout
from qnn_cases.interchange.console import some_of
from qnn_cases.interchange.losses import Exported
from qnn_cases.interchange.publish import publish, refuse_overwriting
from qnn_cases.load.variant import Variant
from qnn_cases.run.finding import Job
from qnn_cases.run.pool import Pool, Worker, WorkerDiedError, WorkerFunctionError
from qnn_cases.run.settings import DEFAULT_TIMEOUT
from qnn_cases.targets import Target
from qnn_cases.text import FileNames, counted

Outcome = tuple[Variant, Exported]


def export_variants(pool: Pool, variants: list[Variant], target: Target, out: Path, force: bool) -> list[Outcome]:
    folders = _folder_names(variants)
    refuse_overwriting(out, (f"{folder}/{layout.MODEL}" for folder in folders), force)
    staging = pool.workers[0].folder / "export"

    def write(worker: Worker, index: int) -> tuple[int, Exported]:
        return index, _write(worker, variants[index], target, staging / folders[index])

    done = dict(sorted(pool.map(write, range(len(variants)))))
    files = [f"{folders[index]}/{file}" for index, exported in done.items() for file in exported.files]
    refuse_overwriting(out, files, force)
    for index, exported in done.items():
        _refuse_surplus(out / folders[index], exported.files)
    publish(staging, out, files, force)
    return [(variants[index], exported) for index, exported in done.items()]


def account(outcomes: list[Outcome]) -> Iterator[str]:
    cases: dict[str, list[str]] = {}
    for variant, exported in outcomes:
        heading = "FAILED" if exported.failed else "left out"
        for remark in [f"{heading}: {exported.left_out}"] if exported.left_out else exported.losses:
            cases.setdefault(remark, []).append(f"{variant.suite}::{variant.name}")
    for remark, names in sorted(cases.items()):
        yield f"{remark.rstrip('.')} ({counted(len(names), 'case')}: {some_of(names)})"


def _write(worker: Worker, variant: Variant, target: Target, folder: Path) -> Exported:
    job = Job(variant.resolve(target), variant.folder, target)
    timeout = max(job.spec.get("timeout", 0), DEFAULT_TIMEOUT)
    try:
        exported: Exported = worker.call(
            "qnn_cases.interchange.writing:write_test_folder", job, folder, timeout=timeout
        )
    except (WorkerDiedError, WorkerFunctionError) as error:
        return Exported(left_out=f"writing it ended in {str(error).strip().splitlines()[-1]}", failed=True)
    return exported


def _folder_names(variants: list[Variant]) -> list[str]:
    """SUITE/NAME, so that running them back gives the names that the cases had."""
    top = FileNames()
    suites = {suite: (top.claim(suite), FileNames()) for suite in dict.fromkeys(v.suite for v in variants)}
    return [f"{suites[variant.suite][0]}/{suites[variant.suite][1].claim(variant.name)}" for variant in variants]


def _refuse_surplus(folder: Path, files: list[str]) -> None:
    """A tensor that is left from a case with more inputs or outputs would be read as this one's."""
    data_set = folder / f"{layout.DATA_SET_PREFIX}0"
    if not files or not data_set.is_dir():
        return
    present = {file for kind in ("input", "output") for file in layout.tensor_files(data_set, kind).values()}
    if surplus := sorted(present - {folder / name for name in files}):
        names = some_of([str(file) for file in surplus])
        raise InputError(f"this export would not replace {names}, which would spoil the test. Remove it first.")
