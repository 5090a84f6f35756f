"""The search. Each round screens new graphs, and examines some of those that failed in earlier rounds.

A round's tasks know only what was learned before it, and their results are taken in order. So the findings do not
depend on how many workers there are, or on which was faster.
"""

import itertools
import math
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qnn_cases.evaluate.records import Job
from qnn_cases.op_facts import bare_op
from qnn_cases.outcome import Outcome
from qnn_cases.tools.fuzz.backlog import Backlog
from qnn_cases.tools.fuzz.batches import Batch, Screened, screen_batch
from qnn_cases.tools.fuzz.causes import CauseGroup, Causes, is_explained
from qnn_cases.tools.fuzz.examine import Examiner, SetAsideError
from qnn_cases.tools.fuzz.generate import ALL_OPS
from qnn_cases.tools.fuzz.known import KnownFindings
from qnn_cases.tools.fuzz.records import Finding, SearchPlan, Suspect, Tally
from qnn_cases.tools.fuzz.screen import Screen
from qnn_cases.tools.fuzz.traits import ops_of
from qnn_cases.tools.shrink.symptom import Symptom
from qnn_cases.workers.pool import Pool, Worker

# The batches of a round, and the graphs of each. At first, many packs break and there is much to learn.
_ROUNDS = (*[(4, 6)] * 2, *[(12, 12)] * 8, *[(16, 24)] * 10, *[(20, 36)] * 6, *[(16, 96)] * 10, (32, 96))


class _Examined(NamedTuple):
    suspect: Suspect
    group: CauseGroup | None = None
    """If it was shrunk."""
    doubt: str = ""


class Search:
    def __init__(self, pool: Pool, old_workers: Sequence[Worker], plan: SearchPlan, known: KnownFindings) -> None:
        """With baselines in the plan, each of the pool's workers has one of `old_workers` beside it."""
        self._pool, self._plan, self._known = pool, plan, known
        self._examiners = {
            worker: Examiner(plan, Screen(worker, plan.timeout), Screen(old, plan.timeout) if old else None)
            for worker, old in itertools.zip_longest(pool.workers, old_workers)
        }
        self._started = time.monotonic()
        self._deadline = self._started + (plan.seconds or math.inf)
        self._generated = 0
        self._earlier: list[Finding] = []
        self.causes, self.tally = Causes(plan.targets, known), Tally()
        self._backlog = Backlog(self.causes)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def findings(self) -> Iterator[CauseGroup]:
        self._known.learn_reasons(self._symptoms)
        for count, size in itertools.chain(_ROUNDS, itertools.repeat(_ROUNDS[-1])):
            self._earlier, batches = self.causes.findings, list(self._batches(count, size))
            tasks: list[Suspect | Batch] = [*self._backlog.next_wave(is_all_that_is_left=not batches), *batches]
            self.tally.unexamined = len(self._backlog.waiting) + len(tasks) - len(batches)
            if not tasks or not self._has_time():
                return
            for result in self._pool.map_in_order(self._work, itertools.takewhile(self._has_time, tasks)):
                if isinstance(result, Screened):
                    self._take_screened(result)
                elif group := self._take_examined(result):
                    yield group

    def _symptoms(self, jobs: list[Job]) -> Iterator[Symptom]:
        return self._pool.map_in_order(lambda worker, job: self._examiners[worker].symptom_of(job), jobs)

    def _has_time(self, _: object = None) -> bool:
        return time.monotonic() < self._deadline

    def _batches(self, count: int, size: int) -> Iterator[Batch]:
        plan = self._plan
        forecasts = {target: experience.forecast() for target, experience in self.causes.experience.items()}
        for target in itertools.islice(itertools.cycle(plan.targets), count + -count % len(plan.targets)):
            end = self._generated + size
            if numbers := range(self._generated, min(end, plan.count or end)):
                self._generated = numbers.stop
                yield Batch(numbers, target, forecasts[target])

    def _work(self, worker: Worker, task: Suspect | Batch) -> Screened | _Examined:
        examiner = self._examiners[worker]
        if isinstance(task, Batch):
            return screen_batch(examiner, self._plan, task)
        try:
            return self._shrunk(examiner, task) if task.is_narrowed else _Examined(examiner.narrowed(task))
        except SetAsideError as doubt:
            return _Examined(task, doubt=str(doubt))

    def _shrunk(self, examiner: Examiner, suspect: Suspect) -> _Examined:
        doubts = []
        for spec in examiner.shrunk(suspect, self._deadline):
            try:
                return _Examined(suspect, self._group_of(examiner, suspect, examiner.finding(suspect, spec)))
            except SetAsideError as doubt:
                doubts.append(doubt)
        raise doubts[0]

    def _group_of(self, examiner: Examiner, suspect: Suspect, finding: Finding) -> CauseGroup:
        """Only a finding that will be written is worth a fresh process."""
        ops = self._plan.ops
        is_asked_for = ops is ALL_OPS or not ops_of(finding.nodes).isdisjoint(map(bare_op, ops))
        if not is_asked_for or is_explained(finding, self._earlier):
            return CauseGroup(finding, is_wanted=False)
        if name := self._known.name_of(finding.nodes, finding.symptom, finding.targets):
            return CauseGroup(finding, known_as=name, is_wanted=False)
        if self._known.names or finding.kind.outcome is Outcome.ACCURACY:
            finding = examiner.explained(suspect, finding)
        if finding.defect in self._known.names:
            return CauseGroup(finding, known_as=finding.defect, is_wanted=False)
        if is_explained(finding, self._earlier):
            return CauseGroup(finding, is_wanted=False)
        return CauseGroup(examiner.confirmed(suspect, finding))

    def _take_screened(self, screened: Screened) -> None:
        self.tally.add(screened.tally)
        self._backlog.add(screened.suspects, screened.tally.outcomes.total())
        self.tally.unexamined += len(screened.suspects)
        for lesson in screened.lessons:
            self.causes.experience[screened.target].learn_from(lesson)

    def _take_examined(self, examined: _Examined) -> CauseGroup | None:
        """Returns the group if it is a new finding."""
        if not examined.doubt and examined.group is None:
            self._backlog.add([examined.suspect])
            return None
        self.tally.unexamined -= 1
        if examined.group is None:
            self.tally.doubts[examined.doubt] += 1
            return None
        self.tally.shrunk += 1
        group = self.causes.add(examined.suspect, examined.group)
        return group if group is examined.group and group.is_wanted else None
