"""Has the workers check variants for what the schema cannot see. Shape inference can crash, too."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from qnn_cases.errors import CaseError, KeyPath, Problem
from qnn_cases.load.document import read_document
from qnn_cases.load.locate import locate
from qnn_cases.load.variant import Variant
from qnn_cases.run.pool import Pool, Worker, WorkerDiedError, WorkerFunctionError

Mistake = tuple[int, CaseError, list[KeyPath]]
"""Which variant of a batch, what is wrong with it, and the mappings that it was merged from."""

_BATCH = 100


def check_variants(pool: Pool, variants: list[Variant], test_folders: bool = True) -> list[Problem]:
    """Without `test_folders`, a damaged one is left to be `invalid` when it is run, and the others still run."""
    folders = {path for path in {variant.path for variant in variants} if path.is_dir()}
    # A test folder is disabled for values that the checker would refuse.
    variants = [v for v in variants if v.path not in folders or (test_folders and "disabled" not in v.spec)]
    batches = [variants[start : start + _BATCH] for start in range(0, len(variants), _BATCH)]
    mistakes = [mistake for found in pool.map(_check_batch, batches) for mistake in found]
    return list(_problems(mistakes))


def find_mistakes(variants: list[Variant]) -> list[Mistake]:
    """Runs in a worker."""
    from qnn_cases.compile.check import Checker

    checker = Checker()
    return [
        (index, error, origins)
        for index, variant in enumerate(variants)
        for spec, origins in variant.possible_specs()
        for error in checker.errors(spec, variant.folder)
    ]


def _check_batch(worker: Worker, batch: list[Variant]) -> list[tuple[Variant, CaseError, list[KeyPath]]]:
    try:
        found: list[Mistake] = worker.call("qnn_cases.run.checking:find_mistakes", batch)
    except (WorkerDiedError, WorkerFunctionError) as error:
        if len(batch) > 1:
            return [mistake for variant in batch for mistake in _check_batch(worker, [variant])]
        cause = str(error).strip().splitlines()[-1]
        found = [(0, CaseError(f"this case cannot be built: {cause}"), [("cases", batch[0].index)])]
    return [(batch[index], error, origins) for index, error, origins in found]


def _problems(mistakes: list[tuple[Variant, CaseError, list[KeyPath]]]) -> Iterator[Problem]:
    """A mistake that many variants of a case share is reported once."""
    read = cache(read_document)
    seen: set[tuple[Path, int, KeyPath, str]] = set()
    for variant, error, origins in sorted(mistakes, key=lambda mistake: (mistake[0].path, mistake[0].name)):
        identity = variant.path, variant.index, error.path, error.message
        if identity not in seen:
            seen.add(identity)
            which = f" (in {variant.name})" if variant.name != variant.case_name else ""
            if variant.path.is_dir():
                yield Problem(str(variant.path), 0, 0, error.message + which)
            else:
                yield locate(read(variant.path), CaseError(error.message + which, error.path), origins)
