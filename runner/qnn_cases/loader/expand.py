"""Turns one entry of `cases` into its variants: defaults, matrix, exclude, `$`, `when`."""

import itertools
import math
from collections.abc import Callable, Iterator

from qnn_cases.case.conditions import TARGET_CONDITIONS
from qnn_cases.case.merging import MERGED_KEYS, merge
from qnn_cases.case.parse import Spec, as_list
from qnn_cases.case.sweeps.derive import sweeps_of_condition
from qnn_cases.case.variant import BOOKKEEPING_KEYS, Override
from qnn_cases.errors import CaseError, KeyPath, suggest
from qnn_cases.loader.condition_checks import check_target_conditions
from qnn_cases.loader.variables import Substitution, label, lookup, matches

_RESERVED_NAMES = ("backend", "arch", "simulator", "platform", "sdk")
_VARIANT_KEYS = ("name", "matrix", "exclude", "when")


class Template:
    """A case before its matrix is expanded. Construction checks the keys that steer the expansion."""

    def __init__(self, defaults: Spec, case: Spec, index: int) -> None:
        self._defaults, self._case = defaults, case
        merged = defaults | case
        self.name = _name(merged.get("name"))
        self._matrix = _matrix(merged.get("matrix"))
        # A matrix may have had one of these names before it became a condition.
        self._target_keys = [key for key in (*TARGET_CONDITIONS, "sweep") if key not in self._matrix]
        self._exclude = _mappings(merged, "exclude")
        inherited = [] if case.get("when", []) is None else _mappings(defaults, "when")
        self._when: list[tuple[KeyPath, Spec]] = [
            *((("defaults", "when", number), entry) for number, entry in enumerate(inherited)),
            *((("cases", index, "when", number), entry) for number, entry in enumerate(_mappings(case, "when"))),
        ]
        # The ids in here stay valid because the document holds every container for as long as this lives.
        self._constant: set[int] = set()
        self._used_names: set[str] = set()
        for number, entry in enumerate(self._exclude):
            self._check_matrix_conditions(entry, ("exclude", number), strict="exclude" in case)
        for origin, entry in self._when:
            self._check_when(entry, origin)

    @property
    def size(self) -> int:
        """The number of combinations, before `exclude`."""
        return math.prod(map(len, self._matrix.values()))

    def combinations(self) -> Iterator[tuple[str, Spec]]:
        """Each variant's name, and the value that it has for each name of the matrix."""
        axes = [[(label(value), value) for value in values] for values in self._matrix.values()]
        for combination in itertools.product(*axes):
            bindings = {name: value for name, (_, value) in zip(self._matrix, combination, strict=True)}
            if not any(_holds(entry, bindings) for entry in self._exclude):
                suffix = f"[{'-'.join(text for text, _ in combination)}]" if combination else ""
                yield self.name + suffix, bindings

    def instantiate(self, bindings: Spec) -> tuple[Spec, tuple[Override, ...]]:
        substitute = Substitution(bindings, self._constant, self._used_names).apply
        spec: Spec = {"name": self.name}
        for key, value in (self._defaults | self._case).items():
            if key in MERGED_KEYS and key in self._defaults and key in self._case:
                spec[key] = self._merged_entry(key, substitute)
            elif key not in _VARIANT_KEYS:
                spec[key] = substitute(value, (key,))
        overrides = []
        for origin, entry in self._when:
            on_target = {key: wanted for key, wanted in entry["if"].items() if key in self._target_keys}
            on_matrix = {key: wanted for key, wanted in entry["if"].items() if key not in on_target}
            if _holds(on_matrix, bindings):
                if not entry.keys() <= {"if", *BOOKKEEPING_KEYS}:
                    self._used_names.update(key.partition(".")[0] for key in on_matrix)
                path = origin[-2:]
                changes = {key: substitute(value, (*path, key)) for key, value in entry.items() if key != "if"}
                on_target = {key: substitute(wanted, (*path, "if", key)) for key, wanted in on_target.items()}
                sweeps = sweeps_of_condition(on_target.pop("sweep"), changes, path) if "sweep" in on_target else ()
                check_target_conditions(on_target, (*path, "if"))
                overrides.append(Override(on_target, changes, origin, sweeps))
        return spec, tuple(overrides)

    def unused_names(self) -> list[str]:
        """The names of the matrix that no variant made so far has used, through `$` or a `when` that changes it."""
        return [name for name in self._matrix if name not in self._used_names]

    def conditions(self) -> list[tuple[KeyPath, Spec]]:
        """Each entry of `when`, those of `defaults` included: where it is written, and its `if`."""
        return [(origin, entry["if"]) for origin, entry in self._when]

    def labels(self, reference: str) -> list[str]:
        """Those of the values that `name` or `name.field` takes."""
        name = reference.partition(".")[0]
        return [label(found) for value in self._matrix.get(name, ()) for found in _values({name: value}, reference)]

    def _merged_entry(self, key: str, substitute: Callable[[object, KeyPath], object]) -> object:
        """Either side may be a `$name` for a whole mapping, so merging waits for the variant."""
        own, default = substitute(self._case[key], (key,)), self._defaults[key]
        if not isinstance(own, dict):
            return own
        if isinstance(default, dict):
            default = {name: own[name] if name in own else substitute(v, (key, name)) for name, v in default.items()}
        else:
            default = substitute(default, (key,))
        return merge({key: default}, {key: own})[key]

    def _check_when(self, entry: Spec, origin: KeyPath) -> None:
        path = origin[-2:]
        if not isinstance(entry.get("if"), dict) or not entry["if"]:
            raise CaseError("an entry of `when` needs a condition, such as `if: {arch: v68}`.", path)
        for key in _VARIANT_KEYS:
            if key in entry:
                raise CaseError(f"`when` cannot change '{key}'.", (*path, key))
        on_matrix = {key: wanted for key, wanted in entry["if"].items() if key not in self._target_keys}
        if "sweeps" in entry and len(on_matrix) < len(entry["if"]):
            raise CaseError(
                "a case has the same sweeps on every target. Set them by the matrix alone.", (*path, "sweeps")
            )
        self._check_matrix_conditions(on_matrix, (*path, "if"), strict=origin[0] == "cases")

    def _check_matrix_conditions(self, conditions: Spec, path: KeyPath, strict: bool) -> None:
        """A condition that can never hold is a typing mistake, unless `defaults` wrote it for other cases."""
        if not strict:
            return
        for key, wanted in conditions.items():
            name = key.partition(".")[0]
            if name not in self._matrix:
                known = [*self._matrix, *(self._target_keys if "if" in path else ())]
                raise CaseError(f"unknown condition '{key}'. {suggest(name, known)}", (*path, key))
            values = [found for value in self._matrix[name] for found in _values({name: value}, key)]
            for member in [] if wanted in values else as_list(wanted):
                if not any(matches(value, member) for value in values):
                    remedy = suggest(label(member), map(label, values))
                    raise CaseError(f"{key} is never '{label(member)}'. {remedy}", (*path, key))


