"""One thing that is wrong with a case's result."""

from collections.abc import Iterable
from dataclasses import dataclass

_WORST_FIRST = (
    *("invalid", "unavailable", "crash", "timeout", "accuracy", "run", "compile"),
    *("assignment", "graph", "reference", "vacuous"),
)


@dataclass(frozen=True)
class Failure:
    """An outcome other than a pass, and its cause in a line."""

    outcome: str
    message: str
    of_backend: bool = True
    """False where the backend had no part in it, so that it cannot be a known defect."""


def worst_first(failures: Iterable[Failure]) -> list[Failure]:
    return sorted(failures, key=lambda failure: _WORST_FIRST.index(failure.outcome))
