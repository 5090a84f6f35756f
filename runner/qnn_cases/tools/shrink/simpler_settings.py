"""Candidates that say less: default settings and attributes, fewer operands, plainer types and data."""

from collections.abc import Iterator
from pathlib import Path

from qnn_cases.case.edits import described_inputs, pruned, results, with_entry, with_input, with_node, without
from qnn_cases.case.labels import type_label
from qnn_cases.case.parse import Spec, build_case
from qnn_cases.tools.shrink import given_data

_OPTIONAL_KEYS = ("precision", "context_cache", "qdq_domain", "opset", "seed", "backends")
_OPTIONAL_MAPPINGS = ("expect", "tensors", "options", "extra_options", "session")
_PLAIN_TYPES = {"int4": "int8", "uint4": "uint8", "int8": "uint8", "int16": "uint16", "uint16": "uint8"}


def without_expected_values(spec: Spec) -> Iterator[Spec]:
    yield with_entry(spec, "expect", without(spec.get("expect", {}), "values"))


def default_settings(spec: Spec) -> Iterator[Spec]:
    plain = {name: without(tensor, "quant") for name, tensor in described_inputs(spec).items()}
    unquantized = with_entry(without(spec, "quant", "tensors"), "inputs", spec.get("inputs", {}) | plain)
    yield without(unquantized, "precision", "seed")
    yield unquantized
    if "int" in (activations := type_label(build_case(spec))) and unquantized != spec:
        yield from (unquantized | {"quant": type_name} for type_name in ("uint8", activations))
    yield from (without(spec, key) for key in _OPTIONAL_KEYS)
    for key in _OPTIONAL_MAPPINGS:
        yield from (with_entry(spec, key, without(spec[key], entry)) for entry in spec.get(key, {}))


def plainer_quantization(spec: Spec) -> Iterator[Spec]:
    yield from (spec | {"quant": quant} for quant in _plainer(spec.get("quant")))
    for name, tensor in described_inputs(spec).items():
        yield with_input(spec, name, without(tensor, "quant"))
        yield from (with_input(spec, name, tensor | {"quant": quant}) for quant in _plainer(tensor.get("quant")))
    for name, entry in spec.get("tensors", {}).items():
        for quant in _plainer(entry.get("quant")):
            yield spec | {"tensors": spec["tensors"] | {name: entry | {"quant": quant}}}


def _plainer(quant: object) -> Iterator[object]:
    if isinstance(quant, list):
        yield from quant
    elif isinstance(quant, dict):
        yield from (quant[key] for key in ("type", "activations") if key in quant)
        for keys in (("scale", "zero_point"), *((key,) for key in quant if key != "type")):
            yield from filter(None, [without(quant, *keys)])
        for key in ("type", "activations", "weights"):
            yield from (quant | {key: plainer} for plainer in _plainer(quant.get(key)))
    elif isinstance(quant, str) and quant in _PLAIN_TYPES:
        yield _PLAIN_TYPES[quant]


def default_attributes(spec: Spec) -> Iterator[Spec]:
    for position, node in enumerate(spec["nodes"]):
        yield with_node(spec, position, without(node, "name"))
        attrs = node.get("attrs", {})
        for names in (tuple(attrs), *((name,) for name in attrs)):
            yield with_node(spec, position, with_entry(node, "attrs", without(attrs, *names)))


def fewer_operands(spec: Spec) -> Iterator[Spec]:
    outputs = results(spec)
    for position, node in enumerate(spec["nodes"]):
        slots = node.get("inputs", [])
        for slot in range(len(slots) - 1, 0, -1):
            kept = [*slots[:slot], None, *slots[slot + 1 :]]
            while kept[-1] is None and len(kept) > 1:
                kept.pop()
            yield pruned(with_node(spec, position, node | {"inputs": kept}), outputs)
        if len(node["outputs"]) > 1:
            fewer = with_node(spec, position, node | {"outputs": node["outputs"][:-1]})
            yield pruned(fewer, [name for name in outputs if name != node["outputs"][-1]])


def simpler_data(spec: Spec, folder: Path, scratch: Path) -> Iterator[Spec]:
    tensors = described_inputs(spec)
    for keys in (("range", "static"), ("range",), ("dtype",), ("static",)):
        yield spec | {"inputs": spec.get("inputs", {}) | {name: without(t, *keys) for name, t in tensors.items()}}
    for name, tensor in tensors.items():
        yield from (with_input(spec, name, simpler) for simpler in _simpler_tensors(tensor, folder, scratch))


def _simpler_tensors(tensor: Spec, folder: Path, scratch: Path) -> Iterator[Spec]:
    if given_data.is_given(tensor):
        values = given_data.given_values(tensor, folder)
        if values.dtype.kind == "i" and values.size <= given_data.INLINE_ELEMENTS:
            # These are indices as a rule, and read best spelled out.
            yield from (given_data.exactly(tensor, simpler, scratch) for simpler in (values * 0, values.clip(0)))
        else:
            yield given_data.at_random(tensor, values)
        if "file" in tensor and values.size <= given_data.INLINE_ELEMENTS:
            yield given_data.exactly(tensor, values, scratch)
    for key in ("range", "normal", "linspace", "sequence", "fill", "static", "declared_shape", "dtype"):
        yield without(tensor, key)
    if tensor.get("dtype") in ("int64", "int8", "uint8"):
        yield tensor | {"dtype": "int32"}


def simpler_numbers(spec: Spec) -> Iterator[Spec]:
    """In constants and attributes: no padding, and axes that count from the front."""
    for name, value in spec.get("inputs", {}).items():
        if not isinstance(value, dict):
            yield from (with_input(spec, name, simpler) for simpler in _simpler_numbers(value))
    for position, node in enumerate(spec["nodes"]):
        for name, value in node.get("attrs", {}).items():
            for simpler in _simpler_numbers(value) if name in ("axis", "pads", "output_padding") else ():
                yield with_node(spec, position, node | {"attrs": node["attrs"] | {name: simpler}})


def _simpler_numbers(value: object) -> Iterator[object]:
    if isinstance(value, list) and len(value) <= 12:
        for place, entry in enumerate(value):
            yield from ([*value[:place], simpler, *value[place + 1 :]] for simpler in _simpler_numbers(entry))
    elif type(value) is int and value:
        yield from range(5) if value < 0 else [0]
