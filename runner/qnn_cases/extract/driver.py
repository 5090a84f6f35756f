"""The parent's side of an extraction: holds each case's placement to that of the whole model."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from qnn_cases.errors import InputError
from qnn_cases.extract.messages import Context, Draft, Group, Placement, Plan, Request
from qnn_cases.op_facts import QDQ_OPS
from qnn_cases.run.finding import Job
from qnn_cases.run.pool import Worker, WorkerDiedError, WorkerFunctionError
from qnn_cases.targets import Target

Fate = Literal["alike", "float inputs", "widened", "artifact", "unreproduced", "removed"]
# The fewest ops first, since a neighbour's own faults would show under the group's name.
_CONTEXTS = (Context(float_inputs=True), Context(1, 0), Context(0, 1), Context(1, 1), Context(2, 0), Context(2, 2))


@dataclass(frozen=True)
class Extracted:
    draft: Draft
    groups: list[Group]
    """The first is the one that was cut out."""
    fate: Fate = "alike"
    """What came of comparing its placement with the whole model's."""
    complaint: str = ""
    """What the backend has against the group when it is cut out alone."""


@dataclass(frozen=True)
class Extraction:
    request: Request
    target: Target
    plan: Plan
    whole: Placement
    whole_case: Draft
    cases: list[Extracted] = field(default_factory=list)

    @property
    def is_compared(self) -> bool:
        return self.target.is_qnn and self.whole.nodes is not None


class Extractor:
    """The model lives in a worker of its own, so that a backend which crashes does not take it along."""

    def __init__(self, study: Worker, backend: Worker, target: Target, folder: Path, timeout: float) -> None:
        self._study, self._backend, self._target = study, backend, target
        self._folder, self._timeout = folder, timeout

    def extract(self, request: Request, subfolder: str) -> Extraction:
        whole_case: Draft = self._ask("open", request, self._folder, subfolder)
        whole = self._place(whole_case)
        extraction = Extraction(request, self._target, self._ask("plan", whole), whole, whole_case)
        return replace(extraction, cases=[self._case(groups, extraction) for groups in extraction.plan.cases])

    def _case(self, groups: list[Group], extraction: Extraction) -> Extracted:
        draft, groups = self._best_draft(groups)
        group, placement = groups[0], self._place(draft)
        case = Extracted(draft, groups, complaint=placement.complaint)
        if placement.removed and not (group.survives and extraction.is_compared):
            return replace(case, fate="removed")
        if not extraction.is_compared or _agrees(group, placement, extraction.plan):
            return case
        tried = [draft.spec]
        for context in _CONTEXTS[:1] if extraction.request.is_subgraph else _CONTEXTS:
            wider: Draft = self._ask("draft", group, context)
            if wider.spec not in tried and _agrees_in_context(group, self._place(wider)):
                return replace(case, draft=wider, fate="float inputs" if context.float_inputs else "widened")
            tried.append(wider.spec)
        return replace(case, fate="unreproduced" if group.refused else "artifact")

    def _best_draft(self, groups: list[Group]) -> tuple[Draft, list[Group]]:
        """Of the first group whose values can be compared."""
        first: Draft | None = None
        for group in groups:
            draft: Draft = self._ask("draft", group, Context())
            if not draft.unchecked:
                return draft, [group, *(other for other in groups if other is not group)]
            first = first or draft
        assert first
        return first, groups

    def _place(self, draft: Draft) -> Placement:
        job = Job(draft.spec, self._folder, self._target)
        self._backend.retire_if_worn()
        try:
            placement: Placement = self._backend.call("qnn_cases.extract.placing:place", job, timeout=self._timeout)
        except WorkerDiedError as death:
            return Placement(complaint=f"opening it ended in {death}")
        except WorkerFunctionError as error:
            raise _unsupported(error) from None
        return placement

    def _ask(self, method: str, *arguments: Any) -> Any:
        try:
            answer = self._study.call("qnn_cases.extract.study:ask", method, *arguments, timeout=self._timeout)
        except WorkerDiedError as death:
            remedy = " If it is only slow, raise --timeout." * death.timed_out
            raise InputError(f"running the model on the CPU provider ended in {death.cause}.{remedy}") from None
        except WorkerFunctionError as error:
            raise _unsupported(error) from None
        if isinstance(answer, InputError):
            raise answer
        return answer


def _unsupported(error: WorkerFunctionError) -> InputError:
    return InputError(f"qnn-cases cannot take this model apart: {str(error).strip().splitlines()[-1]}")


def _agrees(group: Group, placement: Placement, plan: Plan) -> bool:
    if group.refused or not placement.complaint:
        return group.refused == bool(placement.complaint) and not placement.removed
    if not placement.on_cpu or placement.removed:
        return False
    types = {node.op_type for node in placement.on_cpu} - set(QDQ_OPS)
    return types <= plan.untraced and not group.survives if types else group.qdq_refused


def _agrees_in_context(group: Group, placement: Placement) -> bool:
    """A neighbour that falls back must not pass for the group."""
    if group.refused:
        return any(node.written_name in group.names for node in placement.on_cpu)
    return not placement.complaint
