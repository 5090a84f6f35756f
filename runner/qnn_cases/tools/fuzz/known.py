"""Recognizes the failures that case files already have, with an `xfail` or a recorded defect."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from qnn_cases.case.variant import Variant
from qnn_cases.evaluate.records import Job
from qnn_cases.known.record import Record
from qnn_cases.outcome import Outcome
from qnn_cases.targets import Target
from qnn_cases.tools.fuzz.records import Suspect
from qnn_cases.tools.fuzz.traits import (
    Profile,
    Traits,
    all_traits,
    essential,
    is_commonplace,
    marks,
    occurs_in,
    ops_of,
    profile,
    subject_of,
)
from qnn_cases.tools.shrink.symptom import Symptom

# Shrinking moves to the left, so a finding may stand for a recorded case to its right.
_PLAINEST_FIRST = ("float", "8-bit", "16-bit")
_FEWEST_IN_A_FAMILY = 3
_ERRORS = (Outcome.COMPILE, Outcome.RUN)
# Of the sets of ops of one defect.
_FEWEST_WITH_ONE_REASON, _MOST_ASKED = 2, 8


class _Family(NamedTuple):
    """A defect that is on record with several sets of ops, and so is not about them but about what they share."""

    shared: Traits
    arithmetics: frozenset[str]
    size: int

    def has(self, nodes: Profile) -> bool:
        return len(nodes) == self.size and nodes[0].arithmetic in self.arithmetics and self.shared <= marks(nodes)


def _families(cases: set[Profile]) -> Iterator[_Family]:
    """Of the cases of one size, and of those among them that start with one op."""
    relatives: dict[object, list[Profile]] = {}
    for nodes in cases:
        for key in (len(nodes), (len(nodes), nodes[0].op)):
            relatives.setdefault(key, []).append(nodes)
    for members in relatives.values():
        shared = frozenset.intersection(*map(marks, members))
        if len(set(map(ops_of, members))) >= _FEWEST_IN_A_FAMILY and not all(map(is_commonplace, shared)):
            yield _Family(shared, frozenset(nodes[0].arithmetic for nodes in members), len(members[0]))


class KnownFindings:
    """Its names are those of defects, or of the variants that have an `xfail`."""

    def __init__(self, variants: Sequence[Variant], targets: Sequence[Target]) -> None:
        record = Record()
        self._by_subject: dict[object, dict[str, set[Profile]]] = {}
        by_defect: dict[tuple[Target, Outcome, str], set[Profile]] = {}
        self._with_errors: dict[tuple[Target, Outcome, str], dict[frozenset[str], Variant]] = {}
        self._by_reason: dict[tuple[Target, Outcome, str], str] = {}
        for target in targets:
            for outcome, name, nodes, variant in _recorded(variants, target, record):
                # An empty tensor or a fifth axis is a better mark than the vague errors that it ends in.
                if outcome in _ERRORS and subject_of(nodes, outcome) == ops_of(nodes):
                    self._with_errors.setdefault((target, outcome, name), {}).setdefault(ops_of(nodes), variant)
                by_name = self._by_subject.setdefault((target, outcome, subject_of(nodes, outcome)), {})
                by_name.setdefault(name, set()).add(nodes)
                by_defect.setdefault((target, outcome, name), set()).add(nodes)
        self.names = frozenset(name for _, _, name in by_defect)
        self._families = [(key, family) for key, cases in by_defect.items() for family in _families(cases)]

    def learn_reasons(self, symptoms_of: Callable[[list[Job]], Iterable[Symptom]]) -> None:
        """A reason that the backend gives for other ops too is a defect's own mark. The record holds no reasons."""
        asked = [
            (key, variant)
            for key, by_ops in self._with_errors.items()
            if len(by_ops) >= _FEWEST_WITH_ONE_REASON
            for variant in list(by_ops.values())[:_MOST_ASKED]
        ]
        symptoms = symptoms_of([Job.of(variant, target) for (target, _, _), variant in asked])
        counts = Counter(
            (key, symptom.cause)
            for (key, _), symptom in zip(asked, symptoms, strict=True)
            if symptom.outcome is key[1] and symptom.cause
        )
        for ((target, outcome, name), reason), count in counts.items():
            if count >= _FEWEST_WITH_ONE_REASON:
                other = self._by_reason.get((target, outcome, reason))
                self._by_reason[target, outcome, reason] = f"{other} or {name}" if other else name

    def name_of(self, nodes: Profile, symptom: Symptom, targets: Sequence[Target]) -> str:
        """For a shrunk case. Empty unless it is known on every one of the targets."""
        names = [self._name_on(target, essential(nodes), symptom) for target in targets]
        return names[0] if all(names) else ""

    def name_in(self, suspect: Suspect) -> str:
        """The same before shrinking. The culprits must be a recorded case's ops, with all of their traits."""
        key = suspect.job.target, suspect.kind.outcome, ops_of(suspect.nodes)
        alike = (
            (len(all_traits(nodes)), name)
            for name, cases in self._by_subject.get(key, {}).items()
            for nodes in cases
            if occurs_in(nodes, suspect.nodes)
        )
        reason = suspect.symptom.cause if suspect.symptom else ""
        return max(alike, default=(0, self._by_reason.get((*key[:2], reason), "")))[1]

    def _name_on(self, target: Target, nodes: Profile, symptom: Symptom) -> str:
        subject, matches = subject_of(nodes, symptom.outcome), []
        for name, cases in self._by_subject.get((target, symptom.outcome, subject), {}).items():
            as_rich = [case for case in cases if _is_as_rich(case[0].arithmetic, nodes[0].arithmetic)]
            traits = frozenset[str]().union(*map(all_traits, as_rich))
            if subject != ops_of(nodes) or symptom.is_late_refusal or (as_rich and all_traits(nodes) <= traits):
                matches.append((len(traits), name))
        families = (key for key, family in self._families if family.has(nodes))
        related = (name for found_on, outcome, name in families if (found_on, outcome) == (target, symptom.outcome))
        by_reason = self._by_reason.get((target, symptom.outcome, symptom.cause), "")
        return min(matches)[1] if matches else next(related, by_reason)


def _recorded(
    variants: Sequence[Variant], target: Target, record: Record
) -> Iterator[tuple[Outcome, str, Profile, Variant]]:
    for variant in variants:
        known = record.lookup(variant.path, variant.name, target)
        may_be_marked = "xfail" in variant.spec or any("xfail" in entry.changes for entry in variant.overrides)
        if not ((known and known.defect) or may_be_marked) or not (case := variant.case(target)).nodes:
            continue
        nodes = tuple(node._replace(sizes=frozenset()) for node in essential(profile(case)))
        if case.xfail:
            yield from ((outcome, variant.id, nodes, variant) for outcome in case.xfail.kinds)
        if known and known.entry and known.defect:
            yield from ((outcome, known.defect.id, nodes, variant) for outcome in known.entry.outcomes)


def _is_as_rich(recorded: str, found: str) -> bool:
    if recorded in _PLAINEST_FIRST and found in _PLAINEST_FIRST:
        return _PLAINEST_FIRST.index(recorded) >= _PLAINEST_FIRST.index(found)
    return found in (recorded, "float")
