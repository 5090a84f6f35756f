"""Checks a results.json against its schema, quickly."""

import math
import sys
from collections.abc import Callable, Iterable
from typing import Any


class MismatchError(Exception):
    where = ""

    def __str__(self) -> str:
        return f"{self.where.lstrip('.') or 'it'} {self.args[0]}"


_Schema = dict[str, Any]
_Check = Callable[[object], None]
_TYPES: dict[str, set[type]] = {"object": {dict}, "array": {list}, "string": {str}, "boolean": {bool}}
_TYPES |= {"integer": {int}, "number": {int, float}, "null": {type(None)}}


def schema_checker(schema: _Schema) -> _Check:
    """Covers the keywords that results.schema.json uses. jsonschema itself would take a minute on a large run."""
    types, allowed = _types(schema), schema.get("enum")
    # These bounds also keep out NaN and the infinities, which Python's JSON reader lets in.
    low, high = schema.get("minimum", -sys.float_info.max), schema.get("maximum", sys.float_info.max)
    required = schema.get("required", [])
    members: dict[str | int, _Check] = {
        name: schema_checker(member) for name, member in schema.get("properties", {}).items()
    }
    rest: _Schema = schema.get("items") or schema.get("additionalProperties") or {}
    others = schema_checker(rest) if rest else None
    plain_items = _types(rest) if rest.keys() == {"type"} else set()

    def check(value: object) -> None:
        if type(value) not in types:
            raise MismatchError(f"is {value!r:.40}, which is no {' or '.join(_type_names(schema))}")
        if (allowed and value not in allowed) or (isinstance(value, int | float) and not low <= value <= high):
            raise MismatchError(f"cannot be {value!r:.40}")
        if isinstance(value, list) and not _plainly_fits(value, plain_items):
            check_all(enumerate(value))
        elif isinstance(value, dict):
            if missing := [name for name in required if name not in value]:
                raise MismatchError(f"has no '{missing[0]}'")
            check_all(value.items())

    def check_all(entries: Iterable[tuple[str | int, object]]) -> None:
        for key, entry in entries:
            try:
                if inner := members.get(key, others):
                    inner(entry)
            except MismatchError as error:
                error.where = (f"[{key}]" if isinstance(key, int) else f".{key:.40}") + error.where
                raise

    return check


def _type_names(schema: _Schema) -> list[str]:
    return schema["type"] if isinstance(schema["type"], list) else [schema["type"]]


def _types(schema: _Schema) -> set[type]:
    return {kind for name in _type_names(schema) for kind in _TYPES[name]}


def _plainly_fits(values: list[Any], types: set[type]) -> bool:
    """Spares a call for each number of a plot, and they are most of a run with many failures."""
    found = set(map(type, values))
    return found <= types and int not in found and (float not in found or math.isfinite(sum(filter(None, values))))
