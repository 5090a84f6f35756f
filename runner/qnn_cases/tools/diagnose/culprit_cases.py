"""Cuts a small case out of the model for each culprit, and keeps it only if it fails for the same cause."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from qnn_cases.case.edits import without
from qnn_cases.case.parse import Spec
from qnn_cases.decompile.cutout import cut
from qnn_cases.decompile.data_folder import DataFolder, dotted
from qnn_cases.decompile.fusions import complete
from qnn_cases.driver.supervisor import attempt, find_blame
from qnn_cases.evaluate.blame.backend import Isolated
from qnn_cases.evaluate.blame.parts import Parts
from qnn_cases.evaluate.blame.progress import report_progress
from qnn_cases.evaluate.known_defects import match_defect
from qnn_cases.evaluate.records import Job
from qnn_cases.outcome import Outcome
from qnn_cases.results import Culprit, CulpritKind
from qnn_cases.targets import Target
from qnn_cases.tools.diagnose.case_drafts import draft_case
from qnn_cases.tools.diagnose.records import Draft
from qnn_cases.wiring import reachable
from qnn_cases.workers.pool import WorkerError

_MOST_OPS = 40
_OUTCOMES: dict[str, Outcome] = {
    CulpritKind.COMPILE: Outcome.COMPILE,
    CulpritKind.RUN: Outcome.RUN,
    CulpritKind.CRASH: Outcome.CRASH,
}
# With this, a quantized op fails if it adds as much noise again as its quantization does.
_NO_WORSE_THAN_THE_CPU = {"sqnr": 100}


class CaseMaker:
    def __init__(
        self, parts: Parts, data_folder: DataFolder, process: Isolated, target: Target, cases: list[Draft]
    ) -> None:
        """The cases that it makes are added to `cases`."""
        self._parts, self._graph, self._data_folder = parts, parts.graph, data_folder
        self._process, self._target, self._cases = process, target, cases

    def with_case(self, culprit: Culprit) -> Culprit:
        """Its `case` is the name of one, if one fails."""
        report_progress("cutting out a small case for each culprit")
        name = f"culprit{len(self._cases) + 1}-{dotted(culprit.worst[0])}"
        for ops, settings in self._candidates(culprit):
            cutout = cut(self._graph, complete(self._graph, ops))
            draft = draft_case(self._graph, cutout, self._data_folder, name, float_inputs=False)
            # An output that is too flat to pass can still be wrong.
            expect = without(draft.spec.get("expect", {}), "outputs") | settings.get("expect", {})
            spec = without(draft.spec, "expect") | settings | ({"expect": expect} if expect else {})
            job = Job(spec | {"name": name}, self._data_folder.folder, self._target)
            if self._fails_alike(job, culprit):
                description = f"From {' + '.join(culprit.worst[:5])}. In the model, {culprit.cause}."
                self._cases.append(Draft(job.spec | {"description": description}, draft.files))
                return self._with_defect(replace(culprit, case=name), job)
        return culprit

    def _with_defect(self, culprit: Culprit, job: Job) -> Culprit:
        # What float16 cannot hold, and rounding that a later op magnifies, would make any op look like its defects.
        if culprit.kind in (CulpritKind.OVERFLOW, CulpritKind.UNDERFLOW, CulpritKind.MAGNIFIED):
            return culprit
        known = match_defect(job.case, _OUTCOMES.get(culprit.kind, Outcome.ACCURACY), self._target)
        if known is None:
            return culprit
        return replace(culprit, defect=known.defect.id, defect_text=str(known), workaround=known.defect.workaround)

    def _candidates(self, culprit: Culprit) -> Iterator[tuple[set[int], Spec]]:
        """The ops of a case and its settings, the most telling first."""
        graph = self._graph
        ops = sorted(graph.positions[name] for name in culprit.worst)
        if culprit.kind == CulpritKind.ROUNDING:
            return
        if culprit.kind == CulpritKind.MAGNIFIED:
            if len(path := self._path(ops)) <= _MOST_OPS:
                yield path, {"expect": {"assignment": "some"}}
            origin = {at for at in ops[:-1] if graph.nodes[at].op_type in culprit.ops}
            yield origin, {"tolerance": {"abs": 0, "against": "cpu"}}
            return
        if culprit.kind in (CulpritKind.OVERFLOW, CulpritKind.UNDERFLOW) and len(ops) > 1:
            yield set(next(unit for unit in self._parts.units if ops[0] in unit)), {}
        if len(ops) > _MOST_OPS:
            return
        yield set(ops), {}
        if culprit.kind not in _OUTCOMES:
            is_quantized = any(name in graph.encodings for at in ops for name in graph.reads[at])
            yield set(ops), {"tolerance": _NO_WORSE_THAN_THE_CPU if is_quantized else "tight"}

    def _path(self, ops: list[int]) -> set[int]:
        """From a slight error to the op that magnifies it, with the ops whose dynamic shapes keep that on the CPU."""
        graph, dynamic = self._graph, self._parts.dynamic
        between = reachable(ops, graph.ops_after) & reachable(ops, graph.ops_before)
        return reachable(
            between,
            lambda at: (other for other in graph.ops_before(at) if not dynamic.isdisjoint(graph.results(other))),
        )

    def _fails_alike(self, job: Job, culprit: Culprit) -> bool:
        worker, timeout = self._process.worker, self._process.timeout
        evaluation = attempt(worker, job, timeout)
        outcome = _OUTCOMES.get(culprit.kind, Outcome.ACCURACY)
        if evaluation.outcome is not outcome or not evaluation.failures[0].of_backend:
            return False
        if len(job.case.nodes) == 1 or outcome is Outcome.CRASH:
            return True
        # Among several ops, another one could be what fails.
        with suppress(WorkerError):
            found = find_blame(worker, job, outcome, timeout).culprits
            return any(not set(other.ops).isdisjoint(culprit.ops) for other in found)
        return False
