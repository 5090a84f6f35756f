"""Checks data against schema/case.schema.json and words what it finds."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from jsonschema import Draft7Validator, ValidationError

from qnn_cases.case.merging import MODEL_KEYS
from qnn_cases.case.parse import ROLES, Spec
from qnn_cases.errors import CaseError, KeyPath, suggest
from qnn_cases.resources import SCHEMA_FOLDER
from qnn_cases.text import shorten

_TYPE_WORDS = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "object": "a mapping",
    "string": "text",
}
# Variants share most of their values, and jsonschema is the slowest step of loading.
_known_valid: set[tuple[str, str]] = set()
_KNOWN_VALID_LIMIT = 100_000


def case_errors(spec: Spec) -> list[CaseError]:
    """The mistakes in the keys of a case whose `$` names have been replaced."""
    properties = _definitions()["case"]["properties"]
    errors: list[CaseError] = []
    for key, value in spec.items():
        if key not in properties:
            errors.append(unknown_key(key, list(properties)))
        elif key == "inputs" and isinstance(value, dict):
            for name, tensor in value.items():
                errors += _errors("tensor", _definitions()["tensor"], tensor, (key, name))
        elif key == "models" and isinstance(value, dict):
            errors += [error.inside(key, name) for name, entry in value.items() for error in _model_errors(entry)]
        elif not (key == "name" and isinstance(value, str) and value):
            errors += _errors(key, properties[key], value, (key,))
    return errors or list(_errors_beyond_the_schema(spec))


def _model_errors(entry: object) -> list[CaseError]:
    if not isinstance(entry, dict):
        return [CaseError("a model is a mapping of a case's keys. Write {} for the case's own graph again.")]
    foreign = (entry.keys() & _definitions()["case"]["properties"]) - set(MODEL_KEYS)
    message = "is for the case as a whole, so a model cannot set it."
    return [CaseError(f"`{key}` {message}", (key,)) for key in sorted(foreign)] or case_errors(entry)


def _errors_beyond_the_schema(spec: Spec) -> Iterator[CaseError]:
    """Those that would be lost in parsing the case."""
    quant, tolerance = spec.get("quant"), spec.get("tolerance")
    if isinstance(quant, dict) and not quant.keys().isdisjoint(ROLES):
        for key in quant.keys() - set(ROLES):
            yield CaseError(f"'{key}' belongs inside `activations` or `weights`.", ("quant", key))
    terms = tolerance.values() if isinstance(tolerance, dict) else [tolerance]
    if any(term != term for term in terms):
        # No error exceeds NaN, so it would pass anything.
        yield CaseError("a tolerance must be a number, and .nan is not.", ("tolerance",))


def unknown_key(key: str, known: list[str], path: KeyPath = ()) -> CaseError:
    if ":" in key:
        remedy = "Put a space after the colon."
    elif "\xa0" in key:
        remedy = "Replace the no-break spaces in it with ordinary ones."
    elif " " in key:
        remedy = "Inside { }, quote text that holds a comma."
    else:
        remedy = suggest(key, known)
    return CaseError(f"unknown key '{shorten(key, 80)}'. {remedy}", (*path, key))


def _errors(kind: str, schema: Spec, value: object, path: KeyPath) -> list[CaseError]:
    identity = kind, repr(value)
    if identity in _known_valid:
        return []
    found = Draft7Validator(schema).iter_errors(value)
    errors = [worded for error in found for worded in _word(error, (*path, *error.absolute_path))]
    if not errors and len(_known_valid) < _KNOWN_VALID_LIMIT:
        _known_valid.add(identity)
    return errors


def _word(error: ValidationError, path: KeyPath) -> Iterator[CaseError]:
    schema: Any = error.schema
    rule: Any = error.validator_value
    value: Any = error.instance
    subject = next(step for step in reversed(path) if isinstance(step, str))
    shown = shorten(json.dumps(value, ensure_ascii=False), 80)
    remedy = f" {schema['x-remedy']}" if "x-remedy" in schema else ""
    if error.validator == "additionalProperties":
        known = [key for key, entry in schema["properties"].items() if "not" not in entry]
        for key in value:
            if key not in schema["properties"] and not ("patternProperties" in schema and "." in key):
                unknown = unknown_key(key, known, path)
                yield CaseError(unknown.message + remedy, unknown.path)
    elif error.validator == "not":
        yield CaseError(f"'{subject}' cannot be set here.{remedy}", path)
    elif error.validator == "enum":
        choices = [str(choice) for choice in rule if choice is not None and not isinstance(choice, bool)]
        yield CaseError(f"{subject} cannot be {shown}. {suggest(value, choices)}", path)
    elif error.validator == "type":
        wanted = [_TYPE_WORDS[name] for name in ([rule] if isinstance(rule, str) else rule) if name != "null"]
        yield CaseError(f"{subject}: expected {' or '.join(wanted)}, found {shown}.{remedy}", path)
    elif error.validator == "pattern":
        yield CaseError(f"{subject} cannot be {shown}.{remedy}", path)
    else:
        yield CaseError(f"{subject}: {shorten(error.message, 200)}.{remedy}", path)


@cache
def _definitions() -> Spec:
    """The schema's definitions with references inlined, and without the `$name` forms that only editors meet."""
    definitions: Spec = json.loads((SCHEMA_FOLDER / "case.schema.json").read_bytes())["definitions"]
    variable = definitions["variable"]["pattern"]

    def strict(schema: Any) -> Any:
        if isinstance(schema, list):
            return [strict(entry) for entry in schema]
        if not isinstance(schema, dict):
            return schema
        if "$ref" in schema:
            return definitions[schema["$ref"].rpartition("/")[2]]
        if "anyOf" in schema:
            return strict(schema["anyOf"][0])
        if "allOf" in schema:
            return strict(schema["allOf"][0])
        if schema.get("pattern") == variable and isinstance(schema["type"], list):
            schema["type"].remove("string")
            del schema["pattern"]
        schema.update({key: strict(entry) for key, entry in schema.items()})
        return schema

    # An entry of `when` or of `models` is checked as a case is.
    definitions["override"] = definitions["other_model"] = {}
    # Its pattern has a word beside the `$name` form.
    definitions["case"]["properties"]["tolerance"]["pattern"] = "^tight$"
    for definition in definitions.values():
        strict(definition)
    return definitions
