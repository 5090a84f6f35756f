"""The experiments: a graph with some units on the backend, and a graph on the CPU with chosen errors put into it."""

import math
import zlib
from collections import ChainMap
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from qnn_cases.backend.interface import PlacedNode
from qnn_cases.backend.reference import Reference, frugal_options
from qnn_cases.backend.sessions import Values
from qnn_cases.errors import NoReferenceError
from qnn_cases.evaluate.blame.backend import Backend
from qnn_cases.evaluate.blame.parts import Parts, Unit
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array
from qnn_cases.judge.pass_rule import OutputRule
from qnn_cases.judge.sqnr_rule import decibels
from qnn_cases.outcome import Failure

Distortions = Mapping[str, Callable[[Array], Array]]
"""For some tensors, what becomes of the values that the CPU computes."""
Watcher = Callable[[Unit, Mapping[str, Any]], None]
"""Hears of each unit whose results may differ from the reference, with the values that it took and gave."""


class BackendError(Exception):
    """These units do not compile or run together."""

    def __init__(self, units: Sequence[Unit], failure: Failure) -> None:
        super().__init__(failure.message)
        self.units, self.failure = units, failure


class Score:
    """How good a graph's outputs are. With none, they are as bad as can be."""

    def __init__(self, rules: Sequence[OutputRule], outputs: Mapping[str, object]) -> None:
        comparisons = [rule.compare(outputs.get(rule.name)) for rule in rules]
        self.has_outputs = bool(outputs)
        self.passed = all(comparison.passed for comparison in comparisons)
        self.headroom = min(comparison.rule.headroom(comparison) for comparison in comparisons)
        self.sqnrs = {
            entry.rule.name: -math.inf if entry.mismatch else decibels(entry.rule.reference, entry.values)
            for entry in comparisons
        }
        self.failing = [comparison.rule.name for comparison in comparisons if not comparison.passed]


def tensor_sqnr(reference: object, values: object) -> float:
    if not (isinstance(reference, np.ndarray) and isinstance(values, np.ndarray)):
        return math.inf
    if not protos.is_native(reference) or reference.dtype == np.float16:
        wider = np.float32 if dtypes.holds_floats(reference) else np.int64
        return decibels(reference.astype(wider), values.astype(wider)) if reference.dtype.kind != "O" else math.inf
    return decibels(reference, values)


class Replay:
    """Runs a graph on the CPU unit by unit, and only those units that an error reaches."""

    def __init__(self, parts: Parts, source: str = "cpu") -> None:
        self.parts, self._source = parts, source
        self._options = frugal_options(parts.graph.weights)
        self._sessions: dict[Unit, Reference] = {}
        last_readers = {name: unit for unit, section in parts.sections.items() for name in section.inputs}
        self._spent_after: dict[Unit, list[str]] = {}
        for name in last_readers.keys() - parts.graph.outputs:
            self._spent_after.setdefault(last_readers[name], []).append(name)

    def outputs(self, distortions: Distortions, watch: Watcher | None = None) -> Mapping[str, object]:
        """Empty if the errors keep the graph from running."""
        parts = self.parts
        reference: Mapping[str, Any] = parts.reference
        changed = {name: distort(reference[name]) for name, distort in distortions.items() if name not in parts.makers}
        values = ChainMap(changed, reference)  # type: ignore[arg-type]
        for unit, section in parts.sections.items():
            try:
                self.step(unit, changed)
            except NoReferenceError:
                return {}
            for name in section.results.keys() & distortions.keys():
                changed[name] = distortions[name](values[name])
            if watch and not changed.keys().isdisjoint(section.results):
                watch(unit, values)
            for name in self._spent_after.get(unit, ()):
                changed.pop(name, None)
        return values

    def step(self, unit: Unit, changed: Values) -> None:
        """Adds the unit's results to `changed`, if one of its inputs is there."""
        section, reference = self.parts.sections[unit], self.parts.reference
        if changed.keys().isdisjoint(section.inputs):
            return
        feeds: Values = {name: changed[name] if name in changed else reference[name] for name in section.inputs}
        if unit not in self._sessions:
            model = self.parts.model(section, feeds, is_static=False)
            self._sessions[unit] = Reference(model, self._source, self._options)
        outputs = self._sessions[unit].run(feeds)
        changed.update({name: outputs[output] for name, output in section.results.items()})


class Experiment(NamedTuple):
    """What came of giving some units to the backend."""

    values: Values
    refused: frozenset[Unit]
    """Those that fell back to the CPU here, though not in the whole graph."""
    taken: frozenset[Unit]
    """Those that ran on the backend here, though not in the whole graph."""


class Bench:
    def __init__(self, replay: Replay, backend: Backend, placed: Sequence[PlacedNode]) -> None:
        """`placed` are the nodes of the whole graph."""
        self.parts, self.replay, self.backend = replay.parts, replay, backend
        sides = self.parts.placement(placed) if backend.request.target.is_qnn else {}
        self._on_backend = frozenset(unit for unit, side in sides.items() if side)
        self.fallen_back = frozenset(sides.keys() - self._on_backend)
        self.effort = 0
        """How many units the backend has been given so far."""
        self._remembered: dict[tuple[tuple[Unit, ...], int], Experiment | Failure] = {}

    def alone(self, units: Sequence[Unit]) -> Experiment:
        """What the backend makes of these units, given the CPU's values as their inputs. Raises BackendError."""
        return self._try(units, {})

    def mixed(self, on_backend: Collection[Unit]) -> Experiment:
        """The graph's outputs, with the other units computed by the CPU from what they are really given.

        There are none if the CPU fails on that. The backend gets as few sessions as the wiring allows.
        Raises BackendError.
        """
        stages: dict[Unit, int] = {}
        for unit in self.parts.units:
            waits = (
                stages[other] + (other in on_backend and unit not in on_backend) for other in self.parts.before(unit)
            )
            stages[unit] = max(waits, default=0)
        changed: Values = {}
        refused = taken = frozenset[Unit]()
        for stage in range(max(stages.values()) + 1):
            units = [unit for unit in self.parts.units if stages[unit] == stage]
            try:
                for unit in units:
                    if unit not in on_backend:
                        self.replay.step(unit, changed)
            except NoReferenceError:
                return Experiment({}, refused, taken)
            if given := [unit for unit in units if unit in on_backend]:
                tried = self._try(given, changed)
                changed |= tried.values
                refused, taken = refused | tried.refused, taken | tried.taken
        outputs = {name: changed.get(name, self.parts.reference[name]) for name in self.parts.graph.outputs}
        return Experiment(outputs, refused, taken)

    def _try(self, units: Sequence[Unit], changed: Values) -> Experiment:
        section = self.parts.section(units)
        feeds: Values = {
            name: changed[name] if name in changed else self.parts.reference[name] for name in section.inputs
        }
        key = tuple(units), _checksum([changed[name] for name in section.inputs if name in changed])
        if key not in self._remembered:
            self.effort += len(units)
            seen = self.backend.run(self.parts.model(section, feeds), feeds)
            sides = self.parts.placement(seen.placed)
            self._remembered[key] = seen.error or Experiment(
                {name: seen.outputs[output] for name, output in section.results.items()},
                self._on_backend.intersection(unit for unit, side in sides.items() if not side),
                self.fallen_back.intersection(unit for unit, side in sides.items() if side),
            )
        found = self._remembered[key]
        if isinstance(found, Failure):
            raise BackendError(units, found)
        return found


def _checksum(arrays: Sequence[Array]) -> int:
    checksum = 0
    for values in arrays:
        checksum = zlib.crc32(values.tobytes(), checksum)
    return checksum
