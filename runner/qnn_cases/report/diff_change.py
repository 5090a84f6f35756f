"""How two results of one variant differ in what the backend did, whatever the case or the record expected."""

from collections.abc import Iterator
from enum import Enum

from qnn_cases.behaviour import Behaviour, Harm
from qnn_cases.op_facts import facts
from qnn_cases.outcome import Outcome
from qnn_cases.results import Costs, OutputSummary, Result

DEFAULT_SQNR_DROP = 3.0
DEFAULT_COST_RISE = 10.0
# Each figure's label, and the least rise that counts. A context is made of pages of 4,096 bytes.
_COSTS = {"context_bytes": ("context bytes", 8192), "cycles": ("cycles", 0), "spill_bytes": ("spill bytes", 0)}

_NO_EVIDENCE = (Outcome.DISABLED, Outcome.SKIPPED, Outcome.UNAVAILABLE)
_NOT_JUDGED = (Outcome.REFERENCE, Outcome.VACUOUS, Outcome.INVALID)
# Above this, noise is the rounding of float32 itself.
_EXACT_DB = 120.0
# Only a result's message tells these apart from other errors and fallbacks.
_EXPECTED_ERROR, _NO_ERROR = "expected an error", "but there was none"
_TAKEN = "the backend was expected to refuse"


class ChangeKind(Enum):
    """In the order of the report. Each value is a heading."""

    WRONG_VALUES = "Now gives wrong values"
    DIES = "Now crashes or hangs"
    ERROR = "Now ends in an error"
    NO_ERROR = "No longer raises the error that it must"
    LEFT_BACKEND = "Left the backend"
    MISSED_GRAPH = "No longer gives the graph that the case names"
    LOST_ACCURACY = "Lost accuracy, and still passes"
    COSTS_MORE = "Costs more"
    NOT_JUDGED = "Can no longer be judged"
    EDITED_AND_FAILS = "Edited, and now fails"
    APPEARED_AND_FAILS = "Appeared, and fails"
    VANISHED = "Vanished, or no longer runs"

    FIXED = "Fixed"
    JOINED_BACKEND = "Joined the backend, and is right"
    FUSED = "Lowered to fewer ops, and still right"
    GAINED_ACCURACY = "Gained accuracy"
    COSTS_LESS = "Costs less"

    OTHERWISE = "Changed, and no worse"
    VARIES = "Changed, but is known to vary"
    EDITED = "Edited, so not compared"
    MARK = "Only what is expected of it changed"
    APPEARED = "Appeared, or now runs"


_KINDS = list(ChangeKind)
REGRESSIONS = frozenset(_KINDS[: _KINDS.index(ChangeKind.FIXED)])
IMPROVEMENTS = frozenset(_KINDS[len(REGRESSIONS) : _KINDS.index(ChangeKind.OTHERWISE)])
OF_BACKEND = (REGRESSIONS | IMPROVEMENTS | {ChangeKind.OTHERWISE}) - {
    ChangeKind.NOT_JUDGED,
    ChangeKind.EDITED_AND_FAILS,
    ChangeKind.APPEARED_AND_FAILS,
    ChangeKind.VANISHED,
}
"""Those whose cause lies in the provider or the SDK."""

# A result that was wrong, on the CPU or of another case is no measure of what this one should cost.
_NO_EXCUSE_FOR_COSTS = (ChangeKind.FUSED, ChangeKind.GAINED_ACCURACY, ChangeKind.MARK)
_KIND_OF_HARM = {
    Harm.WRONG_VALUES: ChangeKind.WRONG_VALUES,
    Harm.DEATH: ChangeKind.DIES,
    Harm.ERROR: ChangeKind.ERROR,
    Harm.FALLBACK: ChangeKind.LEFT_BACKEND,
    Harm.OTHER_GRAPH: ChangeKind.MISSED_GRAPH,
}


def ran(result: Result | None) -> bool:
    return result is not None and result.outcome not in _NO_EVIDENCE


def change_between(
    old: Result | None, new: Result | None, decibels: float, percent: float = DEFAULT_COST_RISE
) -> tuple[ChangeKind, str] | None:
    """The change that matters most, and a line on it. Accuracy may move by `decibels`, and costs by `percent`."""
    change = _result_change(old, new, decibels)
    if not (old and new and old.costs and new.costs) or (change and change[0] not in _NO_EXCUSE_FOR_COSTS):
        return change
    if rises := _rises(old.costs, new.costs, percent):
        return ChangeKind.COSTS_MORE, ", ".join(f"{label} {low:,} -> {high:,}" for label, low, high in rises)
    if change is None and (falls := _rises(new.costs, old.costs, percent)):
        return ChangeKind.COSTS_LESS, ", ".join(f"{label} {high:,} -> {low:,}" for label, low, high in falls)
    return change


