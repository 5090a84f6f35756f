"""An audit as text, and its exit code."""

from collections import Counter
from collections.abc import Iterator

from qnn_cases.case.variant import Variant
from qnn_cases.outcome import ExitCode
from qnn_cases.text import counted
from qnn_cases.tools.audit.records import Audit, FaultKind


class Summary:
    def __init__(self, variants: list[Variant], audits: list[Audit], minimum: float) -> None:
        """`minimum` is a percentage."""
        self._variants, self._audits, self._minimum = variants, audits, minimum
        self._counted = Counter(fault.kind for audit in audits for fault in audit.faults)
        self._missed = Counter(fault.kind for audit in audits for fault in audit.missed)
        self._errors = sum(bool(audit.error) for audit in audits)

    @property
    def exit_code(self) -> ExitCode:
        if self._errors or self._is_below_minimum:
            return ExitCode.FAILED
        return ExitCode.OK if self._counted else ExitCode.NOTHING_RAN

    def lines(self) -> Iterator[str]:
        for variant, audit in zip(self._variants, self._audits, strict=True):
            if findings := list(_findings(audit)):
                yield variant.id
                yield from (f"    {finding}" for finding in findings)
        yield ""
        yield from self._totals()
        yield ""
        yield f"{'fault':<22}{'counted':>9}{'missed':>9}{'caught':>9}"
        for kind in FaultKind:
            yield _row(kind, self._counted[kind], self._missed[kind])
        yield _row("all", self._counted.total(), self._missed.total())
        yield ""
        yield self._conclusion()

    @property
    def _is_below_minimum(self) -> bool:
        return 100 * (self._counted.total() - self._missed.total()) < self._minimum * self._counted.total()

    def _totals(self) -> Iterator[str]:
        audited = [audit for audit in self._audits if audit.compares_outputs and not audit.error]
        missing, flagged = sum(bool(audit.missed) for audit in audited), sum(bool(audit.flags) for audit in audited)
        yield f"{counted(len(audited), 'variant')} audited: {missing:,} with a missed fault, {flagged:,} flagged."
        if apart := sum(not audit.compares_outputs for audit in self._audits):
            yield f"{counted(apart, 'variant')} apart, with no outputs to compare."
        if self._errors:
            yield f"{counted(self._errors, 'variant')} could not be audited."

    def _conclusion(self) -> str:
        if not self._counted:
            return "No fault was counted, so there is no rate."
        rate = _rate(self._counted.total(), self._missed.total())
        relation = "below" if self._is_below_minimum else "which meets"
        return (
            f"Caught {rate} of {counted(self._counted.total(), 'fault')}, {relation} the minimum of {self._minimum:g}%."
        )


def _findings(audit: Audit) -> Iterator[str]:
    if audit.error:
        yield f"not audited: {audit.error}"
    yield from (f"lets through: {fault.kind} ({fault.place})" for fault in audit.missed)
    yield from (f"flag: {flag}" for flag in audit.flags)
    yield from (f"note: {note}" for note in audit.notes)


def _row(label: str, total: int, missed: int) -> str:
    return f"{label:<22}{total:>9,}{missed:>9,}{_rate(total, missed) if total else '-':>9}"


def _rate(total: int, missed: int) -> str:
    """Rounded down, so that neither the minimum nor 100% is shown unless it was reached."""
    return f"{10_000 * (total - missed) // total / 100:.2f}%"
