"""The parent's side of an extraction: holds each case's placement to that of the whole model."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from qnn_cases.driver.supervisor import make_ready
from qnn_cases.errors import InputError
from qnn_cases.evaluate.records import Job
from qnn_cases.op_facts import QDQ_OPS
from qnn_cases.targets import Target
from qnn_cases.tools.extract.analysis import draft_group, open_model, place, plan_cases
from qnn_cases.tools.extract.records import CasePlan, Context, Draft, ExtractOptions, OpGroup, Placement
from qnn_cases.workers.pool import Answer, Arguments, Worker, WorkerError

Fate = Literal["alike", "float inputs", "widened", "artifact", "unreproduced", "removed"]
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
    whole: Placement
    whole_case: Draft
    cases: list[Extracted] = field(default_factory=list)

    @property
    def is_compared(self) -> bool:
        return self.target.is_qnn and self.whole.nodes is not None


class Extractor:
    """The model lives in a worker of its own, so that a backend which crashes does not take it along."""

    def __init__(self, analysis: Worker, backend: Worker, target: Target, folder: Path, timeout: float) -> None:
        self._analysis, self._backend, self._target = analysis, backend, target
        self._folder, self._timeout = folder, timeout

    def extract(self, request: ExtractOptions, subfolder: str) -> Extraction:
        whole_case = self._ask(open_model, request, self._folder, subfolder)
        whole = self._place(whole_case)
        extraction = Extraction(request, self._target, self._ask(plan_cases, whole), whole, whole_case)
        return replace(extraction, cases=[self._case(groups, extraction) for groups in extraction.plan.cases])

    def _case(self, groups: list[OpGroup], extraction: Extraction) -> Extracted:
        draft, groups = self._best_draft(groups)
        group, placement = groups[0], self._place(draft)
        case = Extracted(draft, groups, complaint=placement.complaint)
        if placement.removed and not (group.survives and extraction.is_compared):
            return replace(case, fate="removed")
        if not extraction.is_compared or _agrees(group, placement, extraction.plan):
            return case
        tried = [draft.spec]
        for context in _CONTEXTS[:1] if extraction.request.is_subgraph else _CONTEXTS:
            wider = self._ask(draft_group, group, context)
            if wider.spec not in tried and _agrees_in_context(group, self._place(wider)):
                return replace(case, draft=wider, fate="float inputs" if context.float_inputs else "widened")
            tried.append(wider.spec)
        return replace(case, fate="unreproduced" if group.refused else "artifact")

    def _best_draft(self, groups: list[OpGroup]) -> tuple[Draft, list[OpGroup]]:
        """Of the first group whose values can be compared."""
        first: Draft | None = None
        for group in groups:
            draft = self._ask(draft_group, group, Context())
            if not draft.unchecked:
                return draft, [group, *(other for other in groups if other is not group)]
            first = first or draft
        assert first
        return first, groups

    def _place(self, draft: Draft) -> Placement:
        job = Job(draft.spec, self._folder, self._target)
        try:
            make_ready(self._backend, job)
            return self._backend.call(place, job, timeout=self._timeout)
        except WorkerError as error:
            if not error.died:
                raise _refusal(error) from None
            return Placement(complaint=f"opening it ended in {error}")

    def _ask(self, function: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
        try:
            return self._analysis.call(function, *arguments, timeout=self._timeout)
        except WorkerError as error:
            raise _refusal(error) from None


def _refusal(error: WorkerError) -> InputError:
    if not error.died:
        return error.input_error or InputError(f"qnn-cases cannot take this model apart: {error}")
    remedy = " If it is only slow, raise --timeout." if error.timed_out else ""
    return InputError(f"running the model on the CPU provider ended in {error.cause}.{remedy}")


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
