"""The workers that serve one pytest process. Under pytest-xdist each has its own, on its own machine."""

from contextlib import ExitStack, chdir, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import pytest
from filelock import FileLock

from qnn_cases.case.variant import Variant
from qnn_cases.driver.artifact_store import ArtifactStore
from qnn_cases.driver.checking import checked
from qnn_cases.driver.one_case import run_variant
from qnn_cases.driver.output_folder import LOCK_FILE
from qnn_cases.driver.settings import DEFAULT_OUT, Settings, artifacts_from_variables, dump_settings
from qnn_cases.driver.supervisor import probe_target
from qnn_cases.errors import InputError
from qnn_cases.known.record import Record
from qnn_cases.limits import DEFAULT_TIMEOUT
from qnn_cases.loader.digest import files_in_use
from qnn_cases.loader.discovery import load_source
from qnn_cases.loader.search import Source
from qnn_cases.results import Result
from qnn_cases.targets import Target, parse_targets, with_providers
from qnn_cases.workers.pool import Pool, Worker

_RUNNER = pytest.StashKey["Runner"]()


class Runner:
    def __init__(self, config: pytest.Config) -> None:
        # Paths stay as short as the user wrote them, and other tests may leave the working directory elsewhere.
        self._home = config.invocation_params.dir
        self._artifacts, self._settings = _settings(config)
        library = self._settings.backend_path
        if library and not (self._home / library).exists():
            raise InputError(f"--qnn-backend-path: no such file or folder: {library}")
        backend = with_providers(config.getoption("qnn_backend") or "htp", config.getoption("qnn_provider"))
        self.targets = parse_targets(backend, library and self._home / library)
        """As they were asked for, which is the same on every machine."""
        self._probed: dict[Target, Target] = {}
        self._record = Record(self._settings.known and self._home / self._settings.known)
        self._variants: list[Variant] = []
        self._held = ExitStack()
        self._pool = self._held.enter_context(Pool())
        self._pools = {self.targets[0].provider_choice: self._pool}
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
            self._record.read_for(loaded.variants)
            return checked(self._pool, loaded, jobs=1, test_folders=False)

    def probed(self, target: Target) -> Target:
        if target not in self._probed:
            try:
                with chdir(self._home):
                    self._probed[target] = probe_target(self._worker(target), target)
            except InputError as error:
                self._probed[target] = replace(target, unavailable=str(error))
        return self._probed[target]

    def run(self, variant: Variant, target: Target) -> Result:
        with chdir(self._home):
            return run_variant(
                self._worker(target), variant, self.probed(target), self._settings, self._store, self._record
            )

    def _worker(self, target: Target) -> Worker:
        """One for each provider, since pytest goes from one to the next with every case."""
        if target.provider_choice not in self._pools:
            self._pools[target.provider_choice] = self._held.enter_context(Pool())
        return self._pools[target.provider_choice].workers[0]

    @cached_property
    def _store(self) -> ArtifactStore:
        store = ArtifactStore(self._artifacts)
        folder = self._home / self._artifacts
        if self._settings.dump == "none" and not folder.exists():
            return store
        # If another pytest holds the lock, the artifacts there are its own, and ours take other names beside them.
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            self._held.enter_context(FileLock(folder / LOCK_FILE, timeout=0))
            store.clear(files_in_use(self._variants))
        return store


def _settings(config: pytest.Config) -> tuple[Path, Settings]:
    """The folder for artifacts, and the rest."""
    out, library, known = (config.getoption(name) for name in ("qnn_out", "qnn_backend_path", "qnn_known"))
    root = Path(out, "artifacts") if out else artifacts_from_variables() or DEFAULT_OUT / "artifacts"
    # Each process clears its own folder, so none removes what another, or `qnn-cases run`, has written.
    folder = f"pytest-{config.workerinput['workerid']}" if hasattr(config, "workerinput") else "pytest"
    return root / folder, replace(
        dump_settings(None, root / folder, config.getoption("qnn_dump")),
        run_disabled=config.getoption("qnn_run_disabled"),
        known=Path(known) if known else None,
        isolate=config.getoption("qnn_isolate"),
        timeout=config.getoption("qnn_timeout") or DEFAULT_TIMEOUT,
        backend_path=Path(library) if library else None,
    )
