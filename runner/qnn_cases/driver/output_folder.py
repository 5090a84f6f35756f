"""The reports in the output folder, and the note of which cases failed last."""

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from qnn_cases import ownership
from qnn_cases.errors import InputError, Problem
from qnn_cases.files import make_output_folder, unusable_folder, write_atomically
from qnn_cases.outcome import Outcome
from qnn_cases.report.junit import junit_xml
from qnn_cases.results import Result, Run, run_to_json

LOCK_FILE = ".qnn-cases.lock"
_REPORTS = {"junit.xml": ownership.is_junit, "results.json": ownership.is_results}
_OUTPUTS = _REPORTS | {ownership.LAST_FAILED: ownership.is_last_failed}

Failed = set[tuple[str, str, str]]
"""The absolute path of a case file, a variant's name, and a target's name."""


@contextmanager
def claim_output_folder(out: Path) -> Iterator[None]:
    """Keeps other runs out, and removes the last one's reports, so that its verdict cannot pass for this one's."""
    from filelock import FileLock, Timeout

    with ExitStack() as stack:
        make_output_folder(out)
        try:
            stack.enter_context(FileLock(out / LOCK_FILE, timeout=0))
            for name, is_ours in _REPORTS.items():
                if ownership.may_replace(out / name, is_ours):
                    (out / name).unlink(missing_ok=True)
        except Timeout:
            raise InputError(f"{out} is in use by another run. Wait for it, or choose another --out.") from None
        except OSError as error:
            raise unusable_folder(out, error.strerror) from None
        _refuse_foreign_files(out)
        yield


def remove_reports(out: Path) -> None:
    """For a run that is refused before it starts."""
    if any(os.path.lexists(out / name) for name in _REPORTS):
        with claim_output_folder(out):
            pass


def write_reports(out: Path, run: Run) -> None:
    contents = {
        "junit.xml": junit_xml(run),
        "results.json": run_to_json(run).encode(),
        ownership.LAST_FAILED: json.dumps(sorted(_failed_after(out, run))).encode(),
    }
    # Another program may have written one of them while the cases ran.
    for name, content in contents.items():
        if ownership.may_replace(out / name, _OUTPUTS[name]):
            write_atomically(out / name, content)
    _refuse_foreign_files(out)


def _refuse_foreign_files(out: Path) -> None:
    for name, is_ours in _OUTPUTS.items():
        if not ownership.may_replace(out / name, is_ours):
            raise ownership.foreign_file_error(out / name, "run")


def _failed_after(out: Path, run: Run) -> Failed:
    files = {file: str(Path(file).resolve()) for file in {result.file for result in run.results}}
    failed = last_failed(out)
    providers = {target.name: target.provider for target in run.targets}
    for result in run.results:
        if result.target and result.outcome is not Outcome.UNAVAILABLE:
            case = files[result.file], result.name
            failed.discard((*case, f"{result.target}@{providers.get(result.target)}"))
            (failed.add if result.failed else failed.discard)((*case, result.target))
    return failed


def last_failed(out: Path) -> Failed:
    """Kept apart from results.json, so that a run of some cases does not forget the failures of the others."""
    try:
        entries = json.loads((out / ownership.LAST_FAILED).read_bytes())
        return {(file, name, target) for file, name, target in entries}
    except (OSError, ValueError, TypeError):
        return set()


def refusal(problems: list[Problem]) -> Run:
    """The reports of a run that mistakes in its files kept from starting."""
    names = (f"{problem.file}:{problem.line}:{problem.column} #{number}" for number, problem in enumerate(problems, 1))
    return Run(
        [
            Result(problem.file, name, "qnn-cases", "", Outcome.INVALID, problem.message, str(problem).splitlines()[1:])
            for problem, name in zip(problems, names, strict=True)
        ],
        written_by="run",
    )
