"""Recognizes a failing case as a defect that the built-in suite has on record.

A wrong match is worse than none. So the case must have the very ops, types and modes of recorded variants, which must
all show one defect. If variants of that form pass too, it must also share a trait that only the failing ones have.
Where the cause of the failure is known, it is enough that one defect of that op, alone or among a few others, has the
same cause.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
from onnx import AttributeProto, NodeProto

from qnn_cases.case.labels import op_labels
from qnn_cases.case.types import Case
from qnn_cases.case.variant import Variant
from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.evaluate.records import DefectOnRecord, Explanation
from qnn_cases.evaluate.trial import CASE_ERRORS
from qnn_cases.graph import dtypes
from qnn_cases.graph.encoding import Array, Encoding
from qnn_cases.known.model import Defect, release_order
from qnn_cases.known.record import Record
from qnn_cases.loader.files import load_file
from qnn_cases.loader.search import RECORD_FOLDER
from qnn_cases.op_facts import QDQ_OPS
from qnn_cases.outcome import Outcome
from qnn_cases.resources import SUITE_FOLDER
from qnn_cases.targets import Target

# Before this one, many ops had other attributes and other defaults.
_FIRST_MODERN_OPSET = 11
# Each is a size at which some kernel or type gives out.
_MAGNITUDES = (1, 30, 255, 2048, 65504, 2**31)
# Of the variants of one defect.
_MOST_RERUN = 4
_MOST_AMONG_OTHERS = 4
_MOST_RERUN_ELEMENTS = 20_000


@dataclass(frozen=True)
class KnownDefect:
    defect: Defect
    releases: list[str]
    """Those that have it on the target's architecture."""
    releases_without: list[str]

    def __str__(self) -> str:
        without = f", and not in {', '.join(self.releases_without)}" if self.releases_without else ""
        return f"{self.defect.what} It is recorded in {', '.join(self.releases)}{without}."

    @property
    def on_record(self) -> DefectOnRecord:
        return DefectOnRecord(self.defect.id, str(self), self.defect.workaround, self.defect.link)


@dataclass(frozen=True)
class _Likeness:
    form: tuple[object, ...]
    """The ops, with their modes and the types of their tensors."""
    traits: frozenset[str]
    """Of its shapes, data and other attributes."""


_Settings = frozenset[tuple[str, str]]
_LIKENESSES: dict[tuple[str, Target], _Likeness | None] = {}


class _Recorded(NamedTuple):
    variant: Variant
    defect: Defect


def match_defect(case: Case, outcome: Outcome, target: Target, suite: Path = SUITE_FOLDER) -> KnownDefect | None:
    """For a case of one op or a few that has failed like this. A `model` matches nothing."""
    match = _by_likeness(case, outcome, target, suite)
    return match and _with_releases(match.defect, match.variant, target, _record())


def match_explained(
    case: Case, outcome: Outcome, target: Target, found: Explanation, signature_of: Callable[[Variant], str | None]
) -> KnownDefect | None:
    """The same, given how the case is explained. `signature_of` runs a recorded variant, and explains that."""

    def signatures(entries: list[_Recorded]) -> Iterator[str]:
        ran = (signature_of(entry.variant) for entry in entries[:_MOST_RERUN])
        return (signature for signature in ran if signature is not None)

    own = None if case.model else _likeness(case)
    op_lists = dict.fromkeys([tuple(op_labels(case)), (found.op,)])
    on_record = partial(_on_record, settings=_settings(case), outcome=outcome, target=target, suite=SUITE_FOLDER)
    failing = [entry for ops in op_lists if any(ops) for entry in on_record(ops)[0]]
    alike = [entry for entry in failing if own and _has_form(entry.variant, target, own)]
    by_defect: dict[Defect, list[_Recorded]] = {}

    def with_same_cause(candidates: list[_Recorded]) -> list[_Recorded]:
        for entry in candidates:
            is_wanted = entry in alike or (found.is_particular and _is_comparable(entry.variant.case(target), case))
            if is_wanted and entry not in by_defect.get(entry.defect, ()):
                by_defect.setdefault(entry.defect, []).append(entry)
        return [
            entries[0] for entries in by_defect.values() if found.signature and found.signature in signatures(entries)
        ]

    same = with_same_cause([*alike, *failing])
    if found.is_particular and found.op and not same:
        same = with_same_cause(on_record((found.op,), among_others=True)[0])
    same = [entry for entry in same if entry in alike] or same
    same = [entry for entry in same if _settings(entry.variant.case(target))] or same
    match = same[0] if len(same) == 1 else _by_likeness(case, outcome, target, SUITE_FOLDER)
    if match is None:
        return None
    # A cause that its variants lack speaks against a defect, and so does one that they all have and the case lacks.
    theirs = set(signatures(by_defect.get(match.defect, [])))
    if found.signature not in theirs and (found.cause or "" not in theirs):
        return None
    return _with_releases(match.defect, match.variant, target, _record())


