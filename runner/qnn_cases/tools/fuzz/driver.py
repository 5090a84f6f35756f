"""A whole search, from its flags to its exit code."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

from qnn_cases.case.variant import Variant
from qnn_cases.driver.settings import DEFAULT_OUT, Settings
from qnn_cases.driver.supervisor import started
from qnn_cases.driver.whole_run import RunOptions, run_cases
from qnn_cases.errors import InputError, InvalidFilesError, UnavailableError
from qnn_cases.limits import LEAST_FOLLOW_UP_TIMEOUT
from qnn_cases.loader.discovery import load_paths
from qnn_cases.outcome import ExitCode, Outcome
from qnn_cases.results import Progress
from qnn_cases.targets import Target, parse_targets, with_providers
from qnn_cases.tools.fuzz.findings_folder import FindingsFolder, describe
from qnn_cases.tools.fuzz.generate import parse_ops
from qnn_cases.tools.fuzz.known import KnownFindings
from qnn_cases.tools.fuzz.mutate import MOST_ELEMENTS, Parents
from qnn_cases.tools.fuzz.records import SearchPlan
from qnn_cases.tools.fuzz.search import Search
from qnn_cases.tools.fuzz.summary import next_steps, summary
from qnn_cases.tools.shrink.symptom import DEFECTS
from qnn_cases.workers.pool import Pool, Worker, core_count


def fuzz(
    op: str | None,
    backend: str | None,
    provider: str | None,
    backend_path: Path | None,
    seconds: float | None,
    count: int | None,
    seed: int,
    known: Sequence[str],
    mutate: Sequence[str],
    timeout: float,
    jobs: int | None,
    out: Path,
    say: Callable[[str], None],
) -> ExitCode:
    ops, (old_targets, targets) = parse_ops(op), _old_and_new(backend, provider, backend_path)
    with ExitStack() as stack:
        pool = stack.enter_context(Pool())
        variants, originals, folder = _variants(known), _variants(mutate), FindingsFolder(out, timeout)
        targets = _started(pool.workers[0], targets)
        pool.resize(jobs or (1 if any(target.is_device for target in targets) else core_count()))
        old_workers: list[Worker] = []
        if old_targets:
            old_pool = stack.enter_context(Pool())
            old_pool.resize(len(pool.workers))
            old_workers, old_targets = old_pool.workers, _started(old_pool.workers[0], old_targets)
        parents = {target: _parents(originals, target, ops) for target in targets} if mutate else {}
        plan = SearchPlan(targets, ops, seed, count, seconds, timeout, _baselines(old_targets, targets), parents)
        search = Search(pool, old_workers, plan, KnownFindings(variants, targets))
        against = f", for what got worse since {old_targets[0].provider}," if old_targets else ""
        say(f"Searching {', '.join(target.name for target in targets)}{against} with seed {seed}.")
        stopped = _write_findings(search, folder, say)
        for line in summary(search.tally, search.causes.groups, search.seconds):
            say(line)
    files = [group.file for group in search.causes.groups if group.file]
    results = None
    if files and not stopped:
        results = out / DEFAULT_OUT
        stopped = _run(files, plan, results, jobs, backend_path)
    for line in next_steps(plan, search.causes.groups, out, results, backend_path):
        say(line)
    if stopped or files:
        return stopped or ExitCode.FAILED
    has_run = any(search.tally.outcomes[outcome] for outcome in (Outcome.PASSED, *DEFECTS))
    return ExitCode.OK if has_run else ExitCode.NOTHING_RAN


def _old_and_new(backend: str | None, provider: str | None, library: Path | None) -> tuple[list[Target], list[Target]]:
    *older, newest = [None] if provider is None else provider.split(",")
    if len(older) > 1:
        raise InputError(f"--provider {provider}: a search takes one provider, or two as OLD,NEW.")
    new = parse_targets(with_providers(backend, newest), library)
    if older and not all(target.is_qnn for target in new):
        raise InputError("the ort target has no provider to compare. Leave it out of --backend.")
    return parse_targets(with_providers(backend, older[0]), library) if older else [], new


def _started(worker: Worker, targets: Sequence[Target]) -> list[Target]:
    probed = (started(worker, target) for target in targets)
    return list({target.name: target for target in probed}.values())


def _baselines(old: Sequence[Target], new: Sequence[Target]) -> dict[Target, Target]:
    if not old:
        return {}
    if old[0].provider_library == new[0].provider_library:
        raise InputError(f"both providers are {new[0].provider}, so nothing can have got worse. Give OLD,NEW.")
    return dict(zip(new, old, strict=True))


def _variants(paths: Sequence[str]) -> list[Variant]:
    if not paths:
        return []
    loaded = load_paths(paths, allow_empty=True)
    if loaded.problems:
        raise InvalidFilesError(loaded.problems)
    return loaded.variants


def _parents(variants: Sequence[Variant], target: Target, ops: Sequence[str]) -> Parents:
    if not (parents := Parents(variants, target, ops)):
        raise InputError(
            f"--mutate: no case there can be mutated. That takes an `op` or `nodes`, among those of --op if it is "
            f"given, with at most {MOST_ELEMENTS:,} elements and outputs that the CPU can check."
        )
    return parents


def _write_findings(search: Search, folder: FindingsFolder, say: Callable[[str], None]) -> ExitCode:
    """Returns the exit code of a search that was cut short, and otherwise OK."""
    try:
        for group in search.findings():
            assert group.finding
            group.file = folder.write(group.finding)
            say(f"FOUND {group.file}: {describe(group.finding)}")
    except KeyboardInterrupt:
        return ExitCode.INTERRUPTED
    except UnavailableError as error:
        say(str(error))
        return ExitCode.UNAVAILABLE
    return ExitCode.OK


def _run(files: list[Path], plan: SearchPlan, out: Path, jobs: int | None, backend_path: Path | None) -> ExitCode:
    """Runs the findings as `run` would, which gives `accept` the results that it needs."""
    backend = ",".join(target.argument for target in plan.targets)
    settings = Settings(timeout=max(plan.timeout, LEAST_FOLLOW_UP_TIMEOUT), backend_path=backend_path)
    with Pool() as pool:
        run = run_cases(pool, RunOptions(list(map(str, files)), backend, jobs=jobs, settings=settings), out, Progress())
    return ExitCode.INTERRUPTED if run.interrupted else ExitCode.OK
