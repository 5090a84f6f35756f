"""What changed between two runs of the same cases, and whether it is for the worse."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from qnn_cases.report.diff_pairs import Pair
from qnn_cases.results import OutputSummary, Result

_NOT_RUN = ("disabled", "skipped", "unavailable")
# A wrong answer or a dead process is worse than an error, which is worse than a right answer from the CPU.
_HARM = {"compile": 1, "run": 1, "accuracy": 2, "crash": 2, "timeout": 2}
# Above this, noise is the rounding of float32 itself.
_EXACT_DB = 120.0


class Kind(Enum):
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


REGRESSIONS = frozenset(list(Kind)[: list(Kind).index(Kind.NEWLY_PASSES)])


@dataclass(frozen=True)
class Change:
    kind: Kind
    result: Result
    """The new one, if there is one."""
    description: str


def ran(result: Result | None) -> bool:
    return result is not None and result.outcome not in _NOT_RUN


def changes(pairs: list[Pair], decibels: float) -> list[Change]:
    """At most one for each pair. `decibels` is how much accuracy may move before that is a change."""
    found = []
    for old, new in pairs:
        if (result := new or old) and (change := next(_differences(old, new, decibels), None)):
            found.append(Change(change[0], result, change[1]))
    return found


def _differences(old: Result | None, new: Result | None, decibels: float) -> Iterator[tuple[Kind, str]]:
    """The one that matters most comes first."""
    if not (old and new and ran(old) and ran(new)):
        if ran(old) or ran(new):
            kind = Kind.NEWLY_FAILS if new and new.failed else Kind.VANISHED if ran(old) else Kind.APPEARED
            yield kind, _transition(old, new)
        return
    if new.is_edit_of(old):
        yield _edit(old, new)
        return
    if _observed(old) != _observed(new):
        yield _outcome_change(old, new), _transition(old, new)
    if _placement_changed(old, new):
        left = set(new.on_cpu) - set(old.on_cpu) or (old.on_backend and not new.on_backend)
        yield Kind.LEFT_BACKEND if left else Kind.JOINED_BACKEND, f"{_placement(old)} -> {_placement(new)}"
    if _observed(new) == "passed":
        yield from ((Kind.LOST_ACCURACY, text) for text in _accuracy_losses(old, new, decibels, "{0} -> {1}"))
        yield from ((Kind.GAINED_ACCURACY, text) for text in _accuracy_losses(new, old, decibels, "{1} -> {0}"))
    if _observed(new) == "accuracy" and not new.varies:
        # No regression: the case failed before, and wrong values are often whatever the memory held.
        yield from ((Kind.FAILS_OTHERWISE, text) for text in _accuracy_losses(old, new, decibels, "{0} -> {1}"))
    if old.outcome != new.outcome:
        yield Kind.MARK, _transition(old, new)


def _edit(old: Result, new: Result) -> tuple[Kind, str]:
    """Accuracy and placement may follow from the edit, so only a failure counts against the new run."""
    description = _transition(old, new)
    if _placement_changed(old, new):
        description += f" (before: {_placement(old)})"
    if _observed(new) == "passed":
        return Kind.EDITED, description
    got_worse = _observed(old) != _observed(new) and _outcome_change(old, new) in REGRESSIONS
    if got_worse or (new.failed and not old.failed):
        return Kind.EDITED_AND_FAILS, description
    return Kind.EDITED, description


def _observed(result: Result) -> str:
    """What the backend did, whatever the case's author expected of it."""
    return result.observed or result.outcome


def _outcome_change(old: Result, new: Result) -> Kind:
    if new.varies and not new.failed:
        return Kind.VARIES
    if _observed(old) == "passed":
        return Kind.NEWLY_FAILS
    if _observed(new) == "passed":
        return Kind.NEWLY_PASSES
    worse = _HARM.get(_observed(new), 0) > _HARM.get(_observed(old), 0)
    return Kind.FAILS_WORSE if worse else Kind.FAILS_OTHERWISE


def _transition(old: Result | None, new: Result | None) -> str:
    text = f"{_state(old)} -> {_state(new)}"
    if new and new.outcome == "xfail":
        # The message of an xfail is its author's reason. What happened this time is in its details.
        return f"{text}: {(new.details or [new.message])[0].removeprefix(f'{new.observed}: ')}"
    if new and _observed(new) == "passed":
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
    return _observed(new) == "passed" or all(result.on_backend or result.on_cpu for result in (old, new))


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