def _values(bindings: Spec, reference: str) -> list[object]:
    try:
        return [lookup(bindings, reference, ())]
    except CaseError:
        return []


def _holds(conditions: Spec, bindings: Spec) -> bool:
    return all(any(matches(value, wanted) for value in _values(bindings, key)) for key, wanted in conditions.items())


def _name(name: object) -> str:
    if isinstance(name, int | float) and not isinstance(name, bool):
        return str(name)
    if not isinstance(name, str) or not name.strip():
        raise CaseError("a case needs a `name`, which is text.", ("name",))
    return name.replace("$$", "$")


def _matrix(matrix: object) -> dict[str, list[object]]:
    if matrix is None:
        return {}
    if not isinstance(matrix, dict):
        raise CaseError("`matrix` maps names to lists, as in `act: [uint8, uint16]`.", ("matrix",))
    for name, values in matrix.items():
        if name in _RESERVED_NAMES:
            raise CaseError(
                f"'{name}' is a condition of `when`. Give this matrix entry another name.", ("matrix", name)
            )
        if not isinstance(values, list) or not values:
            raise CaseError(f"matrix entry '{name}' needs a list of one value or more.", ("matrix", name))
    return matrix


def _mappings(spec: Spec, key: str) -> list[Spec]:
    entries = spec.get(key)
    if entries is None:
        return []
    if not isinstance(entries, list) or not all(isinstance(entry, dict) and entry for entry in entries):
        raise CaseError(f"`{key}` is a list of mappings: start each with '- '.", (key,))
    return entries
