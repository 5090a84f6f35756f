"""Recognizes the findings that case files already have, with an `xfail` or a recorded defect."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from qnn_cases.case.types import Case
from qnn_cases.case.variant import Variant
from qnn_cases.known.record import Record
from qnn_cases.outcome import Outcome
from qnn_cases.targets import Target
from qnn_cases.tools.fuzz.records import Suspect
from qnn_cases.tools.fuzz.traits import EMPTY, Profile, Traits, all_traits, essential, occurs_in, ops_of, profile
from qnn_cases.tools.shrink.symptom import Symptom

# Shrinking moves to the left, so a finding may stand for a recorded case to its right.
_PLAINEST_FIRST = ("float", "8-bit", "16-bit")


@dataclass(frozen=True)
class _Form:
    ops: frozenset[str]
    traits: Traits
    arithmetic: str
    nodes: Profile

    @classmethod
    def of(cls, case: Case) -> "_Form":
        nodes = tuple(node._replace(sizes=frozenset()) for node in essential(profile(case)))
        return cls(ops_of(nodes), all_traits(nodes), nodes[0].arithmetic, nodes)

    @property
    def subject(self) -> object:
        """An empty tensor breaks the backend whatever op it goes to."""
        return EMPTY if EMPTY in self.traits else self.ops

    def covers(self, finding: "_Form", by_op_alone: bool) -> bool:
        """For one with the same subject."""
        return by_op_alone or self.subject == EMPTY or (finding.traits <= self.traits and self._is_as_rich(finding))

    def _is_as_rich(self, finding: "_Form") -> bool:
        if {self.arithmetic, finding.arithmetic} <= set(_PLAINEST_FIRST):
            return _PLAINEST_FIRST.index(self.arithmetic) >= _PLAINEST_FIRST.index(finding.arithmetic)
        return finding.arithmetic in (self.arithmetic, "float")


def _recorded(variants: Sequence[Variant], target: Target, record: Record) -> Iterator[tuple[Outcome, _Form, str]]:
    for variant in variants:
        known = record.lookup(variant.path, variant.name, target)
        may_be_marked = "xfail" in variant.spec or any("xfail" in entry.changes for entry in variant.overrides)
        if not ((known and known.defect) or may_be_marked) or not (case := variant.case(target)).nodes:
            continue
        form = _Form.of(case)
        if case.xfail:
            yield from ((outcome, form, variant.id) for outcome in case.xfail.kinds)
        if known and known.entry and known.defect:
            yield from ((outcome, form, known.defect.id) for outcome in known.entry.outcomes)


class KnownFindings:
    def __init__(self, variants: Sequence[Variant], targets: Sequence[Target]) -> None:
        record = Record()
        self._records: dict[object, list[tuple[_Form, str]]] = {}
        for target in targets:
            for outcome, form, name in _recorded(variants, target, record):
                self._records.setdefault((target, outcome, form.subject), []).append((form, name))

    def name_of(self, case: Case, symptom: Symptom, targets: Sequence[Target]) -> str:
        """A defect's id, or that of a variant with an `xfail`. Empty unless the finding is known on every target."""
        finding = _Form.of(case)
        names = [self._name_on(target, finding, symptom) for target in targets]
        return names[0] if all(names) else ""

    def name_in(self, suspect: Suspect) -> str:
        """The same for a failure that is not shrunk. Its culprits must be a recorded case's ops, with all their traits."""
        recorded = self._records.get((suspect.job.target, suspect.kind.outcome, ops_of(suspect.nodes)), ())
        alike = ((len(form.traits), name) for form, name in recorded if occurs_in(form.nodes, suspect.nodes))
        return max(alike, default=(0, ""))[1]

    def _name_on(self, target: Target, finding: _Form, symptom: Symptom) -> str:
        matches = [
            (len(form.traits), name)
            for form, name in self._records.get((target, symptom.outcome, finding.subject), ())
            if form.covers(finding, symptom.is_late_refusal)
        ]
        return min(matches, default=(0, ""))[1]
