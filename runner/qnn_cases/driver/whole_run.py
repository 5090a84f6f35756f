"""A whole run: load, check, probe, run, and collect."""

import os
import random
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from qnn_cases.case.variant import Variant
from qnn_cases.driver.ahead import LONG_CASE_ELEMENTS, Group, grouped, run_ahead
from qnn_cases.driver.artifact_store import ArtifactStore
from qnn_cases.driver.by_products import ByProducts
from qnn_cases.driver.checking import checked
from qnn_cases.driver.one_case import plan, run_planned
from qnn_cases.driver.output_folder import Failed, claim_output_folder, last_failed, refusal, write_reports
from qnn_cases.driver.settings import Settings
from qnn_cases.driver.supervisor import all_versions, probe_targets, with_installed_build
from qnn_cases.errors import InputError, InvalidFilesError, NothingToRunError
from qnn_cases.known.record import Record
from qnn_cases.loader.digest import Digests, files_in_use
from qnn_cases.loader.files import Loaded
from qnn_cases.loader.selection import parse_shard, take_shard
from qnn_cases.results import Progress, Result, Run, Shard, TargetRecord
from qnn_cases.targets import Target, parse_targets, with_providers, without_provider
from qnn_cases.workers.pool import Pool, Worker

_Task = tuple[int, Variant, list[Target]]
"""A variant's place in the files, the variant, and the targets that one worker runs it on."""


@dataclass(frozen=True)
class RunOptions:
    paths: Sequence[str] = ()
    backend: str | None = None
    provider: str | None = None
    keywords: str = ""
    tags: Sequence[str] = ()
    shard: str | None = None
    last_failed: bool = False
    exit_first: bool = False
    jobs: int | None = None
    shuffle: int | None = None
    settings: Settings = field(default_factory=Settings)


def run_cases(pool: Pool, options: RunOptions, out: Path | None, progress: Progress) -> Run:
    """Writes the reports into `out` however the run ends. Ctrl-C ends it with `interrupted` set."""
    with claim_output_folder(out) if out else nullcontext():
        driver = _Driver(options, out, progress)
        try:
            driver.execute(pool)
        except KeyboardInterrupt:
            driver.interrupted = True
        except InvalidFilesError as error:
            if out:
                write_reports(out, refusal(error.problems))
            raise
        finally:
            progress.stop()
            pool.close()
        run = driver.run()
        if out:
            write_reports(out, run)
    return run


