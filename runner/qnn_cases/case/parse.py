"""From a resolved mapping that fits the schema to a `Case`. Whether its keys go together is for `conflicts.py`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from qnn_cases.case.types import (
    DEFAULT_OPSET,
    Attribute,
    Case,
    Expect,
    Node,
    Quant,
    QuantStep,
    RoleQuant,
    Subgraph,
    Taper,
    Tensor,
    Tolerance,
)
from qnn_cases.errors import KeyPath
from qnn_cases.outcome import Outcome, XFail

Spec = dict[str, Any]
"""A mapping as YAML gives it. Only loading, and the code that edits or writes cases, looks into one."""

_PLAIN_KEYS = (
    *("name", "model", "float_model", "qdq_domain", "precision", "reference", "backends", "context_cache"),
    *("timeout", "description", "link", "tags", "disabled"),
)
_STRUCTURE_KEYS = ("op", "attrs", "nodes", "inputs", "outputs", "tensors", "opset")
_GRAPH_KEYS = (*_STRUCTURE_KEYS, "model", "float_model", "quant", "qdq_domain", "precision", "seed", "reference")
ROLES = ("activations", "weights")


def build_case(spec: Spec, folder: Path = Path()) -> Case:
    nodes = (_single_node(spec),) if "op" in spec else _nodes(spec.get("nodes", []), ())
    outputs = nodes[0].outputs if "op" in spec else _slots(spec.get("outputs", []))
    activations, weights = _roles(spec.get("quant"))
    affinity = spec.get("options", {}).get("op_affinity")
    return Case(
        **{key: spec[key] for key in _PLAIN_KEYS if key in spec},
        folder=folder,
        stated=frozenset(key for key, value in spec.items() if value not in ({}, [])),
        nodes=nodes,
        inputs=_tensors(spec.get("inputs", {})),
        outputs=tuple(filter(None, outputs)),
        tensors=_tensors(spec.get("tensors", {})),
        opset=int(spec.get("opset", DEFAULT_OPSET)),
        activations=activations,
        weights=weights,
        seed=int(spec.get("seed", 0)),
        tolerance=_tolerance(spec.get("tolerance")),
        expect=_expect(spec.get("expect", {})),
        options=_as_text(spec.get("options", {})),
        extra_options=_as_text(spec.get("extra_options", {})),
        op_affinity=affinity if isinstance(affinity, dict) else None,
        session=_as_text(spec.get("session", {})),
        xfail=_xfail(spec["xfail"]) if "xfail" in spec else None,
    )


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def structure_key(spec: Spec, folder: Path) -> str:
    """Equal for cases whose nodes, shapes and types are the same before quantization."""
    return repr((str(folder), [spec.get(key) for key in _STRUCTURE_KEYS], "error" in spec.get("expect", {})))


def graph_key(spec: Spec, folder: Path) -> str:
    """Equal for cases that compile to the same graphs and have the same references."""
    expect = spec.get("expect", {})
    return repr((str(folder), [spec.get(key) for key in _GRAPH_KEYS], bool(expect.get("shapes")), expect.get("run")))


def parse_tensor(written: Any) -> Tensor:
    if not isinstance(written, dict):
        return Tensor(values=written, static=True, is_bare=True)
    parsed: Spec = {"quant": _quant(written["quant"])} if "quant" in written else {}
    if "taper" in written:
        parsed["taper"] = Taper(int(written["taper"]["axis"]), written["taper"]["ratio"])
    return Tensor(**written | parsed)


def _tensors(written: Spec) -> dict[str, Tensor]:
    return {name: parse_tensor(tensor) for name, tensor in written.items() if tensor is not None}


def _quant(written: object) -> Quant:
    """The one place that reads the shorthands: `none`, a type's name, a mapping, or a list of those."""
    if written in (None, "none"):
        return ()
    return tuple(_quant_step(step) if isinstance(step, dict) else QuantStep(step) for step in as_list(written))


def _quant_step(written: Spec) -> QuantStep:
    given: Spec = {key: parse_tensor(written[key]) for key in ("scale", "zero_point") if key in written}
    return QuantStep(**written | given)


def _roles(written: object) -> tuple[RoleQuant, RoleQuant]:
    if not isinstance(written, dict) or written.keys().isdisjoint(ROLES):
        both = RoleQuant(_quant(written))
        return both, both
    activations, weights = (RoleQuant(_quant(written.get(role)), ("quant", role)) for role in ROLES)
    return activations, weights if "weights" in written else activations


def _single_node(spec: Spec) -> Node:
    inputs = [None if tensor is None else name for name, tensor in spec.get("inputs", {}).items()]
    return Node(spec["op"], _attributes(spec, ()), _slots(inputs), _slots(spec.get("outputs", ["output"])))


def _nodes(entries: list[Spec], path: KeyPath) -> tuple[Node, ...]:
    return tuple(_node(entry, (*path, "nodes", index)) for index, entry in enumerate(entries))


def _node(entry: Spec, path: KeyPath) -> Node:
    inputs, outputs = _slots(entry.get("inputs", [])), _slots(entry["outputs"])
    return Node(entry["op"], _attributes(entry, path), inputs, outputs, path, entry.get("name", ""))


def _attributes(owner: Spec, path: KeyPath) -> dict[str, Attribute]:
    attributes: dict[str, Attribute] = dict(owner.get("attrs", {}))
    for name, value in owner.get("attrs", {}).items():
        if isinstance(value, dict):
            attributes[name] = _subgraph(value, (*path, "attrs", name)) if "nodes" in value else parse_tensor(value)
    return attributes


def _subgraph(written: Spec, path: KeyPath) -> Subgraph:
    inputs = written.get("inputs", {})
    declared = inputs if isinstance(inputs, dict) else dict.fromkeys(inputs)
    tensors = {name: Tensor() if tensor is None else parse_tensor(tensor) for name, tensor in declared.items()}
    return Subgraph(tensors, _nodes(written["nodes"], path), tuple(written["outputs"]))


def _slots(names: Sequence[str | int | None]) -> tuple[str, ...]:
    slots = ["" if name is None else str(name) for name in names]
    while slots and not slots[-1]:
        slots.pop()
    return tuple(slots)


def _tolerance(written: Spec | float | str | None) -> Tolerance | None:
    if written is None:
        return None
    if isinstance(written, str):
        return Tolerance(is_tight=True)
    return Tolerance(**written) if isinstance(written, dict) else Tolerance(range=written)


def _expect(written: Spec) -> Expect:
    parsed: Spec = {"values": _tensors(written.get("values", {})), "stated": frozenset(written)}
    return Expect(**written | parsed)


def _xfail(written: Spec) -> XFail:
    return XFail(tuple(map(Outcome, as_list(written["kind"]))), written["reason"], written.get("strict", True))


def _as_text(entries: Spec) -> dict[str, str]:
    # The provider reads only "0" and "1" as booleans, and ignores anything else.
    scalars = {key: value for key, value in entries.items() if not isinstance(value, dict)}
    return {key: str(int(value) if isinstance(value, bool) else value) for key, value in scalars.items()}
