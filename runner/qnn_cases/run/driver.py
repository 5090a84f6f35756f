"""A whole run: load, check, probe, run, and collect."""

import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from qnn_cases import __version__
from qnn_cases.errors import InvalidFilesError, Problem
from qnn_cases.load.digest import Digests, files_in_use
from qnn_cases.load.discovery import load_selected
from qnn_cases.load.selection import take_shard
from qnn_cases.load.variant import Variant
from qnn_cases.report.terminal import Reporter
from qnn_cases.results import Result, Run
from qnn_cases.run.artifact_store import ArtifactStore
from qnn_cases.run.checking import check_variants
from qnn_cases.run.output import Failed
from qnn_cases.run.pool import Pool, Worker, core_count
from qnn_cases.run.schedule import schedule
from qnn_cases.run.settings import Settings
from qnn_cases.run.supervisor import probe_target, run_variant
from qnn_cases.targets import Target, platform_names

# A worker takes as long to start as this many small cases take to run.
_CASES_WORTH_A_WORKER = 2


@dataclass(frozen=True)
class Request:
    paths: Sequence[str] = ()
    targets: Sequence[Target] = (Target("htp"),)
    keywords: str = ""
    tags: Sequence[str] = ()
    shard: tuple[int, int] | None = None
    only: Failed | None = None
    """What --last-failed leaves. An empty name for a target stands for any."""
    jobs: int | None = None
    stop_at_first_failure: bool = False
    shuffle: int | None = None
    settings: Settings = field(default_factory=Settings)


def load_checked(pool: Pool, paths: Sequence[str], keywords: str = "", tags: Sequence[str] = ()) -> list[Variant]:
    """The selected variants. Raises with every mistake in them."""
    loaded = load_selected(paths, keywords, tags)
    return checked(pool, loaded.variants, loaded.problems)


def checked(
    pool: Pool, variants: list[Variant], known: list[Problem], jobs: int | None = None, test_folders: bool = True
) -> list[Variant]:
    """Also grows the pool to the size that this many variants are worth."""
    pool.resize(min(jobs, len(variants)) if jobs else min(core_count(), len(variants) // _CASES_WORTH_A_WORKER))
    if problems := [*known, *check_variants(pool, variants, test_folders)]:
        raise InvalidFilesError(problems)
    return variants


def probe_targets(worker: Worker, targets: Sequence[Target]) -> list[Target]:
    """Without those that turn out to be the same, as `htp` and `htp:v73` are on the simulator."""
    return list({probed.name: probed for probed in (probe_target(worker, target) for target in targets)}.values())


def all_versions(worker: Worker) -> dict[str, str]:
    libraries: dict[str, str] = worker.call("qnn_cases.execute.probe:versions")
    return {"qnn-cases": __version__, **libraries, "platform": platform_names()[0]}


def target_record(target: Target) -> dict[str, Any]:
    return {key: getattr(target, key) for key in ("name", "backend", "arch", "simulator", "sdk", "unavailable")}


class Driver:
    """Holds what has finished, so that a run can be reported however it ends."""

    def __init__(self, request: Request, reporter: Reporter) -> None:
        self._request, self._reporter = request, reporter
        self._started, self._clock = datetime.now(UTC), time.perf_counter()
        self._store = ArtifactStore(request.settings.artifacts)
        self._digests = Digests()
        self._stop = threading.Event()
        self._versions: dict[str, str] = {}
        self._targets: list[Target] = []
        self._shard: dict[str, Any] | None = None
        self._results: list[tuple[int, Result]] = []

    def execute(self, pool: Pool) -> None:
        variants = self._load(pool)
        self._targets = probe_targets(pool.workers[0], self._request.targets)
        self._versions = all_versions(pool.workers[0])
        if self._request.jobs is None and any(target.is_device for target in self._targets):
            pool.resize(1)
        self._store.clear(files_in_use(variants))
        work = {id(variant): (index, self._targets_for(variant)) for index, variant in enumerate(variants)}
        self._reporter.start(self._targets, self._versions, sum(len(targets) for _, targets in work.values()))

        def run_on_targets(worker: Worker, variant: Variant) -> list[Result]:
            index, targets = work[id(variant)]
            return list(self._run_on(worker, variant, index, targets))

        for results in pool.map(run_on_targets, self._until_stopped(schedule(variants, self._request.shuffle))):
            for result in results:
                self._reporter.advance(result)

    def run(self, interrupted: bool = False) -> Run:
        return Run(
            [result for _, result in sorted(self._results, key=lambda entry: entry[0])],
            self._started.isoformat(timespec="seconds"),
            round(time.perf_counter() - self._clock, 3),
            self._versions,
            [target_record(target) for target in self._targets],
            self._shard,
            interrupted,
            written_by="run",
        )

    def _load(self, pool: Pool) -> list[Variant]:
        request = self._request
        loaded = load_selected(request.paths, request.keywords, request.tags)
        variants = loaded.variants
        if request.only is not None:
            failed = {entry[:2] for entry in request.only}
            files = {path: str(path.resolve()) for path in {variant.path for variant in variants}}
            variants = [variant for variant in variants if (files[variant.path], variant.name) in failed]
        if request.shard:
            digest = self._digests.of_selection(variants)
            self._shard = {"index": request.shard[0], "count": request.shard[1], "selection": digest}
            variants = take_shard(variants, *request.shard)
        return checked(pool, variants, loaded.problems, request.jobs, test_folders=False)

    def _targets_for(self, variant: Variant) -> list[Target]:
        if (only := self._request.only) is None:
            return self._targets
        file = str(Path(variant.path).resolve())
        return [t for t in self._targets if (file, variant.name, t.name) in only or (file, variant.name, "") in only]

    def _run_on(self, worker: Worker, variant: Variant, index: int, targets: list[Target]) -> Iterator[Result]:
        variant_digest = self._digests.of_variant(variant)
        for target in targets:
            digest = self._digests.of_resolved(variant, target)
            result = run_variant(worker, variant, target, self._request.settings, self._store)
            result = replace(result, digest=digest, variant_digest=variant_digest)
            self._results.append((index, result))
            yield result
            if result.failed and self._request.stop_at_first_failure:
                self._stop.set()
                return

    def _until_stopped(self, variants: list[Variant]) -> Iterator[Variant]:
        return (variant for variant in variants if not self._stop.is_set())
