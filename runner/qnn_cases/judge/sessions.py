"""Judges everything that a case did: each run of each model, the threads, and the saved contexts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from qnn_cases.backend.interface import Observation, Observations
from qnn_cases.case.types import MAIN, Case, ContextCache
from qnn_cases.graph.own_ops import OwnOps
from qnn_cases.judge.verdict import References, Verdict, expected_error, judge, says_one_of
from qnn_cases.outcome import Failure, Outcome, worst_first
from qnn_cases.targets import Target

# A model's name cannot start with a space, so none is taken for one of these.
DAMAGED = " damaged"
"""The name of the session that is given the damaged context."""
THREADS = " threads"
"""What the step that runs all open sessions at once is observed under."""


def reloaded_name(model: str) -> str:
    """Of the sessions that save a model's context and that open it."""
    return f" reloaded {model}"


class Subject(NamedTuple):
    """One of a case's models."""

    case: Case
    own: OwnOps
    of_run: Callable[[int, Observation], tuple[Case, References]]
    """Given a run's number and what it was fed: the case with that run's expectations, and its references."""


@dataclass(frozen=True)
class JudgedRun:
    model: str
    number: int
    """Among the model's runs, from 0."""
    seen: Observations
    """The opening of its session, and the run itself unless there was none."""
    verdict: Verdict


@dataclass(frozen=True)
class CaseVerdict:
    failures: list[Failure]
    """The worst first."""
    shown: JudgedRun
    """The run that the worst failure is of, or else the first."""


def judge_sessions(subjects: Mapping[str, Subject], target: Target, seen: Observations) -> CaseVerdict:
    judged, failures = [], []
    for name, subject in subjects.items():
        runs = list(_judged_runs(name, subject, target, seen.of_session(name)))
        found = [*_failures_of_runs(runs, len(subject.case.runs)), *_context_failures(name, subject.case, seen)]
        prefix = f"model '{name}': " if len(subjects) > 1 else ""
        failures += [replace(failure, message=prefix + failure.message) for failure in found]
        judged += runs
    failures += _thread_failures(seen, subjects[MAIN].case.threads)
    cache = subjects[MAIN].case.context_cache
    if cache and seen.of_session(DAMAGED).steps:
        failures += _damage_failures(cache, seen.of_session(DAMAGED))
    failures = worst_first(failures)
    worst = failures[0].outcome if failures else None
    at_fault = (run for run in judged if any(failure.outcome is worst for failure in run.verdict.failures))
    compared = (run for run in judged if run.verdict.comparisons)
    return CaseVerdict(failures, next(chain(at_fault, compared, judged)))


def _judged_runs(name: str, subject: Subject, target: Target, seen: Observations) -> Iterator[JudgedRun]:
    parts = list(_each_run(seen))
    if subject.case.expect.error:
        # It may come at any run. Those before it must be right, and need no error of their own.
        sound = [(number, part) for number, part in parts if part.runs and not part.error] if seen.error else []
        parts = [*sound, (len(sound), seen)]
    for number, part in parts:
        case, references = subject.of_run(number, part.steps[-1])
        if case.expect.error and part is not seen:
            case = replace(case, expect=replace(case.expect, error=()))
        if not part.runs and not part.error:
            case = replace(case, expect=replace(case.expect, run=False))
        yield JudgedRun(name, number, part, judge(case, target, subject.own, part, references))


def _each_run(seen: Observations) -> Iterator[tuple[int, Observations]]:
    """Every run with the opening of its session, and every opening that no run follows."""
    opening: list[Observation] = []
    number = 0
    for step, following in zip(seen.steps, [*seen.steps[1:], None], strict=False):
        if step.feeds is not None:
            yield number, Observations([*opening, step])
            number += 1
        elif step.placed is not None or step.error:
            opening = [step]
            if following is None or following.feeds is None:
                yield max(number - 1, 0), Observations(opening)


