"""Finds the case files and ONNX test folders below a folder, for every command and for pytest.

pytest may load this in a project that has no cases, so it imports nothing heavy.
"""

import os
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from qnn_cases import onnx_layout

ARTIFACT_MARKER = ".qnn-cases.json"
"""Marks a folder that the runner dumped. A search passes over it."""

RECORD_FOLDER, DEFECTS_FILE, SETUPS_FILE = "known", "defects.yaml", "setups.yaml"

_MARKERS_OF_UNSEARCHED_FOLDERS = (ARTIFACT_MARKER, "pyvenv.cfg", "conda-meta/history")
_UNSEARCHED_NAMES = ("node_modules", "__pycache__")


class Source(NamedTuple):
    path: Path
    models: tuple[str, ...] | None = None
    """None for a case file. For an ONNX test folder, the files that could be its model: a sound one has one."""

    @property
    def is_test_folder(self) -> bool:
        return self.models is not None


def has_yaml_suffix(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml"))


def search(
    root: Path,
    on_error: Callable[[OSError], None] | None = None,
    is_left_out: Callable[[Path], bool] = lambda _: False,
) -> Iterator[Source]:
    """Links are followed last, so a folder that several paths lead to is found once, under its own name."""
    if not root.is_dir():
        yield Source(root)
        return
    if is_record_folder(root):
        return
    visited: set[str] = set()
    starts = deque([root])
    while starts:
        for parent, folders, files in os.walk(starts.popleft(), onerror=on_error):
            here = Path(parent)
            identity = os.path.realpath(here)
            if identity in visited:
                folders.clear()
                continue
            visited.add(identity)
            if any(map(onnx_layout.is_data_set, folders)):
                yield Source(here, onnx_layout.model_names(files))
            for name in sorted(files):
                if has_yaml_suffix(name) and not name.startswith("."):
                    yield Source(here / name)
            folders[:] = sorted(name for name in folders if _is_searched(here / name) and not is_left_out(here / name))
            starts.extend(here / name for name in folders if (here / name).is_symlink())


def is_record_folder(folder: Path) -> bool:
    """Whether it holds a record of known results, whose YAML files are no case files."""
    return all(os.path.lexists(folder / name) for name in (DEFECTS_FILE, SETUPS_FILE))


def leads_back_up(folder: Path) -> bool:
    """Whether it is a link to a folder that holds it."""
    if not folder.is_symlink():
        return False
    return folder.parent.resolve().is_relative_to(os.path.realpath(folder))


def _is_searched(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name in _UNSEARCHED_NAMES or onnx_layout.is_data_set(folder.name):
        return False
    if leads_back_up(folder) or is_record_folder(folder):
        return False
    return not any(os.path.lexists(folder / marker) for marker in _MARKERS_OF_UNSEARCHED_FOLDERS)
