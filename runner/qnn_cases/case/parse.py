"""From a resolved mapping that fits the schema to a `Case`. Whether its keys go together is for `conflicts.py`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from qnn_cases.case.merging import OPTION_KEYS, as_own_case
from qnn_cases.case.types import (
    DEFAULT_OPSET,
    MAIN,
    Action,
    Attribute,
    Case,
    ContextCache,
    Element,
    Expect,
    Node,
    OneRun,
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
    *("name", "model", "float_model", "qdq_domain", "precision", "reference", "backends"),
    *("carry", "soc", "timeout", "description", "link", "tags", "disabled"),
)
_STRUCTURE_KEYS = ("op", "attrs", "nodes", "inputs", "outputs", "tensors", "opset")
_GRAPH_KEYS = (
    *(*_STRUCTURE_KEYS, "model", "float_model", "quant", "qdq_domain", "precision", "seed", "reference"),
    *("runs", "threads", "steps", "carry"),
)
_CONTEXT_SHORTHANDS = {"file": {}, "embedded": {"embedded": True}, "compile_api": {"compile_api": True}}
ROLES = ("activations", "weights")


def build_case(spec: Spec, folder: Path = Path()) -> Case:
    nodes = (_single_node(spec),) if "op" in spec else _nodes(spec.get("nodes", []), ())
    outputs = nodes[0].outputs if "op" in spec else _slots(spec.get("outputs", []))
    activations, weights = _roles(spec.get("quant"))
    affinity = spec.get("options", {}).get("op_affinity")
    steps = _actions(spec.get("steps", []))
    runs = _runs(spec, steps)
    given: Spec = {key: spec[key] for key in _PLAIN_KEYS if key in spec}
    given |= {key: _as_text(spec[key]) for key in OPTION_KEYS if key in spec}
    return Case(
        **given,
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
        op_affinity=affinity if isinstance(affinity, dict) else None,
        context_cache=_context_cache(spec["context_cache"]) if "context_cache" in spec else None,
        runs=runs,
        io_binding="cpu" if spec.get("io_binding") is True else spec.get("io_binding") or "",
        threads=int(spec.get("threads", 1)),
        models={name: build_case(entry, folder) for name, entry in other_models(spec).items()},
        steps=steps,
        xfail=_xfail(spec["xfail"]) if "xfail" in spec else None,
    )


def other_models(spec: Spec) -> dict[str, Spec]:
    """Each of the case's `models` as a case of its own, which is run as often as the case runs it."""
    if "models" not in spec:
        return {}
    steps = _actions(spec.get("steps", []))
    counts = {name: steps.count(Action("run", name)) if steps else len(_runs(spec, ())) for name in spec["models"]}
    return {name: as_own_case(spec, entry) | {"runs": counts[name] or 1} for name, entry in spec["models"].items()}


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
    if "except" in written:
        parsed["exceptions"] = tuple(Element(**entry) for entry in written["except"])
    return Tensor(**{key: value for key, value in written.items() if key != "except"} | parsed)


def _tensors(written: Spec) -> dict[str, Tensor]:
    return {name: parse_tensor(tensor) for name, tensor in written.items() if tensor is not None}


def _quant(written: object) -> Quant:
    """The one place that reads the shorthands: `none`, a type's name, a mapping, or a list of those."""
    if written in (None, "none"):
        return ()
    return tuple(_quant_step(step) if isinstance(step, dict) else QuantStep(step) for step in as_list(written))


def _quant_step(written: Spec) -> QuantStep:
    given: Spec = {key: parse_tensor(written[key]) for key in ("scale", "zero_point") if key in written}
    if "scale_of" in written:
        given["scale_of"] = as_list(written["scale_of"])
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
    name = entry.get("name")
    return Node(entry["op"], _attributes(entry, path), inputs, outputs, path, name or "", is_unnamed=name == "")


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
    if "error" in written:
        parsed["error"] = tuple(as_list(written["error"]))
    return Expect(**written | parsed)


def _actions(steps: list[str]) -> tuple[Action, ...]:
    return tuple(Action(*step.split(maxsplit=1)) for step in steps)


def _runs(spec: Spec, steps: tuple[Action, ...]) -> tuple[OneRun, ...]:
    """Without `runs`, there are as many as the `steps` have, or else one for each thread."""
    written = spec.get("runs") or (steps.count(Action("run", MAIN)) if steps else spec.get("threads")) or 1
    if not isinstance(written, list):
        return (OneRun(),) * int(written)
    return tuple(
        OneRun(
            _tensors(entry.get("inputs", {})),
            _tensors(entry.get("values", {})),
            _as_text(entry.get("run_options", {})),
            _as_text(entry.get("dynamic_options", {})),
        )
        for entry in written
    )


def _context_cache(written: Spec | str) -> ContextCache:
    keys: Spec = _CONTEXT_SHORTHANDS[written] if isinstance(written, str) else written
    parsed: Spec = {"embedded": keys.get("in_memory", False), **keys, "error": tuple(as_list(keys.get("error", [])))}
    return ContextCache(**parsed)


def _xfail(written: Spec) -> XFail:
    return XFail(tuple(map(Outcome, as_list(written["kind"]))), written["reason"], written.get("strict", True))


def _as_text(entries: Spec) -> dict[str, str]:
    # The provider reads only "0" and "1" as booleans, and ignores anything else.
    scalars = {key: value for key, value in entries.items() if not isinstance(value, dict)}
    return {key: str(int(value) if isinstance(value, bool) else value) for key, value in scalars.items()}