def _rises(lower: Costs, higher: Costs, percent: float) -> list[tuple[str, int, int]]:
    figures = ((label, least, getattr(lower, key), getattr(higher, key)) for key, (label, least) in _COSTS.items())
    return [
        (label, low, high)
        for label, least, low, high in figures
        if low is not None and high is not None and high - low > max(least, low * percent / 100)
    ]


def _result_change(old: Result | None, new: Result | None, decibels: float) -> tuple[ChangeKind, str] | None:
    if not (old and new and ran(old) and ran(new)):
        kind = _presence_change(old, new)
        return (kind, _transition(old, new)) if kind else None
    kind = _behaviour_change(old, new)
    if new.is_edit_of(old):
        # Accuracy and placement may follow from the edit, so only a failure counts against the new run.
        got_worse = new.actual is not Outcome.PASSED and (kind in REGRESSIONS or (new.failed and not old.failed))
        return ChangeKind.EDITED_AND_FAILS if got_worse else ChangeKind.EDITED, _transition(old, new)
    if kind in (ChangeKind.WRONG_VALUES, ChangeKind.FIXED) and _is_only_judged_otherwise(old, new):
        return ChangeKind.MARK, f"the same bits, held to another rule: {old.actual} -> {new.actual}"
    accuracy = _accuracy_change(old, new, decibels)
    if accuracy and accuracy[0] in REGRESSIONS and kind not in REGRESSIONS:
        return accuracy
    if kind:
        is_luck = (new.varies and not new.failed) or (old.varies and kind not in REGRESSIONS)
        return ChangeKind.VARIES if is_luck else kind, _transition(old, new)
    if accuracy is None and old.outcome is not new.outcome:
        return ChangeKind.MARK, f"{old.outcome} -> {new.outcome}"
    return accuracy


def _is_only_judged_otherwise(old: Result, new: Result) -> bool:
    """As by a `when` with another tolerance, or by another version of the runner."""
    before, after = ([(output.digest, output.elements) for output in result.outputs] for result in (old, new))
    was_wrong, is_wrong = (any(output.wrong for output in result.outputs) for result in (old, new))
    return before == after and was_wrong != is_wrong and (old.on_cpu, old.also) == (new.on_cpu, new.also)


def _presence_change(old: Result | None, new: Result | None) -> ChangeKind | None:
    if ran(old):
        return ChangeKind.NOT_JUDGED if new and new.failed else ChangeKind.VANISHED
    if new and ran(new):
        return ChangeKind.APPEARED_AND_FAILS if new.failed else ChangeKind.APPEARED
    return None


def _behaviour_change(old: Result, new: Result) -> ChangeKind | None:
    # Version 0.1.0 did not record whose doing a failure was.
    if _is_judged(old) != _is_judged(new) and (old.actual, _message(old)) != (new.actual, _message(new)):
        if _is_judged(old):
            return ChangeKind.NOT_JUDGED
        return ChangeKind.APPEARED_AND_FAILS if new.failed else ChangeKind.APPEARED
    if _message(old).startswith(_EXPECTED_ERROR) or _message(new).startswith(_EXPECTED_ERROR):
        return _expected_error_change(old, new)
    # The ort target records no placement.
    by_placement = "ort" not in (old.target, new.target)
    before, after = _behaviour(old, by_placement), _behaviour(new, by_placement)
    if after.is_worse_than(before):
        is_fused = after.harm is Harm.OTHER_GRAPH and 0 < _node_count(new) < _node_count(old) and new.outputs
        return ChangeKind.FUSED if is_fused else _KIND_OF_HARM[after.harm]
    if before.is_worse_than(after):
        if before.harm is Harm.FALLBACK and new.outputs:
            return ChangeKind.JOINED_BACKEND
        is_verified = new.actual is Outcome.PASSED or new.outputs
        return ChangeKind.FIXED if is_verified and after.harm is Harm.NONE else ChangeKind.OTHERWISE
    if after.harm is Harm.WRONG_VALUES and after.on_cpu - before.on_cpu:
        return ChangeKind.LEFT_BACKEND
    return ChangeKind.OTHERWISE if after.harm > Harm.FALLBACK and old.actual is not new.actual else None


def _expected_error_change(old: Result, new: Result) -> ChangeKind | None:
    """A case that expects an error passes on one, so its outcome alone does not say what the backend did."""
    harms = [_behaviour(result, by_placement=False).harm for result in (old, new)]
    if harms[1] > max(harms[0], Harm.ERROR):
        return _KIND_OF_HARM[harms[1]]
    was_silent, is_silent = (_message(result).endswith(_NO_ERROR) for result in (old, new))
    if was_silent != is_silent:
        return ChangeKind.NO_ERROR if is_silent else ChangeKind.FIXED
    if old.outputs:
        return ChangeKind.ERROR
    return None if old.actual is new.actual else ChangeKind.OTHERWISE


