"""Recognizes the findings that case files already have, with an `xfail` or a recorded defect."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from qnn_cases.case.labels import op_labels
from qnn_cases.case.types import Case
from qnn_cases.case.variant import Variant
from qnn_cases.known.record import Record
from qnn_cases.outcome import Outcome
from qnn_cases.targets import Target
from qnn_cases.tools.fuzz.traits import EMPTY, Traits, arithmetic, traits
from qnn_cases.tools.shrink.symptom import Symptom

# Shrinking moves to the left, so a finding may stand for a recorded case to its right.
_PLAINEST_FIRST = ("float", "8-bit", "16-bit")


@dataclass(frozen=True)
class _Shape:
    kinds: Sequence[Outcome]
    ops: frozenset[str]
    traits: Traits
    arithmetic: str

    @classmethod
    def of(cls, case: Case, kinds: Sequence[Outcome]) -> "_Shape":
        return cls(kinds, frozenset(op_labels(case)), traits(case), arithmetic(case))

    def covers(self, finding: "_Shape", by_op_alone: bool) -> bool:
        if finding.kinds[0] not in self.kinds:
            return False
        if EMPTY in finding.traits:
            return EMPTY in self.traits
        return self.ops == finding.ops and (
            by_op_alone or (finding.traits <= self.traits and self._is_as_rich(finding))
        )

    def _is_as_rich(self, finding: "_Shape") -> bool:
        if {self.arithmetic, finding.arithmetic} <= set(_PLAINEST_FIRST):
            return _PLAINEST_FIRST.index(self.arithmetic) >= _PLAINEST_FIRST.index(finding.arithmetic)
        return finding.arithmetic in (self.arithmetic, "float")


def _recorded(variants: Sequence[Variant], target: Target, record: Record) -> Iterator[_Shape]:
    for variant in variants:
        case, known = variant.case(target), record.lookup(variant.path, variant.name, target)
        if case.xfail:
            yield _Shape.of(case, case.xfail.kinds)
        if known and known.entry and known.defect:
            yield _Shape.of(case, known.entry.outcomes)


class KnownFindings:
    def __init__(self, variants: Sequence[Variant], targets: Sequence[Target]) -> None:
        record = Record()
        self._records = {target: list(_recorded(variants, target, record)) for target in targets}

    def has(self, case: Case, symptom: Symptom, targets: Sequence[Target]) -> bool:
        finding, is_late = _Shape.of(case, [symptom.outcome]), symptom.is_late_refusal
        return all(any(record.covers(finding, is_late) for record in self._records[target]) for target in targets)