class _Driver:
    """Holds what has finished, so that a run can be reported however it ends."""

    def __init__(self, options: RunOptions, out: Path | None, progress: Progress) -> None:
        self._options, self._progress = options, progress
        self._started, self._clock = datetime.now(UTC), time.perf_counter()
        self._store = ArtifactStore(options.settings.artifacts) if options.settings.artifacts else None
        self._only = _earlier_failures(out) if options.last_failed else None
        self._digests = Digests()
        self._record = Record(options.settings.known)
        self._stop = threading.Event()
        self._versions: dict[str, str] = {}
        self._targets: list[Target] = []
        self._shard: Shard | None = None
        self._results: list[tuple[tuple[int, int], Result]] = []
        self._total = 0
        self.interrupted = False

    def execute(self, pool: Pool) -> None:
        options = self._options
        wanted = parse_targets(with_providers(self._backend(), options.provider), options.settings.backend_path)
        wanted = list(map(with_installed_build, wanted))
        variants = self._load(pool)
        self._by_products = ByProducts(options.settings, self._record)
        self._targets = probe_targets(pool.workers[0], wanted)
        self._versions = all_versions(pool.workers[0], self._targets)
        if options.jobs is None and any(target.is_device for target in self._targets):
            pool.resize(1)
        if self._store:
            self._store.clear(files_in_use(variants))
        work = [(index, variant, self._targets_for(variant)) for index, variant in enumerate(variants)]
        self._total = sum(len(targets) for _, _, targets in work)
        self._progress.start([TargetRecord.of(target) for target in self._targets], self._versions, self._total)
        tasks = (
            [(index, plan(variant, target, options.settings, self._record)) for target in targets]
            for index, variant, targets in self._tasks(work)
        )
        groups = grouped(tasks, self._total, len(pool.workers), options.settings)
        until_stopped = (group for group in groups if not self._stop.is_set())
        for results in pool.map(lambda worker, group: list(self._run_on(worker, group)), until_stopped):
            for result in results:
                self._progress.advance(result)

    def _tasks(self, work: list[_Task]) -> Iterator[_Task]:
        """One provider after another, since a worker must restart for each. The one that was probed last is first."""
        by_variant = {id(task[1]): task for task in work}
        order = [by_variant[id(variant)] for variant in schedule([task[1] for task in work], self._options.shuffle)]
        choices = list(dict.fromkeys(target.provider_choice for target in self._targets if target.is_qnn)) or [""]
        turns = {target: target.provider_choice if target.is_qnn else choices[0] for target in self._targets}
        for choice in reversed(choices):
            for index, variant, targets in order:
                own = [target for target in targets if turns[target] == choice]
                if own:
                    yield index, variant, own

    def run(self) -> Run:
        return Run(
            [result for _, result in sorted(self._results, key=lambda entry: entry[0])],
            self._started.isoformat(timespec="seconds"),
            round(time.perf_counter() - self._clock, 3),
            self._versions,
            [TargetRecord.of(target) for target in self._targets],
            self._shard,
            self.interrupted,
            written_by="run",
            not_reached=self._total - len(self._results) if self._stop.is_set() else 0,
        )

    def _backend(self) -> str | None:
        if self._only is None or self._options.backend:
            return self._options.backend
        names = {target for _, _, target in self._only}
        return ",".join(sorted(names if self._options.provider is None else set(map(without_provider, names))))

    def _load(self, pool: Pool) -> list[Variant]:
        options, paths = self._options, self._options.paths
        shard = None if options.shard is None else parse_shard(options.shard)
        if self._only is not None and not paths:
            paths = sorted({_shortest(Path(file)) for file, _, _ in self._only})
        loaded = self._record.load(paths, options.keywords, options.tags)
        variants = loaded.variants
        if self._only is not None:
            failed = {entry[:2] for entry in self._only}
            files = {path: str(path.resolve()) for path in {variant.path for variant in variants}}
            variants = [variant for variant in variants if (files[variant.path], variant.name) in failed]
        if shard:
            self._shard = Shard(*shard, self._digests.of_selection(variants))
            variants = take_shard(variants, *shard)
        return checked(pool, Loaded(variants, loaded.problems), options.jobs, test_folders=False)

    def _targets_for(self, variant: Variant) -> list[Target]:
        if self._only is None or self._options.backend:
            return self._targets
        file = str(variant.path.resolve())
        return [
            target
            for target in self._targets
            if any((file, variant.name, name) in self._only for name in _names_on_record(target))
        ]

    def _run_on(self, worker: Worker, group: Group) -> Iterator[Result]:
        settings = self._options.settings
        indices, cases = [index for index, _ in group], [planned for _, planned in group]
        if len(set(indices)) > 1:
            cases = run_ahead(worker, cases, settings)
        for index, planned in zip(indices, cases, strict=True):
            variant, target = planned.variant, planned.target
            digest, variant_digest = self._digests.of_resolved(variant, target), self._digests.of_variant(variant)
            result = run_planned(worker, planned, settings, self._store)
            result = self._by_products.added_to(result, worker, variant, target)
            result = replace(result, digest=digest, variant_digest=variant_digest)
            self._results.append(((index, self._targets.index(target)), result))
            yield result
            if result.failed and self._options.exit_first:
                self._stop.set()
                return


def _earlier_failures(out: Path | None) -> Failed:
    if out is None:
        raise InputError("last_failed needs the folder of the earlier run. Give `out`.")
    failures = {entry for entry in last_failed(out) if Path(entry[0]).exists()}
    if not failures:
        raise NothingToRunError(f"No failure is on record in {out}.")
    return failures


def _names_on_record(target: Target) -> tuple[str, ...]:
    """The earlier run may have had more providers than this one, or fewer."""
    plain = without_provider(target.name)
    return plain, f"{plain}@{target.provider}"


def _shortest(file: Path) -> str:
    return os.fspath(file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file)


def schedule(variants: list[Variant], shuffle: int | None = None) -> list[Variant]:
    """Long cases go first, so that no worker is left alone with one at the end."""
    if shuffle is not None:
        return random.Random(shuffle).sample(variants, len(variants))
    return sorted(variants, key=lambda variant: -max(variant.elements, LONG_CASE_ELEMENTS))
