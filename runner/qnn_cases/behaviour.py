"""What a backend did with a case, whatever the case expected, and whether one such thing is worse than another."""

from collections.abc import Collection
from enum import IntEnum
from typing import NamedTuple

from qnn_cases.outcome import Outcome


class Harm(IntEnum):
    """From the least to the most. Wrong values come last, since only they reach a user unnoticed."""

    NONE = 0
    OTHER_GRAPH = 1
    FALLBACK = 2
    ERROR = 3
    DEATH = 4
    WRONG_VALUES = 5


_HARM = {
    Outcome.GRAPH: Harm.OTHER_GRAPH,
    Outcome.COMPILE: Harm.ERROR,
    Outcome.RUN: Harm.ERROR,
    Outcome.CRASH: Harm.DEATH,
    Outcome.TIMEOUT: Harm.DEATH,
    Outcome.ACCURACY: Harm.WRONG_VALUES,
}


class Behaviour(NamedTuple):
    harm: Harm
    on_cpu: frozenset[str] = frozenset()

    @classmethod
    def of(cls, outcomes: Collection[Outcome], on_cpu: Collection[str]) -> "Behaviour":
        """An `assignment` failure is a harm only if something fell back: the backend may have taken more."""
        harms = [_HARM.get(outcome, Harm.NONE) for outcome in outcomes]
        return cls(max([*harms, Harm.FALLBACK if on_cpu else Harm.NONE]), frozenset(on_cpu))

    def is_worse_than(self, other: "Behaviour") -> bool:
        if self.harm is other.harm is Harm.FALLBACK:
            return not self.on_cpu <= other.on_cpu
        return self.harm > other.harm
