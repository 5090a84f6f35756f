"""Recognizes the findings that case files already mark `xfail`."""

from collections.abc import Sequence
from dataclasses import dataclass

from qnn_cases.fuzz.traits import EMPTY, Traits, arithmetic, traits
from qnn_cases.load.variant import Spec, Variant, as_list
from qnn_cases.run.labels import op_labels
from qnn_cases.shrink.symptom import LATE_REFUSAL, Symptom
from qnn_cases.targets import Target

# Shrinking moves to the left, so a finding may stand for a recorded case to its right.
_PLAINEST_FIRST = ("float", "8-bit", "16-bit")


@dataclass(frozen=True)
class _Record:
    kinds: list[str]
    ops: frozenset[str]
    traits: Traits
    arithmetic: str

    @classmethod
    def of(cls, spec: Spec, kinds: str | list[str]) -> "_Record":
        return cls(as_list(kinds), frozenset(op_labels(spec)), traits(spec), arithmetic(spec))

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
                _Record.of(spec, spec["xfail"]["kind"])
                for spec in (variant.resolve(target) for variant in variants)
                if "xfail" in spec
            ]
            for target in targets
        }

    def has(self, spec: Spec, symptom: Symptom, targets: Sequence[Target]) -> bool:
        finding, is_late = _Record.of(spec, symptom.outcome), symptom.cause.startswith(LATE_REFUSAL)
        return all(any(record.covers(finding, is_late) for record in self._records[target]) for target in targets)
