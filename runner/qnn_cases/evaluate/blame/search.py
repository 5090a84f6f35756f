"""Finds the units that make a graph fail on the backend, and proves it.

The backend measures each unit's own error, and replays on the CPU show which of those errors matter. That is quick,
and finds any number of independent causes, but it only gives suspects. The proof is a real run with them on the CPU.
If the outputs are still wrong then, the fault needs several units together, and bisection on the backend finds it.
"""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import Any

from qnn_cases.evaluate.blame.bench import BackendError, Bench, Distortions, Replay, Score, tensor_sqnr
from qnn_cases.evaluate.blame.narrowing import MOST_KINDS, Bisection, Noise
from qnn_cases.evaluate.blame.parts import Unit
from qnn_cases.evaluate.blame.progress import report_progress
from qnn_cases.evaluate.blame.suspects import (
    Error,
    Suspect,
    by_kind,
    distortions,
    errors_in,
    measure,
    suspects_in,
    with_magnifier,
)
from qnn_cases.judge.pass_rule import OutputRule
from qnn_cases.outcome import Failure, Outcome
from qnn_cases.results import CulpritKind, TracePoint

# A replay is not quite the backend, so it has to pass with this many dB to spare.
_GOAL = 1.0
# A real run that is within this many dB of its replay has no other errors than the measured ones, which vary.
_NEAR_MISS = 12.0
_MOST_ROUNDS, _MOST_FAILURES = 4, 8
_MOST_MAGNIFIED = 32
# A bisection may give the backend this many times the graph's units, and this many more.
_EFFORT_FACTOR, _EFFORT_ALLOWANCE = 5, 400
_KIND_OF_FAILURE = {
    Outcome.COMPILE: CulpritKind.COMPILE,
    Outcome.RUN: CulpritKind.RUN,
    Outcome.CRASH: CulpritKind.CRASH,
}

Kind = list[Suspect]
"""The places that have one cause."""


@dataclass(frozen=True)
class Attempt:
    """A real run, with some units on the CPU."""

    score: Score
    failure: Failure | None = None
    displaced: frozenset[Unit] = frozenset()
    """Units that went to the CPU too, since the backend refuses them or fails on them at the edge of a cut."""


@dataclass(frozen=True)
class Verdict:
    kinds: list[tuple[Kind, Attempt]]
    """Each with the run in which it alone is left on the backend."""
    repaired: Attempt
    """The run with all of them on the CPU."""
    trace: list[TracePoint] = field(default_factory=list)


