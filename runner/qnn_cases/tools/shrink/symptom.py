"""How a case fails, in a form that is equal for cases that fail in the same way."""

from dataclasses import dataclass

from qnn_cases.outcome import Outcome

DEFECTS = (Outcome.ACCURACY, Outcome.COMPILE, Outcome.RUN, Outcome.CRASH, Outcome.TIMEOUT)
"""The outcomes that may be the backend's fault, those that are cheapest to shrink first."""


@dataclass(frozen=True)
class Symptom:
    outcome: Outcome
    cause: str = ""
    detail: str = ""
    """The cause for a reader, with this case's names and numbers."""
    doubt: str = ""
    """Why the failure may not be the backend's fault."""
    is_late_refusal: bool = False
    flat: bool = False
    """Whether every expected output is a single value, which shows little."""
    error: float = 0.0
    """A slight error, as a share of the range. A much smaller one would be some other rounding."""

    def is_kept_by(self, other: "Symptom") -> bool:
        """Whether `other` is the same failure, and shows it no less plainly."""
        same = (other.outcome, other.cause) == (self.outcome, self.cause)
        return same and other.doubt in ("", self.doubt) and other.flat <= self.flat and other.error >= self.error / 2
