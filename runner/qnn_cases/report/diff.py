"""Compares two runs of the same cases, and groups what changed by its cause. `diff_text` puts that into words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from qnn_cases.errors import InputError, suggest
from qnn_cases.report.diff_cause import Cause, Origin, cause_of, explanation
from qnn_cases.report.diff_change import (
    DEFAULT_COST_RISE,
    DEFAULT_SQNR_DROP,
    IMPROVEMENTS,
    OF_BACKEND,
    REGRESSIONS,
    ChangeKind,
    change_between,
    ran,
)
from qnn_cases.results import Result, Run, TargetRecord
from qnn_cases.targets import without_provider

ResultPair = tuple[Result | None, Result | None]

# A file's path changes with the checkout, and its suite's name with what else was run. Either identifies it.
_FILE_KEYS: tuple[Callable[[Result], str], ...] = (lambda result: result.file, lambda result: result.suite)


@dataclass(frozen=True)
class Side:
    run: Run
    targets: list[str]
    """Those of its targets that take part."""


@dataclass(frozen=True)
class VariantChange:
    kind: ChangeKind
    result: Result
    """The new one, if there is one."""
    description: str
    cause: Cause
    before: Result | None
    """The old one, if there are both."""


@dataclass(frozen=True)
class CauseGroup:
    explanation: str
    """Empty where the backend had no part in it."""
    changes: list[VariantChange]


@dataclass(frozen=True)
class ChangeGroup:
    """Each cause of a regression is a group of its own. Other changes of one kind share a group."""

    kind: ChangeKind
    is_regression: bool
    causes: list[CauseGroup]

    @property
    def changes(self) -> list[VariantChange]:
        return [change for cause in self.causes for change in cause.changes]


@dataclass(frozen=True)
class RunDifference:
    old: Side
    new: Side
    """Each with the targets that were paired."""
    groups: list[ChangeGroup]
    """Regressions first."""
    gaps: list[str]
    """What keeps the new run from showing that all is well. Each counts as a regression."""
    notes: list[str]
    compared: int
    with_outputs: int
    same_bits: int

    @property
    def regressions(self) -> int:
        return sum(len(group.changes) for group in self.groups if group.is_regression) + len(self.gaps)


@dataclass(frozen=True)
class History:
    """One variant on one target, across the providers of a run."""

    results: list[Result | None]
    kinds: list[ChangeKind | None]
    """From each provider to the next."""

    @property
    def broke(self) -> bool:
        return not REGRESSIONS.isdisjoint(self.kinds)


def compare(
    old: Side,
    new: Side,
    decibels: float = DEFAULT_SQNR_DROP,
    allow_missing: bool = False,
    percent: float = DEFAULT_COST_RISE,
) -> RunDifference:
    names = _pair_targets(old.targets, new.targets)
    pairs: list[ResultPair] = []
    changes: list[VariantChange] = []
    for old_name, new_name in names:
        on_target = _pair_results(old.run, new.run, old_name, new_name)
        pairs += on_target
        changes += _changes(on_target, (_record(old.run, old_name), _record(new.run, new_name)), decibels, percent)
    compared = [(before, after) for before, after in pairs if before and after and ran(before) and ran(after)]
    old_paired, new_paired = (list(column) for column in zip(*names, strict=True))
    vanished = list(_unpaired("OLD", old, old_paired))
    gaps = [*_incompleteness(new), *([] if allow_missing else vanished)]
    if not compared and not gaps:
        raise InputError("no case ran in both OLD and NEW, so there is nothing to compare.")
    notes = ["OLD was interrupted."] if old.run.interrupted else []
    notes += ["OLD was stopped by -x."] if old.run.not_reached else []
    if len({any(result.costs for result in side.run.results) for side in (old, new)}) > 1:
        notes.append("Only one of the runs had --costs, so costs were not compared.")
    notes += [*(vanished if allow_missing else []), *_unpaired("NEW", new, new_paired)]
    if any(change.cause.origin is Origin.NOT_RECORDED for change in changes):
        notes.append("To tell the provider's changes from the SDK's, make both runs with `qnn-cases run --lowered`.")
    agreements = [
        [output.digest for output in before.outputs] == [output.digest for output in after.outputs]
        for before, after in compared
        if before.outputs and after.outputs and not after.is_edit_of(before)
    ]
    groups = _groups(changes, REGRESSIONS - {ChangeKind.VANISHED} if allow_missing else REGRESSIONS)
    sides = Side(old.run, old_paired), Side(new.run, new_paired)
    return RunDifference(*sides, groups, gaps, notes, len(compared), len(agreements), sum(agreements))


def provider_series(run: Run) -> list[list[str]]:
    """For each target that ran on several providers, its names in their order."""
    series: dict[str, list[str]] = {}
    for target in run.targets:
        if not target.unavailable:
            series.setdefault(without_provider(target.name), []).append(target.name)
    return [names for names in series.values() if len(names) > 1]


def histories(run: Run, names: list[str]) -> list[History]:
    """Of the variants that broke or were fixed along one series. Those that broke come first."""
    by_variant: dict[tuple[str, str], dict[str, Result]] = {}
    for result in run.results:
        by_variant.setdefault((result.file, result.name), {})[result.target] = result
    found = []
    for by_target in by_variant.values():
        results = [by_target.get(name) for name in names]
        # A run that was cut short has not seen every variant on every provider.
        steps = (old and new and change_between(old, new, DEFAULT_SQNR_DROP) for old, new in pairwise(results))
        kinds = [step[0] if step else None for step in steps]
        if not (REGRESSIONS | IMPROVEMENTS).isdisjoint(kinds):
            found.append(History(results, kinds))
    order = {kind: at for at, kind in enumerate(ChangeKind)}
    return sorted(found, key=lambda history: min(order[kind] for kind in history.kinds if kind))


def chosen_side(run: Run, wanted: str | None, label: str) -> Side:
    """`wanted` is a target's name, or the part of it before or from its `@`."""
    if not run.target_names:
        cause = "was interrupted" if run.interrupted else "has an invalid case file"
        raise InputError(f"{label} {cause} and never started, so there is nothing to compare.")
    if wanted is None:
        return Side(run, run.target_names)
    named = [
        name
        for name in run.target_names
        if wanted.lower() in (name.lower(), without_provider(name).lower(), name.removeprefix(without_provider(name)))
    ]
    if not named or not wanted:
        raise InputError(f"{label} has no target '{wanted}'. {suggest(wanted, run.target_names)}")
    return Side(run, named)


