"""The search: screens a round of graphs, then shrinks those that failed in a new way.

Workers only run graphs. What is new is decided between their batches, in the order of generation, so that the findings
do not depend on which worker was faster.
"""

import itertools
import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from qnn_cases.case.labels import op_labels
from qnn_cases.driver.supervisor import attempt
from qnn_cases.errors import UnavailableError
from qnn_cases.evaluate.records import Job
from qnn_cases.outcome import Outcome
from qnn_cases.targets import Target
from qnn_cases.tools.fuzz.causes import CauseGroup, Causes, Finding, Suspect, kind_of
from qnn_cases.tools.fuzz.generate import generate
from qnn_cases.tools.shrink.diagnosis import diagnose
from qnn_cases.tools.shrink.reducer import Reducer
from qnn_cases.tools.shrink.symptom import DEFECTS, Symptom
from qnn_cases.workers.pool import Answer, Item, Pool, Worker

# The first rounds are short, so that a short search gets to shrink something.
_ROUNDS = (25, 50, 100, 200, 400)
_SHRINK_EFFORT = 600


@dataclass(frozen=True)
class SearchPlan:
    targets: Sequence[Target]
    ops: Sequence[str]
    seed: int
    count: int | None
    seconds: float | None
    timeout: float


@dataclass
class Tally:
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    doubts: Counter[str] = field(default_factory=Counter)
    """The failures that were set aside, by reason."""
    avoided: int = 0
    unexamined: int = 0
    screening_seconds: float = 0.0
    shrinking_seconds: float = 0.0


class Search:
    def __init__(self, pool: Pool, plan: SearchPlan, causes: Causes) -> None:
        self._pool, self._plan, self._causes = pool, plan, causes
        self._deadline = time.monotonic() + (plan.seconds or math.inf)
        self.tally = Tally()

    def findings(self) -> Iterator[CauseGroup]:
        numbers = iter(range(self._plan.count) if self._plan.count else itertools.count())
        sizes = itertools.chain(_ROUNDS, itertools.repeat(_ROUNDS[-1]))
        while self._has_time() and (batch := list(itertools.islice(numbers, next(sizes)))):
            suspects = self._screened(batch)
            while (suspects := self._unclaimed(suspects)) and self._has_time():
                wave, suspects = _one_of_each_kind(suspects)
                yield from self._investigated(wave)

    def _has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def _unclaimed(self, suspects: list[Suspect]) -> list[Suspect]:
        unclaimed = [suspect for suspect in suspects if not self._causes.claims(suspect)]
        self.tally.unexamined -= len(suspects) - len(unclaimed)
        return unclaimed

    def _screened(self, numbers: list[int]) -> list[Suspect]:
        suspects, started, before = [], time.monotonic(), self.tally.screening_seconds
        for job, symptom in self._in_order(self._screen, list(self._jobs(numbers))):
            self.tally.screening_seconds = before + time.monotonic() - started
            self.tally.outcomes[symptom.outcome] += 1
            if symptom.doubt:
                self.tally.doubts[symptom.doubt] += 1
            elif symptom.outcome in DEFECTS:
                self.tally.unexamined += 1
                suspects.append(Suspect(job.spec, job.target, symptom))
        return suspects

    def _jobs(self, numbers: list[int]) -> Iterator[Job]:
        plan = self._plan
        for number in numbers:
            target = plan.targets[number % len(plan.targets)]
            spec = generate(plan.seed, number, plan.ops, quantize=target.backend in ("htp", "ort"))
            job = Job(spec, Path(), target)
            groups = self._causes.deadly_groups(job.case, target)
            if any(group.recurs for group in groups):
                self.tally.avoided += 1
                continue
            for group in groups:
                group.alike += 1
            yield job

    def _screen(self, worker: Worker, job: Job) -> Symptom:
        evaluation = attempt(worker, job, self._plan.timeout)
        if evaluation.outcome is Outcome.UNAVAILABLE:
            raise UnavailableError(f"{job.target.name} is unavailable: {evaluation.message}")
        if evaluation.outcome not in DEFECTS:
            return Symptom(evaluation.outcome)
        return diagnose(worker, job, evaluation, self._plan.timeout)

    def _investigated(self, suspects: list[Suspect]) -> Iterator[CauseGroup]:
        started, before = time.monotonic(), self.tally.shrinking_seconds
        for suspect, defect in self._in_order(self._investigate, suspects):
            self.tally.shrinking_seconds = before + time.monotonic() - started
            self.tally.unexamined -= 1
            if defect is None:
                self.tally.doubts["it does not fail alone in a fresh process"] += 1
            elif group := self._causes.add(suspect, defect):
                yield group

    def _investigate(self, worker: Worker, suspect: Suspect) -> Finding | None:
        job, timeout = Job(suspect.spec, Path(), suspect.target), self._plan.timeout
        reducer = Reducer(worker, job, suspect.symptom, timeout, _SHRINK_EFFORT, self._deadline)
        reducer.reduce()
        if (confirmed := reducer.confirmed()) is None:
            return None
        spec, found = confirmed
        symptoms = {
            target: suspect.symptom if target == job.target else self._screen(worker, Job(spec, Path(), target))
            for target in self._plan.targets
        }
        alike = [target for target, symptom in symptoms.items() if kind_of(symptom) == kind_of(suspect.symptom)]
        others = [
            target
            for target, symptom in symptoms.items()
            if target not in alike and symptom.outcome is not Outcome.PASSED
        ]
        return Finding(spec, found, tuple(alike), tuple(others))

    def _in_order(self, task: Callable[[Worker, Item], Answer], items: list[Item]) -> Iterator[tuple[Item, Answer]]:
        """No item is begun after the deadline."""
        in_time = itertools.takewhile(lambda _: self._has_time(), items)
        return zip(items, self._pool.map_in_order(task, in_time), strict=False)


def _one_of_each_kind(suspects: list[Suspect]) -> tuple[list[Suspect], list[Suspect]]:
    """Those to shrink now, the cheapest first, and the rest, which may turn out to be more of the same."""
    first: dict[object, Suspect] = {}
    for suspect in suspects:
        first.setdefault((kind_of(suspect.symptom), op_labels(suspect.case)[0]), suspect)
    wave = sorted(first.values(), key=lambda suspect: DEFECTS.index(suspect.symptom.outcome))
    return wave, [suspect for suspect in suspects if suspect not in wave]
