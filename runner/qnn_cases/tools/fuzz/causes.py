"""Groups failures by cause."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from qnn_cases.case.labels import op_labels
from qnn_cases.case.parse import Spec, build_case
from qnn_cases.case.types import Case
from qnn_cases.outcome import Outcome
from qnn_cases.targets import Target
from qnn_cases.tools.fuzz.known import KnownFindings
from qnn_cases.tools.fuzz.traits import EMPTY, MANY_AXES, Traits, arithmetic, traits
from qnn_cases.tools.shrink.diagnosis import LATE_REFUSAL
from qnn_cases.tools.shrink.symptom import Symptom

# A graph that kills its process costs as much as fifty others.
_DEATHS_BEFORE_AVOIDING = 3
_WITH_A_REASON = (Outcome.COMPILE, Outcome.RUN)


@dataclass(frozen=True)
class Suspect:
    """A generated graph that failed, with nothing to excuse the backend."""

    spec: Spec
    target: Target
    symptom: Symptom

    @cached_property
    def case(self) -> Case:
        return build_case(self.spec)


@dataclass(frozen=True)
class Finding:
    """A suspect, shrunk and confirmed."""

    spec: Spec
    symptom: Symptom
    targets: tuple[Target, ...]
    """Those of the search on which it fails in this way."""
    other_failures: tuple[Target, ...]

    @cached_property
    def case(self) -> Case:
        return build_case(self.spec)


@dataclass
class CauseGroup:
    defect: Finding
    is_known: bool
    patterns: set[tuple[Target, Traits]] = field(default_factory=set)
    """A graph with the same symptom, and the target and all the traits of one of these, has this cause."""
    seen: int = 0
    alike: int = 0
    """How many graphs since had those traits, whether they failed or not."""
    file: Path | None = None

    def resembles(self, pattern: Traits, target: Target) -> bool:
        return any(known <= pattern and found_on == target for found_on, known in self.patterns)

    @property
    def recurs(self) -> bool:
        return self.seen >= max(_DEATHS_BEFORE_AVOIDING, self.alike / 3)


def pattern_of(case: Case) -> Traits:
    return traits(case) | {arithmetic(case)}


class Causes:
    def __init__(self, known: KnownFindings) -> None:
        self.groups: list[CauseGroup] = []
        self._known = known

    def deadly_groups(self, case: Case, target: Target) -> list[CauseGroup]:
        pattern = pattern_of(case)
        deadly = (group for group in self.groups if group.defect.symptom.outcome in (Outcome.CRASH, Outcome.TIMEOUT))
        return [group for group in deadly if group.resembles(pattern, target)]

    def claims(self, suspect: Suspect) -> bool:
        """Counts the suspect with a group that it resembles, if there is one. That spares shrinking it."""
        pattern = pattern_of(suspect.case)
        for group in self._with_symptom(suspect.symptom):
            if group.resembles(pattern, suspect.target):
                group.seen += 1
                return True
        return False

    def add(self, suspect: Suspect, defect: Finding) -> CauseGroup | None:
        """Returns the group if the defect is a new finding."""
        group = next((group for group in self._with_symptom(defect.symptom) if _explains(group.defect, defect)), None)
        if group is None:
            group = CauseGroup(defect, self._known.has(defect.case, defect.symptom, defect.targets))
            self.groups.append(group)
        group.seen += 1
        kinds = {arithmetic(defect.case), arithmetic(suspect.case)}
        # Shrinking can add a trait, which the next graph like this suspect will lack as well.
        shared = _needs(defect) & traits(suspect.case)
        group.patterns |= {(target, shared | {kind}) for target in defect.targets for kind in kinds}
        return group if group.defect is defect and not group.is_known else None

    def _with_symptom(self, symptom: Symptom) -> list[CauseGroup]:
        return [group for group in self.groups if kind_of(group.defect.symptom) == kind_of(symptom)]


def kind_of(symptom: Symptom) -> tuple[Outcome, str]:
    # Which signal corrupt memory ends in, and when, is chance.
    if symptom.outcome is Outcome.CRASH:
        return symptom.outcome, ""
    # Whatever the backend then has against the node, the fault is that the provider took it.
    return symptom.outcome, LATE_REFUSAL if symptom.is_late_refusal else symptom.cause


def _needs(defect: Finding) -> Traits:
    found = traits(defect.case)
    if EMPTY in found:
        # It breaks the backend whatever op it goes to.
        return frozenset({EMPTY})
    if defect.symptom.outcome not in _WITH_A_REASON:
        return found
    # The backend's reason tells causes apart better than traits do. One for a fifth axis is shared by many ops.
    is_shared = MANY_AXES in found and not defect.symptom.is_late_refusal
    return frozenset([MANY_AXES] if is_shared else op_labels(defect.case))


def _explains(earlier: Finding, later: Finding) -> bool:
    """For two with the same symptom."""
    if set(earlier.targets).isdisjoint(later.targets) or not _needs(earlier) <= _needs(later):
        return False
    if earlier.symptom.outcome in _WITH_A_REASON or EMPTY in _needs(earlier):
        return True
    # What would not shrink to the same ops and arithmetic has a fault in another kernel, or in a fusion.
    return (op_labels(earlier.case), arithmetic(earlier.case)) == (op_labels(later.case), arithmetic(later.case))
