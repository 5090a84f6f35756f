"""Measures each unit's own error, and sorts the errors into kinds that have one cause."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from qnn_cases.evaluate.blame.bench import BackendError, Bench, Distortions, tensor_sqnr
from qnn_cases.evaluate.blame.parts import Parts, Unit
from qnn_cases.evaluate.blame.progress import report_progress
from qnn_cases.graph import dtypes
from qnn_cases.graph.encoding import Array
from qnn_cases.judge.sqnr_rule import FLOAT16_MAX
from qnn_cases.op_facts import QDQ_OPS
from qnn_cases.outcome import Failure
from qnn_cases.results import CulpritKind

FLOAT16_LEAST = 2.0**-14
# Each session has a fixed cost, and one that fails has to be taken apart.
_BATCH_UNITS = 48
# Rounding to float16 leaves some 70 dB, a long sum of such values some 60, and a table some 50.
_ROUNDING_SQNR, _SUMMED_ROUNDING_SQNR, _TABLE_SQNR = 65.0, 58.0, 50.0
# A unit that loses this many dB of what it is given magnifies errors.
_MAGNIFIED = 25.0
_GROSS_SHARE = 0.25


@dataclass(frozen=True)
class Error:
    """What the backend made of one tensor, from right inputs."""

    expected: Array
    found: Array

    def __call__(self, values: Array) -> Array:
        """The same error in other values of the tensor."""
        if values is self.expected or self.found.shape != self.expected.shape:
            return self.found
        if values.shape != self.expected.shape:
            return values
        if values.dtype.kind != "f":
            return np.where(self.found != self.expected, self.found, values)
        with np.errstate(invalid="ignore", over="ignore"):
            offset = self.found - self.expected
            # An offset would cancel a huge value, and leave the rounding of the two.
            return np.where(abs(offset) <= _GROSS_SHARE * abs(self.expected), values + offset, self.found)

    @cached_property
    def sqnr(self) -> float:
        return tensor_sqnr(self.expected, self.found)


@dataclass(frozen=True, eq=False)
class Suspect:
    """One place in the graph: a unit, or a few that go wrong together."""

    kind: CulpritKind
    units: Sequence[Unit]
    """The first is where the trouble starts."""
    errors: Mapping[str, Error] = field(default_factory=dict)
    failure: Failure | None = None
    magnifier: Unit | None = None
    """The unit that turns its slight error into a large one."""

    @property
    def sqnr(self) -> float:
        return min((error.sqnr for error in self.errors.values()), default=math.inf)

    @property
    def is_out_of_range(self) -> bool:
        return self.kind in (CulpritKind.OVERFLOW, CulpritKind.UNDERFLOW)

    @property
    def is_rounding(self) -> bool:
        """Whether it errs no more than computing in float16 explains."""
        return self.kind is CulpritKind.VALUES and bool(self.errors) and self.sqnr >= _SUMMED_ROUNDING_SQNR

    @property
    def loses_values(self) -> bool:
        """Whether float16 cannot hold values of it that are more than a mask."""
        return self.is_out_of_range and self.sqnr < _TABLE_SQNR

    @property
    def all_units(self) -> list[Unit]:
        return [*self.units, *filter(None, [self.magnifier])]


def distortions(suspects: Sequence[Suspect] | frozenset[Suspect]) -> Distortions:
    return {name: error for suspect in suspects for name, error in suspect.errors.items()}


def errors_in(parts: Parts, results: Mapping[str, Any]) -> dict[str, Error]:
    reference: Mapping[str, Any] = parts.reference
    return {
        name: Error(reference[name], found)
        for name, found in results.items()
        if not np.array_equal(reference[name], found, equal_nan=found.dtype.kind == "f")
    }


class Measured(NamedTuple):
    errors: dict[str, Error]
    uncuttable: set[Unit]
    """The units that do not work when cut out."""
    misplaced: set[Unit]
    """The units that the backend takes only when they are cut out, so that their errors are not the graph's."""


def measure(bench: Bench, units: Sequence[Unit]) -> Measured:
    """Every unit's error on the CPU's inputs."""
    measured = Measured({}, set(), set())
    pending, done = _batches(bench.parts, units), 0
    while pending:
        report_progress(f"measuring each op's own error: {done:,} of {len(units):,}")
        batch = pending.pop()
        try:
            tried = bench.alone(batch)
            measured.errors.update(errors_in(bench.parts, tried.values))
            measured.misplaced.update(tried.taken)
        except BackendError:
            if len(batch) > 1:
                pending += _split(bench.parts, batch)
                continue
            measured.uncuttable.update(batch)
        done += len(batch)
    return measured


def _batches(parts: Parts, units: Sequence[Unit]) -> list[list[Unit]]:
    """No unit feeds another of its batch, so one session can give each the CPU's values. Alike ones go together."""
    batches: list[list[Unit]] = []
    neighbours: dict[Unit, set[Unit]] = {unit: set() for unit in parts.units}
    for unit in units:
        for other in parts.before(unit):
            neighbours[unit].add(other)
            neighbours[other].add(unit)
    for unit in sorted(units, key=lambda unit: parts.op_types([unit])):
        fitting = (batch for batch in batches if len(batch) < _BATCH_UNITS and neighbours[unit].isdisjoint(batch))
        if (batch := next(fitting, None)) is None:
            batches.append(batch := [])
        batch.append(unit)
    return batches


