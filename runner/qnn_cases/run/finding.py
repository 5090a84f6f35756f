"""What a worker is asked and what it answers. Neither holds anything that would make the parent import NumPy."""

from dataclasses import dataclass, field
from pathlib import Path

from qnn_cases.judge.failure import Failure
from qnn_cases.load.variant import Spec
from qnn_cases.results import OutputSummary, Plot
from qnn_cases.targets import Target


@dataclass(frozen=True)
class Job:
    spec: Spec
    """Resolved for the target."""
    folder: Path
    target: Target
    verbose: bool = False


@dataclass(frozen=True)
class Finding:
    """How a job went, before `xfail` is applied."""

    outcome: str
    message: str = ""
    details: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    ops: list[str] = field(default_factory=list)
    on_backend: list[str] = field(default_factory=list)
    on_cpu: list[str] = field(default_factory=list)
    outputs: list[OutputSummary] = field(default_factory=list)
    log: str = ""
    """What a worker wrote before it died."""
    failures: list[Failure] = field(default_factory=list)
    """All that is wrong, the one of `outcome` first."""

    @classmethod
    def of(cls, failures: list[Failure]) -> "Finding":
        return cls(failures[0].outcome, failures[0].message, failures=failures) if failures else cls("passed")


@dataclass(frozen=True)
class Explanation:
    details: list[str] = field(default_factory=list)
    plots: list[Plot] = field(default_factory=list)
    log: str = ""
    """Of the verbose rerun, if there was one."""
