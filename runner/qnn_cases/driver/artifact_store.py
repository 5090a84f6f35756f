"""The folder of artifacts. It knows which files the runner wrote, and removes no others."""

import json
import os
import shutil
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from qnn_cases.loader.search import ARTIFACT_MARKER
from qnn_cases.text import FileNames


class ArtifactStore:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._lock = threading.Lock()
        self._names: FileNames | None = None

    def clear(self, in_use: Iterable[Path] = ()) -> None:
        """Removes what earlier runs dumped, but for the folders that hold a file which this run is about to read."""
        markers = list(self._root.glob(f"*/{ARTIFACT_MARKER}"))
        if not markers:
            return
        kept = {
            folder for file in set(in_use) if os.path.lexists(file) for folder in Path(os.path.realpath(file)).parents
        }
        for marker in markers:
            if marker.parent.resolve() not in kept and not marker.parent.is_symlink():
                # What cannot be removed stays, and the new artifacts take other names.
                with suppress(OSError):
                    _clear_folder(marker)

    def adopt(self, name: str, staged: Path) -> tuple[Path, list[str]]:
        """Moves a finished folder in, under a name that nothing there has. Returns it and its files."""
        files = sorted(path.relative_to(staged).as_posix() for path in staged.rglob("*") if path.is_file())
        folder = self._new_folder(name)
        for entry in list(staged.iterdir()):
            shutil.move(entry, folder / entry.name)
        stamps = {file: _stamp(folder / file) for file in files}
        (folder / ARTIFACT_MARKER).write_text(json.dumps(stamps), encoding="utf-8")
        return folder, files

    def _new_folder(self, name: str) -> Path:
        with self._lock:
            self._root.mkdir(parents=True, exist_ok=True)
            self._names = self._names or FileNames(entry.name for entry in self._root.iterdir())
            while True:
                # Other processes may share the root, as pytest-xdist's do.
                with suppress(FileExistsError):
                    (folder := self._root / self._names.claim(name)).mkdir()
                    return folder


def _stamp(file: Path) -> list[int]:
    status = file.lstat()
    return [status.st_size, status.st_mtime_ns]


def _is_stamp(value: object) -> bool:
    return isinstance(value, list) and list(map(type, value)) == [int, int]


def _clear_folder(marker: Path) -> None:
    """A file that was added or edited since stays, and so does the marker with it."""
    try:
        stamps = dict(json.loads(marker.read_bytes()))
    except (OSError, ValueError, TypeError):
        return
    if not stamps or not all(map(_is_stamp, stamps.values())):
        return
    for parent, _, names in os.walk(marker.parent, topdown=False):
        for file in (Path(parent, name) for name in names):
            if stamps.get(file.relative_to(marker.parent).as_posix()) == _stamp(file):
                file.unlink()
        if list(Path(parent).iterdir()) == [marker]:
            marker.unlink()
        with suppress(OSError):
            Path(parent).rmdir()
