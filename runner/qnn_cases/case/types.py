"""A case, resolved for one target and with its shorthands spelled out. docs/format.md says what each key means."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from qnn_cases.errors import KeyPath
from qnn_cases.op_facts import QDQ_OPS, bare_op
from qnn_cases.outcome import XFail

DEFAULT_OPSET = 21
DEFAULT_RANGE = (-1, 1)
SOURCES = ("range", "values", "linspace", "sequence", "ramp", "accumulate", "fill", "normal", "file")
MAIN = "main"
"""The name of the case's own graph, among its `models`."""

Pair = tuple[float, float]
Dimensions = Sequence[int | str | None]
Numbers = bool | float | Sequence["Numbers"]
"""A number, or lists of numbers to any depth."""


@dataclass(frozen=True)
class QuantStep:
    """One Q/DQ pair as a case writes it. None stands for a key that is left out."""

    type: str | None = None
    symmetric: bool | None = None
    range: Pair | None = None
    scale: "Tensor | None" = None
    scale_of: Sequence[str] | None = None
    """The tensors whose scales are multiplied to give this one's."""
    zero_point: "Tensor | None" = None
    scale_factor: float | Sequence[float] | None = None
    axis: int | None = None
    block_size: int | None = None
    lpbq: bool | None = None
    like: str | None = None
    stored: bool | None = None
    domain: str | None = None

    @property
    def stated(self) -> set[str]:
        return {key for key, value in vars(self).items() if value is not None}

    @property
    def stands_alone(self) -> bool:
        """Otherwise it is laid over the case's step."""
        return self.type is not None or self.like is not None

    def over(self, base: "QuantStep") -> "QuantStep":
        return replace(base, **{key: getattr(self, key) for key in self.stated})


Quant = tuple[QuantStep, ...]
"""A chain of Q/DQ pairs. `none` is the empty chain."""


class Taper(NamedTuple):
    """Scales the channels along an axis, the last one by 1 / ratio."""

    axis: int
    ratio: float


class Element(NamedTuple):
    at: int | Sequence[int]
    """A place in row-major order, or an index for each axis."""
    value: float


@dataclass(frozen=True)
class Tensor:
    shape: Sequence[int] | None = None
    dtype: str | None = None
    static: bool = False
    declared_shape: Dimensions | None = None
    quant: Quant | None = None
    range: Pair | None = None
    values: Numbers | None = None
    linspace: Pair | None = None
    sequence: Pair | None = None
    ramp: Pair | None = None
    accumulate: Pair | None = None
    fill: float | None = None
    normal: Pair | None = None
    file: str | None = None
    taper: Taper | None = None
    exceptions: tuple[Element, ...] = ()
    draw: int = 0
    """Each number gives other random data."""
    is_bare: bool = False
    """It was written as a number or a list, and so takes the type that its op wants."""

    @property
    def sources(self) -> list[str]:
        """The keys that give its data. A valid tensor has at most one."""
        return [source for source in SOURCES if getattr(self, source) is not None]

    @property
    def uniform_range(self) -> Pair | None:
        """The range of a tensor with uniform random data."""
        return self.range or (None if self.sources else DEFAULT_RANGE)

    @property
    def is_random(self) -> bool:
        return self.uniform_range is not None or self.normal is not None

    @property
    def is_weight(self) -> bool:
        return self.static and not self.is_bare


@dataclass(frozen=True)
class Subgraph:
    inputs: Mapping[str, Tensor]
    nodes: tuple["Node", ...]
    outputs: tuple[str, ...]


Attribute = Numbers | str | Sequence[str] | Tensor | Subgraph


@dataclass(frozen=True)
class Node:
    op: str
    """With its domain, if it has one."""
    attrs: Mapping[str, Attribute]
    inputs: tuple[str, ...]
    """An empty name is an empty slot."""
    outputs: tuple[str, ...]
    path: KeyPath = ()
    name: str = ""
    is_unnamed: bool = False
    """Its name was written as empty, so it is not given one."""

    @property
    def op_type(self) -> str:
        return bare_op(self.op)

    @property
    def subgraphs(self) -> list[Subgraph]:
        return [value for value in self.attrs.values() if isinstance(value, Subgraph)]


