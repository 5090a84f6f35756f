"""Compares two runs, and says what it found."""

from collections.abc import Iterator
from dataclasses import dataclass

from qnn_cases.errors import InputError
from qnn_cases.report.diff import REGRESSIONS, ChangeKind, ResultPair, _Chg, changes, pair_results, pair_targets, ran
from qnn_cases.report.wording import one_line, target_lines, title
from qnn_cases.results import Run
from qnn_cases.text import and_more, counted, shorten

_MOST_LISTED = 30
_DESCRIPTION_CHARACTERS = 300


@dataclass(frozen=True)
class Side:
    run: Run
    targets: list[str]
    """Those of its targets that take part."""


class Difference:
    def __init__(self, old: Side, new: Side, decibels: float, allow_missing: bool) -> None:
        self._old, self._new, self._allow_missing = old, new, allow_missing
        self._targets = pair_targets(old.targets, new.targets)
        pairs = [pair for names in self._targets for pair in pair_results(old.run, new.run, *names)]
        self._compared = [(before, after) for before, after in pairs if ran(before) and ran(after)]
        if not self._compared and not any(self._gaps()):
            raise InputError("no case ran in both OLD and NEW, so there is nothing to compare.")
        self._changes = changes(pairs, decibels)
        self._bad = REGRESSIONS - {ChangeKind.VANISHED} if allow_missing else REGRESSIONS

    @property
    def regressions(self) -> int:
        return sum(change.kind in self._bad for change in self._changes) + len(list(self._gaps()))

    def lines(self, everything: bool) -> Iterator[str]:
        yield from _describe("old", self._old, [name for name, _ in self._targets])
        yield from _describe("new", self._new, [name for _, name in self._targets])
        for kind in ChangeKind:
            if listed := [change for change in self._changes if change.kind is kind]:
                yield f"\n{kind.value} ({len(listed):,}){' [regression]' if kind in self._bad else ''}"
                yield from _list(listed, len(listed) if everything else _MOST_LISTED)
        yield ""
        yield from (f"{one_line(gap)} [regression]" for gap in self._gaps())
        yield from map(one_line, self._notes())
        yield f"{counted(len(self._compared), 'result')} ran in both. {_same_bits(self._compared)}".rstrip()
        yield f"{counted(self.regressions, 'regression')}." if self.regressions else "No regression."

    def _gaps(self) -> Iterator[str]:
        """What keeps the new run from showing that all is well."""
        if self._new.run.interrupted:
            yield "NEW was interrupted."
        for target in self._new.run.unavailable_targets:
            if target.name in self._new.targets:
                yield f"{target.name} is unavailable in NEW."
        if not self._allow_missing:
            yield from self._unpaired("OLD", self._old, 0)

    def _notes(self) -> Iterator[str]:
        if self._old.run.interrupted:
            yield "OLD was interrupted."
        if self._allow_missing:
            yield from self._unpaired("OLD", self._old, 0)
        yield from self._unpaired("NEW", self._new, 1)

    def _unpaired(self, label: str, side: Side, place: int) -> Iterator[str]:
        paired = [names[place] for names in self._targets]
        return (f"{name} is only in {label}, and was not compared." for name in side.targets if name not in paired)


def _describe(label: str, side: Side, paired: list[str]) -> Iterator[str]:
    versions = ", ".join(f"{name} {version}" for name, version in side.run.versions.items() if "onnxruntime" in name)
    yield one_line(f"{label}: {versions}")
    for target, line in zip(side.run.targets, target_lines(side.run), strict=True):
        if target.name in paired:
            yield f"     {line}"


def _list(listed: list[_Chg], most: int) -> Iterator[str]:
    for change in listed[:most]:
        yield f"  {title(change.result)}\n      {one_line(shorten(change.description, _DESCRIPTION_CHARACTERS))}"
    if len(listed) > most:
        yield f"  {and_more(len(listed) - most)}, which --all lists"


def _same_bits(pairs: list[ResultPair]) -> str:
    same = [
        [output.digest for output in old.outputs] == [output.digest for output in new.outputs]
        for old, new in pairs
        if old and new and old.outputs and new.outputs and not new.is_edit_of(old)
    ]
    return f"Of {len(same):,} with outputs on both sides, {sum(same):,} agree bit for bit." if same else ""
