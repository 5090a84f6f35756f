"""Reads one folder of known results, and reports the mistakes in it at their lines."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import TypeVar

from qnn_cases.behaviour import Harm
from qnn_cases.case.conditions import VERSION_CONDITIONS, holds, is_plain_version
from qnn_cases.case.parse import Spec, as_list
from qnn_cases.errors import CaseError, InvalidFilesError, KeyPath, require_known, suggest
from qnn_cases.known.model import Coverage, Defect, DefectClass, Entry, describe_setup
from qnn_cases.loader.condition_checks import check_target_conditions
from qnn_cases.loader.document import read_document
from qnn_cases.loader.locate import locate
from qnn_cases.loader.search import DEFECTS_FILE, SETUPS_FILE, has_yaml_suffix
from qnn_cases.loader.validation import unknown_key
from qnn_cases.outcome import FAILURES, Outcome
from qnn_cases.targets import Target

RESULTS_FOLDER = "results"
FORMAT = 1
SETUP_KEYS = {
    "backend": "backend",
    "provider": "provider",
    "sdk": "sdk",
    "ort": "ort",
    "arch": "arch",
    "soc": "soc_model",
    "simulator": "simulator",
    "platform": "platform",
}
"""From a setup's keys, which are conditions too, to the fields of a target."""

Entries = dict[str, dict[Target, Entry]]
"""Those of one case file, by variant and by setup."""

_Parsed = TypeVar("_Parsed")
_DEFECT_ID = re.compile(r"[\w][\w.-]*")
_RECORDABLE = (*FAILURES, Outcome.CRASH, Outcome.TIMEOUT, Outcome.PASSED)


class RecordFolder:
    """Each file is read when it is first needed. `under` is the record whose defects this one may name too."""

    def __init__(self, path: Path, under: Callable[[], dict[str, Defect]] = dict) -> None:
        self.path, self._under = path, under
        self._entries: dict[str, Entries] = {}

    @cached_property
    def defects(self) -> dict[str, Defect]:
        return _read(self.path / DEFECTS_FILE, _defects) or {}

    @cached_property
    def setups(self) -> dict[Target, Coverage]:
        return _read(self.path / SETUPS_FILE, _setups) or {}

    def defect(self, name: str) -> Defect | None:
        return self.defects.get(name) or self._under().get(name)

    def entries(self, file: str) -> Entries:
        if file not in self._entries:
            self._entries[file] = _read(self.results_path(file), lambda data: self._parse_entries(file, data)) or {}
        return self._entries[file]

    def results_path(self, file: str) -> Path:
        return self.path / RESULTS_FOLDER / file

    def files(self) -> list[str]:
        """The case files that have entries."""
        folder = self.path / RESULTS_FOLDER
        found = (path for path in folder.rglob("*") if has_yaml_suffix(path.name) and path.is_file())
        return sorted(str(PurePosixPath(path.relative_to(folder).as_posix())) for path in found)

    def _parse_entries(self, file: str, data: object) -> Entries:
        entries: Entries = {}
        for path, item in _items(data, "known"):
            _require_keys(item, ["outcome", "variants"], ["if", "on_cpu", "defect", "varies"], path)
            entry, conditions = self._entry(item, path), _conditions(item.get("if") or {}, (*path, "if"))
            setups = [setup for setup in self.setups if holds(conditions, setup)]
            for name in _texts(item, "variants", path):
                for setup in setups:
                    if (file, name) not in self.setups[setup]:
                        continue
                    if entries.setdefault(name, {}).setdefault(setup, entry) != entry:
                        raise CaseError(f"'{name}' has another entry for {describe_setup(setup)}.", (*path, "variants"))
        return entries

    def _entry(self, item: Spec, path: KeyPath) -> Entry:
        outcomes = _texts(item, "outcome", path)
        for outcome in outcomes:
            require_known(outcome, _RECORDABLE, "outcome to record named", (*path, "outcome"))
        defect = str(item.get("defect") or "")
        entry = Entry(
            tuple(map(Outcome, outcomes)), tuple(_texts(item, "on_cpu", path)), defect, item.get("varies") is True
        )
        if defect and self.defect(defect) is None:
            remedy = suggest(defect, {**self._under(), **self.defects})
            raise CaseError(f"{DEFECTS_FILE} has no defect '{defect}'. {remedy}", (*path, "defect"))
        if not defect and entry.behaviour.harm > Harm.FALLBACK:
            raise CaseError(f"an entry with the outcome {entry} needs a `defect`.", path)
        return entry