def all_nodes(nodes: tuple[Node, ...]) -> Iterator[Node]:
    """In graph order, each node's subgraphs before it."""
    for node in nodes:
        for subgraph in node.subgraphs:
            yield from all_nodes(subgraph.nodes)
        yield node


@dataclass(frozen=True)
class Tolerance:
    is_tight: bool = False
    """It stands for the tight terms of each output's type, and has none of its own."""
    abs: float = 0.0
    rel: float = 0.0
    range: float = 0.0
    steps: float = 0.0
    against: Literal["float", "cpu"] = "float"
    sqnr: float | None = None
    """In dB. It replaces the terms above."""


DEFAULT_FLOAT16 = Tolerance(range=0.004, rel=0.002)
TIGHT_FLOAT16 = Tolerance(range=0.0008, rel=0.001)


LOWERED_EXPECTATIONS = ("qnn_ops", "qnn_types", "qnn_inputs", "qnn_outputs")
GRAPH_EXPECTATIONS = (*LOWERED_EXPECTATIONS, "partitions", "max_context_bytes", "ops", "shapes")
"""The keys of `expect` that fail with the outcome `graph`."""
QNN_EXPECTATIONS = ("assignment", "on_cpu", *LOWERED_EXPECTATIONS, "partitions", "max_context_bytes")
"""Those that the ort target passes over."""


@dataclass(frozen=True)
class Expect:
    assignment: Literal["all", "some", "none"] = "all"
    on_cpu: Sequence[str] | None = None
    folded: Sequence[str] = ()
    qnn_ops: Mapping[str, int] = field(default_factory=dict)
    qnn_types: Sequence[str] | None = None
    qnn_inputs: Sequence[str] | None = None
    qnn_outputs: Sequence[str] | None = None
    partitions: int | None = None
    max_context_bytes: int | None = None
    ops: Sequence[str] | None = None
    shapes: Mapping[str, Dimensions] = field(default_factory=dict)
    values: Mapping[str, Tensor] = field(default_factory=dict)
    outputs: Literal["checked", "unchecked"] = "checked"
    run: bool = True
    error: tuple[str, ...] = ()
    """Any one of these texts will do."""
    stated: frozenset[str] = frozenset()
    """The keys that the case wrote."""

    @property
    def is_refusal(self) -> bool:
        return self.assignment == "none" and self.on_cpu is None

    @property
    def has_outputs(self) -> bool:
        """Whether the case runs, and wants its outputs compared."""
        return self.run and self.outputs == "checked"

    @property
    def needs_lowered(self) -> bool:
        listed = (self.qnn_types, self.qnn_inputs, self.qnn_outputs)
        return bool(self.qnn_ops) or any(names is not None for names in listed)


@dataclass(frozen=True)
class OneRun:
    """What one of a case's `runs` has of its own."""

    inputs: Mapping[str, Tensor] = field(default_factory=dict)
    values: Mapping[str, Tensor] = field(default_factory=dict)
    run_options: Mapping[str, str] = field(default_factory=dict)
    dynamic_options: Mapping[str, str] = field(default_factory=dict)


Damage = Literal["missing", "empty", "truncated", "overwritten", "no_path", "parent_path", "absolute_path"]


@dataclass(frozen=True)
class ContextCache:
    embedded: bool = False
    compile_api: bool = False
    in_memory: bool = False
    shared: bool = False
    reload: bool = True
    damage: Damage | None = None
    error: tuple[str, ...] = ()
    """What loading the damaged context may say. With none, any error will do."""


class Action(NamedTuple):
    """One of a case's `steps`."""

    verb: str
    model: str


class RoleQuant(NamedTuple):
    """The case's own `quant` for its activations or its weights, and where it is written."""

    steps: Quant = ()
    path: KeyPath = ("quant",)


SCRIPT_KEYS = (
    *("context_cache", "runs", "carry", "threads", "run_options", "extra_run_options", "dynamic_options"),
    *("io_binding", "models", "steps"),
)
"""Those that make a case more than one plain run of one session."""


