"""Takes one candidate after another, and keeps each that still fails in the same way."""

import itertools
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from qnn_cases.case.edits import as_nodes, as_op
from qnn_cases.case.parse import Spec
from qnn_cases.driver.supervisor import attempt
from qnn_cases.evaluate.records import Job
from qnn_cases.outcome import Outcome
from qnn_cases.results import Culprit
from qnn_cases.tools.shrink import fewer_nodes, simpler_settings
from qnn_cases.tools.shrink.diagnosis import diagnose, has_culprit, reproduces, reproduces_alone
from qnn_cases.tools.shrink.smaller_shapes import Shapes
from qnn_cases.tools.shrink.symptom import Symptom
from qnn_cases.workers.pool import Arguments, Worker, WorkerError

_Pass = Callable[[Spec], Iterator[Spec]]
Test = Callable[[Job], int]
"""Gives 0 unless the job fails as it should, and otherwise how many elements show that, or 1."""

# What a kept step costs, in attempts at a small graph: the process dies, or the whole timeout passes.
_EFFORT = {Outcome.CRASH: 30, Outcome.TIMEOUT: 300}
_CONFIRMATIONS = 4
# Fewer wrong elements seldom prove a cause.
_TELLING_ELEMENTS = 8


class Reducer:
    """`effort` bounds the work by counting attempts, which unlike `deadline` gives the same result each time."""

    def __init__(
        self,
        worker: Worker,
        job: Job,
        symptom: Symptom,
        timeout: float,
        effort: float = math.inf,
        deadline: float = math.inf,
        culprit: Culprit | None = None,
        test: Test | None = None,
    ) -> None:
        """Given a `culprit`, every step has to fail because of it. A `test` takes the place of the symptom.

        With a `test`, sizes are reduced only as far as leaves enough wrong elements to name a cause by.
        """
        self._culprit, self._test = culprit, test
        self._worker, self._job, self._symptom, self._timeout = worker, job, symptom, timeout
        self._effort, self._deadline = effort, deadline
        self._steps = [as_nodes(job.spec)]
        self._tried = {repr(self._steps[0])}
        self._showing = 0

    @property
    def smallest(self) -> Spec:
        return as_op(self._steps[-1])

    @property
    def is_spent(self) -> bool:
        return self._effort <= 0 or time.monotonic() > self._deadline

    @property
    def fallbacks(self) -> list[Spec]:
        """The smallest step, and a few larger ones for where that does not hold up."""
        last = len(self._steps) - 1
        places = sorted({last * share // (_CONFIRMATIONS - 1) for share in range(_CONFIRMATIONS)}, reverse=True)
        return [as_op(self._steps[place]) for place in places]

    def reduce(self, with_stand_ins: bool = False) -> None:
        """`with_stand_ins` also replaces each op that could be any other by one and the same."""
        if "model" in self._job.spec:
            self._write_out_model()
        if "model" in self._steps[-1]:
            self._apply(simpler_settings.default_settings)
            return
        folder, scratch = self._job.folder, self._worker.folder
        shapes = Shapes(folder, scratch)
        sizes = [shapes.shorter_lists, shapes.all_sizes_capped, shapes.fewer_axes]
        sizes += [shapes.without_a_factor, shapes.smaller_sizes]
        passes: tuple[_Pass, ...] = (
            simpler_settings.without_expected_values,
            *(fewer_nodes.earlier_outputs, self._cuts, fewer_nodes.bypassed_nodes, fewer_nodes.fewer_outputs),
            *([self._stand_ins] if with_stand_ins else []),
            *(simpler_settings.default_settings, simpler_settings.default_attributes, simpler_settings.fewer_operands),
            partial(simpler_settings.simpler_data, folder=folder, scratch=scratch),
            *(simpler_settings.plainer_quantization, *sizes, simpler_settings.simpler_numbers),
        )
        self._showing = self._test(self._job) if self._test and self._symptom.outcome is Outcome.ACCURACY else 0
        while any([self._apply(each, each in sizes) for each in passes]):  # noqa: C419 - every pass must run
            pass

    def confirmed(self) -> tuple[Spec, Symptom] | None:
        """The smallest step that also fails in a fresh process. A backend that reads stray memory may not."""
        for spec in self.fallbacks:
            job = replace(self._job, spec=spec)
            if found := reproduces_alone(self._worker, job, self._symptom, self._timeout):
                return job.spec, found
        return None

    def _apply(self, candidates: _Pass, is_of_sizes: bool = False) -> bool:
        """After a success it goes on from the same place, among the new case's candidates."""
        steps, place = len(self._steps), 0
        remaining = candidates(self._steps[-1])
        while not self.is_spent and (candidate := next(remaining, None)):
            if self._keeps(candidate, min(self._showing, _TELLING_ELEMENTS) if is_of_sizes else 0):
                remaining = itertools.islice(candidates(candidate), place, None)
            else:
                place += 1
        return len(self._steps) > steps

    def _keeps(self, candidate: Spec, least_showing: int) -> bool:
        # Expected values are for the case as it was written, and any other would miss them.
        if candidate == self._steps[-1] or repr(candidate) in self._tried or "values" in candidate.get("expect", {}):
            return False
        self._tried.add(repr(candidate))
        job = replace(self._job, spec=as_op(candidate))
        found, showing = self._symptom_of(job)
        self._effort -= _EFFORT.get(found.outcome, 1) if found else 1
        if not found or showing < least_showing or not self._has_culprit(job):
            return False
        self._symptom, self._showing = found, showing
        self._steps.append(candidate)
        return True

    def _symptom_of(self, job: Job) -> tuple[Symptom | None, int]:
        if self._test:
            showing = self._test(job)
            return self._symptom if showing else None, showing
        return reproduces(self._worker, job, self._symptom, self._timeout), 0

    def _has_culprit(self, job: Job) -> bool:
        return self._culprit is None or has_culprit(self._worker, job, self._culprit, self._timeout)

    def _cuts(self, spec: Spec) -> Iterator[Spec]:
        job = replace(self._job, spec=spec)
        for name in fewer_nodes.inner_tensors(spec):
            yield from self._from_worker(fewer_nodes.cuts_at, job, name, self._worker.folder)

    def _stand_ins(self, spec: Spec) -> Iterator[Spec]:
        if len(spec["nodes"]) > 1:
            yield from self._from_worker(fewer_nodes.with_stand_ins, replace(self._job, spec=spec))

    def _write_out_model(self) -> None:
        """The culprit's nodes, or else all. They are the model's own, so the same outcome will do."""
        for names in [self._culprit.worst, []] if self._culprit else [[]]:
            for spec in self._from_worker(fewer_nodes.as_written_nodes, self._job, self._worker.folder, names):
                job = replace(self._job, spec=as_op(spec))
                evaluation = attempt(self._worker, job, self._timeout)
                if evaluation.outcome is not self._symptom.outcome:
                    continue
                symptom = diagnose(self._worker, job, evaluation, self._timeout)
                if not names or self._has_culprit(job):
                    self._symptom = symptom
                    self._steps.append(spec)
                    return

    def _from_worker(self, function: Callable[[*Arguments], list[Spec]], *arguments: *Arguments) -> list[Spec]:
        try:
            return self._worker.call(function, *arguments)
        except WorkerError as error:
            if not error.died:
                raise
            # The CPU provider dies on the case, so nothing says what its tensors hold.
            return []
