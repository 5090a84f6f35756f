"""The parent's side of running small cases ahead of their verdicts: which may be, and what became of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from qnn_cases.case.session_keys import can_leave_state, is_about_lifetimes
from qnn_cases.driver.one_case import Planned
from qnn_cases.driver.settings import Settings
from qnn_cases.driver.supervisor import make_ready
from qnn_cases.evaluate import calls
from qnn_cases.outcome import Outcome
from qnn_cases.workers import native_log
from qnn_cases.workers.pool import Worker, WorkerError

LONG_CASE_ELEMENTS = 20_000
"""Below this, opening the session is most of a case's cost."""
_MOST_IN_A_GROUP = 32
# Groups shrink towards the end of a run, so that the workers finish together.
_GROUPS_LEFT_PER_WORKER = 2
# A short run shows each result as it comes.
_SHORT_RUN = 50
# A case that hangs here does so again by itself, and only that waits for its whole timeout.
_LONGEST_WAIT = 5
_DEATHS = frozenset([Outcome.CRASH, Outcome.TIMEOUT])


Group = list[tuple[int, Planned]]
"""What one worker is given at a time, each with its variant's place in the files."""


def grouped(tasks: Iterable[Group], total: int, workers: int, settings: Settings) -> Iterator[Group]:
    """Joins small tasks that follow each other. Each task is one variant, on the targets of one provider."""
    group: Group = []
    left = total
    for task in tasks:
        joins = total > _SHORT_RUN and all(_may_run_ahead(planned, settings) for _, planned in task)
        is_full = len(group) >= min(_MOST_IN_A_GROUP, left / workers / _GROUPS_LEFT_PER_WORKER)
        providers = {planned.target.provider_choice for _, planned in (*group, *task) if planned.target.is_qnn}
        if group and (is_full or not joins or len(providers) > 1):
            yield group
            group = []
        if joins:
            group += task
        else:
            yield task
        left -= len(task)
    if group:
        yield group


def _may_run_ahead(planned: Planned, settings: Settings) -> bool:
    """Not if it is large, needs a process to itself, or is known to end one or to write where it should not."""
    case, entry = planned.job.case, planned.known and planned.known.entry
    if settings.isolate or settings.dumps or can_leave_state(case) or is_about_lifetimes(case):
        return False
    if planned.variant.elements > LONG_CASE_ELEMENTS:
        return False
    if planned.job.target.unavailable or case.disabled or case.timeout or case.xfail:
        return False
    return not (entry and (entry.defect or _DEATHS.intersection(entry.outcomes)))


def run_ahead(worker: Worker, cases: Sequence[Planned], settings: Settings) -> list[Planned]:
    """If the worker dies, nothing is lost: each case is then run when its turn comes."""
    jobs = [planned.job for planned in cases]
    try:
        for job in {job.target: job for job in jobs}.values():
            make_ready(worker, job)
        seconds = worker.call(calls.run_ahead, jobs, timeout=min(settings.timeout, _LONGEST_WAIT))
    except WorkerError as error:
        culprit = None if error.timed_out else native_log.last_turn(error.log)
        return [replace(each, death=str(error)) if place == culprit else each for place, each in enumerate(cases)]
    return [replace(planned, seconds=spent) for planned, spent in zip(cases, seconds, strict=True)]
