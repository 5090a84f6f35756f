"""Checks a results.json against its schema, quickly."""

import math
import sys
from collections.abc import Callable, Iterable
from typing import Any


class MismatchError(Exception):
    where = ""

    def __str__(self) -> str:
        return f"{self.where.lstrip('.') or 'it'} {self.args[0]}"


_Check = Callable[[Any], None]
_TYPES: dict[str, set[type]] = {"object": {dict}, "array": {list}, "string": {str}, "boolean": {bool}}
_TYPES |= {"integer": {int}, "number": {int, float}, "null": {type(None)}}


def schema_checker(schema: dict[str, Any]) -> _Check:
    """Covers the keywords that results.schema.json uses. jsonschema itself would take a minute on a large run."""
    types, allowed = _types(schema), schema.get("enum")
    # These bounds also keep out NaN and the infinities, which Python's JSON reader lets in.
    low, high = schema.get("minimum", -sys.float_info.max), schema.get("maximum", sys.float_info.max)
    required = schema.get("required", [])
    members = {name: schema_checker(member) for name, member in schema.get("properties", {}).items()}
    rest = schema.get("items", schema.get("additionalProperties", {}))
    others, plain_items = schema_checker(rest) if rest else None, _types(rest) if rest.keys() == {"type"} else set()

    def check(value: Any) -> None:
        kind = type(value)
        if kind not in types:
            raise MismatchError(f"is {value!r:.40}, which is no {' or '.join(_type_names(schema))}")
        if (allowed and value not in allowed) or ((kind is float or kind is int) and not low <= value <= high):
            raise MismatchError(f"cannot be {value!r:.40}")
        if kind is list and not _plainly_fits(value, plain_items):
            check_all(enumerate(value))
        elif kind is dict:
            if missing := [name for name in required if name not in value]:
                raise MismatchError(f"has no '{missing[0]}'")
            check_all(value.items())

    def check_all(entries: Iterable[tuple[Any, Any]]) -> None:
        for key, entry in entries:
            try:
                if inner := members.get(key, others):
                    inner(entry)
            except MismatchError as error:
                error.where = (f"[{key}]" if isinstance(key, int) else f".{key:.40}") + error.where
                raise

    return check


def _type_names(schema: dict[str, Any]) -> list[str]:
    return schema["type"] if isinstance(schema["type"], list) else [schema["type"]]


def _types(schema: dict[str, Any]) -> set[type]:
    return {kind for name in _type_names(schema) for kind in _TYPES[name]}


def _plainly_fits(values: list[Any], types: set[type]) -> bool:
    """Spares a call for each number of a plot, and they are most of a run with many failures."""
    found = set(map(type, values))
    return found <= types and int not in found and (float not in found or math.isfinite(sum(filter(None, values))))
