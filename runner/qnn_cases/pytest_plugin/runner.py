"""The worker that serves one pytest process. Under pytest-xdist each has its own, on its own machine."""

from contextlib import ExitStack, chdir, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import pytest
from filelock import FileLock

from qnn_cases.errors import InputError, InvalidFilesError
from qnn_cases.load.digest import files_in_use
from qnn_cases.load.discovery import load_source
from qnn_cases.load.variant import Variant
from qnn_cases.results import Result
from qnn_cases.run.artifact_store import ArtifactStore
from qnn_cases.run.checking import check_variants
from qnn_cases.run.output import LOCK_FILE
from qnn_cases.run.pool import Pool
from qnn_cases.run.settings import DEFAULT_TIMEOUT, Settings, dump_settings
from qnn_cases.run.supervisor import probe_target, run_variant
from qnn_cases.search import Source
from qnn_cases.targets import Target, parse_targets

_RUNNER = pytest.StashKey["Runner"]()


class Runner:
    def __init__(self, config: pytest.Config) -> None:
        # Paths stay as short as the user wrote them, and other tests may leave the working directory elsewhere.
        self._home = config.invocation_params.dir
        self._settings = _settings(config)
        library = self._settings.backend_path
        if library and not (self._home / library).exists():
            raise InputError(f"--qnn-backend-path: no such file or folder: {library}")
        self.targets = parse_targets(config.getoption("qnn_backend") or "htp", library and self._home / library)
        """As they were asked for, which is the same on every machine."""
        self._probed: dict[Target, Target] = {}
        self._variants: list[Variant] = []
        self._held = ExitStack()
        self._pool = self._held.enter_context(Pool())
        config.add_cleanup(self._held.close)

    @classmethod
    def of(cls, config: pytest.Config) -> "Runner":
        if _RUNNER not in config.stash:
            config.stash[_RUNNER] = cls(config)
        return config.stash[_RUNNER]

    def load(self, source: Source, suite: str) -> list[Variant]:
        """Raises with every mistake in the file."""
        if source.path.is_relative_to(self._home):
            source = source._replace(path=source.path.relative_to(self._home))
        with chdir(self._home):
            loaded = load_source(source, suite)
            self._variants += loaded.variants
            if problems := [*loaded.problems, *check_variants(self._pool, loaded.variants, test_folders=False)]:
                raise InvalidFilesError(problems)
        return loaded.variants

    def probed(self, target: Target) -> Target:
        if target not in self._probed:
            self._probed[target] = probe_target(self._pool.workers[0], target)
        return self._probed[target]

    def run(self, variant: Variant, target: Target) -> Result:
        with chdir(self._home):
            return run_variant(self._pool.workers[0], variant, self.probed(target), self._settings, self._store)

    @cached_property
    def _store(self) -> ArtifactStore:
        store = ArtifactStore(self._settings.artifacts)
        folder = self._home / self._settings.artifacts
        if self._settings.dump == "none" and not folder.exists():
            return store
        # If another pytest holds the lock, the artifacts there are its own, and ours take other names beside them.
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            self._held.enter_context(FileLock(folder / LOCK_FILE, timeout=0))
            store.clear(files_in_use(self._variants))
        return store


def _settings(config: pytest.Config) -> Settings:
    out, library = (config.getoption(name) for name in ("qnn_out", "qnn_backend_path"))
    settings = dump_settings(Path(out) if out else None, config.getoption("qnn_dump"))
    # Each process clears its own folder, so none removes what another, or `qnn-cases run`, has written.
    folder = f"pytest-{config.workerinput['workerid']}" if hasattr(config, "workerinput") else "pytest"
    return replace(
        settings,
        artifacts=settings.artifacts / folder,
        run_disabled=config.getoption("qnn_run_disabled"),
        isolate=config.getoption("qnn_isolate"),
        timeout=config.getoption("qnn_timeout") or DEFAULT_TIMEOUT,
        backend_path=Path(library) if library else None,
    )
