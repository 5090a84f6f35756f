"""Recognizes the findings that case files already mark `xfail`."""

from collections.abc import Sequence
from dataclasses import dataclass

from qnn_cases.case.labels import op_labels
from qnn_cases.case.types import Case
from qnn_cases.case.variant import Variant
from qnn_cases.outcome import Outcome
from qnn_cases.targets import Target
from qnn_cases.tools.fuzz.traits import EMPTY, Traits, arithmetic, traits
from qnn_cases.tools.shrink.symptom import Symptom

# Shrinking moves to the left, so a finding may stand for a recorded case to its right.
_PLAINEST_FIRST = ("float", "8-bit", "16-bit")


@dataclass(frozen=True)
class _Record:
    kinds: Sequence[Outcome]
    ops: frozenset[str]
    traits: Traits
    arithmetic: str

    @classmethod
    def of(cls, case: Case, kinds: Sequence[Outcome]) -> "_Record":
        return cls(kinds, frozenset(op_labels(case)), traits(case), arithmetic(case))

    def covers(self, finding: "_Record", by_op_alone: bool) -> bool:
        if finding.kinds[0] not in self.kinds:
            return False
        if EMPTY in finding.traits:
            return EMPTY in self.traits
        return self.ops == finding.ops and (
            by_op_alone or (finding.traits <= self.traits and self._is_as_rich(finding))
        )

    def _is_as_rich(self, finding: "_Record") -> bool:
        if {self.arithmetic, finding.arithmetic} <= set(_PLAINEST_FIRST):
            return _PLAINEST_FIRST.index(self.arithmetic) >= _PLAINEST_FIRST.index(finding.arithmetic)
        return finding.arithmetic in (self.arithmetic, "float")


class Known:
    def __init__(self, variants: Sequence[Variant], targets: Sequence[Target]) -> None:
        self._records = {
            target: [
                _Record.of(case, case.xfail.kinds)
                for case in (variant.case(target) for variant in variants)
                if case.xfail
            ]
            for target in targets
        }

    def has(self, case: Case, symptom: Symptom, targets: Sequence[Target]) -> bool:
        finding, is_late = _Record.of(case, [symptom.outcome]), symptom.is_late_refusal
        return all(any(record.covers(finding, is_late) for record in self._records[target]) for target in targets)
