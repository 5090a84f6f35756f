"""Runs several small cases ahead of their verdicts, inside a worker.

The backend's compiler and our own code push each other out of the processor's caches. Both are quicker if the CPU
references of all the cases come first, and then all their sessions. Each is still judged by a call of its own.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from qnn_cases.evaluate import trial
from qnn_cases.evaluate.records import Evaluation, Job
from qnn_cases.workers import native_log

# The gain is about a millisecond a case, which is not worth keeping slower ones waiting for.
_MOST_SECONDS = 1


@dataclass
class _Early:
    job: Job
    begun: trial.Trial | None = None
    log: str = ""
    seconds: float = 0


_waiting: dict[str, _Early] = {}


def run_ahead(jobs: Sequence[Job]) -> list[float]:
    """Returns the seconds that each took. Whatever is left undone here, `evaluate` does."""
    deadline = time.perf_counter() + _MOST_SECONDS
    cases = [_Early(job) for job in jobs]
    for stage in (_on_cpu, _on_target):
        for place, early in enumerate(cases):
            if time.perf_counter() < deadline:
                native_log.turn_to(place)
                _advance(early, stage)
    _waiting.clear()
    _waiting.update((repr(early.job), early) for early in cases if early.begun)
    return [early.seconds for early in cases]


def _advance(early: _Early, stage: Callable[[_Early], None]) -> None:
    started, position = time.perf_counter(), native_log.position()
    try:
        stage(early)
    except Exception:  # It is raised again, and reported, when the case is evaluated from its start.
        early.begun = None
    early.log += native_log.read_from(position)
    early.seconds += time.perf_counter() - started


def _on_cpu(early: _Early) -> None:
    begun = trial.begin(early.job)
    if not begun.reason_to_skip():
        begun.try_on_cpu()
        early.begun = begun


def _on_target(early: _Early) -> None:
    if early.begun:
        early.begun.run_on_target()


def evaluate(job: Job) -> Evaluation:
    early = _waiting.pop(repr(job), None) if _waiting else None
    if early is None:
        return trial.evaluate(job)
    native_log.write(early.log)
    return trial.evaluate(job, early.begun)
