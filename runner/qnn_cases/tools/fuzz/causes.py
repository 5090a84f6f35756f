"""Groups failures by cause."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from qnn_cases.outcome import Outcome
from qnn_cases.targets import Target
from qnn_cases.tools.fuzz.known import KnownFindings
from qnn_cases.tools.fuzz.records import Finding, Kind, Suspect
from qnn_cases.tools.fuzz.signs import Experience, Sign
from qnn_cases.tools.fuzz.traits import EMPTY, Profile, all_traits, essential, occurs_in, ops_of, subject_of
from qnn_cases.tools.shrink.symptom import Symptom

WITH_A_REASON = (Outcome.COMPILE, Outcome.RUN, Outcome.ASSIGNMENT)
# After this many of the same ops have shrunk to nothing new, the next is taken to be more of the same.
_MOST_REPEATS = 2
# A reason that this many findings share does not depend on their ops.
_MOST_WITH_ONE_REASON = 3
_OP_OR_TYPES = re.compile(r"QNN's \w+|\w+ in the lowered graph|\(.*\)")


@dataclass(eq=False)
class CauseGroup:
    finding: Finding | None
    """None for a recorded defect that was recognized without shrinking."""
    known_as: str = ""
    """The recorded defect that it is, if it is left out as one."""
    is_wanted: bool = True
    seen: int = 0
    file: Path | None = None


class Causes:
    def __init__(self, targets: Sequence[Target], known: KnownFindings) -> None:
        self.groups: list[CauseGroup] = []
        self.experience = {target: Experience() for target in targets}
        self._known = known
        self._by_kind: dict[Kind, list[tuple[CauseGroup, Finding]]] = {}
        self._by_sign: dict[tuple[Target, Sign], CauseGroup] = {}
        self._by_pattern: dict[tuple[Target, Kind, str], list[tuple[Profile, CauseGroup]]] = {}
        self._by_defect: dict[str, CauseGroup] = {}
        self._repeated: dict[object, list[CauseGroup]] = {}
        self.shrunk_ops: Counter[tuple[Kind, str]] = Counter()

    @property
    def findings(self) -> list[Finding]:
        return [group.finding for group in self.groups if group.finding]

    def claims(self, suspect: Suspect) -> bool:
        """Counts the suspect with a group that it resembles, if there is one. That spares shrinking it."""
        target = suspect.job.target
        # A reason that is known says more than any sign.
        signs = [] if suspect.symptom else self.experience[target].telling_signs(suspect.nodes, suspect.kind)
        group = next((self._by_sign[target, sign] for sign in signs if (target, sign) in self._by_sign), None)
        if group is None and suspect.is_narrowed:
            group = self._resembling(suspect) or self._recorded(suspect)
            if group:
                self._tie_signs(suspect, group, essential(group.finding.nodes) if group.finding else suspect.nodes)
        if group:
            group.seen += 1
        return group is not None

    def add(self, suspect: Suspect, new: CauseGroup) -> CauseGroup:
        """Returns the group that the finding belongs to, which is `new` if no other explains it."""
        finding = new.finding
        assert finding
        earlier = self._by_kind.setdefault(suspect.kind, [])
        group = next((group for group, other in earlier if explains(other, finding)), new)
        if group is new:
            self.groups.append(new)
            earlier.append((new, finding))
        else:
            self._repeated.setdefault(_likeness(suspect), []).append(group)
        group.seen += 1
        self.shrunk_ops.update((suspect.kind, op) for op in ops_of(essential(finding.nodes)))
        for pattern in _patterns(finding, suspect):
            for target in finding.targets:
                broad = tuple(node._replace(sizes=frozenset()) for node in pattern)
                self._by_pattern.setdefault((target, suspect.kind, pattern[0].op), []).append((broad, group))
                if len(pattern) == 1:
                    self.experience[target].watch(sign := Sign(pattern[0], suspect.kind))
                    self._by_sign.setdefault((target, sign), group)
        self._tie_signs(suspect, group, essential(finding.nodes))
        return group

    def _resembling(self, suspect: Suspect) -> CauseGroup | None:
        target = suspect.job.target
        if suspect.symptom:
            for group, finding in self._by_kind.get(suspect.kind, ()):
                if _has_same_reason(finding, suspect.symptom, suspect.nodes) and target in finding.targets:
                    return group
            alike = [
                group
                for group, finding in self._by_kind.get(suspect.kind, ())
                if finding.symptom.cause == suspect.symptom.cause and target in finding.targets
            ]
            return alike[0] if len(alike) >= _MOST_WITH_ONE_REASON else None
        for node in suspect.nodes:
            for pattern, group in self._by_pattern.get((target, suspect.kind, node.op), ()):
                if occurs_in(pattern, suspect.nodes):
                    return group
        repeated = self._repeated.get(_likeness(suspect), [])
        return repeated[-1] if len(repeated) >= _MOST_REPEATS else None

    def _recorded(self, suspect: Suspect) -> CauseGroup | None:
        name = self._known.name_in(suspect)
        if name and name not in self._by_defect:
            self._by_defect[name] = CauseGroup(None, name, is_wanted=False)
            self.groups.append(self._by_defect[name])
        return self._by_defect.get(name)

    def _tie_signs(self, suspect: Suspect, group: CauseGroup, culprits: Profile) -> None:
        target = suspect.job.target
        for sign in self.experience[target].telling_signs(suspect.nodes, suspect.kind):
            if sign.node.op in ops_of(culprits) or (suspect.symptom and suspect.symptom.is_late_refusal):
                self._by_sign.setdefault((target, sign), group)


def _likeness(suspect: Suspect) -> object:
    return suspect.job.target, suspect.kind, frozenset(node.kernel for node in suspect.nodes)


def _patterns(finding: Finding, suspect: Suspect) -> Iterator[Profile]:
    """The finding's nodes, in its own arithmetic and in the suspect's."""
    shared = []
    for node in essential(finding.nodes):
        # Shrinking can add a trait, which the next graph like this suspect will lack as well.
        originals = [other for other in suspect.nodes if other.op == node.op] or [node]
        original = max(originals, key=lambda other: len(node.traits & other.traits) + len(node.sizes & other.sizes))
        shared.append(original._replace(traits=node.traits & original.traits, sizes=node.sizes & original.sizes))
    pairs = zip(shared, essential(finding.nodes), strict=True)
    yield from dict.fromkeys([tuple(shared), tuple(node._replace(arithmetic=own.arithmetic) for node, own in pairs)])


def reason_of(symptom: Symptom) -> str:
    # Whichever op and types the backend then objects to, the fault is that the provider took the node.
    if symptom.is_late_refusal:
        return _OP_OR_TYPES.sub("", symptom.cause)
    # Which signal corrupt memory ends in, and when, is chance.
    return symptom.cause if symptom.outcome in WITH_A_REASON else ""


def is_explained(finding: Finding, earlier: Iterable[Finding]) -> bool:
    return any(explains(other, finding) for other in earlier)


def explains(earlier: Finding, later: Finding) -> bool:
    if earlier.kind != later.kind or set(earlier.targets).isdisjoint(later.targets):
        return False
    first, second, outcome = essential(earlier.nodes), essential(later.nodes), earlier.kind.outcome
    if outcome in WITH_A_REASON:
        return _has_same_reason(earlier, later.symptom, second)
    if earlier.cause and earlier.cause == later.cause and earlier.case.quantized == later.case.quantized:
        return True
    if subject_of(first, outcome) != ops_of(first):
        return subject_of(first, outcome) == subject_of(second, outcome)
    # What would not shrink to the same ops and arithmetic has a fault in another kernel, or in a fusion.
    has_same_kernels = {node.kernel for node in first} == {node.kernel for node in second}
    needs, later_needs = all_traits(first), all_traits(second)
    return has_same_kernels and (needs <= later_needs or later_needs <= needs)


def _has_same_reason(finding: Finding, symptom: Symptom, nodes: Profile) -> bool:
    """The backend's reason tells causes apart better than traits do."""
    own = essential(finding.nodes)
    subject = subject_of(own, symptom.outcome)
    is_general = subject != ops_of(own) and subject == subject_of(nodes, symptom.outcome)
    if is_general and subject == EMPTY:
        return True
    if reason_of(finding.symptom) != reason_of(symptom):
        return False
    return is_general or symptom.is_late_refusal or ops_of(own) <= ops_of(nodes)
