"""Candidates with smaller tensors. Which sizes must agree is not known, so equal ones are also changed together."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from qnn_cases.case.edits import described_inputs, with_entry, with_input, with_node
from qnn_cases.case.parse import Spec
from qnn_cases.tools.shrink import given_data

# Beyond this many equal sizes, there are too many pairs and triples of them to try.
_MOST_TO_COMBINE = 6
_LONGEST_LIST = 12


class _Site(NamedTuple):
    """Where a size is written: in an input's shape, in a bare constant, or in an attribute of the node at `node`."""

    name: str
    place: int | None
    is_shape: bool = False
    node: int | None = None


@dataclass(frozen=True)
class Shapes:
    folder: Path
    scratch: Path

    def fewer_axes(self, spec: Spec) -> Iterator[Spec]:
        shapes = {name: shape for name, shape in self._shapes(spec).items() if shape}
        rank = max(map(len, shapes.values()), default=0)
        for kept in range(1, rank):
            yield self._reshaped(spec, {name: shape[-kept:] for name, shape in shapes.items()})
        for axis in range(rank):
            narrower = {name: _without(shape, {axis}) for name, shape in shapes.items() if len(shape) == rank}
            yield self._reshaped(_with_lists(spec, partial(_without_axis, axis=axis, rank=rank)), narrower)
        for name, shape in shapes.items():
            yield self._reshaped(spec, {name: shape[1:]})

    def shorter_lists(self, spec: Spec) -> Iterator[Spec]:
        """Takes the same place out of lists that go together, as the bounds, axes and steps of a Slice do."""
        for length in sorted({len(value) for value in spec.get("inputs", {}).values() if isinstance(value, list)}):
            for place in range(length if 1 < length <= _LONGEST_LIST else 0):
                yield _with_lists(spec, partial(_without_place, place=place, length=length))

    def all_sizes_capped(self, spec: Spec) -> Iterator[Spec]:
        """A long stride first: each step that still crashes costs a new process."""
        for cap in (1, 2, 3, 4, 8):
            shapes = self._shapes(spec)
            yield self._reshaped(spec, {name: [min(size, cap) for size in shape] for name, shape in shapes.items()})

    def smaller_sizes(self, spec: Spec) -> Iterator[Spec]:
        sites = self._sites_by_size(spec)
        for size in sorted(sites, reverse=True):
            for group in _groups(sites[size]):
                for smaller in dict.fromkeys(new for new in (1, 2, size // 2, size - 1) if new < size):
                    yield self._with_sizes(spec, dict.fromkeys(group, smaller))

    def without_a_factor(self, spec: Spec) -> Iterator[Spec]:
        """Some sizes are multiples of others, as an LSTM's weights are of its hidden size."""
        sites = self._sites_by_size(spec)
        for factor in sorted(sites, reverse=True):
            multiples = {site: size // factor for size in sites if size % factor == 0 for site in sites[size]}
            yield self._with_sizes(spec, multiples)

    def _sites_by_size(self, spec: Spec) -> dict[int, list[_Site]]:
        sites: dict[int, list[_Site]] = {}
        for site, size in self._sites(spec):
            # Halving an open bound such as 2**63 would take sixty steps, and it reads best as it is.
            if type(size) is int and 1 < size < 2**31 - 1:
                sites.setdefault(size, []).append(site)
        return sites

    def _shapes(self, spec: Spec) -> dict[str, list[int]]:
        return {name: given_data.shape_of(tensor, self.folder) for name, tensor in described_inputs(spec).items()}

    def _sites(self, spec: Spec) -> Iterator[tuple[_Site, object]]:
        shapes = self._shapes(spec)
        for name, tensor in spec.get("inputs", {}).items():
            for place, size in _entries(shapes.get(name, tensor)):
                yield _Site(name, place, is_shape=name in shapes), size
        for position, node in enumerate(spec["nodes"]):
            for name, value in node.get("attrs", {}).items():
                if name not in ("axis", "axes", "perm", "to"):
                    yield from ((_Site(name, place, node=position), size) for place, size in _entries(value))

    def _with_sizes(self, spec: Spec, sizes: dict[_Site, int]) -> Spec:
        shapes = self._shapes(spec)
        for site, size in sizes.items():
            if site.is_shape:
                shapes[site.name] = _replaced(shapes[site.name], site.place, size)
            elif site.node is None:
                spec = with_input(spec, site.name, _replaced(spec["inputs"][site.name], site.place, size))
            else:
                node = spec["nodes"][site.node]
                attrs = node["attrs"] | {site.name: _replaced(node["attrs"][site.name], site.place, size)}
                spec = with_node(spec, site.node, node | {"attrs": attrs})
        return self._reshaped(spec, shapes)

    def _reshaped(self, spec: Spec, shapes: dict[str, list[int]]) -> Spec:
        for name, shape in shapes.items():
            if shape != given_data.shape_of(tensor := spec["inputs"][name], self.folder):
                spec = with_input(spec, name, given_data.resized(tensor, shape, self.folder, self.scratch))
        return spec


def _groups(sites: list[_Site]) -> list[tuple[_Site, ...]]:
    in_shapes = tuple(site for site in sites if site.is_shape)
    groups = [tuple(sites), in_shapes, *((site,) for site in sites)]
    groups += [tuple(site for site in in_shapes if site.place == other.place) for other in in_shapes]
    if len(sites) <= _MOST_TO_COMBINE:
        combined = (group for count in (2, 3) for group in itertools.combinations(sites, count))
        # Sizes that must agree are in different tensors.
        groups += [group for group in combined if len({site.name for site in group}) == len(group)]
    return list(dict.fromkeys(filter(None, groups)))


def _with_lists(spec: Spec, change: Callable[[str, list[int]], list[int]]) -> Spec:
    """Changes each list among the bare constants and the attributes."""

    def changed(mapping: Spec) -> Spec:
        return {name: change(name, value) if isinstance(value, list) else value for name, value in mapping.items()}

    nodes = [with_entry(node, "attrs", changed(node.get("attrs", {}))) for node in spec["nodes"]]
    return spec | {"inputs": changed(spec.get("inputs", {})), "nodes": nodes}


def _without_axis(name: str, values: list[int], axis: int, rank: int) -> list[int]:
    """A list has an entry for each axis, or for each spatial one; `pads` has two."""
    if name == "perm":
        return [entry - (entry > axis) for entry in values if entry != axis]
    count = len(values) // 2 if name == "pads" else len(values)
    place = axis - (rank - count)
    is_by_axis = name != "axes" and count in (rank, rank - 2) and place >= 0
    return _without(values, {place, place + count}) if is_by_axis else values


def _without_place(_: str, values: list[int], place: int, length: int) -> list[int]:
    return _without(values, {place}) if len(values) == length else values


def _without(values: list[int], places: set[int]) -> list[int]:
    return [entry for place, entry in enumerate(values) if place not in places]


def _entries(value: object) -> list[tuple[int | None, object]]:
    return list(enumerate(value)) if isinstance(value, list) else [(None, value)]


def _replaced(value: Any, place: int | None, size: int) -> Any:
    return size if place is None else [*value[:place], size, *value[place + 1 :]]
