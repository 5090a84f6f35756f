"""Has the workers check variants for what the schema cannot see. Shape inference can crash, too."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from qnn_cases.case.variant import Variant
from qnn_cases.errors import CaseError, InvalidFilesError, KeyPath, Problem
from qnn_cases.evaluate import calls
from qnn_cases.loader.document import read_document
from qnn_cases.loader.files import Loaded
from qnn_cases.loader.locate import locate
from qnn_cases.workers.pool import Pool, Worker, WorkerError, core_count

_BATCH = 100
# A worker takes as long to start as this many small cases take to run.
_CASES_WORTH_A_WORKER = 2


class _Mistake(NamedTuple):
    variant: Variant
    error: CaseError
    origins: list[KeyPath]


def checked(pool: Pool, loaded: Loaded, jobs: int | None = None, test_folders: bool = True) -> list[Variant]:
    """The variants. Raises with every mistake in them, and grows the pool to the size that they are worth.

    Without `test_folders`, a damaged one is left to be `invalid` when it is run, and the others still run.
    """
    count = len(loaded.variants)
    pool.resize(min(jobs, count) if jobs else min(core_count(), count // _CASES_WORTH_A_WORKER))
    folders = {path for path in {variant.path for variant in loaded.variants} if path.is_dir()}
    # A test folder is disabled for values that the checker would refuse. A sweep that does not suit a case is skipped.
    variants = [
        variant
        for variant in loaded.variants
        if not variant.sweep and (variant.path not in folders or (test_folders and not variant.case().disabled))
    ]
    batches = [variants[start : start + _BATCH] for start in range(0, len(variants), _BATCH)]
    mistakes = [mistake for found in pool.map(_check_batch, batches) for mistake in found]
    problems = [*loaded.problems, *_problems(mistakes)]
    if problems:
        raise InvalidFilesError(problems)
    return loaded.variants


def _check_batch(worker: Worker, batch: list[Variant]) -> list[_Mistake]:
    try:
        found = worker.call(calls.find_mistakes, batch)
    except WorkerError as error:
        if len(batch) > 1:
            return [mistake for variant in batch for mistake in _check_batch(worker, [variant])]
        found = [(0, CaseError(f"this case cannot be built: {error}"), [("cases", batch[0].index)])]
    return [_Mistake(batch[index], mistake, origins) for index, mistake, origins in found]


def _problems(mistakes: list[_Mistake]) -> Iterator[Problem]:
    """A mistake that many variants of a case share is reported once."""
    read = cache(read_document)
    seen: set[tuple[Path, int, KeyPath, str]] = set()
    for variant, error, origins in sorted(mistakes, key=lambda mistake: (mistake.variant.path, mistake.variant.name)):
        identity = variant.path, variant.index, error.path, error.message
        if identity not in seen:
            seen.add(identity)
            which = f" (in {variant.name})" if variant.name != variant.case_name else ""
            if variant.path.is_dir():
                yield Problem(str(variant.path), 0, 0, error.message + which)
            else:
                yield locate(read(variant.path), CaseError(error.message + which, error.path), origins)