def _failures_of_runs(runs: Sequence[JudgedRun], total: int) -> Iterator[Failure]:
    """What all runs share, such as the placement, is told once. So is each other outcome, with how often it came."""
    if len(runs) == 1 and (total == 1 or not runs[0].seen.runs):
        yield from runs[0].verdict.failures
        return
    by_kind: dict[tuple[Outcome, bool], list[tuple[int, Failure]]] = {}
    for run in runs:
        for failure in run.verdict.failures:
            by_kind.setdefault((failure.outcome, failure.of_backend), []).append((run.number, failure))
    judged = sum(bool(run.verdict.comparisons or run.seen.error) for run in runs)
    for (outcome, _), found in by_kind.items():
        number, first = found[0]
        if outcome in (Outcome.ASSIGNMENT, Outcome.GRAPH):
            yield from dict.fromkeys(failure for _, failure in found)
        # One run that could have failed is enough.
        elif outcome is not Outcome.VACUOUS or len(found) == judged:
            others = f" and {len(found) - 1} more" if len(found) > 1 else ""
            yield replace(first, message=f"run {number + 1} of {total}{others}: {first.message}")


def _thread_failures(seen: Observations, threads: int) -> Iterator[Failure]:
    for step in (step for step in seen.steps if step.session == THREADS):
        if step.error:
            yield step.error
        serial = {name: seen.of_session(name).runs for name in {repeat.session for repeat in step.repeats}}
        differing = [
            (repeat, name)
            for repeat in step.repeats
            for name in differing_outputs(serial[repeat.session][repeat.run].outputs, repeat.outputs)[:1]
        ]
        if differing:
            repeat, name = differing[0]
            count = f"{len(differing):,} of {len(step.repeats):,} runs"
            where = "" if repeat.session == MAIN else f" of '{repeat.session.strip()}'"
            message = f"on {threads} threads, {count} give other bits than alone, first {name} in run {repeat.run + 1}"
            yield Failure(Outcome.ACCURACY, message + where)


def _context_failures(name: str, case: Case, seen: Observations) -> Iterator[Failure]:
    reloaded = seen.of_session(reloaded_name(name))
    limit = case.expect.max_context_bytes
    for context in (step.context for step in reloaded.steps if step.context):
        if limit is not None and not 0 < context.binary_bytes <= limit:
            message = f"expected a context of at most {limit:,} bytes, but it has {context.binary_bytes:,}"
            yield Failure(Outcome.GRAPH, message)
    placements = [step.placed for step in reloaded.steps if step.placed is not None]
    if not all(any(node.op_type == "EPContext" and node.on_backend for node in placed) for placed in placements):
        yield Failure(Outcome.ASSIGNMENT, "with the EP context model: the backend took no EPContext node")
    elif reloaded.error:
        yield replace(reloaded.error, message=f"with the EP context model: {reloaded.error.message}")
    else:
        pairs = zip(seen.of_session(name).runs, reloaded.runs, strict=False)
        for output in dict.fromkeys(
            output for old, new in pairs for output in differing_outputs(old.outputs, new.outputs)
        ):
            yield Failure(Outcome.ACCURACY, f"{output} differs after the EP context model is saved and reloaded")


def _damage_failures(cache: ContextCache, seen: Observations) -> Iterator[Failure]:
    wanted = f"{expected_error(cache.error)} from the damaged context ({cache.damage})"
    if seen.error is None:
        yield Failure(Outcome.RUN, f"{wanted}, but there was none")
    elif seen.error.outcome is Outcome.UNAVAILABLE:
        yield seen.error
    elif cache.error and not says_one_of(cache.error, seen.error.message):
        yield replace(seen.error, message=f"{wanted}, but got: {seen.error.message}")


def differing_outputs(first: Mapping[str, object], second: Mapping[str, object]) -> list[str]:
    return [name for name, values in first.items() if not _same_bits(values, second.get(name))]


def _same_bits(first: object, second: object) -> bool:
    if isinstance(first, np.ndarray) and isinstance(second, np.ndarray):
        if (first.shape, first.dtype) != (second.shape, second.dtype):
            return False
        return first.tolist() == second.tolist() if first.dtype.kind == "O" else first.tobytes() == second.tobytes()
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(map(_same_bits, first, second))
    return type(first) is type(second) and first == second
