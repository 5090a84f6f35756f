"""What a worker is asked and what it answers. Neither holds anything that would make the parent import NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from qnn_cases.backend.interface import PlacedNode
from qnn_cases.case.parse import Spec, build_case
from qnn_cases.case.types import Case
from qnn_cases.case.variant import Variant
from qnn_cases.outcome import Failure, Outcome
from qnn_cases.results import Culprit, CulpritKind, Fallback, LoweredOp, OutputSummary, Plot, Result, TracePoint
from qnn_cases.targets import Target, on_soc
from qnn_cases.text import and_more, counted, general

_MOST_FALLBACKS = 8
OVERFLOW, UNDERFLOW, ROUNDING = "float16 overflows", "float16 underflows", "rounding adds up along the chain"
_CAUSE_OF_KIND: dict[str, str] = {
    CulpritKind.OVERFLOW: OVERFLOW,
    CulpritKind.UNDERFLOW: UNDERFLOW,
    CulpritKind.ROUNDING: ROUNDING,
}


@dataclass(frozen=True)
class Job:
    spec: Spec
    """Resolved for the target. Only code that edits or writes cases reads it; the rest reads `case`."""
    folder: Path
    target: Target
    verbose: bool = False
    wants_lowered: bool = False

    @classmethod
    def of(cls, variant: Variant, target: Target, verbose: bool = False, wants_lowered: bool = False) -> Self:
        spec = variant.resolve(target)
        return cls(spec, variant.folder, on_soc(target, spec.get("soc", "")), verbose, wants_lowered)

    @cached_property
    def case(self) -> Case:
        return build_case(self.spec, self.folder)

    def __reduce__(self) -> tuple[type[Self], tuple[Spec, Path, Target, bool, bool]]:
        # Parsing the case again is quicker than sending it.
        return type(self), (self.spec, self.folder, self.target, self.verbose, self.wants_lowered)


@dataclass(frozen=True)
class Evaluation:
    """How a job went, before `xfail` is applied."""

    failures: Sequence[Failure] = ()
    """The worst first. Being skipped or disabled is one too."""
    details: Sequence[str] = ()
    notes: Sequence[str] = ()
    ops: list[str] = field(default_factory=list)
    on_backend: list[str] = field(default_factory=list)
    on_cpu: list[str] = field(default_factory=list)
    outputs: list[OutputSummary] = field(default_factory=list)
    lowered: list[LoweredOp] = field(default_factory=list)
    log: str = ""
    """What a worker wrote before it died."""

    @classmethod
    def not_judged(cls, outcome: Outcome, message: str) -> Self:
        return cls([Failure(outcome, message, of_backend=False)])

    @property
    def outcome(self) -> Outcome:
        return self.failures[0].outcome if self.failures else Outcome.PASSED

    @property
    def message(self) -> str:
        return self.failures[0].message if self.failures else ""


class DefectOnRecord(NamedTuple):
    id: str
    text: str
    """What it is, and which releases have it."""
    workaround: str
    link: str

    @property
    def lines(self) -> list[str]:
        workaround = [f"workaround: {self.workaround}"] if self.workaround else []
        return [f"known defect {self.id}: {self.text}", *workaround]


@dataclass(frozen=True)
class Explanation:
    details: list[str] = field(default_factory=list)
    plots: list[Plot] = field(default_factory=list)
    log: str = ""
    """Of the verbose rerun, if there was one."""
    reasons: list[str] = field(default_factory=list)
    """What the provider or the SDK gave as the cause, without the names of nodes."""
    is_late_refusal: bool = False
    """The provider took a node, and refused it after changing its layout."""
    cause: str = ""
    """What is behind the failure, in words that are the same for every case that has it."""
    op: str = ""
    """The op type at which the cause lies, if it lies at one."""
    is_particular: bool = False
    """The cause says enough to tell one defect of that op from another."""
    is_in_data: bool = False
    """The cause lies in the case's data, so no node is to be blamed."""
    symptom: str = ""
    """Where no cause is found, what stands out in the outputs."""
    refused_for_types: list[PlacedNode] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    """Lines that hold whatever the search for culprits finds."""
    known: DefectOnRecord | None = None

    @property
    def signature(self) -> str:
        """The same for two cases that fail in the same way, as far as is known."""
        return general(self.cause or self.symptom)

    def named_in(self, result: Result) -> Result:
        """The failed result, with its cause, the advice and the recorded defect that it matches."""
        proven = (_CAUSE_OF_KIND.get(culprit.kind, "") for culprit in result.culprits if culprit.is_proven)
        cause = self.cause or (next(proven, "") if len(result.culprits) == 1 else "")
        known, result = self.known, replace(result, details=[*result.details, *self.advice])
        if known is None:
            return replace(result, cause=cause)
        return replace(
            result,
            cause=cause or f"the recorded defect {known.id}",
            details=[*result.details, *known.lines],
            defect=known.id,
            workaround=known.workaround,
            link=result.link or known.link,
        )


@dataclass(frozen=True)
class Blame:
    """Which nodes a failure comes from."""

    culprits: list[Culprit] = field(default_factory=list)
    fallbacks: list[Fallback] = field(default_factory=list)
    partitions: int = 0
    lines: list[str] = field(default_factory=list)
    """The proof, or why there is none."""
    trace: list[TracePoint] = field(default_factory=list)

    @property
    def details(self) -> list[str]:
        return [*self.culprit_lines, *self.fallback_lines]

    @property
    def culprit_lines(self) -> list[str]:
        lines = []
        for culprit in self.culprits:
            cost = "" if culprit.cost is None else f", costing {culprit.cost:.1f} dB"
            lines.append(f"culprit{cost}: {culprit.cause}")
            labelled = {"case": culprit.case, f"known defect {culprit.defect}": culprit.defect_text}
            labelled["workaround"] = culprit.workaround
            lines += [f"  {label}: {text}" for label, text in labelled.items() if text]
        return [*lines, *self.lines]

    @property
    def fallback_lines(self) -> list[str]:
        if not self.fallbacks:
            return []
        count = counted(sum(fallback.count for fallback in self.fallbacks), "node")
        lines = [f"{count} on the CPU, and {counted(self.partitions, 'partition')} on the backend:"]
        lines += [f"  {fallback.cause}" for fallback in self.fallbacks[:_MOST_FALLBACKS]]
        if len(self.fallbacks) > _MOST_FALLBACKS:
            lines.append(f"  {and_more(len(self.fallbacks) - _MOST_FALLBACKS)}, which are in results.json")
        return lines


class SerializedGraphs(NamedTuple):
    """Each tensor and model as the bytes of its protobuf."""

    model: bytes
    float_model: bytes | None
    inputs: dict[str, bytes]
