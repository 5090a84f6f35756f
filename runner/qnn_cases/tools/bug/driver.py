"""Shrinks a failing case, runs it, and puts what a maintainer needs into Markdown."""

import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import yaml

from qnn_cases.case.edits import without
from qnn_cases.case.variant import Variant
from qnn_cases.driver.one_case import run_variant
from qnn_cases.driver.settings import Settings
from qnn_cases.driver.supervisor import all_versions, attempt, started
from qnn_cases.errors import InputError
from qnn_cases.evaluate.records import Job
from qnn_cases.known.record import Record
from qnn_cases.loader.discovery import load_selected
from qnn_cases.outcome import ExitCode, Outcome
from qnn_cases.report.markdown import escape, escape_within, fenced, table
from qnn_cases.report.wording import describe_target
from qnn_cases.results import Result, TargetRecord
from qnn_cases.targets import Target, one_target, without_provider
from qnn_cases.text import FileNames
from qnn_cases.tools.bug.script import FAULT, Script, write_script
from qnn_cases.tools.shrink.driver import shrink
from qnn_cases.workers.pool import Pool, Worker, WorkerError

_WHAT_HAPPENS = {
    Outcome.ACCURACY: "gives wrong values",
    Outcome.ASSIGNMENT: "falls back to the CPU",
    Outcome.COMPILE: "does not compile",
    Outcome.RUN: "does not run",
    Outcome.CRASH: "crashes",
    Outcome.TIMEOUT: "hangs",
}
_TITLE_CHARACTERS = 150
_SCRIPT_LINES = 20
# No record has this name, so none can turn the failure into an xfail.
_FILE = "bug.yaml"


class BugReport(NamedTuple):
    text: str
    exit_code: ExitCode


@dataclass(frozen=True)
class _Reproduction:
    script: Script
    printed: str = ""
    shows_fault: bool = False


def bug_report(
    case: str,
    backend: str | None,
    backend_path: Path | None,
    seconds: float,
    timeout: float,
    data: Path,
    say: Callable[[str], None],
) -> BugReport:
    target = one_target(backend, backend_path)
    if not target.is_qnn:
        raise InputError("a bug report is about a QNN backend. Name one in --backend.")
    shrunk = shrink(
        case=case, backend=backend, backend_path=backend_path, seconds=seconds, timeout=timeout, data=data, say=say
    )
    if shrunk.exit_code is ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    [original] = load_selected([case]).variants
    small = Variant(Path(_FILE), original.name, yaml.safe_load(shrunk.text)["cases"][0])
    settings = Settings(timeout=timeout, run_disabled=True)
    with Pool() as pool:
        worker = pool.workers[0]
        target = started(worker, target)
        result = run_variant(worker, small, target, settings, None, Record())
        _require_backends_fault(result)
        if not result.cause:
            # A few elements are often too few to prove a cause.
            unmarked = Variant(original.folder / _FILE, original.name, without(original.resolve(target), "xfail"))
            first = run_variant(worker, unmarked, target, settings, None, Record())
            found = [
                line
                for line in first.details
                if line.startswith(("cause:", "this data cannot", "known defect", "workaround:"))
            ]
            result = replace(result, details=[*result.details, *(["before it was shrunk:", *found] if found else [])])
        reproduction = _reproduction(worker, Job.of(small, target), result, data, timeout)
        text = _markdown(result, target, all_versions(worker, [target]), shrunk.text, reproduction)
    if reproduction.script.data:
        say(f"The script loads its data from {data}. Attach that folder to the report.")
    if not reproduction.shows_fault:
        say(f"The report has no script that shows the fault: {reproduction.script.obstacle or 'it went right there'}.")
    return BugReport(text, ExitCode.OK if reproduction.shows_fault else ExitCode.FAILED)


def _require_backends_fault(result: Result) -> None:
    if not result.failed:
        raise InputError(f"'{result.name}' did not fail again, so there is nothing to report.")
    if result.is_not_backends or result.outcome not in _WHAT_HAPPENS or result.takes_more:
        raise InputError(f"'{result.name}' shows no fault of the backend: {result.outcome}: {result.message}")


def _reproduction(worker: Worker, job: Job, result: Result, folder: Path, timeout: float) -> _Reproduction:
    # The worker may have run the original case since.
    attempt(worker, job, timeout)
    file = folder / FileNames(entry.name for entry in folder.glob("*")).claim("repro", ".npz")
    try:
        script = worker.call(write_script, job, result.outcome, file.as_posix(), timeout=timeout)
    except WorkerError as error:
        return _Reproduction(Script(obstacle=f"writing it ended in {error}"))
    if script.obstacle:
        return _Reproduction(script)
    if script.data:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            file.write_bytes(script.data)
        except OSError as error:
            raise InputError(f"cannot save the script's data in {folder}: {error.strerror}.") from None
    return _tried(script, job.target, result.outcome, job.case.timeout or timeout)


def _tried(script: Script, target: Target, outcome: Outcome, timeout: float) -> _Reproduction:
    """Runs the script on the libraries that the case ran on."""
    command = [sys.executable, "-", target.provider_library, target.library]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8", "PYTHONUNBUFFERED": "1"}
    try:
        done = subprocess.run(
            command, input=script.text.encode(), capture_output=True, env=environment, timeout=timeout
        )
    except subprocess.TimeoutExpired:
        return _Reproduction(script, f"(no end within {timeout:g} s)", outcome is Outcome.TIMEOUT)
    errors = done.stderr.decode(errors="replace")
    # Python itself exits with 1.
    if done.returncode not in (0, 1):
        return _Reproduction(script, f"(the process dies, with code {done.returncode})", outcome is Outcome.CRASH)
    compared = [line for line in done.stdout.decode(errors="replace").splitlines() if "QNN gives" in line]
    fault = errors[errors.rfind(FAULT) :].splitlines()[:_SCRIPT_LINES] if FAULT in errors else []
    printed = "\n".join([*compared, *fault])
    # An error is another fault than wrong values.
    return _Reproduction(script, printed, bool(fault) and (outcome is not Outcome.ACCURACY or "QNN gives" in printed))


def _markdown(result: Result, target: Target, versions: dict[str, str], case: str, reproduction: _Reproduction) -> str:
    subject = f"{' + '.join(result.ops) or 'A model'} ({result.type}) {_WHAT_HAPPENS[result.outcome]} on {target.name}"
    # Where the libraries lie is nobody else's business.
    record = replace(TargetRecord.of(target), library="", provider_library="")
    rows = [
        [escape(name), escape(version)] for name, version in (versions | {"backend": describe_target(record)}).items()
    ]
    blocks = [
        f"# {escape_within(subject, _TITLE_CHARACTERS)}",
        table(["what", "version"], rows),
        "## What happens",
        fenced("\n".join([result.message, *result.details]), "text"),
    ]
    script = reproduction.script
    if reproduction.shows_fault:
        blocks += ["## To reproduce", "This script needs only onnxruntime, onnxruntime-qnn and numpy."]
        blocks += [fenced(script.text, "python"), "It gives:", fenced(reproduction.printed, "text")]
    if script.graph:
        blocks += ["## The model", fenced(script.graph, "text")]
    blocks += [
        "## The case",
        f"Save this as `{_FILE}`, and run it with `qnn-cases run {_FILE} --backend {without_provider(target.name)}`.",
        fenced(case, "yaml"),
    ]
    return "\n\n".join(blocks) + "\n"
