"""How a case fails, in a form that is equal for cases that fail in the same way."""

import re
from dataclasses import dataclass, replace

from qnn_cases.run.finding import Finding, Job
from qnn_cases.run.pool import Worker, WorkerDiedError, WorkerFunctionError
from qnn_cases.run.supervisor import attempt

DEFECTS = ("accuracy", "compile", "run", "crash", "timeout")
"""The outcomes that may be the backend's fault, those that are cheapest to shrink first."""
INVALID = "it is not valid ONNX"
LATE_REFUSAL = "taken, then refused after the layout change"


@dataclass(frozen=True)
class Symptom:
    outcome: str
    cause: str = ""
    detail: str = ""
    """The cause for a reader, with this case's names and numbers."""
    doubt: str = ""
    """Why the failure may not be the backend's fault."""
    flat: bool = False
    """Whether every expected output is a single value, which shows little."""
    error: float = 0.0
    """A slight error, as a share of the range. A much smaller one would be some other rounding."""

    def is_kept_by(self, other: "Symptom") -> bool:
        """Whether `other` is the same failure, and shows it no less plainly."""
        same = (other.outcome, other.cause) == (self.outcome, self.cause)
        return same and other.doubt in ("", self.doubt) and other.flat <= self.flat and other.error >= self.error / 2


def diagnose(worker: Worker, job: Job, finding: Finding, timeout: float) -> Symptom:
    """For a job that this worker has just attempted."""
    try:
        symptom: Symptom = worker.call("qnn_cases.shrink.diagnosis:diagnose", job, finding, timeout=max(timeout, 60))
    except (WorkerDiedError, WorkerFunctionError) as error:
        last_line = str(error).strip().splitlines()[-1]
        return Symptom(finding.outcome, general(finding.message), finding.message, f"examining it ended in {last_line}")
    return symptom


def reproduces(worker: Worker, job: Job, symptom: Symptom, timeout: float) -> Symptom | None:
    """The job's own symptom, if that is still this one."""
    worker.retire_if_worn()
    finding = attempt(worker, job, timeout)
    if finding.outcome != symptom.outcome:
        return None
    found = diagnose(worker, job, finding, timeout)
    # Each step is held to the first error, or halving it again and again would do.
    return replace(found, error=symptom.error) if symptom.is_kept_by(found) else None


def reproduces_alone(worker: Worker, job: Job, symptom: Symptom, timeout: float) -> Symptom | None:
    """In a process that has run no other case."""
    if worker.warm:
        worker.stop()
    return reproduces(worker, job, replace(symptom, flat=True), timeout)


def general(message: str) -> str:
    """Without the names, sizes and addresses that differ between cases of one cause."""
    message = re.sub(r"'[^']*'|\"[^\"]*\"|`[^`]*`", "_", message)
    message = re.sub(r"\b0x[0-9a-f]+\b|(?<![A-Za-z\d])\d+(\.\d+)?", "N", message)
    return re.sub(r"N(, ?N)+", "N", message)
