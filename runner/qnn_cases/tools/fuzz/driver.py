"""A whole search, from its flags to its exit code."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from qnn_cases.case.labels import op_labels
from qnn_cases.case.variant import Variant
from qnn_cases.driver.supervisor import started
from qnn_cases.errors import InvalidFilesError, UnavailableError
from qnn_cases.loader.discovery import load_paths
from qnn_cases.outcome import ExitCode, Outcome
from qnn_cases.targets import parse_targets
from qnn_cases.text import command_line, counted, run_command
from qnn_cases.tools.fuzz.causes import CauseGroup, Causes
from qnn_cases.tools.fuzz.findings_folder import FindingsFolder, describe
from qnn_cases.tools.fuzz.generate import parse_ops
from qnn_cases.tools.fuzz.known import KnownFindings
from qnn_cases.tools.fuzz.search import Search, SearchPlan, Tally
from qnn_cases.tools.shrink.symptom import DEFECTS
from qnn_cases.workers.pool import Pool, core_count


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
    say: Callable[[str], None],
) -> ExitCode:
    ops, targets = parse_ops(op), parse_targets(backend, backend_path)
    with Pool() as pool:
        variants, folder = _known_variants(known), FindingsFolder(out, timeout)
        targets = list({target.name: target for target in map(partial(started, pool.workers[0]), targets)}.values())
        pool.resize(jobs or (1 if any(target.is_device for target in targets) else core_count()))
        plan, causes = SearchPlan(targets, ops, seed, count, seconds, timeout), Causes(KnownFindings(variants, targets))
        say(f"Searching {', '.join(target.name for target in targets)} with seed {seed}.")
        search = Search(pool, plan, causes)
        stopped = _write_findings(search, folder, say)
    for line in summary(plan, search.tally, causes.groups, out, backend_path):
        say(line)
    if stopped or any(group.file for group in causes.groups):
        return stopped or ExitCode.FAILED
    return (
        ExitCode.OK
        if any(search.tally.outcomes[outcome] for outcome in (Outcome.PASSED, *DEFECTS))
        else ExitCode.NOTHING_RAN
    )


def _known_variants(paths: Sequence[str]) -> list[Variant]:
    if not paths:
        return []
    loaded = load_paths(paths, allow_empty=True)
    if loaded.problems:
        raise InvalidFilesError(loaded.problems)
    return loaded.variants


def _write_findings(search: Search, folder: FindingsFolder, say: Callable[[str], None]) -> ExitCode:
    """Returns the exit code of a search that was cut short, and otherwise OK."""
    try:
        for group in search.findings():
            group.file = folder.write(group.defect)
            say(f"FOUND {group.file}: {describe(group.defect)}")
    except KeyboardInterrupt:
        return ExitCode.INTERRUPTED
    except UnavailableError as error:
        say(str(error))
        return ExitCode.UNAVAILABLE
    return ExitCode.OK


def summary(
    plan: SearchPlan, tally: Tally, groups: list[CauseGroup], out: Path, backend_path: Path | None
) -> Iterator[str]:
    outcomes, tried = tally.outcomes, tally.outcomes.total()
    failed, passed = sum(outcomes[name] for name in DEFECTS), outcomes[Outcome.PASSED] + outcomes[Outcome.VACUOUS]
    invalid = outcomes[Outcome.INVALID] + outcomes[Outcome.REFERENCE]
    rate = f", {tried / tally.screening_seconds:.0f} a second" if tried else ""
    yield (
        f"Tried {counted(tried, 'graph')} in {tally.screening_seconds:.1f} s{rate}, "
        f"and shrank for {tally.shrinking_seconds:.1f} s."
    )
    yield (
        f"{passed:,} passed, {tried - passed - failed - invalid:,} did not reach the backend, "
        f"{invalid:,} were not valid on the CPU, {failed:,} failed."
    )
    for doubt, count in tally.doubts.most_common():
        yield f"  {count:,} set aside: {doubt}"
    if known := sum(group.seen for group in groups if group.is_known):
        yield f"  {known:,} left out as known"
    if tally.unexamined:
        yield f"  {tally.unexamined:,} not examined, since the search ended first"
    if tally.avoided:
        yield f"{counted(tally.avoided, 'more graph')} resembled a crash or a hang already found, and did not run."
    if not (found := [group for group in groups if group.file]):
        yield "No findings."
        return
    ops = {op for group in found for op in op_labels(group.defect.case)}
    failures = counted(sum(group.seen for group in found), "failure")
    yield f"{counted(len(found), 'finding')} in {counted(len(ops), 'op')}, from {failures}. To run them:"
    yield f"  {command_line(run_command([str(out)], [target.argument for target in plan.targets], backend_path))}"