class Search:
    def __init__(self, bench: Bench, rules: Sequence[OutputRule], whole: Attempt, is_float16: bool) -> None:
        """`whole` is how the graph fared as it is."""
        self._bench, self._parts, self._rules, self._is_float16 = bench, bench.parts, rules, is_float16
        self._whole = whole
        self._attempts = {frozenset[Unit](): whole}
        self._uncuttable: set[Unit] = set()
        self._kinds: list[Kind] = []
        self._magnified = cache(partial(with_magnifier, bench))

    def run(self, known: Collection[str], is_comparable: bool) -> Verdict | None:
        """`known` are the names of nodes that are blamed already. None if they explain it all.

        Unless the outputs are comparable, it looks only for what keeps the graph from giving any.
        """
        parts = self._parts
        blamed = [unit for unit in parts.candidates if any(node.name in known for node in parts.nodes([unit]))]
        self._candidates = [unit for unit in parts.candidates if unit not in blamed]
        if blamed:
            self._attempts = {frozenset(): self._with_backend(self._candidates)}
            if self._attempt([]).score.passed:
                return None
        self._find_failures()
        attempt = self._attempt(self._kinds)
        # A wrong value, such as a size or an index, can make a later op fail.
        is_wrong = not attempt.score.passed and (not attempt.failure or attempt.failure.outcome is Outcome.RUN)
        if is_wrong and is_comparable:
            self._find_errors()
            self._find_joint_errors()
        self._drop_needless()
        others = [self._attempt(self._without(kind)) for kind in self._kinds]
        return Verdict(list(zip(self._kinds, others, strict=True)), self._attempt(self._kinds), self._trace())

    def _find_failures(self) -> None:
        for _ in range(_MOST_FAILURES):
            failure = self._attempt(self._kinds).failure
            if failure is None or failure.outcome not in _KIND_OF_FAILURE:
                return
            report_progress(f"bisecting to the nodes that end in `{failure.outcome}`")
            left = self._left(self._kinds)
            # What spoils memory ends in a crash one time, and in an error the next.
            found = self._failing_alone(left, [failure.outcome]) or self._failing_alone(left, _KIND_OF_FAILURE)
            if not found:
                return
            self._kinds = self._few([*_members(self._kinds), *found])

    def _failing_alone(self, units: Sequence[Unit], outcomes: Collection[Outcome]) -> list[Suspect]:
        def failure_of(some: Sequence[Unit]) -> Failure | None:
            try:
                self._bench.alone(some)
            except BackendError as error:
                return error.failure if error.failure.outcome in outcomes else None
            return None

        sets = self._bisect(units, lambda some: failure_of(some) is not None)
        return [
            Suspect(_KIND_OF_FAILURE[failure.outcome], found, failure=failure)
            for found in sets
            if (failure := failure_of(found))
        ]

    def _find_errors(self) -> None:
        """Every op rounds, so rounding is blamed only where one place decides the outputs, or nothing else helps."""
        settled, measured = list(self._kinds), self._measured
        report_progress("replaying those errors on the CPU, to see which matter")
        noise = Noise[Suspect](lambda some: self._score(self._bench.replay.outputs(distortions(some))).headroom)
        faults = [kind for kind in by_kind(self._parts, measured) if not all(entry.is_rounding for entry in kind)]
        faulty = set(_members(faults))
        decisive = noise.decisive([suspect for suspect in measured if suspect not in faulty])
        others = by_kind(self._parts, [suspect for suspect in measured if suspect not in decisive])

        def blame(kinds: Sequence[Kind]) -> Score:
            guilty = _members(map(self._with_magnifiers, [*by_kind(self._parts, decisive), *kinds]))
            self._kinds = settled + self._few(guilty)
            return self._attempt(self._kinds).score

        goal = _GOAL
        for kinds in (faults, faults, others):
            harmful = noise.harmful(kinds, goal, lambda suspect: suspect.loses_values or suspect not in faulty)
            moved = {*decisive, *_members(harmful)}
            harmful = [kind for kind in harmful if self._errs_alone(kind[-1])]
            if (score := blame(harmful)).passed:
                return
            replayed = noise.headroom([suspect for suspect in measured if suspect not in moved])
            if replayed > score.headroom + _NEAR_MISS:
                return
            if math.isfinite(replayed):
                goal = max(goal, _GOAL + replayed - score.headroom)
        # Bisecting would not end well on errors that are spread over the whole graph.
        rest = [suspect for suspect in measured if suspect.is_rounding and suspect not in moved]
        blame([*harmful, *by_kind(self._parts, rest)])

    @cached_property
    def _measured(self) -> list[Suspect]:
        errors, self._uncuttable, misplaced = measure(self._bench, self._left(self._kinds))
        self._candidates = [unit for unit in self._candidates if unit not in misplaced]
        return suspects_in(self._parts, self._left(self._kinds), errors, self._is_float16)

    def _errs_alone(self, suspect: Suspect) -> bool:
        """It was measured in a session with other units, and one of those may have spoilt a weight that they share."""
        return (
            suspect.kind is not CulpritKind.VALUES or self._as_suspect(suspect.units).sqnr <= suspect.sqnr + _NEAR_MISS
        )

    def _with_magnifiers(self, kind: Kind) -> Kind:
        """Each costs a replay, so the worst member speaks for a kind whose errors merely add up."""
        worst = self._magnified(kind[-1])
        if worst.magnifier and len(kind) <= _MOST_MAGNIFIED:
            return list(map(self._magnified, kind))
        is_rounding = all(suspect.is_rounding for suspect in kind)
        return [replace(suspect, kind=CulpritKind.ROUNDING) for suspect in kind] if is_rounding else kind

    def _few(self, guilty: list[Suspect]) -> list[Kind]:
        """By kind in the order given, with the least of many kinds lumped together."""
        kinds = sorted(by_kind(self._parts, guilty), key=lambda kind: min(map(guilty.index, kind)))
        rest = [suspect for kind in kinds[MOST_KINDS - 1 :] for suspect in kind]
        return [*kinds[: MOST_KINDS - 1], *filter(None, [rest])]

    def _find_joint_errors(self) -> None:
        for _ in range(_MOST_ROUNDS):
            if self._attempt(self._kinds).score.passed:
                return
            report_progress("bisecting on the backend, since no op is wrong enough by itself")
            left = self._left(self._kinds)
            sets = self._bisect(left, self._is_wrong_in_replay)
            if not sets and left and self._is_wrong(left):
                sets = self._bisect(left, self._is_wrong)
            if not sets:
                return
            found = by_kind(self._parts, list(map(self._as_suspect, sets)))
            self._kinds = self._few(_members([*self._kinds, *map(self._with_magnifiers, found)]))

    def _is_wrong(self, units: Sequence[Unit]) -> bool:
        attempt = self._with_backend(units)
        return not attempt.failure and not attempt.score.passed

    def _is_wrong_in_replay(self, units: Sequence[Unit]) -> bool:
        """In one session, so that two units which only share a weight do not need the units between them."""
        try:
            errors = errors_in(self._parts, self._bench.alone(units).values)
        except BackendError:
            return self._is_wrong(units)
        return not self._score(self._bench.replay.outputs(errors)).passed

    def _as_suspect(self, units: Sequence[Unit]) -> Suspect:
        errors: Mapping[str, Error] = {}
        with suppress(BackendError):
            errors = errors_in(self._parts, self._bench.alone(units).values)
        suspect = Suspect(CulpritKind.VALUES, units, errors)
        return suspect if len(units) == 1 or suspect.is_rounding else replace(suspect, kind=CulpritKind.TOGETHER)

    def _bisect(self, units: Sequence[Unit], fails: Callable[[Sequence[Unit]], bool]) -> list[Sequence[Unit]]:
        limit = self._bench.effort + _EFFORT_FACTOR * len(units) + _EFFORT_ALLOWANCE
        bisection = Bisection[Unit](fails, lambda: self._bench.effort > limit)
        return bisection.failing_sets(units, lambda unit: self._parts.op_types([unit]))

    def _drop_needless(self) -> None:
        """A unit can err when it is cut out and not in the graph, as where it is fused or not at an edge."""
        while needless := next(filter(self._is_needless, reversed(self._kinds)), None):
            self._kinds = self._without(needless)

    def _is_needless(self, kind: Kind) -> bool:
        with_it, without = self._attempt(self._kinds), self._attempt(self._without(kind))
        is_no_worse = without.score.headroom >= with_it.score.headroom - _GOAL and not with_it.score.passed
        if with_it.failure and without.failure:
            # Both score nothing, so only nodes that fail by themselves are known to be at fault.
            return not kind[0].failure
        return without.score.passed or (is_no_worse and bool(with_it.failure or not without.failure))

    def _without(self, kind: Kind) -> list[Kind]:
        return [other for other in self._kinds if other is not kind]

    def _left(self, kinds: Sequence[Kind]) -> list[Unit]:
        moved = {unit for kind in kinds for suspect in kind for unit in suspect.all_units}
        return [unit for unit in self._candidates if unit not in moved]

    def _attempt(self, kinds: Sequence[Kind]) -> Attempt:
        """With these on the CPU."""
        key = frozenset(unit for kind in kinds for suspect in kind for unit in suspect.all_units)
        if key not in self._attempts:
            report_progress("running the model with the suspects on the CPU")
            self._attempts[key] = self._with_backend(self._left(kinds))
        return self._attempts[key]

    def _with_backend(self, units: Sequence[Unit]) -> Attempt:
        """An error that the whole graph does not have comes from the cuts, and is worked around."""
        displaced: set[Unit] = set()
        for _ in range(_MOST_ROUNDS):
            try:
                tried = self._bench.mixed(set(units) - displaced)
                return Attempt(self._score(tried.values), None, tried.refused | displaced)
            except BackendError as error:
                failure = error.failure
                if failure.outcome not in _KIND_OF_FAILURE or self._whole_may_end_in(failure.outcome):
                    break
                displaced |= self._uncuttable.intersection(error.units) or {
                    unit for found in self._failing_alone(error.units, [failure.outcome]) for unit in found.units
                }
        return Attempt(self._score({}), failure)

    def _whole_may_end_in(self, outcome: Outcome) -> bool:
        """A graph that fails to run has compiled. Any other failure may hide a later one."""
        whole = self._whole.failure
        return whole is not None and (whole.outcome, outcome) != (Outcome.RUN, Outcome.COMPILE)

    def _score(self, outputs: Mapping[str, object]) -> Score:
        return Score(self._rules, outputs)

    def _trace(self) -> list[TracePoint]:
        if "_measured" not in vars(self):
            return []
        return trace(self._bench.replay, distortions([*self._measured, *_members(self._kinds)]))


def _members(kinds: Iterable[Kind]) -> list[Suspect]:
    return [suspect for kind in kinds for suspect in kind]


def trace(replay: Replay, errors: Distortions) -> list[TracePoint]:
    """The SQNR after each unit, with these errors in the graph."""
    parts, points = replay.parts, []

    def watch(unit: Unit, values: Mapping[str, Any]) -> None:
        sqnr = min(tensor_sqnr(parts.reference[name], values[name]) for name in parts.sections[unit].results)
        if sqnr < math.inf:
            points.append(TracePoint(parts.nodes([unit])[-1].name, round(sqnr, 1) if sqnr > -math.inf else None))

    replay.outputs(errors, watch)
    return points
