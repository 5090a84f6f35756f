"""Writes a record's files. The same facts always give the same text, so a pull request shows only what changed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from qnn_cases.case.conditions import holds
from qnn_cases.case.parse import Spec
from qnn_cases.case.writer import flow
from qnn_cases.errors import InputError, InvalidFilesError
from qnn_cases.files import write_atomically
from qnn_cases.known.folder import FORMAT, SETUP_KEYS, Entries, RecordFolder
from qnn_cases.known.model import Coverage, Defect, DefectClass, Entry, release_order
from qnn_cases.loader.document import parse_document, read_document
from qnn_cases.loader.search import DEFECTS_FILE, SETUPS_FILE
from qnn_cases.ownership import foreign_file_error, may_replace
from qnn_cases.targets import Target

_HEADING = "# Written by `qnn-cases accept`.\n"
_DEFECTS_HEADING = "# Each defect once. Edit this file freely; `qnn-cases accept --reason` adds to its end.\ndefects:\n"
# Conditions are dropped in this order, so the last ones are those that a reader sees most.
_LEAST_TELLING_FIRST = ("soc", "sdk", "ort", "platform", "simulator", "backend", "provider", "arch")
_ID_WORDS = 6
_SHORTEST_ARCH_RANGE = 3


def write_entries(folder: RecordFolder, file: str, entries: Entries) -> None:
    path = folder.results_path(file)
    text = "".join(_entry_lines(folder, file, entries))
    _replace(path, f"{_HEADING}known:\n{text}" if text else "")


def write_setups(folder: RecordFolder) -> None:
    lines = [f"{_HEADING}format: {FORMAT}\nsetups:\n"]
    coverages = list(folder.setups.values())
    anchored: list[Coverage] = []
    for setup in sorted(folder.setups, key=_setup_order):
        coverage = folder.setups[setup]
        stated = {key: value for key, value in _values(setup).items() if value not in ("", 0) or key == "simulator"}
        if not coverage.listed and not coverage.is_only:
            lines.append(f"  - {flow(stated)}\n")
            continue
        lines += [f"  {' ' if index else '-'} {key}: {flow(stated[key])}\n" for index, key in enumerate(stated)]
        lines += _coverage_lines(coverage, anchored, is_shared=coverages.count(coverage) > 1)
    _replace(folder.path / SETUPS_FILE, "".join(lines))


def check_replaceable(path: Path) -> None:
    if not may_replace(path, lambda file: file.read_bytes().lstrip(b"\xef\xbb\xbf").startswith(_HEADING[:-1].encode())):
        raise foreign_file_error(path, "accept")


def new_defect(folder: RecordFolder, reason: str, kind: DefectClass) -> Defect:
    """The one of this record that says the same, or else one under an id that is free."""
    for defect in folder.defects.values():
        if (defect.what, defect.kind) == (reason, kind):
            return defect
    stem = "-".join(re.findall(r"\w+", reason.lower())[:_ID_WORDS]) or "defect"
    name, copy = stem, 1
    while folder.defect(name):
        copy += 1
        name = f"{stem}-{copy}"
    return Defect(name, reason, kind)


def append_defects(folder: RecordFolder, defects: Iterable[Defect]) -> None:
    """People edit this file, so what it holds stays as it is, comments included."""
    file = folder.path / DEFECTS_FILE
    before = read_document(file).text if file.exists() else ""
    start = re.sub(r"(?m)^defects: *\[ *\]", "defects:", before)
    start = start.rstrip("\n") + "\n" if re.search(r"(?m)^defects:", start) else start + _DEFECTS_HEADING
    items = re.search(r"(?m)^( *)- ", start)
    indent = items[1] if items else "  "
    added = "".join(
        f"{indent}- id: {flow(defect.id)}\n{indent}  what: {flow(defect.what)}\n{indent}  class: {defect.kind}\n"
        for defect in defects
    )
    try:
        parse_document(start + added, file)
    except InvalidFilesError:
        raise InputError(f"cannot add to {file}. Write its `defects` as a list with one '- id:' for each.") from None
    if added or not file.exists():
        write_atomically(file, (start + added).encode())


def _replace(path: Path, text: str) -> None:
    check_replaceable(path)
    if not text:
        path.unlink(missing_ok=True)
    elif not path.exists() or path.read_bytes().replace(b"\r\n", b"\n") != text.encode():
        write_atomically(path, text.encode())


def _coverage_lines(coverage: Coverage, anchored: list[Coverage], is_shared: bool) -> Iterator[str]:
    """Most setups skip the same variants, so a list is written once, under a YAML anchor."""
    key = "only" if coverage.is_only else "except"
    if coverage in anchored:
        yield f"    {key}: *list{anchored.index(coverage) + 1}\n"
        return
    if is_shared:
        anchored.append(coverage)
    yield f"    {key}:{f' &list{len(anchored)}' if is_shared else ''}\n"
    for file, names in sorted(coverage.listed.items()):
        yield f"      {flow(file)}:{' all' if names is None else ''}\n"
        yield from (f"        - {_block(name)}\n" for name in sorted(names or ()))


def _entry_lines(folder: RecordFolder, file: str, entries: Entries) -> Iterator[str]:
    groups: dict[tuple[Entry, str], list[str]] = {}
    for name, by_setup in sorted(entries.items()):
        recorded = [setup for setup, coverage in folder.setups.items() if (file, name) in coverage]
        for entry in set(by_setup.values()):
            chosen = {setup for setup in recorded if by_setup.get(setup) == entry}
            for conditions in _conditions_for(chosen, recorded):
                groups.setdefault((entry, flow(conditions) if conditions else ""), []).append(name)
    for entry, conditions_text in sorted(groups, key=lambda group: (group[0].defect, group)):
        lines = [f"defect: {flow(entry.defect)}"] if entry.defect else []
        outcomes = [str(outcome) for outcome in entry.outcomes]
        lines.append(f"outcome: {flow(outcomes if len(outcomes) > 1 else outcomes[0])}")
        if entry.on_cpu:
            lines.append(f"on_cpu: {flow(list(entry.on_cpu))}")
        if entry.varies:
            lines.append("varies: true")
        if conditions_text:
            lines.append(f"if: {conditions_text}")
        lines += ["variants:", *(f"  - {_block(name)}" for name in groups[entry, conditions_text])]
        yield "  - " + "\n    ".join(lines) + "\n"


def _conditions_for(chosen: set[Target], recorded: list[Target]) -> Iterator[Spec]:
    """Short conditions that together hold on the chosen setups, and on no other that is recorded."""
    left = sorted(chosen, key=_setup_order)
    while left:
        group = [left[0]]
        for setup in left[1:]:
            if _meeting(_spanning([*group, setup]), recorded) <= chosen:
                group.append(setup)
        conditions = _spanning(group)
        for key in _LEAST_TELLING_FIRST:
            fewer = {name: values for name, values in conditions.items() if name != key}
            if _meeting(fewer, recorded) <= chosen:
                conditions = fewer
        written = {key: _as_written(key, values, recorded) for key, values in conditions.items()}
        yield written
        left = [setup for setup in left if not holds(written, setup) and setup not in group]


def _spanning(setups: list[Target]) -> dict[str, list[object]]:
    rows = [_values(setup) for setup in setups]
    return {key: list(dict.fromkeys(row[key] for row in rows)) for key in SETUP_KEYS}


def _meeting(conditions: Mapping[str, list[object]], recorded: list[Target]) -> set[Target]:
    return {
        setup
        for setup in recorded
        if all(getattr(setup, SETUP_KEYS[key]) in values for key, values in conditions.items())
    }


def _as_written(key: str, values: list[object], recorded: list[Target]) -> object:
    if key == "arch" and len(values) >= _SHORTEST_ARCH_RANGE:
        first, *_, last = sorted(map(str, values))
        if all(setup.arch in values for setup in recorded if first <= setup.arch <= last) and first:
            return f"{first}-{last}"
    return values if len(values) > 1 else values[0]


def _values(setup: Target) -> dict[str, object]:
    return {key: getattr(setup, field) for key, field in SETUP_KEYS.items()}


def _setup_order(setup: Target) -> tuple[object, ...]:
    release = release_order(setup.provider or setup.ort)
    return setup.backend, not setup.simulator, setup.platform, release, setup.sdk, setup.arch_number, setup.soc_model


def _block(name: str) -> str:
    """Outside [ ], a name with brackets needs no quotes."""
    return name if re.fullmatch(r"[A-Za-z_][\w.-]*\[[\w.+-]*\]", name) else flow(name)
