"""Finds the record that belongs to a case, and what it says of a variant on a target."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from qnn_cases.case.variant import Variant
from qnn_cases.errors import InputError
from qnn_cases.known.folder import RecordFolder
from qnn_cases.known.model import Defect, Entry, distance, setup_of
from qnn_cases.loader.discovery import load_selected
from qnn_cases.loader.files import Loaded
from qnn_cases.loader.search import RECORD_FOLDER, has_yaml_suffix, is_record_folder
from qnn_cases.results import TargetRecord
from qnn_cases.targets import Target

DEFECT_TAG = "defect"
"""Every variant has this tag for which the record names a defect, on any setup."""


class Place(NamedTuple):
    """A record, and what it calls one case file."""

    folder: RecordFolder
    file: str


class Known(NamedTuple):
    """What is on record for one variant, from the setup that is nearest to a target."""

    setup: Target
    is_exact: bool
    entry: Entry | None
    defect: Defect | None


class Record:
    """The record beside each case file, with a user's own on top."""

    def __init__(self, own: Path | None = None, may_be_new: bool = False) -> None:
        if own and not may_be_new and not is_record_folder(own):
            raise InputError(f"--known {own} holds no record. `qnn-cases accept RESULTS --known {own}` starts one.")
        self._folders: dict[Path, RecordFolder] = {}
        self._own = RecordFolder(_real(own), self._defects_below) if own else None
        self._beside = cache(self._folder_beside)
        self.places = cache(self._places)
        self._nearest_first = cache(_nearest_first)

    def load(self, arguments: Sequence[str], keywords: str = "", tags: Sequence[str] = ()) -> Loaded:
        """What the paths, `-k` and `--tag` of a command choose."""
        loaded = load_selected(arguments, keywords, tags, self.tags)
        self.read_for(loaded.variants)
        return loaded

    def read_for(self, variants: Iterable[Variant]) -> None:
        """Raises for any mistake in what these variants will need."""
        for path in {variant.path for variant in variants}:
            for folder, file in self.places(path):
                folder.entries(file)
                # A mistake in either would otherwise show only once cases are running.
                _ = folder.setups, folder.defects

    def lookup(self, path: Path, name: str, target: Target | TargetRecord) -> Known | None:
        """None where no setup of this backend is on record for the variant."""
        places = self.places(path)
        if not places:
            return None
        wanted = setup_of(target)
        for (folder, file), setup in self._nearest_first(places, wanted):
            if (file, name) in folder.setups[setup]:
                entry = folder.entries(file).get(name, {}).get(setup)
                return Known(setup, setup == wanted, entry, folder.defect(entry.defect) if entry else None)
        return None

    def on_other_releases(self, variant: Variant, target: Target) -> list[Known]:
        """What is on record for this target with each other release of the provider."""
        setups = (setup for folder, _ in self.places(variant.path) for setup in folder.setups)
        releases = {setup.provider: setup.sdk for setup in setups if setup.provider != target.provider}
        targets = (replace(target, provider=release, sdk=sdk) for release, sdk in releases.items())
        return [known for other in targets if (known := self.lookup(variant.path, variant.name, other))]

    def tags(self, variant: Variant) -> list[str]:
        by_setup = (folder.entries(file).get(variant.name, {}) for folder, file in self.places(variant.path))
        return [DEFECT_TAG] if any(entry.defect for entries in by_setup for entry in entries.values()) else []

    def folder_at(self, path: Path) -> RecordFolder:
        return self._folders.setdefault(path, RecordFolder(path))

    def _places(self, path: Path) -> tuple[Place, ...]:
        """The user's own record comes first."""
        file = _real(path)
        beside = self._beside(file.parent)
        if self._own is None or (beside and beside.path == self._own.path):
            return (Place(beside, file_key(file, beside.path.parent)),) if beside else ()
        if beside is None:
            return (Place(self._own, file_key(file, self._own.path.parent)),)
        # The same name then serves wherever those cases are installed or checked out.
        key = file_key(file, beside.path.parent)
        return Place(self._own, f"on-{beside.path.parent.name}/{key}"), Place(beside, key)

    def _folder_beside(self, folder: Path) -> RecordFolder | None:
        found = (parent / RECORD_FOLDER for parent in (folder, *folder.parents))
        return next((self.folder_at(path) for path in found if is_record_folder(path)), None)

    def _defects_below(self) -> dict[str, Defect]:
        return {name: defect for folder in self._folders.values() for name, defect in folder.defects.items()}


def file_key(file: Path, root: Path) -> str:
    """A relative path that stays below the record's folder, and names a YAML file even for an ONNX test folder."""
    same_drive = file.drive == root.drive
    parts = Path(os.path.relpath(file, root)).parts if same_drive else file.parts[1:]
    key = str(PurePosixPath(*("_up" if part == ".." else part for part in parts)))
    return key if has_yaml_suffix(key) else f"{key}.yaml"


def _nearest_first(places: tuple[Place, ...], wanted: Target) -> list[tuple[Place, Target]]:
    recorded = [(place, setup) for place in places for setup in place.folder.setups if setup.backend == wanted.backend]
    return sorted(recorded, key=lambda candidate: distance(wanted, candidate[1]))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
