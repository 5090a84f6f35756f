"""What a backend did with a graph."""

from dataclasses import dataclass, field
from typing import Any

from qnn_cases.judge.failure import Failure
from qnn_cases.judge.placement import PlacedNode


@dataclass(frozen=True)
class Observation:
    failure: Failure | None = None
    """Why it did not load or run."""
    placed: list[PlacedNode] | None = None
    """None until the session is open."""
    outputs: dict[str, Any] = field(default_factory=dict)
    shapes: dict[str, list[int | str | None]] = field(default_factory=dict)
    optimized_ops: list[str] | None = None
    qnn_ops: dict[str, int] = field(default_factory=dict)
    reloaded: "Observation | None" = None
    """The same from a saved EP context model."""
