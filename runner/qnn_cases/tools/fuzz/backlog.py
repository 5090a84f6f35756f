"""The failures that wait for a closer look, and the share of a search's work that they get."""

import itertools
import math
from collections.abc import Iterable, Iterator

from qnn_cases.outcome import Outcome
from qnn_cases.tools.fuzz.causes import Causes
from qnn_cases.tools.fuzz.records import Suspect
from qnn_cases.tools.fuzz.traits import ops_of

# Work is counted in about the CPU milliseconds that it takes on the simulator. A clock would make searches differ.
_FIRST_CREDIT, _CREDIT_PER_GRAPH = 20_000, 2.5
_NARROWING = {Outcome.ACCURACY: 80}
_NARROWING_OTHERWISE = 30
_SHRINKING = {Outcome.ACCURACY: 700, Outcome.CRASH: 2000, Outcome.TIMEOUT: 15_000}
_SHRINKING_OTHERWISE = 350
_MOST_IN_A_ROUND = 9000
_SHARE_FOR_NARROWING = 0.35


class Backlog:
    def __init__(self, causes: Causes) -> None:
        self._causes = causes
        self._credit: float = _FIRST_CREDIT
        self.waiting: list[Suspect] = []

    def add(self, suspects: Iterable[Suspect], graphs: int = 0) -> None:
        """`graphs` were screened to find them."""
        self.waiting += suspects
        self._credit += graphs * _CREDIT_PER_GRAPH

    def drop_claimed(self) -> None:
        self.waiting = [suspect for suspect in self.waiting if not self._causes.claims(suspect)]

    def next_wave(self, is_all_that_is_left: bool) -> list[Suspect]:
        """The costliest come first, so that no worker waits long for the round to end."""
        self.drop_claimed()
        allowance = math.inf if is_all_that_is_left else min(self._credit, _MOST_IN_A_ROUND)
        wave = self._taken(is_narrowed=False, allowance=allowance * _SHARE_FOR_NARROWING)
        wave += self._taken(is_narrowed=True, allowance=allowance - sum(map(_cost, wave)))
        self._credit -= sum(map(_cost, wave))
        chosen = set(map(id, wave))
        self.waiting = [suspect for suspect in self.waiting if id(suspect) not in chosen]
        return sorted(wave, key=_cost, reverse=True)

    def _taken(self, is_narrowed: bool, allowance: float) -> list[Suspect]:
        """None is shrunk beside another with one of its ops, since it may turn out to be more of the same."""
        taken, busy = [], set[object]()
        for suspect in self._by_promise([each for each in self.waiting if each.is_narrowed == is_narrowed]):
            keys = {(suspect.kind, op) for op in ops_of(suspect.nodes)}
            if allowance > 0 and not (is_narrowed and keys & busy):
                taken.append(suspect)
                allowance -= _cost(suspect)
                busy |= keys
        return taken

    def _by_promise(self, suspects: list[Suspect]) -> Iterator[Suspect]:
        """In turn, one that no sign foretold and so may be rare, and one that stands for many with the same sign."""
        unforeseen: list[Suspect] = []
        by_sign: dict[object, list[Suspect]] = {}
        for suspect in suspects:
            signs = self._causes.experience[suspect.job.target].telling_signs(suspect.nodes, suspect.kind)
            (by_sign.setdefault((suspect.job.target, signs[0]), []) if signs else unforeseen).append(suspect)
        common = sorted(by_sign.values(), key=len, reverse=True)
        smallest = [min(alike, key=lambda suspect: len(suspect.nodes)) for alike in common]
        turns = itertools.zip_longest(sorted(unforeseen, key=self._familiarity), smallest)
        return filter(None, itertools.chain.from_iterable(turns))

    def _familiarity(self, suspect: Suspect) -> float:
        """Ops that have no finding yet come first, and wrong values before what a user would notice anyway."""
        findings = [self._causes.shrunk_ops[suspect.kind, node.op] for node in suspect.nodes]
        return sum(findings) / len(findings) ** 2 + (suspect.kind.outcome is not Outcome.ACCURACY) / 2


def _cost(suspect: Suspect) -> int:
    if suspect.is_narrowed:
        return _SHRINKING.get(suspect.kind.outcome, _SHRINKING_OTHERWISE)
    return _NARROWING.get(suspect.kind.outcome, _NARROWING_OTHERWISE)