@dataclass(frozen=True)
class Case:
    name: str = "case"
    folder: Path = Path()
    """What the files that it names are relative to."""
    stated: frozenset[str] = frozenset()
    """The keys that the case wrote."""

    nodes: tuple[Node, ...] = ()
    """Empty for a `model` case."""
    model: str = ""
    float_model: str = ""
    inputs: Mapping[str, Tensor] = field(default_factory=dict)
    outputs: tuple[str, ...] = ()
    """Empty where the default applies: every unconsumed tensor."""
    tensors: Mapping[str, Tensor] = field(default_factory=dict)
    opset: int = DEFAULT_OPSET
    activations: RoleQuant = field(default_factory=RoleQuant)
    weights: RoleQuant = field(default_factory=RoleQuant)
    qdq_domain: str = "ai.onnx"
    precision: str = "float32"
    seed: int = 0

    reference: Literal["cpu", "onnx"] = "cpu"
    tolerance: Tolerance | None = None
    expect: Expect = field(default_factory=Expect)

    backends: Sequence[str] | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    extra_options: Mapping[str, str] = field(default_factory=dict)
    op_affinity: Mapping[str, str] | None = None
    """That option, where the case gives a mapping in place of a file."""
    session: Mapping[str, str] = field(default_factory=dict)
    context_cache: ContextCache | None = None
    runs: tuple[OneRun, ...] = (OneRun(),)
    carry: Mapping[str, str] = field(default_factory=dict)
    """For an input, the output of the run before that it takes."""
    threads: int = 1
    run_options: Mapping[str, str] = field(default_factory=dict)
    extra_run_options: Mapping[str, str] = field(default_factory=dict)
    dynamic_options: Mapping[str, str] = field(default_factory=dict)
    io_binding: Literal["", "cpu", "shared"] = ""
    models: Mapping[str, "Case"] = field(default_factory=dict)
    """The other ones, each with what it takes over from this case."""
    steps: tuple[Action, ...] = ()
    """As written. `actions` has the default too."""
    soc: str | int = ""
    timeout: float | None = None

    description: str = ""
    link: str = ""
    tags: Sequence[str] = ()
    disabled: str = ""
    xfail: XFail | None = None

    @property
    def provider_options(self) -> dict[str, str]:
        return {**self.options, **self.extra_options}

    @property
    def all_models(self) -> dict[str, "Case"]:
        return {MAIN: self, **self.models}

    @property
    def actions(self) -> list[Action]:
        """Unless `steps` say otherwise, every model is opened, and then they take turns to run."""
        if self.steps:
            return list(self.steps)
        models = self.all_models
        turns = [Action("run", name) for name, model in models.items() if model.expect.run]
        return [*(Action("open", name) for name in models), *turns * len(self.runs)]

    @property
    def offloads_edges(self) -> bool:
        return self.provider_options.get("offload_graph_io_quantization") == "1"

    @property
    def asks_for_qdq(self) -> bool:
        return any(steps for _, steps in self.quants())

    @property
    def quantized(self) -> bool:
        """Whether the case asks for Q/DQ or writes its own. What a `model` holds is not known here."""
        return self.asks_for_qdq or any(node.op_type in QDQ_OPS for node in all_nodes(self.nodes))

    def quants(self) -> Iterator[tuple[KeyPath, Quant]]:
        """Each `quant` that the case writes, and where."""
        yield self.activations.path, self.activations.steps
        if self.weights.path != self.activations.path:
            yield self.weights.path, self.weights.steps
        for section, tensors in (("inputs", self.inputs), ("tensors", self.tensors)):
            for name, tensor in tensors.items():
                if tensor.quant is not None:
                    yield (section, name, "quant"), tensor.quant

    def own_quant(self, name: str) -> tuple[Quant | None, KeyPath]:
        """The `quant` of one tensor, and where it is or would be written."""
        if name in self.inputs and self.inputs[name].quant is not None:
            return self.inputs[name].quant, ("inputs", name, "quant")
        return self.tensors[name].quant if name in self.tensors else None, ("tensors", name, "quant")
