"""What passes between the parent and the worker of a diagnosis."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from qnn_cases.backend.interface import PlacedNode
from qnn_cases.case.parse import Spec
from qnn_cases.evaluate.records import Blame, Evaluation
from qnn_cases.limits import DEFAULT_MIN_SQNR, DEFAULT_TIMEOUT
from qnn_cases.outcome import Outcome
from qnn_cases.results import Plot


@dataclass(frozen=True)
class DiagnoseOptions:
    model: Path
    inputs: Sequence[Path] = ()
    float_model: Path | None = None
    min_sqnr: float = DEFAULT_MIN_SQNR
    allow_fallback: bool = False
    timeout: float = DEFAULT_TIMEOUT


@dataclass(frozen=True)
class Draft:
    spec: Spec
    files: list[str]
    """The sidecar files that it names."""
    unchecked: str = ""
    """Why its values are not compared."""
    remark: str = ""


@dataclass(frozen=True)
class Diagnosis:
    evaluation: Evaluation
    """Its details are the table of outputs."""
    blame: Blame
    placed: Sequence[PlacedNode] | None
    """None where the model does not open."""
    plots: list[Plot] = field(default_factory=list)
    cases: list[Draft] = field(default_factory=list)
    """One for each culprit that has one."""

    @property
    def is_sound(self) -> bool:
        """Whether it runs and is right, wherever its nodes run."""
        return all(failure.outcome is Outcome.ASSIGNMENT for failure in self.evaluation.failures)
