"""Reads a YAML 1.2 file into plain data, within the limits."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from qnn_cases import limits
from qnn_cases.case.parse import Spec
from qnn_cases.case.writer import NUMBER
from qnn_cases.errors import InvalidFilesError, Problem

_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_CASE_DEPTH = 2
# PyYAML's stubs describe none of the fields of the C parser's events.
_Event = Any


@dataclass(frozen=True)
class Document:
    path: Path
    text: str
    data: Any = None
    problems: list[Problem] = field(default_factory=list)
    """Mistakes that left the rest of the file readable."""
    starts: dict[int, tuple[int, int]] = field(default_factory=dict)
    """Line and column of each case, by the `id` of its mapping."""

    def problem(self, line: int, column: int, message: str) -> Problem:
        lines = self.text.split("\n", line)
        source = lines[line - 1] if line <= len(lines) else ""
        return Problem(str(self.path), line, column, message, source)


def read_document(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            raw = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise _refusal(path, f"cannot read this file: {error.strerror}.") from None
    if len(raw) > limits.FILE_BYTES:
        remedy = "Split it, or move data into .npy files."
        raise _refusal(path, f"the file is over the limit of {limits.FILE_BYTES // 2**20} MiB. {remedy}")
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        message = f"byte 0x{error.object[error.start]:02x} is not valid {error.encoding}. Save the file as UTF-8."
        raise _refusal(path, message, raw.count(b"\n", 0, error.start) + 1) from None
    return parse_document(text, path)


def parse_document(text: str, path: Path) -> Document:
    document = Document(path, re.sub(r"\r\n?", "\n", text))
    try:
        data = _Builder(document).build()
    except yaml.MarkedYAMLError as error:
        raise InvalidFilesError([*document.problems, _syntax_problem(document, error)]) from None
    except yaml.reader.ReaderError as error:
        before = document.text.encode()[: error.position].decode(errors="ignore").split("\n")
        message = f"YAML does not allow the character U+{error.character:04X}. Delete it."
        raise InvalidFilesError([document.problem(len(before), len(before[-1]) + 1, message)]) from None
    return Document(path, document.text, data, document.problems, document.starts)


def _refusal(path: Path, message: str, line: int = 1) -> InvalidFilesError:
    return InvalidFilesError([Problem(str(path), line, 1, message)])


def _syntax_problem(document: Document, error: yaml.MarkedYAMLError) -> Problem:
    mark = error.problem_mark
    line, column = (mark.line + 1, mark.column + 1) if mark else (1, 1)
    source = document.problem(line, column, "").source
    message = str(error.problem)
    if error.context and error.context_mark and error.context_mark.line + 1 != line:
        message += f" {error.context} that starts on line {error.context_mark.line + 1}"
    if re.match(r" *\t", source):
        message += ". Indent with spaces, not tabs"
    elif source.startswith("```"):
        message += ". Remove this Markdown fence"
    elif "\xa0" in source + document.problem(max(line - 1, 1), 1, "").source:
        message += ". Replace the no-break spaces on this line, or the one above, with ordinary ones"
    elif "mapping values" in message:
        message += ". Check the indentation, and quote text that holds ': '"
    return document.problem(line, column, f"{message}.")


def _position(event: _Event) -> tuple[int, int]:
    return event.start_mark.line + 1, event.start_mark.column + 1


def _plain_scalar(text: str) -> object:
    if text in _WORDS:
        return _WORDS[text]
    match = NUMBER.match(text)
    if match is None:
        return text
    if match.lastgroup == "int":
        return int(text)
    if match.lastgroup == "based":
        return int(text, 0)
    return float(text if match.lastgroup == "float" else text.replace(".", ""))


class _Builder:
    """Builds from the parser's events, because its own composer recurses without a limit and keeps duplicate keys."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._events: Iterator[_Event] = iter(yaml.CSafeLoader(document.text).get_event, None)
        self._anchors: dict[str, tuple[object, int, int]] = {}
        self._values = 0
        self._deepest = 0

    def build(self) -> object:
        data = None
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                content = self._value(next(self._events), 0)
                if data is None:
                    data = content
                elif content is not None:
                    raise self._error(event, "a case file holds one YAML document. Remove this '---'")
        return data

    def _value(self, event: _Event, depth: int) -> object:
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self._alias(event, depth)
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            raise self._error(event, "tags have no meaning here. Remove it, or quote text that starts with '!'")
        values_before, deepest_before, self._deepest = self._values, self._deepest, depth
        self._count(event, 1, depth)
        value: object
        if kind is yaml.ScalarEvent:
            value = event.value if event.style or event.tag else _plain_scalar(event.value)
        elif kind is yaml.SequenceStartEvent:
            value = [self._value(item, depth + 1) for item in self._until(yaml.SequenceEndEvent)]
        else:
            value = self._mapping(event, depth)
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - values_before, self._deepest - depth
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _until(self, end: type) -> Iterator[_Event]:
        while type(event := next(self._events)) is not end:
            yield event

    def _alias(self, event: _Event, depth: int) -> object:
        if event.anchor not in self._anchors:
            raise self._error(event, f"no complete anchor &{event.anchor} comes before this alias")
        value, size, height = self._anchors[event.anchor]
        self._count(event, size, depth + height)
        self._deepest = max(self._deepest, depth + height)
        return value

    def _mapping(self, start: _Event, depth: int) -> Spec:
        own: Spec = {}
        inherited: Spec = {}
        for key in self._until(yaml.MappingEndEvent):
            if type(key) is not yaml.ScalarEvent:
                raise self._error(key, "a key must be a name")
            value = self._value(next(self._events), depth + 1)
            if key.value == "<<" and not key.style:
                for source in value if isinstance(value, list) else [value]:
                    if not isinstance(source, dict):
                        raise self._error(key, "'<<' takes a mapping or a list of mappings")
                    inherited |= {name: entry for name, entry in source.items() if name not in inherited}
            elif key.value in own:
                message = f"duplicate key '{key.value}'. Remove or rename one of them."
                self._document.problems.append(self._document.problem(*_position(key), message))
            else:
                own[key.value] = value
        mapping = inherited | own if inherited else own
        if depth == _CASE_DEPTH:
            self._document.starts[id(mapping)] = _position(start)
        return mapping

    def _count(self, event: _Event, values: int, depth: int) -> None:
        self._values += values
        if depth > limits.NESTING:
            raise self._error(event, f"nesting is over the limit of {limits.NESTING} levels")
        if self._values > limits.VALUES_PER_FILE:
            limit = f"{limits.VALUES_PER_FILE:,} values"
            raise self._error(event, f"with its aliases expanded, the file is over the limit of {limit}")

    @staticmethod
    def _error(event: _Event, message: str) -> yaml.MarkedYAMLError:
        return yaml.MarkedYAMLError(problem=message, problem_mark=event.start_mark)