def _by_likeness(case: Case, outcome: Outcome, target: Target, suite: Path) -> _Recorded | None:
    own = None if case.model else _likeness(case)
    if own is None:
        return None
    failing, passing = _on_record(tuple(op_labels(case)), _settings(case), outcome, target, suite)
    alike = [entry for entry in failing if _has_form(entry.variant, target, own)]
    twins = [variant for variant in passing if alike and _has_form(variant, target, own)]
    harmless = frozenset[str]().union(*(_traits(twin, target) for twin in twins))
    matches = {
        entry.defect: entry for entry in alike if not twins or (_traits(entry.variant, target) & own.traits) - harmless
    }
    return next(iter(matches.values())) if len(matches) == 1 else None


def _has_form(variant: Variant, target: Target, own: _Likeness) -> bool:
    likeness = _recorded_likeness(variant, target)
    return likeness is not None and likeness.form == own.form


def _traits(variant: Variant, target: Target) -> frozenset[str]:
    likeness = _recorded_likeness(variant, target)
    return likeness.traits if likeness else frozenset()


def _recorded_likeness(variant: Variant, target: Target) -> _Likeness | None:
    if (variant.id, target) not in _LIKENESSES:
        _LIKENESSES[variant.id, target] = _likeness(variant.case(target))
    return _LIKENESSES[variant.id, target]


@cache
def _record() -> Record:
    return Record()


@cache
def _on_record(
    ops: tuple[str, ...], settings: _Settings, outcome: Outcome, target: Target, suite: Path, among_others: bool = False
) -> tuple[list[_Recorded], list[Variant]]:
    """Of the variants with these ops and no other settings: those that fail so for a defect, and those that pass."""
    failing, passing = [], []
    for variant in _variants_naming(ops, suite):
        known = _record().lookup(variant.path, variant.name, target)
        if known is None or (among_others and not known.defect):
            continue
        case = variant.case(target)
        if not (_settings(case) <= settings and _is_plain_case_of(list(ops), case, among_others)):
            continue
        if known.entry is None:
            passing.append(variant)
        elif known.defect:
            # To run one that may crash would cost the case its explanation.
            is_safe = outcome is Outcome.CRASH or Outcome.CRASH not in known.entry.outcomes
            if outcome in known.entry.outcomes and is_safe:
                failing.append(_Recorded(variant, known.defect))
    return failing, passing


def _variants_naming(ops: tuple[str, ...], suite: Path) -> Iterator[Variant]:
    for file in _record().folder_at(suite / RECORD_FOLDER).files():
        # Loading the whole suite would take longer than the analysis of a small model.
        if (suite / file).is_file() and all(op.encode() in (suite / file).read_bytes() for op in ops):
            for variant, text in _loaded(suite / file):
                if all(f"{op}'" in text for op in ops):
                    yield variant


@cache
def _loaded(file: Path) -> list[tuple[Variant, str]]:
    """Each variant with its text, which is quicker to search than the variant is to resolve."""
    return [(variant, repr((variant.spec, variant.overrides))) for variant in load_file(file).variants]


def _settings(case: Case) -> _Settings:
    return frozenset((key, str(value)) for key, value in (*case.provider_options.items(), *case.session.items()))


def _is_plain_case_of(ops: list[str], case: Case, among_others: bool) -> bool:
    is_plain = not case.disabled and case.expect.has_outputs
    own = op_labels(case)
    has_ops = set(ops) <= set(own) and len(own) <= _MOST_AMONG_OTHERS if among_others else own == ops
    return is_plain and has_ops and not case.expect.is_refusal


def _is_comparable(recorded: Case, case: Case) -> bool:
    """A cause in the parameters of a quantized op can look like a float op's, and is another defect all the same."""
    elements = sum(math.prod(tensor.shape or ()) for tensor in recorded.inputs.values())
    return elements <= _MOST_RERUN_ELEMENTS and (bool(case.model) or recorded.quantized == case.quantized)


