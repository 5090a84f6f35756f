"""A closer look at a graph that failed in the screen: its culprits, how small it gets, and whether it is real."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from qnn_cases.case.edits import without
from qnn_cases.case.parse import Spec
from qnn_cases.driver.supervisor import attempt
from qnn_cases.evaluate import calls
from qnn_cases.evaluate.records import Evaluation, Job
from qnn_cases.evaluate.second_opinion import second_opinion
from qnn_cases.evaluate.trial import trial_for
from qnn_cases.loader.validation import case_errors
from qnn_cases.op_facts import facts
from qnn_cases.outcome import Outcome
from qnn_cases.results import CulpritKind
from qnn_cases.targets import Target
from qnn_cases.tools.fuzz.causes import reason_of
from qnn_cases.tools.fuzz.pack import Sighting
from qnn_cases.tools.fuzz.records import Finding, SearchPlan, Suspect
from qnn_cases.tools.fuzz.screen import DEATHS, Screen
from qnn_cases.tools.fuzz.traits import NodeTraits, Profile, without_neighbours
from qnn_cases.tools.shrink.diagnosis import culprits_of, diagnose
from qnn_cases.tools.shrink.fewer_nodes import STAND_INS
from qnn_cases.tools.shrink.reducer import Reducer
from qnn_cases.tools.shrink.rounding import SLIGHT
from qnn_cases.tools.shrink.symptom import Symptom
from qnn_cases.workers.pool import Worker, WorkerError

NOT_ALONE = "it does not fail alone in a fresh process"
_EXCUSES: dict[str, str] = {
    CulpritKind.ROUNDING: "rounding adds up, and no op is wrong",
    CulpritKind.MAGNIFIED: "a later op magnifies a slight error",
    CulpritKind.OVERFLOW: "it overflows float16",
    CulpritKind.UNDERFLOW: "its values are too small for float16",
}
_SHRINK_EFFORT = 150


class SetAsideError(Exception):
    """The message says why a failure is no finding."""


@dataclass(frozen=True)
class Examiner:
    plan: SearchPlan
    screen: Screen
    old_screen: Screen | None
    """In a process of its own, since one can load only one provider."""

    @property
    def compares(self) -> bool:
        return self.old_screen is not None

    @property
    def _worker(self) -> Worker:
        return self.screen.worker

    def got_worse(self, seen: Sequence[tuple[Job, Sighting]]) -> list[bool]:
        """Those that broke a pack of the new provider would likely break one of the old."""
        assert self.old_screen
        jobs = [self._on_old(job) for job, _ in seen]
        is_packed = [new.failure in (Outcome.ACCURACY, Outcome.ASSIGNMENT) for _, new in seen]
        packed = iter(self.old_screen.together([job for job, fits in zip(jobs, is_packed, strict=True) if fits]))
        olds = [next(packed) if fits else self.old_screen.alone(job) for job, fits in zip(jobs, is_packed, strict=True)]
        return [new.is_worse_than(old) for (_, new), old in zip(seen, olds, strict=True)]

    def symptom_of(self, job: Job) -> Symptom:
        return diagnose(self._worker, job, attempt(self._worker, job, self.plan.timeout), self.plan.timeout)

    def narrowed(self, suspect: Suspect) -> Suspect:
        """With the nodes that are to blame, or with the backend's reason. Raises SetAsideError."""
        job, outcome = suspect.job, suspect.kind.outcome
        if outcome is not Outcome.ACCURACY:
            return replace(suspect, is_narrowed=True, symptom=self._symptom(suspect, job)[0])
        if attempt(self._worker, job, self.plan.timeout).outcome is not outcome:
            raise SetAsideError(NOT_ALONE)
        return replace(suspect, is_narrowed=True, nodes=tuple(suspect.nodes[place] for place in self._culprits(job)))

    def _culprits(self, job: Job) -> list[int]:
        """The places of the nodes that cost most, for a job that has just given wrong values. Raises SetAsideError."""
        nodes = job.case.nodes
        culprits = culprits_of(self._worker, job, Outcome.ACCURACY, self.plan.timeout) if len(nodes) > 1 else []
        guilty = [culprit for culprit in culprits if culprit.kind not in _EXCUSES]
        if culprits and not guilty:
            raise SetAsideError(_EXCUSES[culprits[0].kind])
        names = guilty[0].nodes if guilty else []
        places = [place for place, node in enumerate(nodes) if (node.name or f"{node.op_type}_{place}") in names]
        return places or list(range(len(nodes)))

    def shrunk(self, suspect: Suspect, deadline: float) -> list[Spec]:
        """The smallest case, and some larger ones in case that does not hold up."""
        job, timeout = suspect.job, self.plan.timeout
        test = partial(self._fails_like, suspect)
        reducer = Reducer(
            self._worker, job, Symptom(suspect.kind.outcome), timeout, _SHRINK_EFFORT, deadline, test=test
        )
        reducer.reduce(with_stand_ins=True)
        return reducer.fallbacks

    def _fails_like(self, suspect: Suspect, job: Job) -> int:
        """As a `Test` of the reducer."""
        if case_errors(job.spec):
            return 0
        seen, first = self.screen.alone(job), suspect.sighting
        if seen.failure is not first.failure or seen.doubt or seen.is_flat > first.is_flat:
            return 0
        if seen.is_slight != first.is_slight or (self.compares and not self.got_worse([(job, seen)])[0]):
            return 0
        return max(seen.wrong, 1)

    def finding(self, suspect: Suspect, spec: Spec) -> Finding:
        """The case as `run` judges it, on every target. Raises SetAsideError."""
        job = replace(suspect.job, spec=spec)
        [nodes] = self.screen.profiles([job])
        if nodes is None:
            raise SetAsideError("a reference run fails")
        if suspect.kind.outcome in DEATHS and len(self.plan.targets) == 1:
            # Dying once more is left to the confirmation, which only a new finding needs.
            return Finding(spec, Symptom(suspect.kind.outcome), suspect.kind, nodes, (job.target,))
        symptom, evaluation = self._symptom(suspect, job)
        if symptom.outcome is Outcome.ACCURACY:
            nodes = self._blamed(job, nodes)
            spec = spec | {"expect": {"assignment": "some"}} if evaluation.on_cpu else spec
        alike, others = [job.target], []
        for target in (target for target in self.plan.targets if target != job.target):
            there = replace(job, target=target)
            seen = attempt(self._worker, there, self.plan.timeout)
            if seen.outcome is symptom.outcome and self._is_alike(suspect, there, seen, symptom):
                alike.append(target)
            elif seen.outcome is not Outcome.PASSED:
                others.append(target)
        alike.sort(key=self.plan.targets.index)
        return Finding(spec, symptom, suspect.kind, nodes, tuple(alike), tuple(others))

    def explained(self, suspect: Suspect, finding: Finding) -> Finding:
        """With its cause and its recorded defect, where `run` would name them. Raises SetAsideError."""
        outcome, explanations = finding.kind.outcome, []
        if outcome in DEATHS:
            return finding
        for target in finding.targets:
            job = replace(suspect.job, spec=finding.spec, target=target)
            if attempt(self._worker, job, self.plan.timeout).outcome is not outcome:
                return finding
            try:
                explanations.append(self._worker.call(calls.explain, job, outcome))
            except WorkerError:
                return finding
        if all(found.is_in_data for found in explanations):
            raise SetAsideError(explanations[0].cause)
        causes = {found.cause if found.is_particular and outcome is Outcome.ACCURACY else "" for found in explanations}
        defects = {found.known.id if found.known else "" for found in explanations}
        return replace(finding, cause=_only(causes), defect=_only(defects))

    def confirmed(self, suspect: Suspect, finding: Finding) -> Finding:
        """What may come from stray memory has to recur in a process that has run nothing else. Raises SetAsideError."""
        job, outcome = replace(suspect.job, spec=finding.spec), finding.kind.outcome
        if outcome not in (Outcome.COMPILE, Outcome.ASSIGNMENT):
            if self._worker.warm_targets:
                self._worker.stop()
            if outcome in DEATHS:
                finding = replace(finding, symptom=self._symptom(suspect, job)[0])
            elif attempt(self._worker, job, self.plan.timeout).outcome is not outcome:
                raise SetAsideError(NOT_ALONE)
        if self.old_screen is None:
            return finding
        old = attempt(self.old_screen.worker, self._on_old(job), self.plan.timeout)
        return replace(finding, before=_what_it_did(old, self.plan.baselines[job.target]))

    def _blamed(self, job: Job, nodes: Profile) -> Profile:
        """Of a shrunk graph. If it still needs ops that compute on a culprit's result, they only enlarge its error."""
        if len(nodes) == 1:
            return nodes
        attempt(self._worker, job, self.plan.timeout)
        places = self._culprits(job)
        if len(places) > 1:
            return tuple(nodes[place] for place in places)
        [place] = places
        if not all(map(_keeps_values, nodes[place + 1 :])):
            raise SetAsideError(_EXCUSES[CulpritKind.MAGNIFIED])
        return (without_neighbours(nodes[place]),)

    def _is_alike(self, suspect: Suspect, job: Job, seen: Evaluation, symptom: Symptom) -> bool:
        if reason_of(diagnose(self._worker, job, seen, self.plan.timeout)) != reason_of(symptom):
            return False
        return not self.compares or self._fails_like(suspect, job) > 0

    def _symptom(self, suspect: Suspect, job: Job) -> tuple[Symptom, Evaluation]:
        worker, timeout = self._worker, self.plan.timeout
        evaluation = attempt(worker, job, timeout)
        if evaluation.outcome is not suspect.kind.outcome:
            raise SetAsideError(NOT_ALONE)
        symptom = diagnose(worker, job, evaluation, timeout)
        # The screen lets a slight error through only if it is coarse.
        if symptom.doubt not in ("", SLIGHT):
            raise SetAsideError(symptom.doubt)
        if symptom.doubt and self._is_disputed(job):
            raise SetAsideError("the CPU provider and onnx.reference disagree")
        # The optimizer gives float weights 8 bits, and nodes that fall back its fused kernels, which are not exact.
        may_be_optimizers = evaluation.outcome is Outcome.ACCURACY and (symptom.doubt or evaluation.on_cpu)
        if may_be_optimizers and self._is_wrong_on_cpu(job, "all" if evaluation.on_cpu else "basic"):
            raise SetAsideError("ONNX Runtime's optimizer breaks it on the CPU too")
        return symptom, evaluation

    def _is_disputed(self, job: Job) -> bool:
        try:
            return self._worker.call(_references_disagree, job, timeout=self.plan.timeout)
        except WorkerError:
            return True

    def _is_wrong_on_cpu(self, job: Job, optimization: str) -> bool:
        session = {"graph_optimization": optimization} | job.spec.get("session", {})
        on_cpu = Job(without(job.spec, "options") | {"session": session}, job.folder, Target("ort"))
        return attempt(self._worker, on_cpu, self.plan.timeout).outcome is Outcome.ACCURACY

    def _on_old(self, job: Job) -> Job:
        return replace(job, target=self.plan.baselines[job.target])


def _only(texts: set[str]) -> str:
    return next(iter(texts)) if len(texts) == 1 else ""


def _keeps_values(node: NodeTraits) -> bool:
    return facts(node.op).moves_values or facts(node.op).picks_values or node.op in STAND_INS


def _references_disagree(job: Job) -> bool:
    trial = trial_for(job)
    return second_opinion(trial.prepared.compiled, trial.references.rules()).disputed is not None


def _what_it_did(old: Evaluation, target: Target) -> str:
    if old.outcome is Outcome.PASSED:
        return f"{target.provider} passes it"
    return f"{target.provider} ends in `{old.outcome}`"
