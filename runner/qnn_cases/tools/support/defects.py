"""defects.md: each defect once, by class, with the releases and targets that have it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import PureWindowsPath

from qnn_cases.known.model import Defect, DefectClass
from qnn_cases.report.markdown import code_block, escape, table
from qnn_cases.resources import SUITE_FOLDER
from qnn_cases.text import counted, run_command
from qnn_cases.tools.support.evidence import Evidence, releases_of, spans

_MOST_OPS_IN_A_HEADING = 4


@dataclass(frozen=True)
class _Listed:
    defect: Defect
    evidence: list[Evidence]

    @property
    def ops(self) -> list[str]:
        return sorted({op for item in self.evidence for op in item.ops})

    @property
    def heading(self) -> str:
        """An `xfail` has no id, so its ops stand for it."""
        if self.defect.id:
            return self.defect.id
        return ", ".join(self.ops) if 0 < len(self.ops) <= _MOST_OPS_IN_A_HEADING else "Several ops"

    def is_in(self, release: str) -> bool:
        return any(item.release == release for item in self.evidence)


def defect_lines(evidence: list[Evidence], unexpected: int) -> Iterator[str]:
    defects, releases = _listed(evidence), releases_of(evidence)
    by_class = {kind: [listed for listed in defects if listed.defect.kind is kind] for kind in DefectClass}
    yield from ("# Known backend defects", "")
    yield f"The cases show {counted(len(defects), 'defect')}. The [support table](support.md) shows what works."
    yield ""
    if unexpected:
        yield from (f"**The results also hold {counted(unexpected, 'unexpected failure')}, not listed here.**", "")
    rows = [
        [kind.capitalize(), *(str(sum(listed.is_in(release) for listed in members)) for release in releases)]
        for kind, members in by_class.items()
    ]
    yield from (table(["Class", *map(escape, releases)], rows), "")
    for older, newer in pairwise(releases):
        yield from _only_in(defects, newer, older)
        yield from _only_in(defects, older, newer)
    for kind, members in by_class.items():
        if members:
            yield from (f"## {kind.capitalize()}", "")
        for listed in members:
            yield from _entry(listed)


def _listed(evidence: list[Evidence]) -> list[_Listed]:
    defects: dict[str, Defect] = {}
    showing: dict[str, list[Evidence]] = {}
    # An xfail that gives the words of a recorded defect as its reason is that defect.
    ids = {item.defect.what: item.defect.id for item in evidence if item.defect and item.defect.id}
    for item in evidence:
        if item.defect:
            key = item.defect.id or ids.get(item.defect.what) or escape(item.defect.what)
            defects[key] = max(defects.get(key, item.defect), item.defect, key=_fullness)
            showing.setdefault(key, []).append(item)
    listed = [_Listed(defect, showing[key]) for key, defect in defects.items()]
    return sorted(listed, key=lambda each: (each.heading, each.defect.what))


def _fullness(defect: Defect) -> tuple[bool, bool]:
    return bool(defect.id), bool(defect.what)


def _only_in(defects: list[_Listed], release: str, other: str) -> Iterator[str]:
    headings = [listed.heading for listed in defects if listed.is_in(release) and not listed.is_in(other)]
    if headings:
        yield from (f"In {escape(release)} and not in {escape(other)}: {escape(', '.join(headings))}.", "")


def _entry(listed: _Listed) -> Iterator[str]:
    defect, evidence = listed.defect, listed.evidence
    variants = counted(len({(item.suite, item.name) for item in evidence}), "variant")
    outcomes = " or ".join(sorted({outcome for item in evidence for outcome in item.outcomes}))
    varies = ", which varies from run to run" if any(item.varies for item in evidence) else ""
    where = spans((item.release, item.target) for item in evidence)
    yield from (f"### {escape(listed.heading)}", "", escape(defect.what), "")
    yield f"- Seen in: {'; '.join(f'{releases} on {targets}' for releases, targets in where)}."
    yield f"- Outcome: {outcomes}{varies}, in {variants}."
    yield f"- Ops: {escape(', '.join(listed.ops))}."
    yield f"- Types: {escape(', '.join(sorted({item.type for item in evidence})))}."
    if defect.workaround:
        yield f"- Workaround: {escape(defect.workaround)}"
    if defect.link:
        is_address = re.fullmatch(r"https?://[^\s<>]+", defect.link)
        yield f"- Link: {f'<{defect.link}>' if is_address else escape(defect.link)}"
    newest = releases_of(evidence)[-1]
    example = min(evidence, key=lambda item: (item.release != newest, item.varies))
    paths, keywords = _selection(example)
    words = run_command(paths, [example.target], run_disabled=example.was_disabled, keywords=keywords)
    # Text between them keeps the indented command from joining the list's last item.
    yield from ("", f"To see it in {escape(newest)}:", "", code_block(words), "")


def _selection(item: Evidence) -> tuple[list[str], str]:
    """The paths or the `-k` that pick this variant, with no path of the machine that ran it."""
    # A Windows path splits at both kinds of slash.
    file = PureWindowsPath(item.file)
    if not file.anchor and ".." not in file.parts:
        return [f"{file.as_posix()}::{item.name}"], ""
    within_suite = file.as_posix().rpartition(f"/{SUITE_FOLDER.name}/")[2]
    built_in = within_suite != file.as_posix() and within_suite in _suite_files()
    if built_in and not re.search(r"[\s()]", item.name):
        return [], f"{within_suite.rpartition('.')[0].replace('/', '.')}::{item.name}"
    return [f"./{file.name}::{item.name}"], ""


@cache
def _suite_files() -> set[str]:
    return {file.relative_to(SUITE_FOLDER).as_posix() for file in SUITE_FOLDER.rglob("*.yaml")}