def _with_releases(defect: Defect, variant: Variant, target: Target, record: Record) -> KnownDefect:
    nearest = record.lookup(variant.path, variant.name, target)
    assert nearest
    has_it: dict[str, bool] = {}
    for folder, _ in record.places(variant.path):
        for setup in folder.setups:
            known = record.lookup(variant.path, variant.name, setup)
            if known and known.is_exact and (setup.backend, setup.arch) == (target.backend, nearest.setup.arch):
                has_it[setup.provider] = has_it.get(setup.provider, False) or known.defect == defect
    releases = sorted(has_it, key=release_order)
    return KnownDefect(
        defect, [name for name in releases if has_it[name]], [name for name in releases if not has_it[name]]
    )


def _likeness(case: Case) -> _Likeness | None:
    with suppress(*CASE_ERRORS):
        compiled = Prepared(case).compiled
        graph = ModelGraph(compiled.model)
        graph.values.update(compiled.feeds)
        form: list[object] = [case.opset < _FIRST_MODERN_OPSET, case.precision == "bfloat16"]
        traits: set[str] = set()
        for node in graph.nodes:
            if node.op_type not in QDQ_OPS:
                modes, settings = _attributes(node, case.opset)
                operands = [_operand_form(graph, name) for name in node.input if name]
                form.append((node.op_type, modes, operands, _result_type(graph, node)))
                traits |= settings
                for slot, name in enumerate(node.input):
                    values = graph.values.get(graph.source(name))
                    if isinstance(values, np.ndarray):
                        found = _operand_traits(values, graph.encodings.get(name))
                        traits |= {f"{node.op_type} {slot} {trait}" for trait in found}
        return _Likeness(tuple(form), frozenset(traits))
    return None


def _attributes(node: NodeProto, opset: int) -> tuple[set[str], set[str]]:
    """Of those that are not at their defaults, the ones that choose a mode, and the others."""
    known = (
        onnx.defs.get_schema(node.op_type, opset).attributes
        if not node.domain and onnx.defs.has(node.op_type, opset)
        else {}
    )
    modes, others = set[str](), set[str]()
    for attribute in node.attribute:
        value, default = onnx.helper.get_attribute_value(attribute), known.get(attribute.name)
        if not (
            default and default.default_value.type and onnx.helper.get_attribute_value(default.default_value) == value
        ):
            is_mode = attribute.type in (AttributeProto.STRING, AttributeProto.INT) and attribute.name != "axis"
            (modes if is_mode else others).add(f"{attribute.name}={value!r:.80}")
    return modes, others


def _operand_form(graph: ModelGraph, name: str) -> tuple[object, ...]:
    source, encoding = graph.source(name), graph.encodings.get(name)
    if encoding:
        return encoding.type, encoding.axis is not None, bool(encoding.block_size), source in graph.constants
    values = graph.values.get(source)
    type_name = dtypes.name_of(values.dtype) if isinstance(values, np.ndarray) else "computed"
    # HTP computes both in float16.
    return type_name.replace("float32", "float16"), source in graph.constants


def _result_type(graph: ModelGraph, node: NodeProto) -> str:
    readers = (graph.nodes[at] for at in graph.consumers.get(node.output[0], ()))
    return next((graph.encodings[name].type for reader in readers if (name := reader.output[0]) in graph.encodings), "")


def _operand_traits(values: Array, encoding: Encoding | None) -> Iterator[str]:
    yield f"rank {values.ndim}" if values.ndim not in (1, 2, 3, 4) else "usual rank"
    if not values.size or values.dtype.kind == "O":
        yield "empty"
        return
    if encoding and not dtypes.holds_floats(values):
        values = encoding.dequantize(values)
    if encoding and encoding.axis is None and abs(encoding.dequantize(encoding.quantize(np.ones(1)))[0] - 1) > 0.1:
        yield "cannot hold 1"
    numbers = values.astype(np.float64)
    if not np.isfinite(numbers).all():
        yield "NaN" if np.isnan(numbers).any() else "infinity"
    elif not encoding and not dtypes.holds_floats(values):
        yield from (["negative"] if numbers.min() < 0 else [])
        yield from (f"over {size}" for size in _MAGNITUDES if abs(numbers).max() > size)
