"""A whole search, from its flags to its exit code."""

from collections.abc import Sequence
from pathlib import Path

import click

from qnn_cases.errors import InvalidFilesError
from qnn_cases.fuzz.causes import Causes
from qnn_cases.fuzz.folder import FindingsFolder, describe
from qnn_cases.fuzz.generate import parse_ops
from qnn_cases.fuzz.known import Known
from qnn_cases.fuzz.search import Plan, Search, TargetLostError
from qnn_cases.fuzz.summary import summary
from qnn_cases.load.discovery import load_paths
from qnn_cases.load.variant import Variant
from qnn_cases.results import EXIT_FAILED, EXIT_INTERRUPTED, EXIT_NOTHING_RAN, EXIT_UNAVAILABLE
from qnn_cases.run.driver import probe_targets
from qnn_cases.run.pool import Pool, core_count
from qnn_cases.shrink.symptom import DEFECTS
from qnn_cases.targets import parse_targets
from qnn_cases.text import printable


def fuzz(
    op: str | None,
    backend: str | None,
    backend_path: Path | None,
    seconds: float | None,
    count: int | None,
    seed: int,
    known: Sequence[str],
    timeout: float,
    jobs: int | None,
    out: Path,
) -> int:
    ops, targets = parse_ops(op), parse_targets("htp" if backend is None else backend, backend_path)
    with Pool() as pool:
        variants, folder = _known_variants(known), FindingsFolder(out, timeout)
        targets = probe_targets(pool.workers[0], targets)
        for target in targets:
            if target.unavailable:
                click.echo(printable(f"{target.name} is unavailable: {target.unavailable}"), err=True)
                return EXIT_UNAVAILABLE
        pool.resize(jobs or (1 if any(target.is_device for target in targets) else core_count()))
        plan, causes = Plan(targets, ops, seed, count, seconds, timeout), Causes(Known(variants, targets))
        click.echo(f"Searching {', '.join(target.name for target in targets)} with seed {seed}.")
        search = Search(pool, plan, causes)
        stopped = _write_findings(search, folder)
    for line in summary(plan, search.tally, causes.groups, out, backend_path):
        click.echo(printable(line))
    if stopped or any(group.file for group in causes.groups):
        return stopped or EXIT_FAILED
    return 0 if any(search.tally.outcomes[outcome] for outcome in ("passed", *DEFECTS)) else EXIT_NOTHING_RAN


def _known_variants(paths: Sequence[str]) -> list[Variant]:
    if not paths:
        return []
    loaded = load_paths(paths, allow_empty=True)
    if loaded.problems:
        raise InvalidFilesError(loaded.problems)
    return loaded.variants


def _write_findings(search: Search, folder: FindingsFolder) -> int:
    """Returns the exit code of a search that was cut short, and otherwise 0."""
    try:
        for group in search.findings():
            group.file = folder.write(group.defect)
            click.echo(printable(f"FOUND {group.file}: {describe(group.defect)}"))
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except TargetLostError as error:
        click.echo(printable(str(error)), err=True)
        return EXIT_UNAVAILABLE
    return 0
