"""Groups failures by cause, and recognizes those that case files already record."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from qnn_cases.fuzz.traits import EMPTY, Traits, arithmetic, traits
from qnn_cases.load.variant import Spec, Variant, as_list
from qnn_cases.shrink.symptom import Symptom
from qnn_cases.targets import Target

# A graph that kills its process costs as much as fifty others.
_DEATHS_BEFORE_AVOIDING = 3


@dataclass(frozen=True)
class Suspect:
    """A generated graph that failed, with nothing to excuse the backend."""

    spec: Spec
    target: Target
    symptom: Symptom


@dataclass(frozen=True)
class Defect:
    """A suspect, shrunk and confirmed."""

    spec: Spec
    symptom: Symptom
    targets: tuple[Target, ...]
    """Those of the search on which it fails in this way."""
    other_failures: tuple[Target, ...]


@dataclass
class Group:
    defect: Defect
    is_known: bool
    patterns: set[Traits] = field(default_factory=set)
    """A graph with all the traits of one of these, and the same symptom, is taken for another of this cause."""
    seen: int = 0
    alike: int = 0
    """How many graphs since had those traits, whether they failed or not."""
    file: Path | None = None

    def resembles(self, pattern: Traits, target: Target) -> bool:
        return target in self.defect.targets and any(known <= pattern for known in self.patterns)

    @property
    def is_avoided(self) -> bool:
        is_deadly = self.defect.symptom.outcome in ("crash", "timeout")
        return is_deadly and self.seen >= max(_DEATHS_BEFORE_AVOIDING, self.alike / 3)


def pattern_of(spec: Spec) -> Traits:
    return traits(spec) | {arithmetic(spec)}


class Causes:
    def __init__(self, known: Sequence[Variant], targets: Sequence[Target]) -> None:
        self.groups: list[Group] = []
        self._recorded = {target: _expected_failures(known, target) for target in targets}

    def deadly_groups(self, spec: Spec, target: Target) -> list[Group]:
        pattern = pattern_of(spec)
        deadly = (group for group in self.groups if group.defect.symptom.outcome in ("crash", "timeout"))
        return [group for group in deadly if group.resembles(pattern, target)]

    def claims(self, suspect: Suspect) -> bool:
        """Counts the suspect with a group that it resembles, if there is one. That spares shrinking it."""
        pattern = pattern_of(suspect.spec)
        for group in self._with_symptom(suspect.symptom):
            if group.resembles(pattern, suspect.target):
                group.seen += 1
                return True
        return False

    def add(self, suspect: Suspect, defect: Defect) -> Group | None:
        """Returns the group if the defect is its first, or a plainer one than it had."""
        needs = _needs(defect.spec)
        related = (group for group in self._with_symptom(defect.symptom) if _overlap(needs, _needs(group.defect.spec)))
        group = next((group for group in related if set(group.defect.targets) & set(defect.targets)), None)
        if group is None:
            self.groups.append(group := Group(defect, self._is_recorded(defect)))
        elif needs < _needs(group.defect.spec) and set(group.defect.targets) <= set(defect.targets):
            group.defect = defect
        group.seen += 1
        kinds = {arithmetic(defect.spec), arithmetic(suspect.spec)}
        group.patterns |= {(needs & traits(suspect.spec)) | {kind} for kind in kinds}
        if suspect.target not in group.defect.targets:
            # Or every later failure like it on that target would be shrunk again.
            self.groups.append(Group(defect, is_known=True, patterns=group.patterns))
        return group if group.defect is defect and not group.is_known else None

    def _with_symptom(self, symptom: Symptom) -> list[Group]:
        return [group for group in self.groups if kind_of(group.defect.symptom) == kind_of(symptom)]

    def _is_recorded(self, defect: Defect) -> bool:
        needs, outcome = _needs(defect.spec), defect.symptom.outcome
        return all(
            any(outcome in kinds and needs <= recorded for kinds, recorded in self._recorded[target])
            for target in defect.targets
        )


def kind_of(symptom: Symptom) -> tuple[str, str]:
    # Which signal corrupt memory ends in, and when, is chance.
    return symptom.outcome, "" if symptom.outcome == "crash" else symptom.cause


def _needs(spec: Spec) -> Traits:
    """An empty tensor breaks the backend whatever op it goes to."""
    found = traits(spec)
    return frozenset({EMPTY}) if EMPTY in found else found


def _overlap(first: Traits, second: Traits) -> bool:
    return first <= second or second <= first


def _expected_failures(variants: Sequence[Variant], target: Target) -> list[tuple[list[str], Traits]]:
    specs = (variant.resolve(target) for variant in variants)
    return [(as_list(spec["xfail"]["kind"]), traits(spec)) for spec in specs if "xfail" in spec]
