"""How one mapping of a case's keys is laid over another: over `defaults`, by a `when`, or by one of its `models`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from qnn_cases.case.parse import Spec

OPTION_KEYS = ("options", "extra_options", "session", "run_options", "extra_run_options", "dynamic_options")
MERGED_KEYS = ("tensors", "attrs", "expect", *OPTION_KEYS)

_KINDS_OF_GRAPH = ("op", "nodes", "model")
_OF_ONE_GRAPH = (*_KINDS_OF_GRAPH, "attrs", "float_model", "inputs", "outputs", "tensors", "carry", "expect")
_OF_BUILT_GRAPHS = ("opset", "quant", "qdq_domain", "precision")
MODEL_KEYS = (*_OF_ONE_GRAPH, *_OF_BUILT_GRAPHS, "seed", "reference", "tolerance", "io_binding", *OPTION_KEYS)
"""What each of a case's models has for itself. The other keys speak of the case as a whole."""


def merge(base: "Spec", own: "Spec") -> "Spec":
    merged = base | own
    for key in MERGED_KEYS:
        if isinstance(base.get(key), dict) and isinstance(own.get(key), dict):
            merged[key] = base[key] | own[key]
    return merged


def as_own_case(case: "Spec", entry: "Spec") -> "Spec":
    """An entry of `models` has the case's settings. Unless it has a graph, it has that of the case too."""
    has_graph = not entry.keys().isdisjoint(_KINDS_OF_GRAPH)
    left_behind = {*(_OF_ONE_GRAPH if has_graph else ()), *(_OF_BUILT_GRAPHS if "model" in entry else ())}
    base = {key: value for key, value in case.items() if key in ("name", *MODEL_KEYS) and key not in left_behind}
    merged = merge(base, entry)
    if "inputs" in base:
        merged["inputs"] = base["inputs"] | entry.get("inputs", {})
    return merged
