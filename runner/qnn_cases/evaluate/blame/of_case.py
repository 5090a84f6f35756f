"""The analysis of a case that has just failed."""

from contextlib import ExitStack
from pathlib import Path

from qnn_cases.backend.interface import partition_count
from qnn_cases.case.types import MAIN
from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.decompile.normalize import normalized
from qnn_cases.errors import InputError
from qnn_cases.evaluate.blame.analysis import Analysis
from qnn_cases.evaluate.blame.backend import Backend, isolated
from qnn_cases.evaluate.records import Blame, Job
from qnn_cases.evaluate.trial import CASE_ERRORS, Trial, trial_for
from qnn_cases.graph import protos
from qnn_cases.judge.verdict import expects_comparison
from qnn_cases.limits import DEFAULT_TIMEOUT
from qnn_cases.outcome import Outcome

_ERRORS: tuple[type[Exception], ...] = (*CASE_ERRORS, InputError)


def blame(job: Job, outcome: Outcome, scratch: Path | None = None) -> Blame:
    """Given a `scratch` folder, the backend gets a process of its own, which costs its start and survives a crash."""
    trial = trial_for(job)
    with ExitStack() as stack:
        backend = Backend(trial.request([]))
        if scratch:
            process = stack.enter_context(isolated(scratch, job.case.timeout or DEFAULT_TIMEOUT))
            backend = Backend(backend.request, process)
        try:
            return _blame(trial, outcome, backend)
        except _ERRORS as error:
            return Blame(lines=[f"the graph could not be taken apart: {error}"])


def _analysis(trial: Trial, backend: Backend) -> Analysis:
    compiled = trial.prepared.compiled
    graph = ModelGraph(normalized(protos.with_outputs(compiled.model, []), Path(trial.case.model or trial.case.name)))
    graph.run(compiled.feeds, trial.case.reference)
    return Analysis(graph, backend, trial.case.reference)


def _blame(trial: Trial, outcome: Outcome, backend: Backend) -> Blame:
    compiled, expect = trial.prepared.compiled, trial.case.expect
    if not expects_comparison(expect, trial.job.target) or (trial.verdict and not trial.verdict.failures[0].of_backend):
        return Blame()
    if trial.needs_earlier_steps:
        return Blame()
    seen = trial.seen or backend.run(compiled.model, compiled.feeds)
    if outcome is Outcome.ASSIGNMENT:
        if expect.is_refusal or all(node.on_backend for node in seen.placed):
            return Blame()
        fallbacks = _analysis(trial, backend).fallbacks(seen.placed)
        return Blame(fallbacks=fallbacks, partitions=partition_count(seen.placed))
    seen, rules = seen.of_session(MAIN), trial.references.rules()
    if not seen.error and all(rule.compare(seen.outputs.get(rule.name)).passed for rule in rules):
        return Blame()
    return _analysis(trial, backend).culprits(rules, seen)
