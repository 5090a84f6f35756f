"""Finds what a case file says to no effect: a matrix name, a `when` or a setting that no variant is changed by.

A matrix or `defaults` often brings a setting to variants that have no use for it, so one use is enough.
"""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from qnn_cases.case.conditions import TARGET_CONDITIONS
from qnn_cases.case.idle_settings import WATCHED, idle_settings, is_written
from qnn_cases.case.parse import Spec, as_list
from qnn_cases.case.variant import BOOKKEEPING_KEYS, Override, Variant
from qnn_cases.errors import CaseError, KeyPath
from qnn_cases.loader.condition_checks import possible_backends
from qnn_cases.loader.expand import Template

Mistake = tuple[CaseError, list[KeyPath]]
"""With the mappings in which to look for its place."""

_MISSPELLING_SIMILARITY = 0.8
_TYPE_NAME = re.compile(r"u?int(2|4|8|16|32|64)|float(16|32|64)|bfloat16|bool")
_DEFAULTS: KeyPath = ("defaults",)


@dataclass(frozen=True)
class Expanded:
    """A case whose variants all fit the schema."""

    template: Template
    variants: list[tuple[Spec, Variant]]
    """Each with the values that it has for the matrix."""


def without_effect(cases: list[Expanded], data: Spec, is_whole_file: bool) -> Iterator[Mistake]:
    """What `defaults` says is judged only if `cases` are all of the file's."""
    mistakes = [*_idle_conditions(cases), *_idle_settings(cases, data)]
    yield from (mistake for mistake in mistakes if is_whole_file or mistake[1][0][0] != "defaults")
    for case in cases:
        for name in _idle_names(case):
            remedy = f"Use it as ${name} or in a `when`, or remove it."
            message = f"nothing that '{case.template.name}' tests depends on the matrix name '{name}'. {remedy}"
            yield CaseError(message, ("matrix", name)), [("cases", case.variants[0][1].index), _DEFAULTS]


def _idle_names(case: Expanded) -> list[str]:
    unused = case.template.unused_names()
    return unused or [name for name in case.variants[0][0] if _changes_nothing(case, name)]


def _changes_nothing(case: Expanded, name: str) -> bool:
    """Whether the variants that differ only in this name are the same test, as when its `$` is overridden."""
    first_of_kind: dict[tuple[int, ...], Variant] = {}
    for bindings, variant in case.variants:
        others = tuple(id(value) for key, value in bindings.items() if key != name)
        first = first_of_kind.setdefault(others, variant)
        if first is not variant and _tested(first) != _tested(variant):
            return False
    return len(first_of_kind) < len(case.variants)


def _tested(variant: Variant) -> set[str]:
    specs = (spec for spec, _ in variant.possible_specs())
    return {repr(sorted(item for item in spec.items() if item[0] not in BOOKKEEPING_KEYS)) for spec in specs}


def _idle_conditions(cases: list[Expanded]) -> Iterator[Mistake]:
    variants = (variant for case in cases for _, variant in case.variants)
    holding = {entry.origin for variant in variants for entry in variant.overrides if _can_hold(entry, variant)}
    written = {origin: conditions for case in cases for origin, conditions in case.template.conditions()}
    empty = {entry.origin for case in cases for _, v in case.variants for entry in v.overrides if not entry.changes}
    for origin in empty:
        yield CaseError("this entry of `when` changes nothing. Put the keys that it sets beside `if`."), [origin]
    for origin in written.keys() - holding - _spare_rows(cases, written, holding):
        message = "this can never hold: no variant meets all of it, on a backend that the case is for."
        yield CaseError(message, ("if",)), [origin]
    yield from _misspelt_values(cases, written)


def _spare_rows(cases: list[Expanded], written: dict[KeyPath, Spec], holding: set[KeyPath]) -> set[KeyPath]:
    """`defaults` may have a table of types, with more rows than the file needs. A type's own name is no misspelling."""
    rows = {
        origin: next(iter(wanted.items()))
        for origin, wanted in written.items()
        if origin[0] == "defaults" and len(wanted) == 1
    }
    used = {key for origin, (key, _) in rows.items() if origin in holding}
    spare = set()
    for origin, (key, wanted) in rows.items():
        words = [*as_list(wanted), *(text for case in cases for text in case.template.labels(key))]
        if key in used and all(_TYPE_NAME.fullmatch(str(word)) for word in words):
            spare.add(origin)
    return spare


def _misspelt_values(cases: list[Expanded], written: dict[KeyPath, Spec]) -> Iterator[Mistake]:
    """A list in `defaults` may name values that this file lacks, but not in place of one that it has."""
    named = [
        (origin, key, word)
        for origin, conditions in written.items()
        for key, wanted in conditions.items()
        for word in as_list(wanted)
        if key not in TARGET_CONDITIONS and isinstance(word, str)
    ]
    for origin, key, word in (entry for entry in named if entry[0][0] == "defaults"):
        labels = {text for case in cases for text in case.template.labels(key)}
        unnamed = labels - {other for where, name, other in named if name == key and where[0] == "defaults"}
        if word not in labels:
            for meant in difflib.get_close_matches(word, sorted(unnamed), 1, _MISSPELLING_SIMILARITY):
                yield CaseError(f"{key} is never '{word}'. Did you mean '{meant}'?", ("if", key)), [origin]


def _can_hold(override: Override, variant: Variant) -> bool:
    backends = possible_backends(override.conditions)
    allowed = variant.with_overrides([override]).get("backends") if "backends" in variant.spec else None
    return allowed is None or not backends.isdisjoint([*allowed, "ort"])


def _idle_settings(cases: list[Expanded], data: Spec) -> Iterator[Mistake]:
    effective: set[tuple[KeyPath, KeyPath]] = set()
    idle: dict[tuple[KeyPath, KeyPath], str] = {}
    for _, variant in (entry for case in cases for entry in case.variants):
        # Where no `when` applies, the variant's own mapping says as well what is written, and needs no copy.
        plain: list[tuple[Spec, list[KeyPath]]] = [(variant.spec, [("cases", variant.index), _DEFAULTS])]
        for spec, origins in variant.possible_specs() if variant.overrides else plain:
            written = {(_writer(data, origins, path), path) for path in WATCHED if is_written(spec, path)}
            if written - effective:
                reasons = idle_settings(spec if variant.overrides else variant.resolve())
                effective |= {setting for setting in written if setting[1] not in reasons}
                idle |= {setting: reasons[setting[1]] for setting in written if setting[1] in reasons}
    for (origin, path), reason in idle.items():
        if (origin, path) not in effective:
            yield CaseError(f"`{path[-1]}` has no effect here: {reason}.", path), [origin]


def _writer(data: Any, origins: list[KeyPath], path: KeyPath) -> KeyPath:
    """Which of the mappings that a case is merged from sets this key."""
    for origin in origins:
        mapping = data
        for step in origin:
            mapping = mapping.get(step) or {} if isinstance(mapping, dict) else mapping[step]
        if path[0] in mapping:
            return origin
    return _DEFAULTS
