"""Holds each case to what the whole model does. It runs in a worker that has a second one for the backend."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from qnn_cases.decompile.data_folder import DataFolder
from qnn_cases.driver.supervisor import attempt, make_ready, started
from qnn_cases.errors import InputError
from qnn_cases.evaluate.blame.backend import Isolated, isolated
from qnn_cases.evaluate.blame.progress import report_progress
from qnn_cases.evaluate.records import Job
from qnn_cases.op_facts import QDQ_OPS
from qnn_cases.outcome import Outcome
from qnn_cases.targets import Target
from qnn_cases.tools.diagnose.examination import Examination
from qnn_cases.tools.diagnose.records import Diagnosis, Draft
from qnn_cases.tools.extract.analysis import ModelAnalysis, place, read_sample
from qnn_cases.tools.extract.records import CasePlan, Context, ExtractOptions, OpGroup, Placement
from qnn_cases.workers.pool import WorkerError

Fate = Literal["alike", "float inputs", "widened", "artifact", "harmless", "unreproduced", "removed"]
# The fewest ops first, since a neighbour's own faults would show under the group's name.
_CONTEXTS = (Context(float_inputs=True), Context(1, 0), Context(0, 1), Context(1, 1), Context(2, 0), Context(2, 2))


@dataclass(frozen=True)
class Extracted:
    draft: Draft
    groups: list[OpGroup]
    """The first is the one that was cut out."""
    fate: Fate = "alike"
    """What came of comparing its placement with the whole model's."""
    complaint: str = ""
    """What the backend has against the group when it is cut out alone."""


@dataclass(frozen=True)
class Extraction:
    request: ExtractOptions
    target: Target
    plan: CasePlan
    diagnosis: Diagnosis
    whole_case: Draft | None
    """None where only some of the ops were asked for."""
    cases: list[Extracted] = field(default_factory=list)

    @property
    def is_compared(self) -> bool:
        return self.target.is_qnn and self.diagnosis.placed is not None


def extract(request: ExtractOptions, target: Target, folder: Path, subfolder: str) -> Extraction:
    """The cases' data goes into `subfolder` of `folder`."""
    try:
        with isolated(folder, request.timeout) as process:
            return _Extractor(
                request, started(process.worker, target), process, DataFolder(folder, subfolder)
            ).extract()
    except OSError as error:
        raise InputError(f"cannot write {error.filename or 'the data of the cases'}: {error.strerror}.") from None


class _Extractor:
    def __init__(self, request: ExtractOptions, target: Target, process: Isolated, data_folder: DataFolder) -> None:
        self._request, self._target, self._process, self._data_folder = request, target, process, data_folder
        self._sample = read_sample(request)
        self._analysis = ModelAnalysis(request, self._sample, data_folder)

    def extract(self) -> Extraction:
        examination = Examination([self._sample], self._target, self._process, allow_fallback=False)
        diagnosis = examination.diagnosis(self._data_folder)
        plan = self._analysis.plan(Placement(diagnosis.placed), examination.worst.analysis.parts)
        whole_case = None if self._request.is_partial else self._analysis.whole_model(examination.worst.why_unchecked)
        extraction = Extraction(self._request, self._target, plan, diagnosis, whole_case)
        for done, groups in enumerate(plan.cases):
            report_progress(f"cutting out and trying the cases: {done:,} of {len(plan.cases):,}")
            extraction.cases.append(self._tried(self._case(groups, extraction), diagnosis))
        return extraction

    def _tried(self, case: Extracted, diagnosis: Diagnosis) -> Extracted:
        """A case must not fail for something that does the model no harm."""
        if case.fate not in ("alike", "float inputs", "widened"):
            return case
        blamed = {name for culprit in diagnosis.blame.culprits for name in culprit.nodes}
        is_explained = bool(blamed) and all(culprit.is_proven for culprit in diagnosis.blame.culprits)
        if not (diagnosis.is_sound or is_explained) or any(blamed.intersection(group.names) for group in case.groups):
            return case
        evaluation = attempt(self._process.worker, self._job(case.draft), self._process.timeout)
        harm = next((failure for failure in evaluation.failures if failure.outcome is not Outcome.ASSIGNMENT), None)
        if harm is None or harm.outcome is Outcome.INVALID:
            return case
        if case.groups[0].refused and self._target.is_qnn:
            return replace(case, fate="unreproduced")
        return replace(case, fate="harmless", complaint=f"{harm.outcome}: {harm.message}")

    def _job(self, draft: Draft) -> Job:
        return Job(draft.spec, self._data_folder.folder, self._target)

    def _case(self, groups: list[OpGroup], extraction: Extraction) -> Extracted:
        draft, groups = self._best_draft(groups)
        group, placement = groups[0], self._place(draft)
        case = Extracted(draft, groups, complaint=placement.complaint)
        if placement.removed and not (group.survives and extraction.is_compared):
            return replace(case, fate="removed")
        if not extraction.is_compared or _agrees(group, placement, extraction.plan):
            return case
        if group.follows_dynamic_shape:
            return replace(case, fate="unreproduced")
        tried = [draft.spec]
        for context in _CONTEXTS[:1] if extraction.request.is_subgraph else _CONTEXTS:
            wider = self._analysis.draft(group, context)
            if wider.spec not in tried and _agrees_in_context(group, self._place(wider)):
                return replace(case, draft=wider, fate="float inputs" if context.float_inputs else "widened")
            tried.append(wider.spec)
        return replace(case, fate="unreproduced" if group.refused else "artifact")

    def _best_draft(self, groups: list[OpGroup]) -> tuple[Draft, list[OpGroup]]:
        """Of the first group whose values can be compared."""
        first: Draft | None = None
        for group in groups:
            draft = self._analysis.draft(group, Context())
            if not draft.unchecked:
                return draft, [group, *(other for other in groups if other is not group)]
            first = first or draft
        assert first
        return first, groups

    def _place(self, draft: Draft) -> Placement:
        job, worker = self._job(draft), self._process.worker
        try:
            make_ready(worker, job)
            return worker.call(place, job, timeout=self._process.timeout)
        except WorkerError as error:
            if not error.died:
                raise error.input_error or error from None
            return Placement(complaint=f"opening it ended in {error}")


def _agrees(group: OpGroup, placement: Placement, plan: CasePlan) -> bool:
    if group.refused or not placement.complaint:
        return group.refused == bool(placement.complaint) and not placement.removed
    if not placement.on_cpu or placement.removed:
        return False
    types = {node.op_type for node in placement.on_cpu} - set(QDQ_OPS)
    return types <= plan.untraced and not group.survives if types else group.qdq_refused


def _agrees_in_context(group: OpGroup, placement: Placement) -> bool:
    """A neighbour that falls back must not pass for the group."""
    if group.refused:
        return any(node.written_name in group.names for node in placement.on_cpu)
    return not placement.complaint