def _split(parts: Parts, batch: list[Unit]) -> list[list[Unit]]:
    """By op type if there are several, since what keeps one from compiling keeps its like from it too."""
    by_type: dict[tuple[str, ...], list[Unit]] = {}
    for unit in batch:
        by_type.setdefault(parts.op_types([unit]), []).append(unit)
    return list(by_type.values()) if len(by_type) > 1 else [batch[: len(batch) // 2], batch[len(batch) // 2 :]]


def suspects_in(parts: Parts, units: Sequence[Unit], errors: Mapping[str, Error], is_float16: bool) -> list[Suspect]:
    """Values outside float16's range make one suspect of all the units that they pass through."""
    chains: dict[Unit, Unit] = {}
    kinds: dict[Unit, CulpritKind] = {}
    for unit in units:
        chains[unit], kinds[unit] = unit, CulpritKind.VALUES
        for name, kind in _out_of_range(parts, unit) if is_float16 else ():
            maker = parts.makers.get(name, unit)
            if maker != unit and kinds.get(maker) is kind:
                chains[unit], kinds[unit] = chains[maker], kind
                break
            if any(_is_gross(errors[result]) for result in parts.sections[unit].results if result in errors):
                kinds[unit] = kind
    members: dict[Unit, list[Unit]] = {}
    for unit, first in chains.items():
        members.setdefault(first, []).append(unit)
    suspects = (
        Suspect(kinds[first], chain, {n: errors[n] for u in chain for n in parts.sections[u].results if n in errors})
        for first, chain in members.items()
    )
    return [suspect for suspect in suspects if suspect.errors]


def float_tensors(parts: Parts, unit: Unit) -> Iterator[tuple[str, Array]]:
    """Those that the unit takes and gives, unless it is quantized."""
    graph = parts.graph
    for at in unit:
        makers = (graph.nodes[graph.producers[name]] for name in graph.reads[at] if name in graph.producers)
        if not any(maker.op_type in QDQ_OPS for maker in makers):
            for name in (*graph.reads[at], *graph.results(at)):
                if dtypes.holds_floats(values := graph.values.get(name)) and values.size:
                    yield name, values


def peak(values: Array) -> float:
    """The largest finite magnitude."""
    largest = max(float(values.max()), -float(values.min()))
    return largest if math.isfinite(largest) else float(np.abs(values[np.isfinite(values)]).max(initial=0))


def _out_of_range(parts: Parts, unit: Unit) -> Iterator[tuple[str, CulpritKind]]:
    for name, values in float_tensors(parts, unit):
        largest = peak(values)
        if largest > FLOAT16_MAX:
            yield name, CulpritKind.OVERFLOW
        elif 0 < largest < FLOAT16_LEAST and name not in parts.graph.constants:
            yield name, CulpritKind.UNDERFLOW


def _is_gross(error: Error) -> bool:
    """Unlike the SQNR, this counts a mask that has saturated."""
    if error.sqnr < _TABLE_SQNR:
        return True
    if not dtypes.holds_floats(error.expected):
        return False
    with np.errstate(invalid="ignore", over="ignore"):
        is_off = ~(abs(error.found - error.expected) <= 0.01 * abs(error.expected))
    return bool((is_off & (abs(error.expected) > FLOAT16_MAX)).any())


def by_kind(parts: Parts, suspects: Sequence[Suspect]) -> list[list[Suspect]]:
    """Within a kind, the smallest error comes first."""
    kinds: dict[Hashable, list[Suspect]] = {}
    for suspect in sorted(suspects, key=lambda suspect: -suspect.sqnr):
        kinds.setdefault(_cause_key(parts, suspect), []).append(suspect)
    return list(kinds.values())


def _cause_key(parts: Parts, suspect: Suspect) -> Hashable:
    if suspect.kind is CulpritKind.ROUNDING:
        return suspect.kind
    if suspect.magnifier:
        return suspect.kind, parts.op_types([suspect.magnifier])
    if suspect.is_out_of_range:
        return suspect.kind, parts.op_types(suspect.units[:1])
    inputs = [parts.reference[name] for name in parts.sections[suspect.units[0]].inputs]
    # A product with weights takes another path than one of two activations, and so does each type.
    return suspect.kind, parts.op_types(suspect.units), tuple(getattr(values, "dtype", None) for values in inputs)


def with_magnifier(bench: Bench, suspect: Suspect) -> Suspect:
    """Where a suspect's error is no more than rounding, finds the unit that makes it matter."""
    if not suspect.is_rounding:
        return suspect
    parts, found = bench.parts, list[Unit]()
    sqnrs: dict[str, float] = {}

    def watch(unit: Unit, values: Mapping[str, Any]) -> None:
        if found:
            return
        section = parts.sections[unit]
        sqnrs.update({name: tensor_sqnr(parts.reference[name], values[name]) for name in section.results})
        given = min([_ROUNDING_SQNR, *(sqnrs.get(name, math.inf) for name in section.inputs)])
        if unit not in suspect.units and min(sqnrs[name] for name in section.results) < given - _MAGNIFIED:
            found.append(unit)

    bench.replay.outputs(suspect.errors, watch)
    return replace(suspect, kind=CulpritKind.MAGNIFIED, magnifier=found[0]) if found else suspect
