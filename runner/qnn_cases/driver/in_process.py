"""Gets one case ready to run in the caller's own process, where a debugger sees the backend."""

from pathlib import Path

from qnn_cases.driver.checking import checked
from qnn_cases.driver.supervisor import started
from qnn_cases.errors import InputError
from qnn_cases.evaluate import calls
from qnn_cases.evaluate.records import Job
from qnn_cases.loader.discovery import load_selected
from qnn_cases.targets import one_target
from qnn_cases.text import counted, some_of
from qnn_cases.workers import native_log
from qnn_cases.workers.pool import Pool


def prepared_job(case: str, backend: str | None, backend_path: Path | None, verbose: bool) -> Job:
    """A worker still proves the target, since that takes reading its log."""
    target = one_target(backend, backend_path)
    with Pool() as pool:
        loaded = load_selected([case])
        names = [variant.name for variant in loaded.valid()]
        if len(names) != 1:
            raise InputError(f"{case} has {counted(len(names), 'variant')}. Name one as FILE::NAME: {some_of(names)}")
        (variant,) = checked(pool, loaded)
        target = started(pool.workers[0], target)
    # The canary's log is verbose, and of no interest.
    with native_log.silenced():
        calls.keep_warm(target)
    return Job.of(variant, target, verbose)
