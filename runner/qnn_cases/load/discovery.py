"""From the paths on a command line to variants."""

import os
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from qnn_cases.errors import InputError, suggest
from qnn_cases.interchange import layout
from qnn_cases.load.files import Loaded, load_file
from qnn_cases.load.variant import Variant
from qnn_cases.resources import SUITE_FOLDER
from qnn_cases.text import printable

ARTIFACT_MARKER = ".qnn-cases.json"
"""Marks a folder that the runner dumped. A search for case files passes over it."""


def load_paths(arguments: Sequence[str]) -> Loaded:
    """Loads files, folders, ONNX test folders and `path::name` arguments; with none, the built-in suite."""
    requests = [_split(argument) for argument in arguments] or [(SUITE_FOLDER, None)]
    sources: dict[Path, _Source] = {}
    wanted: dict[Path, list[str | None]] = {}
    for root, name in requests:
        for source in _sources(root) if name is None or not root.is_dir() else _test_folders_named(root, name):
            sources.setdefault(identity := source.path.resolve(), source)
            wanted.setdefault(identity, []).append(name)
    suites = _suite_names({source.suite_path for source in sources.values()}, [root for root, _ in requests])
    loaded = Loaded()
    for identity, source in sources.items():
        found = source.load(suites[source.suite_path])
        loaded.problems += found.problems
        loaded.variants += found.variants if found.problems else _named(found, wanted[identity], source.path)
    return loaded


class _Source(NamedTuple):
    path: Path
    model: str = ""
    """The model's file name, where the path is an ONNX test folder."""

    @property
    def suite_path(self) -> Path:
        """Test folders that lie side by side make one suite."""
        return _absolute(self.path).parent if self.model else self.path

    def load(self, suite: str) -> Loaded:
        if not self.model:
            return load_file(self.path, suite)
        # This imports ONNX, which YAML files alone never need.
        from qnn_cases.load.test_folders import load_test_folder

        return load_test_folder(self.path, self.model, suite)


def _split(argument: str) -> tuple[Path, str | None]:
    file, separator, name = argument.partition("::")
    if not os.path.exists(file):  # noqa: PTH110 - unlike Path.exists, it takes a name that is too long
        raise InputError(f"no such file or folder: {file}")
    if file.lower().endswith(".onnx") and not Path(file).is_dir():
        raise InputError(f"{file} is a model. Name its test folder, or cut it into cases with `qnn-cases extract`.")
    return Path(file), name if separator else None


def _sources(root: Path) -> Iterator[_Source]:
    if not root.is_dir():
        yield _Source(root)
        return
    for parent, folders, files in os.walk(root, onerror=_refuse_unreadable):
        here = Path(parent)
        if model := layout.model_name(folders, files):
            yield _Source(here, model)
            folders[:] = [name for name in folders if not name.startswith(layout.DATA_SET_PREFIX)]
        folders[:] = sorted(name for name in folders if _is_searched(here / name))
        for name in sorted(files):
            if name.lower().endswith((".yaml", ".yml")) and not name.startswith("."):
                yield _Source(here / name)


def _test_folders_named(root: Path, name: str) -> list[_Source]:
    folders = [(layout.case_name(source.path), source) for source in _sources(root) if source.model]
    if not folders:
        raise InputError(f"{root}::{name}: '::' follows a file. Use -k to choose among the cases of a folder.")
    if found := [source for case, source in folders if case in (name, name.rpartition("[data_set_")[0])]:
        return found
    raise InputError(f"{root} has no test folder '{name}'. {suggest(name, (case for case, _ in folders))}")


def _is_searched(folder: Path) -> bool:
    foreign = (folder / ARTIFACT_MARKER).exists() or (folder / "pyvenv.cfg").exists()
    return not folder.name.startswith(".") and not foreign


def _refuse_unreadable(error: OSError) -> None:
    raise InputError(f"cannot read {error.filename}: {error.strerror}")


def _suite_names(paths: set[Path], roots: list[Path]) -> dict[Path, str]:
    """Dotted paths below the folder that all arguments share, distinct even where the dots would make two alike."""
    folders = [_absolute(root if root.is_dir() else root.parent).parts for root in roots]
    shared = len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*folders, strict=False))))
    names: dict[Path, str] = {}
    taken: set[str] = set()
    for path in sorted(paths):
        parts = (path if path.is_dir() else _absolute(path).with_suffix("")).parts
        name = stem = printable(".".join(parts[shared:]) or path.name or "tests")
        copy = 1
        while name in taken:
            copy += 1
            name = f"{stem}~{copy}"
        taken.add(name)
        names[path] = name
    return names


def _absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


def _named(loaded: Loaded, names: list[str | None], path: Path) -> list[Variant]:
    known = dict.fromkeys(name for variant in loaded.variants for name in (variant.case_name, variant.name))
    for name in names:
        if name is not None and name not in known:
            raise InputError(f"{path} has no case '{name}'. {suggest(name, known)}")
    chosen = set(names)
    return [variant for variant in loaded.variants if chosen & {None, variant.name, variant.case_name}]
