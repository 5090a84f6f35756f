"""A failure in full, as the terminal, the JUnit text and pytest all show it."""

from pathlib import PureWindowsPath

from qnn_cases.results import Result
from qnn_cases.text import printable, shorten

_LINE_CHARACTERS = 2_000
_LINES = 100


def title(result: Result) -> str:
    # A Windows path splits at both kinds of slash, so results read the same wherever they were made.
    where = f" on {result.target}" if result.target else ""
    return one_line(f"{PureWindowsPath(result.file).name}::{result.name}{where}")


def one_line(text: str) -> str:
    return printable(shorten(text, _LINE_CHARACTERS)).replace("\n", "\\n")


def failure_text(result: Result) -> str:
    lines = [f"--> {result.file}:{result.line}:{result.column}"] if result.line else []
    lines += [result.message, *result.details[:_LINES], *(f"note: {note}" for note in result.notes)]
    labelled = {"link:     ": result.link, "artifacts:": result.artifacts, "rerun:    ": result.rerun}
    lines += [f"{label} {text}" for label, text in labelled.items() if text]
    body = (f"  {printable(part)}" for line in lines for part in shorten(line, _LINE_CHARACTERS).split("\n"))
    return "\n".join([f"FAILED {title(result)}: {result.outcome}", *body])