def _read(file: Path, parse: Callable[[object], _Parsed]) -> _Parsed | None:
    if not file.exists():
        return None
    document = read_document(file)
    try:
        parsed = parse(document.data)
    except CaseError as error:
        raise InvalidFilesError([*document.problems, locate(document, error)]) from None
    if document.problems:
        raise InvalidFilesError(document.problems)
    return parsed


def _defects(data: object) -> dict[str, Defect]:
    defects: dict[str, Defect] = {}
    for path, item in _items(data, "defects"):
        _require_keys(item, ["id", "what", "class"], ["link", "workaround"], path)
        name, kind = str(item["id"]), str(item["class"])
        if not _DEFECT_ID.fullmatch(name) or name in defects:
            raise CaseError(f"'{name}' is taken, or is not one word. Give this defect another id.", (*path, "id"))
        require_known(kind, list(DefectClass), "class", (*path, "class"))
        link, workaround = (str(item.get(key) or "") for key in ("link", "workaround"))
        defects[name] = Defect(name, str(item["what"]).strip(), DefectClass(kind), link, workaround.strip())
    return defects


def _setups(data: object) -> dict[Target, Coverage]:
    if isinstance(data, dict) and data.get("format", FORMAT) != FORMAT:
        raise CaseError("this record is from a newer qnn-cases. Upgrade to read it.", ("format",))
    setups = {}
    for path, item in _items(data, "setups", "format"):
        _require_keys(item, ["backend", "platform"], [*SETUP_KEYS, "only", "except"], path)
        stated = {field: item[key] for key, field in SETUP_KEYS.items() if key in item}
        for key, field in SETUP_KEYS.items():
            if field in stated and type(stated[field]) is not type(getattr(Target("htp"), field)):
                raise CaseError(f"{key} cannot be '{item[key]}'. `qnn-cases accept` writes this file.", (*path, key))
        if not re.fullmatch(r"(v\d+)?", stated.get("arch", "")):
            raise CaseError("a setup has one architecture, such as v73.", (*path, "arch"))
        setups[Target(**stated)] = _coverage(item, path)
    return setups


def _coverage(item: Spec, path: KeyPath) -> Coverage:
    key = "only" if "only" in item else "except"
    files = item.get(key) or {}
    if not isinstance(files, dict):
        raise CaseError(f"`{key}` maps each case file to `all`, or to a list of its variants.", (*path, key))
    listed = {file: None if files[file] == "all" else frozenset(_texts(files, file, (*path, key))) for file in files}
    return Coverage(listed, is_only=key == "only")


def _conditions(conditions: object, path: KeyPath) -> Spec:
    if not isinstance(conditions, dict):
        raise CaseError("`if` is a mapping, such as {arch: v68}.", path)
    _require_keys(conditions, [], list(SETUP_KEYS), path)
    for key in conditions.keys() & set(VERSION_CONDITIONS):
        # The plain versions that `accept` writes need no check, and checking one takes a slow import.
        if not all(is_plain_version(str(choice)) for choice in as_list(conditions[key])):
            check_target_conditions({key: conditions[key]}, path)
    return conditions


def _items(data: object, key: str, *others: str) -> Iterator[tuple[KeyPath, Spec]]:
    if data is None:
        return
    if not isinstance(data, dict) or not isinstance(data.get(key) or [], list):
        raise CaseError(f"this file is a mapping that holds `{key}`, a list.")
    _require_keys(data, [], [key, *others], ())
    for index, item in enumerate(data.get(key) or []):
        if not isinstance(item, dict):
            raise CaseError(f"each of `{key}` is a mapping.", (key, index))
        yield (key, index), item


def _require_keys(item: Spec, required: list[str], optional: list[str], path: KeyPath) -> None:
    for key in item:
        if key not in required and key not in optional:
            raise unknown_key(key, [*required, *optional], path)
    for key in required:
        if item.get(key) in (None, "", []):
            raise CaseError(f"this needs `{key}`.", path)


def _texts(item: Spec, key: str, path: KeyPath) -> list[str]:
    values = as_list(item.get(key) or [])
    if any(isinstance(value, dict | list) for value in values):
        raise CaseError(
            f"`{key}` is a name, or a list of names. Inside [ ], quote one that has brackets.", (*path, key)
        )
    return [str(value) for value in values]
