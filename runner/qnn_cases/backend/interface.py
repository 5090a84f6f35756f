"""What the runner asks of a backend, and what it sees. `steps.observe` turns the one into the other."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from qnn_cases.case.types import MAIN, ContextCache, Damage, Dimensions
from qnn_cases.outcome import Failure
from qnn_cases.targets import Target

if TYPE_CHECKING:
    from qnn_cases.graph.encoding import Array

_RENAMED = re.compile(r"(_token_\d+|/duplicated)+$")


class SavedModel(NamedTuple):
    """The EP context model that an earlier step of the request saved."""

    name: str
    form: ContextCache = ContextCache()


@dataclass(frozen=True, kw_only=True)
class Setup:
    """What a session is made with."""

    options: Mapping[str, str] = field(default_factory=dict)
    option_files: Mapping[str, bytes] = field(default_factory=dict)
    """The contents of the files that further provider options name."""
    config: Mapping[str, str] = field(default_factory=dict)
    bfloat16: bool = False
    io_binding: Literal["", "cpu", "shared"] = ""


@dataclass(frozen=True)
class OpenStep:
    model: bytes | SavedModel
    session: str = MAIN
    options: Mapping[str, str] = field(default_factory=dict)
    """Provider options on top of the setup's."""
    wants_lowered: bool = False
    wants_optimized: bool = False
    wants_profile: bool = False
    """The step that closes the session then observes it."""
    setup: Setup | None = None
    """In place of the request's."""


@dataclass(frozen=True)
class RunStep:
    feeds: Mapping[str, "Array"]
    session: str = MAIN
    carry: Mapping[str, str] = field(default_factory=dict)
    """The inputs that take an output of the last run of a session of this name, if there was one, and not a feed."""
    options: Mapping[str, str] = field(default_factory=dict)
    dynamic_options: Mapping[str, str] = field(default_factory=dict)
    """These are set on the session first, and stay."""


@dataclass(frozen=True)
class ThreadsStep:
    """Each thread repeats every run that the open sessions have had, and starts with another than its neighbours."""

    threads: int
    session: str = MAIN


@dataclass(frozen=True)
class SaveStep:
    """Compiles a model, and keeps it as an EP context model for a later step to open."""

    model: bytes
    saved: SavedModel
    session: str = MAIN
    setup: Setup | None = None
    is_last: bool = True
    """Of the models that share a binary, which is written only then."""


@dataclass(frozen=True)
class InspectStep:
    saved: SavedModel
    session: str = MAIN


@dataclass(frozen=True)
class DamageStep:
    saved: SavedModel
    damage: Damage
    session: str = MAIN


@dataclass(frozen=True)
class CloseStep:
    session: str = MAIN


Step = OpenStep | RunStep | ThreadsStep | SaveStep | InspectStep | DamageStep | CloseStep


@dataclass(frozen=True)
class Request(Setup):
    """Sessions are known by their names. Those that no step closes end with the request."""

    target: Target
    steps: Sequence[Step]
    verbose: bool = False
    is_cold: bool = False
    """No session but the request's own is open meanwhile, so the backend loads and unloads with them."""


class PlacedNode(NamedTuple):
    """A node of the optimized graph."""

    name: str
    op_type: str
    on_backend: bool
    partition: int = 0

    @property
    def written_name(self) -> str:
        return written_name(self.name)

    def __str__(self) -> str:
        return f"{self.op_type} '{self.written_name}'" if self.name else self.op_type


def partition_count(placed: Sequence[PlacedNode]) -> int:
    """How many pieces the backend's share of the graph is in."""
    return len({node.partition for node in placed if node.on_backend})


def written_name(name: str) -> str:
    """A node's name without what the optimizer appends to it."""
    return _RENAMED.sub("", name)


class LoweredTensor(NamedTuple):
    name: str
    type: str
    """Such as `float16`, or `quantized uint8`."""
    bits: int
    is_static: bool = False
    shape: tuple[int, ...] = ()
    encoding: str = ""
    """Its scale and offset, as text."""


class LoweredNode(NamedTuple):
    """A node of the graph that the provider hands to the QNN SDK."""

    op_type: str
    inputs: Sequence[LoweredTensor] = ()
    outputs: Sequence[LoweredTensor] = ()
    parameters: Mapping[str, object] = {}


class SavedContext(NamedTuple):
    model: bytes
    binary_bytes: int
    """Of the context binaries that it holds or names."""


class Repeat(NamedTuple):
    """A run that a thread made again."""

    session: str
    run: int
    """Which of all the runs under that session's name, from 0."""
    outputs: Mapping[str, object]


@dataclass(frozen=True)
class Observation:
    """What came of one step."""

    session: str = MAIN
    error: Failure | None = None
    placed: Sequence[PlacedNode] | None = None
    """Of a session that opened."""
    shapes: Mapping[str, Dimensions] = field(default_factory=dict)
    """As the open session declares its inputs and outputs."""
    lowered: Sequence[LoweredNode] = ()
    """Of all partitions, if the step asked for it."""
    lowered_inputs: Sequence[str] = ()
    """In the order in which the provider declares them to the SDK, one partition after another."""
    lowered_outputs: Sequence[str] = ()
    optimized_ops: Sequence[str] | None = None
    """In order, if the step asked for them. On QNN, `placed` is all that is known."""
    outputs: Mapping[str, object] = field(default_factory=dict)
    """Arrays, and lists for sequences."""
    feeds: Mapping[str, "Array"] | None = None
    """Of a run, whether or not it failed."""
    repeats: Sequence[Repeat] = ()
    context: SavedContext | None = None
    profile: Mapping[str, int] = field(default_factory=dict)
    """The sum of each figure that the SDK reported."""
    log: str = ""


@dataclass(frozen=True)
class Observations:
    """One for each step, up to the first that failed."""

    steps: Sequence[Observation]

    def of_session(self, name: str) -> "Observations":
        return Observations([step for step in self.steps if step.session == name])

    @property
    def error(self) -> Failure | None:
        return self.steps[-1].error if self.steps else None

    @property
    def opened(self) -> Observation | None:
        """That of the first session that opened."""
        return next((step for step in self.steps if step.placed is not None), None)

    @property
    def placed(self) -> Sequence[PlacedNode]:
        return self.opened.placed or () if self.opened else ()

    @property
    def runs(self) -> list[Observation]:
        return [step for step in self.steps if step.feeds is not None]

    @property
    def outputs(self) -> Mapping[str, object]:
        """Those of the first run."""
        return next((step.outputs for step in self.steps if step.outputs), {})

    @property
    def log(self) -> str:
        return "".join(step.log for step in self.steps)
