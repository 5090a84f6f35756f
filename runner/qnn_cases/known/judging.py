"""Holds a result to what the record says of it."""

from dataclasses import replace

from qnn_cases.behaviour import Behaviour, Harm
from qnn_cases.known.model import Defect, Entry, describe_setup
from qnn_cases.known.record import Known
from qnn_cases.outcome import NOT_RUN, Change, Outcome
from qnn_cases.results import Result

_ACCEPT = "`qnn-cases accept` updates the record."


def held_to(result: Result, known: Known | None) -> Result:
    """A recorded setup must do just what is on record. Any other fails only where it does worse than the nearest."""
    if known is None or result.outcome in NOT_RUN:
        return result
    if not known.is_exact:
        result = replace(result, baseline=describe_setup(known.setup))
    entry, seen = known.entry, Entry.seen_in(result)
    if result.is_not_backends or (entry is None and seen is None):
        return result
    if entry and entry.describes(seen):
        return _as_recorded(result, entry, known.defect)
    change = change_from(entry, result)
    result = replace(result, change=change, recorded=str(entry or "a pass"))
    if not known.is_exact and change is not Change.WORSE:
        return _tolerated(result, known.defect)
    if entry is None:
        return result
    on_record = f"the record has {entry}" + (f": {known.defect.what} ({entry.defect})" if known.defect else "")
    if seen is None and change is Change.WORSE:
        return _as_regression(result)
    if seen is None:
        message = f"it is as the case says, but {on_record}"
        return replace(_with_outcome(result, Outcome.XPASS, message), details=[_ACCEPT])
    return replace(result, notes=[*result.notes, on_record])


def change_from(entry: Entry | None, result: Result) -> Change:
    """For a result that is not as on record. It is an improvement only if its values were seen to be right."""
    seen = Entry.seen_in(result)
    if seen is None:
        return _change_to_as_stated(entry, result)
    if seen.outcomes == (Outcome.XPASS,):
        return Change.IMPROVED
    before, now = entry.behaviour if entry else Behaviour(Harm.NONE), seen.behaviour
    if result.takes_more and seen.outcomes == (Outcome.ASSIGNMENT,):
        # Whatever is still on the CPU, the case expects to be there.
        now = Behaviour(Harm.NONE)
    elif now.harm is Harm.NONE:
        # Q/DQ nodes fell back, or the reloaded context did.
        now = Behaviour(Harm.FALLBACK)
    if now.is_worse_than(before) or (now.harm is Harm.WRONG_VALUES and now.on_cpu - before.on_cpu):
        return Change.WORSE
    is_verified = bool(result.outputs) and now.harm <= Harm.FALLBACK
    return Change.IMPROVED if is_verified and (now.harm is Harm.NONE or before.is_worse_than(now)) else Change.OTHER


def _change_to_as_stated(entry: Entry | None, result: Result) -> Change:
    """A case may state a refusal or an xfail, and the record may have had better than that."""
    if entry and entry.outcomes == (Outcome.XPASS,):
        return Change.WORSE
    if entry and entry.outcomes == (Outcome.ASSIGNMENT,) and set(result.on_cpu) - set(entry.on_cpu):
        return Change.WORSE
    return Change.OTHER if result.outcome is Outcome.XFAIL else Change.IMPROVED


def _as_regression(result: Result) -> Result:
    if result.outcome is Outcome.XFAIL:
        message = f"{result.observed_message}. The case's xfail expects that, but the record has it fixed"
        return _with_outcome(result, result.actual, message)
    message = f"the backend refuses {', '.join(result.on_cpu)}. The case expects that, but the record has it taken"
    return _with_outcome(result, Outcome.ASSIGNMENT, message)


def _as_recorded(result: Result, entry: Entry, defect: Defect | None) -> Result:
    result = replace(_naming(result, defect), varies=entry.varies)
    if not result.failed:
        return result
    if defect is None and (result.takes_more or result.outcome is Outcome.XPASS):
        return _as_pass(result)
    return _as_expected(result, defect.what if defect else "the provider is on record as not supporting it")


def _tolerated(result: Result, defect: Defect | None) -> Result:
    if not result.failed:
        return result
    if result.change is Change.IMPROVED and (result.takes_more or result.outcome is Outcome.XPASS):
        return _as_pass(result)
    return _as_expected(_naming(result, defect), f"it is no worse than the nearest record, which has {result.recorded}")


def _naming(result: Result, defect: Defect | None) -> Result:
    if defect is None:
        return result
    return replace(result, defect=defect.id, workaround=defect.workaround, link=result.link or defect.link)


def _as_pass(result: Result) -> Result:
    note = f"the backend does better than the case says: {result.message}"
    return replace(_with_outcome(result, Outcome.PASSED, ""), details=[], notes=[*result.notes, note])


def _as_expected(result: Result, reason: str) -> Result:
    details = [f"{result.outcome}: {result.message}", *result.details]
    return replace(_with_outcome(result, Outcome.XFAIL, reason), details=details)


def _with_outcome(result: Result, outcome: Outcome, message: str) -> Result:
    if outcome is result.actual:
        return replace(result, outcome=outcome, message=message, observed=None)
    cause = result.observed_message if result.observed else result.message
    return replace(result, outcome=outcome, message=message, observed=result.actual, observed_message=cause)
