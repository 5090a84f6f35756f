"""A case as the later stages see it: resolved for one target, with its shorthands spelled out."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from qnn_cases.errors import CaseError, KeyPath, suggest
from qnn_cases.load.variant import Spec
from qnn_cases.op_facts import QDQ_OPS

DEFAULT_OPSET = 21
_GRAPH_KEYS = (
    *("op", "attrs", "nodes", "model", "float_model", "inputs", "outputs", "tensors", "opset", "quant"),
    *("qdq_domain", "precision", "seed", "reference"),
)
_NOT_WITH_MODEL = ("attrs", "tensors", "opset", "quant", "qdq_domain", "outputs")


@dataclass(frozen=True)
class Node:
    op: str
    """With its domain, if it has one."""
    attrs: Spec
    inputs: tuple[str, ...]
    """An empty name is an empty slot."""
    outputs: tuple[str, ...]
    path: KeyPath = ()
    name: str = ""

    @property
    def op_type(self) -> str:
        return self.op.rpartition(".")[2]

    def subgraphs(self) -> Iterator[tuple[Spec, tuple["Node", ...]]]:
        for key, value in self.attrs.items():
            if isinstance(value, dict) and "nodes" in value:
                yield value, parse_nodes(value["nodes"], (*self.path, "attrs", key))


@dataclass(frozen=True)
class Tolerance:
    abs: float = 0.0
    rel: float = 0.0
    range: float = 0.0
    steps: float = 0.0
    against: str = "float"


@dataclass(frozen=True)
class Expect:
    assignment: str = "all"
    on_cpu: list[str] | None = None
    folded: list[str] = field(default_factory=list)
    qnn_ops: dict[str, int] = field(default_factory=dict)
    ops: list[str] | None = None
    shapes: dict[str, list[int | str | None]] = field(default_factory=dict)
    values: Spec = field(default_factory=dict)
    outputs: str = "checked"
    run: bool = True
    error: str = ""
    stated: frozenset[str] = frozenset()
    """The keys that the case wrote."""

    @property
    def is_refusal(self) -> bool:
        return self.assignment == "none" and self.on_cpu is None

    @property
    def has_outputs(self) -> bool:
        """Whether the case runs, and wants its outputs compared."""
        return self.run and self.outputs == "checked"


@dataclass(frozen=True)
class Case:
    spec: Spec
    """The resolved mapping that everything below was read from."""
    folder: Path
    name: str
    nodes: tuple[Node, ...]
    """Empty for a `model` case."""
    inputs: Spec
    outputs: tuple[str, ...]
    """Empty where the default applies: every unconsumed tensor."""
    tensors: dict[str, Spec]
    opset: int
    activations: Any
    weights: Any
    qdq_domain: str
    precision: str
    seed: int
    tolerance: Tolerance | None
    expect: Expect
    options: dict[str, str]
    session: dict[str, str]

    @property
    def graph_key(self) -> str:
        """Equal for cases that compile to the same graphs and have the same references."""
        return repr(
            (str(self.folder), [self.spec.get(key) for key in _GRAPH_KEYS], bool(self.expect.shapes), self.expect.run)
        )

    @property
    def offloads_edges(self) -> bool:
        return self.options.get("offload_graph_io_quantization") == "1"

    @property
    def quantized(self) -> bool:
        """Whether the case asks for Q/DQ or writes its own. What a `model` holds is not known here."""
        written = any(node.op_type in QDQ_OPS for node in all_nodes(self.nodes))
        return written or any(quant not in (None, "none") for _, quant in self.quant_specs())

    def quant_specs(self) -> Iterator[tuple[KeyPath, Any]]:
        """Each spec that the case writes, and where."""
        quant = self.spec.get("quant")
        if quant is self.activations:
            yield ("quant",), quant
        else:
            yield from ((("quant", role), spec) for role, spec in self.spec["quant"].items())
        for section, tensors in (("inputs", self.inputs), ("tensors", self.tensors)):
            for name, tensor in tensors.items():
                if isinstance(tensor, dict) and "quant" in tensor:
                    yield (section, name, "quant"), tensor["quant"]


def build_case(spec: Spec, folder: Path) -> Case:
    """`spec` fits the schema. This raises for the keys that do not go together."""
    _check_keys(spec)
    activations, weights = _roles(spec.get("quant"))
    tolerance = spec.get("tolerance")
    if tolerance is not None:
        tolerance = Tolerance(**tolerance) if isinstance(tolerance, dict) else Tolerance(range=tolerance)
        if any(term != term for term in vars(tolerance).values()):
            # No error exceeds NaN, so it would pass anything.
            raise CaseError("a tolerance must be a number, and .nan is not.", ("tolerance",))
    nodes = written_nodes(spec)
    return Case(
        spec=spec,
        folder=folder,
        name=spec.get("name", "case"),
        nodes=nodes,
        inputs={name: tensor for name, tensor in spec.get("inputs", {}).items() if tensor is not None},
        outputs=tuple(filter(None, nodes[0].outputs if "op" in spec else _slots(spec.get("outputs", [])))),
        tensors=spec.get("tensors", {}),
        opset=int(spec.get("opset", DEFAULT_OPSET)),
        activations=activations,
        weights=weights,
        qdq_domain=spec.get("qdq_domain", "ai.onnx"),
        precision=spec.get("precision", "float32"),
        seed=int(spec.get("seed", 0)),
        tolerance=tolerance,
        expect=Expect(**spec.get("expect", {}), stated=frozenset(spec.get("expect", ()))),
        options=_as_text(spec.get("options", {}) | spec.get("extra_options", {})),
        session=_as_text(spec.get("session", {})),
    )


def written_nodes(spec: Spec) -> tuple[Node, ...]:
    return (_single_node(spec),) if "op" in spec else parse_nodes(spec.get("nodes", []), ())


def parse_nodes(entries: list[Spec], path: KeyPath) -> tuple[Node, ...]:
    return tuple(
        Node(
            entry["op"],
            entry.get("attrs", {}),
            _slots(entry.get("inputs", [])),
            _slots(entry["outputs"]),
            (*path, "nodes", index),
            entry.get("name", ""),
        )
        for index, entry in enumerate(entries)
    )


def all_nodes(nodes: tuple[Node, ...]) -> Iterator[Node]:
    """In graph order, each node's subgraphs before it."""
    for node in nodes:
        for _, inner in node.subgraphs():
            yield from all_nodes(inner)
        yield node


