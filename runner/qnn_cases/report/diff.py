"""What changed between two runs of the same cases, and whether it is for the worse."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum

from qnn_cases.errors import InputError, suggest
from qnn_cases.outcome import Outcome
from qnn_cases.results import OutputSummary, Result, Run

_NO_EVIDENCE = (Outcome.DISABLED, Outcome.SKIPPED, Outcome.UNAVAILABLE)
# A wrong answer or a dead process is worse than an error, which is worse than a right answer from the CPU.
_HARM = {Outcome.COMPILE: 1, Outcome.RUN: 1, Outcome.ACCURACY: 2, Outcome.CRASH: 2, Outcome.TIMEOUT: 2}
# Above this, noise is the rounding of float32 itself.
_EXACT_DB = 120.0


ResultPair = tuple[Result | None, Result | None]

# A file's path changes with the checkout, and its suite's name with what else was run. Either identifies it.
_FILE_KEYS: tuple[Callable[[Result], str], ...] = (lambda result: result.file, lambda result: result.suite)


class ChangeKind(Enum):
    """In the order of the report."""

    NEWLY_FAILS = "Newly fails"
    EDITED_AND_FAILS = "Edited, and now fails"
    FAILS_WORSE = "Fails in a worse way"
    LEFT_BACKEND = "Changed placement: left the backend"
    LOST_ACCURACY = "Lost accuracy, and still passes"
    VANISHED = "Vanished, or no longer runs"
    NEWLY_PASSES = "Newly passes"
    JOINED_BACKEND = "Changed placement: joined the backend"
    GAINED_ACCURACY = "Gained accuracy"
    FAILS_OTHERWISE = "Fails in another way"
    EDITED = "Edited, so not compared"
    VARIES = "Changed, but its xfail is not strict"
    MARK = "Only its xfail mark changed"
    APPEARED = "Appeared, or now runs"


REGRESSIONS = frozenset(list(ChangeKind)[: list(ChangeKind).index(ChangeKind.NEWLY_PASSES)])


@dataclass(frozen=True)
class _Chg:
    kind: ChangeKind
    result: Result
    """The new one, if there is one."""
    description: str


def ran(result: Result | None) -> bool:
    return result is not None and result.outcome not in _NO_EVIDENCE


def changes(pairs: list[ResultPair], decibels: float) -> list[_Chg]:
    """At most one for each pair. `decibels` is how much accuracy may move before that is a change."""
    found = []
    for old, new in pairs:
        if (result := new or old) and (change := next(_differences(old, new, decibels), None)):
            found.append(_Chg(change[0], result, change[1]))
    return found


def _differences(old: Result | None, new: Result | None, decibels: float) -> Iterator[tuple[ChangeKind, str]]:
    """The one that matters most comes first."""
    if not (old and new and ran(old) and ran(new)):
        if ran(old) or ran(new):
            kind = (
                ChangeKind.NEWLY_FAILS
                if new and new.failed
                else ChangeKind.VANISHED
                if ran(old)
                else ChangeKind.APPEARED
            )
            yield kind, _transition(old, new)
        return
    if new.is_edit_of(old):
        yield _edit(old, new)
        return
    if old.actual != new.actual:
        yield _outcome_change(old, new), _transition(old, new)
    if _placement_changed(old, new):
        left = set(new.on_cpu) - set(old.on_cpu) or (old.on_backend and not new.on_backend)
        yield ChangeKind.LEFT_BACKEND if left else ChangeKind.JOINED_BACKEND, f"{_placement(old)} -> {_placement(new)}"
    if new.actual == Outcome.PASSED:
        yield from ((ChangeKind.LOST_ACCURACY, text) for text in _accuracy_losses(old, new, decibels, "{0} -> {1}"))
        yield from ((ChangeKind.GAINED_ACCURACY, text) for text in _accuracy_losses(new, old, decibels, "{1} -> {0}"))
    if new.actual == Outcome.ACCURACY and not new.varies:
        # No regression: the case failed before, and wrong values are often whatever the memory held.
        yield from ((ChangeKind.FAILS_OTHERWISE, text) for text in _accuracy_losses(old, new, decibels, "{0} -> {1}"))
    if old.outcome != new.outcome:
        yield ChangeKind.MARK, _transition(old, new)


def _edit(old: Result, new: Result) -> tuple[ChangeKind, str]:
    """Accuracy and placement may follow from the edit, so only a failure counts against the new run."""
    description = _transition(old, new)
    if _placement_changed(old, new):
        description += f" (before: {_placement(old)})"
    if new.actual == Outcome.PASSED:
        return ChangeKind.EDITED, description
    got_worse = old.actual != new.actual and _outcome_change(old, new) in REGRESSIONS
    if got_worse or (new.failed and not old.failed):
        return ChangeKind.EDITED_AND_FAILS, description
    return ChangeKind.EDITED, description


def _outcome_change(old: Result, new: Result) -> ChangeKind:
    if new.varies and not new.failed:
        return ChangeKind.VARIES
    if old.actual == Outcome.PASSED:
        return ChangeKind.NEWLY_FAILS
    if new.actual == Outcome.PASSED:
        return ChangeKind.NEWLY_PASSES
    worse = _HARM.get(new.actual, 0) > _HARM.get(old.actual, 0)
    return ChangeKind.FAILS_WORSE if worse else ChangeKind.FAILS_OTHERWISE


def _transition(old: Result | None, new: Result | None) -> str:
    text = f"{_state(old)} -> {_state(new)}"
    if new and new.outcome == Outcome.XFAIL:
        return f"{text}: {new.observed_message}"
    if new and new.actual == Outcome.PASSED:
        return f"{text}, with {_placement(new)}" if new.on_cpu else text
    return f"{text}: {new.message}" if new and new.message else text


def _state(result: Result | None) -> str:
    if result is None:
        return "absent"
    return f"{result.observed} ({result.outcome})" if result.observed else result.outcome


def _placement_changed(old: Result, new: Result) -> bool:
    """The ort target records no placement, and a failure may come before there is any."""
    if "ort" in (old.target, new.target) or _placement(old) == _placement(new):
        return False
    return new.actual == Outcome.PASSED or all(result.on_backend or result.on_cpu for result in (old, new))


def _placement(result: Result) -> str:
    places = {"on QNN": result.on_backend, "on the CPU": result.on_cpu}
    return " and ".join(f"{', '.join(ops)} {place}" for place, ops in places.items() if ops) or "nothing placed"


def _accuracy_losses(better: Result, worse: Result, decibels: float, arrow: str) -> Iterator[str]:
    before = {output.name: output for output in better.outputs}
    for after in worse.outputs:
        first = before.get(after.name)
        if not first or first.digest == after.digest or first.elements != after.elements:
            continue
        if _sqnr(first) - _sqnr(after) > decibels:
            yield f"{after.name}: SQNR {arrow.format(_sqnr_text(first), _sqnr_text(after))}"
        elif first.passing_range is not None and after.passing_range is not None:
            # A few bad elements hardly move the SQNR of a large output. Errors as small as its noise do not count.
            usual = max(first.passing_range, 10 ** (-max(_sqnr(first), 0) / 20))
            if after.passing_range > usual * 10 ** (decibels / 10):
                errors = arrow.format(f"{first.passing_range:.2g}", f"{after.passing_range:.2g}")
                yield f"{after.name}: worst error {errors} of the range"


def _sqnr(output: OutputSummary) -> float:
    return _EXACT_DB if output.sqnr is None else min(output.sqnr, _EXACT_DB)


def _sqnr_text(output: OutputSummary) -> str:
    return "exact" if output.sqnr is None else f"{output.sqnr:.1f} dB"


def chosen_targets(run: Run, wanted: str | None, side: str) -> list[str]:
    if not run.target_names:
        cause = "was interrupted" if run.interrupted else "has an invalid case file"
        raise InputError(f"{side} {cause} and never started, so there is nothing to compare.")
    if wanted is None:
        return run.target_names
    if named := [name for name in run.target_names if name.lower() == wanted.lower()]:
        return named
    raise InputError(f"{side} has no target '{wanted}'. {suggest(wanted, run.target_names)}")


def pair_targets(old: list[str], new: list[str]) -> list[tuple[str, str]]:
    """One target on each side is a comparison of the two. Among more, only those of one name can be meant."""
    if len(old) == len(new) == 1:
        return [(old[0], new[0])]
    if shared := [(name, name) for name in new if name in old]:
        return shared
    raise InputError(
        f"OLD has {', '.join(old)} and NEW has {', '.join(new)}. Choose a pair with --old-target and --new-target."
    )


def pair_results(old: Run, new: Run, old_target: str, new_target: str) -> list[ResultPair]:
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
