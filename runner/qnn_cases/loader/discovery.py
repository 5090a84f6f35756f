"""From the paths on a command line to variants."""

import os
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from qnn_cases import onnx_layout
from qnn_cases.case.variant import Variant
from qnn_cases.errors import InputError, Problem, suggest
from qnn_cases.loader.files import Loaded, load_file
from qnn_cases.loader.search import Source, is_record_folder, search
from qnn_cases.loader.selection import MoreTags, require_tags, select
from qnn_cases.resources import SUITE_FOLDER, SUITE_PREFIX
from qnn_cases.text import from_argument, printable


def load_selected(
    arguments: Sequence[str], keywords: str = "", tags: Sequence[str] = (), more_tags: MoreTags = lambda _: ()
) -> Loaded:
    """What the paths, `-k` and `--tag` of any command choose."""
    loaded = load_paths(arguments)
    tags = [from_argument(tag) for tag in tags]
    # A case that did not load may have the tag.
    if not loaded.problems:
        require_tags(loaded.variants, tags, more_tags)
    return Loaded(select(loaded.variants, from_argument(keywords), tags, more_tags), loaded.problems)


def load_paths(arguments: Sequence[str], allow_empty: bool = False) -> Loaded:
    """Loads files, folders, ONNX test folders and `path::name` arguments; with none, the built-in suite.

    Unless `allow_empty`, an argument without a case is refused, since the cases of the others would hide that.
    """
    requests = [_split(argument) for argument in arguments] or [(SUITE_FOLDER, None)]
    sources: dict[str, Source] = {}
    wanted: dict[str, list[str | None]] = {}
    reached: dict[Path, set[str]] = {root: set() for root, _ in requests}
    for root, name in requests:
        for source in _sources(root, name):
            identity = os.path.realpath(source.path)
            sources.setdefault(identity, source)
            wanted.setdefault(identity, []).append(name)
            reached[root].add(identity)
    suites = _suite_names(set(map(_suite_path, sources.values())), list(reached))
    loaded = Loaded()
    with_cases = set()
    for identity, source in sources.items():
        found = load_source(source, suites[_suite_path(source)])
        loaded.problems += found.problems
        loaded.variants += found.variants if found.problems else _named(found, wanted[identity], source.path)
        if found.variants:
            with_cases.add(identity)
    if loaded.variants and not loaded.problems and not allow_empty:
        for root, identities in reached.items():
            # A shell's `cases/*` names the record too.
            if identities.isdisjoint(with_cases) and not is_record_folder(root):
                raise InputError(f"{root} holds no case. Check the path, or leave it out.")
    return loaded


def load_source(source: Source, suite: str) -> Loaded:
    if source.models is None:
        return load_file(source.path, suite)
    if len(source.models) != 1:
        return Loaded(problems=[model_problem(source)])
    # This imports ONNX, which YAML files alone never need.
    from qnn_cases.loader.onnx_folders import load_onnx_folder

    return load_onnx_folder(source.path, source.models[0], suite)


def model_problem(source: Source) -> Problem:
    """Of a test folder that has no model, or several."""
    if source.models:
        fault = f"several models: {', '.join(source.models)}. Rename the one to test to {onnx_layout.MODEL}."
    else:
        fault = f"no model. Add {onnx_layout.MODEL}, or rename the data's folder."
    return Problem(str(source.path), 0, 0, f"this folder has a {onnx_layout.DATA_SET_PREFIX}* folder but {fault}")


def _suite_path(source: Source) -> Path:
    """Test folders that lie side by side make one suite."""
    return _absolute(source.path).parent if source.is_test_folder else source.path


def _split(argument: str) -> tuple[Path, str | None]:
    file, separator, name = argument.partition("::")
    if file.startswith(SUITE_PREFIX):
        file = str(SUITE_FOLDER / file.removeprefix(SUITE_PREFIX))
    if not os.path.exists(file):  # noqa: PTH110 - unlike Path.exists, it takes a name that is too long
        raise InputError(f"no such file or folder: {file}")
    if file.lower().endswith(".onnx") and not Path(file).is_dir():
        raise InputError(f"{file} is a model. Name its test folder, or cut it into cases with `qnn-cases extract`.")
    return Path(file), from_argument(name) if separator else None


def _sources(root: Path, name: str | None) -> list[Source]:
    sources = list(search(root, _refuse_unreadable))
    if name is None or not root.is_dir():
        return sources
    folders = [(onnx_layout.case_name(source.path), source) for source in sources if source.is_test_folder]
    if not folders:
        raise InputError(f"{root}::{name}: '::' follows a file. Use -k to choose among the cases of a folder.")
    if found := [source for case, source in folders if case in (name, name.rpartition("[data_set_")[0])]:
        return found
    raise InputError(f"{root} has no test folder '{name}'. {suggest(name, (case for case, _ in folders))}")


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