def _is_judged(result: Result) -> bool:
    return result.actual not in _NOT_JUDGED and not result.is_not_backends


def _behaviour(result: Result, by_placement: bool = True) -> Behaviour:
    outcomes = {result.actual, result.outcome, *result.also}
    behaviour = Behaviour.of(outcomes, result.on_cpu if by_placement else ())
    takes_more = result.takes_more or _message(result).startswith(_TAKEN)
    # Q/DQ nodes fell back, or the reloaded context did, or the backend was left nothing.
    is_misplaced = (Outcome.ASSIGNMENT in outcomes and not takes_more) or result.is_declined
    return Behaviour(Harm.FALLBACK) if by_placement and is_misplaced and behaviour.harm < Harm.FALLBACK else behaviour


def _node_count(result: Result) -> int:
    return sum(op.count for op in result.lowered)


def _message(result: Result) -> str:
    return result.observed_message if result.observed else result.message


def _transition(old: Result | None, new: Result | None) -> str:
    text = f"{state(old)} -> {state(new)}"
    # The states say all that there is to say of placement.
    cause = _message(new) if new and (new.actual is not Outcome.ASSIGNMENT or new.is_not_backends) else ""
    return f"{text}: {cause}" if cause else text


def state(result: Result | None) -> str:
    """What the backend did, in a few words."""
    if result is None:
        return "absent"
    if not ran(result) or not _is_judged(result):
        return result.actual
    if _message(result).startswith(_EXPECTED_ERROR):
        return "no error" if _message(result).endswith(_NO_ERROR) else "another error"
    behaviour = _behaviour(result)
    if behaviour.harm is Harm.FALLBACK and (result.on_cpu or result.actual is not Outcome.PASSED):
        return f"{', '.join(result.on_cpu) or 'partly'} on the CPU"
    if behaviour.harm is Harm.ERROR:
        return f"{result.actual} error"
    if behaviour.harm is Harm.DEATH:
        return result.actual
    words = {Harm.WRONG_VALUES: "wrong values", Harm.OTHER_GRAPH: "another graph"}
    return words.get(behaviour.harm, "right" if result.outputs else "not compared" if result.takes_more else "passed")


def _accuracy_change(old: Result, new: Result, decibels: float) -> tuple[ChangeKind, str] | None:
    # The error of a random op's statistics is that of the sample, with a seed or without.
    if old.varies or new.varies or any(facts(op).is_random for op in new.ops):
        return None
    was_wrong, is_wrong = (_behaviour(result).harm is Harm.WRONG_VALUES for result in (old, new))
    # An op that has moved from the CPU is held to its tolerance, not to the CPU's accuracy.
    if was_wrong != is_wrong or set(old.on_cpu) - set(new.on_cpu):
        return None
    for output, before, after in _losses(old, new, decibels):
        # Wrong values are often whatever the memory held.
        return ChangeKind.OTHERWISE if is_wrong else ChangeKind.LOST_ACCURACY, f"{output} {before} -> {after}"
    for output, after, before in () if is_wrong else _losses(new, old, decibels):
        return ChangeKind.GAINED_ACCURACY, f"{output} {before} -> {after}"
    return None


def _losses(better: Result, worse: Result, decibels: float) -> Iterator[tuple[str, str, str]]:
    """For each output that lost accuracy: the measure, its better value and its worse one."""
    before = {output.name: output for output in better.outputs}
    for after in worse.outputs:
        first = before.get(after.name)
        if not first or first.digest == after.digest or first.elements != after.elements:
            continue
        if _sqnr(first) - _sqnr(after) > decibels:
            yield f"{after.name}: SQNR", _sqnr_text(first), _sqnr_text(after)
        elif first.passing_range is not None and after.passing_range is not None:
            # A few bad elements hardly move the SQNR of a large output. Errors as small as its noise do not count.
            usual = max(first.passing_range, 10 ** (-max(_sqnr(first), 0) / 20))
            if after.passing_range > usual * 10 ** (decibels / 10):
                measure = f"{after.name}: worst error as a share of the range"
                yield measure, f"{first.passing_range:.2g}", f"{after.passing_range:.2g}"


def _sqnr(output: OutputSummary) -> float:
    return _EXACT_DB if output.sqnr is None else min(output.sqnr, _EXACT_DB)


def _sqnr_text(output: OutputSummary) -> str:
    return "exact" if output.sqnr is None else f"{output.sqnr:.1f} dB"
