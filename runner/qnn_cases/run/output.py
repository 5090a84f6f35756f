"""The reports in the output folder, and the note of which cases failed last."""

import json
import os
from pathlib import Path

from qnn_cases.errors import InputError, Problem
from qnn_cases.results import Result, Run, run_to_json

_LAST_FAILED = ".last-failed.json"

Failed = set[tuple[str, str, str]]
"""The absolute path of a case file, a variant's name, and a target's name."""


def write_atomically(file: Path, content: bytes) -> None:
    partial = file.with_name(f".{file.name}.{os.getpid()}.partial")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(content)
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}.") from None


def remove_reports(out: Path) -> None:
    """Comes first, so that however this run ends, an earlier one's verdict cannot pass for its own."""
    try:
        for name in ("junit.xml", "results.json"):
            (out / name).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot use {out} as the output folder: {error.strerror}.") from None


def write_reports(out: Path, run: Run) -> None:
    from qnn_cases.report.junit import junit_xml

    write_atomically(out / "junit.xml", junit_xml(run))
    write_atomically(out / "results.json", run_to_json(run).encode())
    files = {file: str(Path(file).resolve()) for file in {result.file for result in run.results}}
    failed = last_failed(out)
    for result in run.results:
        if result.target and result.outcome != "unavailable":
            (failed.add if result.failed else failed.discard)((files[result.file], result.name, result.target))
    write_atomically(out / _LAST_FAILED, json.dumps(sorted(failed)).encode())


def last_failed(out: Path) -> Failed:
    """Kept apart from results.json, so that a run of some cases does not forget the failures of the others."""
    try:
        return {(file, name, target) for file, name, target in json.loads((out / _LAST_FAILED).read_bytes())}
    except (OSError, ValueError, TypeError):
        return set()


def refusal(problems: list[Problem]) -> Run:
    """The reports of a run that mistakes in its files kept from starting."""
    names = (f"{problem.file}:{problem.line}:{problem.column} #{number}" for number, problem in enumerate(problems, 1))
    return Run(
        [
            Result(problem.file, name, "qnn-cases", "", "invalid", problem.message, str(problem).splitlines()[1:])
            for problem, name in zip(problems, names, strict=True)
        ]
    )