def _changes(
    pairs: list[ResultPair], targets: tuple[TargetRecord, TargetRecord], decibels: float, percent: float
) -> Iterator[VariantChange]:
    for old, new in pairs:
        result, change = new or old, change_between(old, new, decibels, percent)
        if result and change:
            kind, description = change
            cause = cause_of(old, new, targets) if old and new and kind in OF_BACKEND else None
            yield VariantChange(kind, result, description, cause or Cause(Origin.NONE), old if new else None)


def _groups(changes: list[VariantChange], regressions: frozenset[ChangeKind]) -> list[ChangeGroup]:
    groups = []
    for kind in ChangeKind:
        causes = _by_cause([change for change in changes if change.kind is kind], kind in regressions)
        if kind in regressions:
            groups += [ChangeGroup(kind, True, [cause]) for cause in causes]
        elif causes:
            groups.append(ChangeGroup(kind, False, causes))
    return groups


def _by_cause(changes: list[VariantChange], is_regression: bool) -> list[CauseGroup]:
    """The largest first. Where no graph tells regressions apart, their case file is the best guess at a cause."""
    alike: dict[object, list[VariantChange]] = {}
    for change in changes:
        is_guess = is_regression and change.cause.origin is Origin.NOT_RECORDED
        alike.setdefault((change.cause.key, change.result.suite if is_guess else ""), []).append(change)
    largest_first = sorted(alike.values(), key=len, reverse=True)
    return [CauseGroup(explanation([change.cause for change in members]), members) for members in largest_first]


def _incompleteness(new: Side) -> Iterator[str]:
    if new.run.interrupted:
        yield "NEW was interrupted."
    if new.run.not_reached:
        yield "NEW was stopped by -x."
    for target in new.run.unavailable_targets:
        if target.name in new.targets:
            yield f"{target.name} is unavailable in NEW."


def _unpaired(label: str, side: Side, paired: list[str]) -> Iterator[str]:
    return (f"{name} is only in {label}, and was not compared." for name in side.targets if name not in paired)


def _record(run: Run, name: str) -> TargetRecord:
    return next((target for target in run.targets if target.name == name), TargetRecord(name))


def _pair_targets(old: list[str], new: list[str]) -> list[tuple[str, str]]:
    """One target on each side is a comparison of the two. Among more, only those of one name can be meant."""
    if len(old) == len(new) == 1:
        return [(old[0], new[0])]
    old_plain, new_plain = ({without_provider(name): name for name in names} for names in (old, new))
    if len(old_plain) == len(old) and len(new_plain) == len(new):
        shared = [(old_plain[plain], name) for plain, name in new_plain.items() if plain in old_plain]
    else:
        shared = [(name, name) for name in new if name in old]
    if not shared:
        raise InputError(
            f"OLD has {', '.join(old)} and NEW has {', '.join(new)}. Choose a pair with --old-target and --new-target."
        )
    return shared


def _pair_results(old: Run, new: Run, old_target: str, new_target: str) -> list[ResultPair]:
    """In the new run's order, then what only the old one has."""
    unmatched = {at: result for at, result in enumerate(old.results) if result.target == old_target}
    later = [result for result in new.results if result.target == new_target]
    earlier: list[Result | None] = [None] * len(later)
    for file_of in _FILE_KEYS:
        places = {(file_of(result), result.name): at for at, result in unmatched.items()}
        for at, result in enumerate(later):
            if earlier[at] is None and (key := (file_of(result), result.name)) in places:
                earlier[at] = unmatched.pop(places.pop(key))
    return [*zip(earlier, later, strict=True), *((result, None) for result in unmatched.values())]
