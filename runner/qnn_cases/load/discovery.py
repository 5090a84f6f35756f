"""From the paths on a command line to variants."""

import os
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from qnn_cases.errors import InputError, suggest
from qnn_cases.load.files import Loaded, load_file
from qnn_cases.load.variant import Variant
from qnn_cases.resources import SUITE_FOLDER
from qnn_cases.text import printable

ARTIFACT_MARKER = ".qnn-cases.json"
"""Marks a folder that the runner dumped. A search for case files passes over it."""


def load_paths(arguments: Sequence[str]) -> Loaded:
    """Loads files, folders and `file::name` arguments; with none, the built-in suite."""
    requests = [_split(argument) for argument in arguments] or [(SUITE_FOLDER, None)]
    paths: dict[Path, Path] = {}
    wanted: dict[Path, list[str | None]] = {}
    for root, name in requests:
        for path in _case_files(root):
            paths.setdefault(path.resolve(), path)
            wanted.setdefault(path.resolve(), []).append(name)
    suites = _suite_names(list(paths.values()), [root for root, _ in requests])
    loaded = Loaded()
    for identity, path in paths.items():
        from_file = load_file(path, suites[path])
        loaded.problems += from_file.problems
        loaded.variants += from_file.variants if from_file.problems else _named(from_file, wanted[identity], path)
    return loaded


def _split(argument: str) -> tuple[Path, str | None]:
    file, separator, name = argument.partition("::")
    if not os.path.exists(file):  # noqa: PTH110 - unlike Path.exists, it takes a name that is too long
        raise InputError(f"no such file or folder: {file}")
    if separator and Path(file).is_dir():
        raise InputError(f"{argument}: '::' follows a file. Use -k to choose among the cases of a folder.")
    return Path(file), name if separator else None


def _case_files(root: Path) -> Iterator[Path]:
    if not root.is_dir():
        yield root
        return
    for parent, folders, files in os.walk(root, onerror=_refuse_unreadable):
        here = Path(parent)
        folders[:] = sorted(name for name in folders if _is_searched(here / name))
        for name in sorted(files):
            if name.lower().endswith((".yaml", ".yml")) and not name.startswith("."):
                yield here / name


def _is_searched(folder: Path) -> bool:
    foreign = (folder / ARTIFACT_MARKER).exists() or (folder / "pyvenv.cfg").exists()
    return not folder.name.startswith(".") and not foreign


def _refuse_unreadable(error: OSError) -> None:
    raise InputError(f"cannot read {error.filename}: {error.strerror}")


def _suite_names(paths: list[Path], roots: list[Path]) -> dict[Path, str]:
    """Dotted paths below the folder that all arguments share, distinct even where the dots would make two alike."""
    folders = [_absolute(root if root.is_dir() else root.parent).parts for root in roots]
    shared = len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*folders, strict=False))))
    names: dict[Path, str] = {}
    taken: set[str] = set()
    for path in sorted(paths):
        name = stem = printable(".".join(_absolute(path).with_suffix("").parts[shared:]))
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
