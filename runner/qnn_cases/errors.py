"""What bad input raises, and how it is shown."""

import difflib
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from qnn_cases.outcome import ExitCode
from qnn_cases.text import printable

KeyPath = tuple[str | int, ...]

_SHOWN_COLUMNS = 120


class InputError(Exception):
    """Bad input. A command prints it and exits; the API raises no other type."""

    exit_code = ExitCode.USAGE

    def __init__(self, *arguments: object) -> None:
        super().__init__(*arguments)
        self.problems: list[Problem] = []
        """Where the mistakes are, if they are in files."""


class UnavailableError(InputError):
    """A target does not start."""

    exit_code = ExitCode.UNAVAILABLE


class NothingToRunError(InputError):
    exit_code = ExitCode.NOTHING_RAN


class CaseError(InputError):
    """A mistake in a case. `path` leads from the case to the value at fault."""

    def __init__(self, message: str, path: KeyPath = ()) -> None:
        super().__init__(message, path)
        self.message = message
        self.path = path

    def __str__(self) -> str:
        return self.message

    def inside(self, *keys: str | int) -> "CaseError":
        """The same mistake, where what it was found in is itself a part of a case."""
        return CaseError(self.message, (*keys, *self.path))


class NoReferenceError(Exception):
    """A reference run failed, so there is nothing to hold the backend to."""


@dataclass(frozen=True)
class Problem:
    """A mistake at a place in a file. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    message: str
    source: str = ""

    def __str__(self) -> str:
        heading = printable(f"{self.file}:{self.line}:{self.column}: {self.message}")
        if not self.source.strip():
            return heading
        start = max(0, self.column - _SHOWN_COLUMNS + 20)
        source = self.source.replace("\t", " ")
        indent = len(printable(source[start : self.column - 1]))
        return f"{heading}\n    {printable(source[start : start + _SHOWN_COLUMNS])}\n    {' ' * indent}^"


class InvalidFilesError(InputError):
    """Every mistake in the files of one command."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        ordered = sorted(set(problems), key=lambda found: (found.file, found.line, found.column, found.message))
        super().__init__("\n".join(map(str, ordered)))
        self.problems = ordered

    def __reduce__(self) -> tuple[type["InvalidFilesError"], tuple[list[Problem]]]:
        # A worker may raise it, and an exception is otherwise rebuilt from its message.
        return type(self), (self.problems,)


def require_known(name: str, known: Collection[str], what: str, path: KeyPath) -> None:
    if name not in known:
        raise CaseError(f"there is no {what} '{name}'. {suggest(name, known)}", path)


def suggest(word: object, known: Iterable[str]) -> str:
    """The remedy for a name that is not among `known`, as the last sentence of a message."""
    by_lower_case = {name.lower(): name for name in known}
    if nearest := difflib.get_close_matches(str(word).lower()[:200], by_lower_case, n=1):
        return f"Did you mean '{by_lower_case[nearest[0]]}'?"
    if not by_lower_case:
        return "There is none to choose from."
    names = list(by_lower_case.values())
    return f"Choose from {', '.join(names[:12])}{', ...' if len(names) > 12 else '.'}"
