"""The one place where `disabled` and `xfail` are applied."""

from dataclasses import replace

from qnn_cases.load.variant import Spec, as_list
from qnn_cases.run.finding import Finding


def disabled(spec: Spec, run_disabled: bool) -> Finding | None:
    return Finding("disabled", spec["disabled"]) if "disabled" in spec and not run_disabled else None


def settle(spec: Spec, finding: Finding) -> Finding:
    if "xfail" not in spec or finding.outcome in ("skipped", "disabled", "unavailable", "invalid"):
        return finding
    kinds, reason = as_list(spec["xfail"]["kind"]), spec["xfail"]["reason"]
    expectation = f"it is marked xfail with {' or '.join(kinds)}: {reason}"
    if finding.outcome == "passed":
        if not spec["xfail"].get("strict", True):
            return replace(finding, notes=[*finding.notes, expectation])
        remedy = "If the defect is fixed, remove the xfail or narrow its `when`."
        return replace(finding, outcome="xpass", message=f"it passed, but {expectation}", details=[remedy])
    known = [failure for failure in finding.failures if failure.of_backend and failure.outcome in kinds]
    others = [failure for failure in finding.failures if failure not in known]
    if known and not others:
        return replace(finding, outcome="xfail", message=reason, details=[f"{finding.outcome}: {finding.message}"])
    notes = [*finding.notes, expectation]
    if any(failure.outcome in kinds for failure in others):
        notes.append("an xfail records a defect of the backend, and the backend had no part in this failure")
    return replace(finding, outcome=others[0].outcome, message=others[0].message, notes=notes, failures=others + known)
