"""An audit as text, and its exit code."""

from collections import Counter
from collections.abc import Iterator

from qnn_cases.case.variant import Variant
from qnn_cases.outcome import ExitCode
from qnn_cases.text import counted
from qnn_cases.tools.audit.records import FINE_KINDS, GROSS_KINDS, Audit, Fault, FaultKind


class Summary:
    def __init__(self, variants: list[Variant], audits: list[Audit], minimum: float, fine_minimum: float) -> None:
        """Both are percentages. `minimum` is for the gross faults together, and `fine_minimum` for each fine kind."""
        self._variants, self._audits = variants, audits
        self._minimum, self._fine_minimum = minimum, fine_minimum
        faults = [fault for audit in audits for fault in audit.faults]
        self._counted = Counter(fault.kind for fault in faults)
        self._missed = Counter(fault.kind for fault in faults if not fault.caught)
        self._errors = sum(bool(audit.error) for audit in audits)

    @property
    def exit_code(self) -> ExitCode:
        if self._errors or self._is_below(self._minimum, *GROSS_KINDS) or self._weak_fine_kinds:
            return ExitCode.FAILED
        return ExitCode.OK if self._counted else ExitCode.NOTHING_RAN

    def lines(self) -> Iterator[str]:
        for variant, audit in zip(self._variants, self._audits, strict=True):
            if findings := list(self._findings(audit)):
                yield variant.id
                yield from (f"    {finding}" for finding in findings)
        yield ""
        yield from self._totals()
        yield ""
        yield from self._table("fault", GROSS_KINDS)
        yield self._row("all", *GROSS_KINDS)
        yield ""
        yield from self._table("fine fault", FINE_KINDS)
        yield ""
        yield from self._conclusions()

    def _tally(self, *kinds: FaultKind) -> tuple[int, int]:
        """How many were counted, and how many of those missed."""
        return sum(self._counted[kind] for kind in kinds), sum(self._missed[kind] for kind in kinds)

    def _is_below(self, minimum: float, *kinds: FaultKind) -> bool:
        total, missed = self._tally(*kinds)
        return 100 * (total - missed) < minimum * total

    @property
    def _weak_fine_kinds(self) -> list[FaultKind]:
        return [kind for kind in FINE_KINDS if self._is_below(self._fine_minimum, kind)]

    def _listed(self, audit: Audit) -> list[Fault]:
        """Fine faults that nobody asked to catch would bury the gross ones."""
        missed = (fault for fault in audit.faults if not fault.caught)
        return [fault for fault in missed if self._fine_minimum or fault.kind in GROSS_KINDS]

    def _findings(self, audit: Audit) -> Iterator[str]:
        if audit.error:
            yield f"not audited: {audit.error}"
        yield from (f"lets through: {fault.kind} ({fault.place})" for fault in self._listed(audit))
        yield from (f"flag: {flag}" for flag in audit.flags)
        yield from (f"note: {note}" for note in audit.notes)

    def _totals(self) -> Iterator[str]:
        audited = [audit for audit in self._audits if audit.compares_outputs and not audit.error]
        missing = sum(bool(self._listed(audit)) for audit in audited)
        flagged = sum(bool(audit.flags) for audit in audited)
        yield f"{counted(len(audited), 'variant')} audited: {missing:,} with a missed fault, {flagged:,} flagged."
        if apart := sum(not audit.compares_outputs for audit in self._audits):
            yield f"{counted(apart, 'variant')} apart, with no outputs to compare."
        if self._errors:
            yield f"{counted(self._errors, 'variant')} could not be audited."

    def _table(self, heading: str, kinds: tuple[FaultKind, ...]) -> Iterator[str]:
        yield f"{heading:<22}{'counted':>9}{'missed':>9}{'caught':>9}"
        yield from (self._row(kind, kind) for kind in kinds)

    def _row(self, label: str, *kinds: FaultKind) -> str:
        total, missed = self._tally(*kinds)
        return f"{label:<22}{total:>9,}{missed:>9,}{_rate(total, missed) if total else '-':>9}"

    def _conclusions(self) -> Iterator[str]:
        total, missed = self._tally(*GROSS_KINDS)
        if not total:
            yield "No fault was counted, so there is no rate."
            return
        relation = "below" if self._is_below(self._minimum, *GROSS_KINDS) else "which meets"
        rate = _rate(total, missed)
        yield f"Caught {rate} of {counted(total, 'fault')}, {relation} the minimum of {self._minimum:g}%."
        if weak := self._weak_fine_kinds:
            yield f"Below the fine faults' minimum of {self._fine_minimum:g}%: {', '.join(weak)}."
        elif self._fine_minimum:
            yield f"No fine fault is below its minimum of {self._fine_minimum:g}%."


def _rate(total: int, missed: int) -> str:
    """Rounded down, so that neither the minimum nor 100% is shown unless it was reached."""
    return f"{10_000 * (total - missed) // total / 100:.2f}%"
