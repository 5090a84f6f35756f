"""How a case can end, how a command can end, and what an `xfail` makes of a case's failures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Outcome(StrEnum):
    """docs/verdicts.md says what each one means."""

    PASSED = "passed"
    ACCURACY = "accuracy"
    ASSIGNMENT = "assignment"
    GRAPH = "graph"
    COMPILE = "compile"
    RUN = "run"
    XPASS = "xpass"
    CRASH = "crash"
    TIMEOUT = "timeout"
    REFERENCE = "reference"
    VACUOUS = "vacuous"
    INVALID = "invalid"
    UNAVAILABLE = "unavailable"
    DISABLED = "disabled"
    XFAIL = "xfail"
    SKIPPED = "skipped"

    @property
    def failed(self) -> bool:
        return self in FAILURES or self in ERRORS


# JUnit's three ways not to pass.
FAILURES = (Outcome.ACCURACY, Outcome.ASSIGNMENT, Outcome.GRAPH, Outcome.COMPILE, Outcome.RUN, Outcome.XPASS)
ERRORS = (Outcome.CRASH, Outcome.TIMEOUT, Outcome.REFERENCE, Outcome.VACUOUS, Outcome.INVALID, Outcome.UNAVAILABLE)
SKIPS = (Outcome.DISABLED, Outcome.XFAIL, Outcome.SKIPPED)

NOT_RUN = (Outcome.DISABLED, Outcome.SKIPPED, Outcome.UNAVAILABLE, Outcome.INVALID)

_WORST_FIRST = (
    *(Outcome.INVALID, Outcome.UNAVAILABLE, Outcome.CRASH, Outcome.TIMEOUT, Outcome.ACCURACY, Outcome.RUN),
    *(Outcome.COMPILE, Outcome.ASSIGNMENT, Outcome.GRAPH, Outcome.REFERENCE, Outcome.VACUOUS),
)


class Change(StrEnum):
    """How a result differs from what is on record for it."""

    WORSE = "worse"
    IMPROVED = "improved"
    OTHER = "other"


class ExitCode(IntEnum):
    OK = 0
    FAILED = 1
    USAGE = 2
    UNAVAILABLE = 3
    NOTHING_RAN = 5
    INTERRUPTED = 130


@dataclass(frozen=True)
class Failure:
    """One thing that is wrong, with its cause in a line."""

    outcome: Outcome
    message: str
    of_backend: bool = True
    """False where the backend had no part in it, so that it cannot be a known defect."""
    takes_more: bool = False
    """The backend took ops that the case expected it to refuse, and left it no others."""


def worst_first(failures: Iterable[Failure]) -> list[Failure]:
    return sorted(failures, key=lambda failure: _WORST_FIRST.index(failure.outcome))


@dataclass(frozen=True)
class XFail:
    kinds: tuple[Outcome, ...]
    reason: str
    strict: bool = True

    def covers(self, failure: Failure) -> bool:
        return failure.of_backend and failure.outcome in self.kinds

    def __str__(self) -> str:
        return f"it is marked xfail with {' or '.join(self.kinds)}: {self.reason}"


@dataclass(frozen=True)
class Settled:
    """A case's outcome once its `xfail` is applied."""

    outcome: Outcome
    message: str = ""
    others: Sequence[Failure] = ()
    """Its failures besides the one that the outcome stands for."""
    details: Sequence[str] = ()
    notes: Sequence[str] = ()


def settle(failures: Sequence[Failure], xfail: XFail | None) -> Settled:
    """`failures` come worst first. With none, the case passed."""
    if not failures:
        return _settle_pass(xfail)
    worst = failures[0]
    if xfail is None or worst.outcome in NOT_RUN:
        return Settled(worst.outcome, worst.message, failures[1:])
    unexpected = [failure for failure in failures if not xfail.covers(failure)]
    if not unexpected:
        return Settled(Outcome.XFAIL, xfail.reason, failures[1:], details=[f"{worst.outcome}: {worst.message}"])
    notes = [str(xfail)]
    if any(failure.outcome in xfail.kinds for failure in unexpected):
        notes.append("an xfail records a defect of the backend, and the backend had no part in this failure")
    first = unexpected[0]
    return Settled(first.outcome, first.message, [failure for failure in failures if failure is not first], notes=notes)


def _settle_pass(xfail: XFail | None) -> Settled:
    if xfail is None:
        return Settled(Outcome.PASSED)
    if not xfail.strict:
        return Settled(Outcome.PASSED, notes=[str(xfail)])
    remedy = "If the defect is fixed, remove the xfail or narrow its `when`."
    return Settled(Outcome.XPASS, f"it passed, but {xfail}", details=[remedy])
