"""Matrix values: their labels, and the `$name` that stands for them."""

import re
from typing import Any

from qnn_cases import limits
from qnn_cases.case.parse import Spec
from qnn_cases.errors import CaseError, KeyPath, suggest

_VARIABLE = re.compile(r"\$([^\W\d][\w-]*)((?:\.[\w-]+)*)\Z")


def label(value: object) -> str:
    """How a matrix value appears in a variant's name."""
    if isinstance(value, dict):
        return label(value["id"]) if "id" in value else "_".join(map(label, value.values())) or "empty"
    if isinstance(value, list):
        return "x".join(map(label, value)) or "scalar"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return str(value)


def matches(value: object, wanted: object) -> bool:
    """Whether `wanted`, or a member of it, is this matrix value or its label."""
    if value == wanted or (not isinstance(wanted, list | dict) and label(value) == label(wanted)):
        return True
    if isinstance(value, dict) and "id" in value and _without_id(value) == wanted:
        return True
    return isinstance(wanted, list) and any(matches(value, member) for member in wanted)


def lookup(bindings: Spec, reference: str, path: KeyPath) -> object:
    """The value of `name` or `name.field`."""
    name, *fields = reference.split(".")
    if name not in bindings:
        remedy = suggest(name, bindings) if bindings else "Add it to `matrix`, or write $$ for a dollar sign."
        raise CaseError(f"${name} is not defined. {remedy}", path)
    value = bindings[name]
    for field in fields:
        if not isinstance(value, dict) or field not in value:
            problem = f"${reference} is not defined: '{label(bindings[name])}' has no field '{field}'."
            raise CaseError(f"{problem} Add it there; null stands for no value.", path)
        value = value[field]
    return value


class Substitution:
    """Replaces `$name` for one variant. Containers that hold none are shared, not copied."""

    def __init__(self, bindings: Spec, constant: set[int], used: set[str]) -> None:
        """Adds to `used` each name of the matrix that it replaces."""
        self._bindings, self._used = bindings, used
        self._constant = constant
        self._steps = 0

    def apply(self, value: object, path: KeyPath = (), depth: int = 0) -> Any:
        if isinstance(value, str):
            return self._text(value, path, depth) if "$" in value else value
        if not isinstance(value, dict | list) or id(value) in self._constant:
            return value
        self._steps += len(value)
        self._check_limits(path, depth)
        replaced: Any
        if isinstance(value, dict):
            replaced = {key: self.apply(entry, (*path, key), depth + 1) for key, entry in value.items()}
            unchanged = all(replaced[key] is entry for key, entry in value.items())
        else:
            replaced = [self.apply(entry, (*path, index), depth + 1) for index, entry in enumerate(value)]
            unchanged = all(new is old for new, old in zip(replaced, value, strict=True))
        if unchanged:
            self._constant.add(id(value))
        return value if unchanged else replaced

    def _text(self, text: str, path: KeyPath, depth: int) -> object:
        if not _VARIABLE.match(text):
            return text.replace("$$", "$")
        self._check_limits(path, depth)
        self._used.add(text[1:].partition(".")[0])
        return _without_id(self.apply(lookup(self._bindings, text[1:], path), path, depth + 1))

    def _check_limits(self, path: KeyPath, depth: int) -> None:
        if depth > 2 * limits.NESTING or self._steps > limits.VALUES_PER_FILE:
            raise CaseError("a matrix value refers to itself, or its `$` names expand past the limit.", path[:3])


def _without_id(value: object) -> object:
    if isinstance(value, dict) and "id" in value:
        return {key: entry for key, entry in value.items() if key != "id"}
    return value
