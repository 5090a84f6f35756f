"""What passes between the parent and the workers of an extraction."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from qnn_cases.backend.interface import PlacedNode
from qnn_cases.limits import DEFAULT_TIMEOUT


@dataclass(frozen=True)
class ExtractOptions:
    model: Path
    inputs: Path | None = None
    dimensions: dict[str, int] = field(default_factory=dict)
    everything: bool = False
    patterns: tuple[str, ...] = ()
    starts: tuple[str, ...] = ()
    ends: tuple[str, ...] = ()
    timeout: float = DEFAULT_TIMEOUT

    @property
    def is_subgraph(self) -> bool:
        return bool(self.starts or self.ends)

    @property
    def is_partial(self) -> bool:
        return self.is_subgraph or bool(self.patterns)


@dataclass(frozen=True)
class Placement:
    """What a backend makes of a graph, short of running it."""

    nodes: Sequence[PlacedNode] | None = None
    """None where the session does not open."""
    complaint: str = ""
    """Why a case of this graph would fail before it ran."""
    removed: bool = False
    """Whether the optimizer leaves none of its ops."""

    @property
    def on_cpu(self) -> list[PlacedNode]:
        return [node for node in self.nodes or [] if not node.on_backend]


@dataclass(frozen=True)
class OpGroup:
    """Ops that belong in one case, and how they fare in the whole model."""

    ops: tuple[int, ...]
    """Positions among the model's nodes."""
    names: tuple[str, ...]
    refused: bool
    """Whether one of them falls back."""
    survives: bool
    """Whether one of them can be found in the optimized model."""
    qdq_refused: bool
    follows_dynamic_shape: bool
    """Whether it takes a tensor whose shape is not fixed, which a case of its own would fix."""


@dataclass(frozen=True)
class Context:
    """What a case has around its group."""

    before: int = 0
    """Layers of neighbouring ops."""
    after: int = 0
    float_inputs: bool = False
    """Whether quantized tensors enter through a whole Q/DQ pair, rather than as integers."""


@dataclass(frozen=True)
class CasePlan:
    cases: list[list[OpGroup]]
    """For each case, the groups that it stands for."""
    op_count: int
    untraced: frozenset[str]
    """The types of the ops that fall back in the whole model under names that the optimizer made up."""
    notes: list[str]