def _single_node(spec: Spec) -> Node:
    inputs = [None if tensor is None else name for name, tensor in spec.get("inputs", {}).items()]
    return Node(spec["op"], spec.get("attrs", {}), _slots(inputs), _slots(spec.get("outputs", ["output"])))


def _slots(names: list[Any]) -> tuple[str, ...]:
    slots = ["" if name is None else str(name) for name in names]
    while slots and not slots[-1]:
        slots.pop()
    return tuple(slots)


def _roles(quant: Any) -> tuple[Any, Any]:
    if not isinstance(quant, dict) or not quant.keys() & {"activations", "weights"}:
        return quant, quant
    for key in quant.keys() - {"activations", "weights"}:
        raise CaseError(f"'{key}' belongs inside `activations` or `weights`.", ("quant", key))
    return quant.get("activations"), quant.get("weights", quant.get("activations"))


def _as_text(entries: Spec) -> dict[str, str]:
    # The provider reads only "0" and "1" as booleans, and ignores anything else.
    scalars = {key: value for key, value in entries.items() if not isinstance(value, dict)}
    return {key: str(int(value) if isinstance(value, bool) else value) for key, value in scalars.items()}


def _check_keys(spec: Spec) -> None:
    kinds = [key for key in ("op", "nodes", "model") if key in spec]
    if not kinds:
        raise CaseError("a case needs `op`, `nodes` or `model`.")
    if len(kinds) > 1:
        remedy = f"Remove one, or write `{kinds[0]}: null` if it comes from `defaults`."
        raise CaseError(f"a case has `{kinds[0]}` or `{kinds[1]}`, not both. {remedy}", (kinds[1],))
    foreign = {"op": ("float_model",), "nodes": ("attrs", "float_model"), "model": _NOT_WITH_MODEL}[kinds[0]]
    for key in foreign:
        if spec.get(key):
            raise CaseError(f"`{key}` has no effect on a case with `{kinds[0]}`. Remove it.", (key,))
    if "model" in spec and spec.get("precision") == "float16":
        raise CaseError("a `model` is tested as it is. Convert it to float16 first.", ("precision",))
    for name in spec.get("extra_options", {}).keys() & spec.get("options", {}).keys():
        raise CaseError(f"'{name}' is in `options` too. Keep one.", ("extra_options", name))


def require_known(name: str, known: Any, what: str, path: KeyPath) -> None:
    if name not in known:
        raise CaseError(f"there is no {what} '{name}'. {suggest(name, known)}", path)
