"""Tells the files that qnn-cases wrote from everyone else's. Only the former are ever removed or replaced."""

import json
import os
import re
from collections.abc import Callable
from pathlib import Path

from qnn_cases.errors import InputError

LAST_FAILED = ".last-failed.json"

Recognizer = Callable[[Path], bool]

_HEAD_BYTES = 65_536
_RESULTS = re.compile(rb'\{"format": \d+, "started": "[^"]*", "seconds": [^,]+, "versions": \{')
_JUNIT = re.compile(rb"<\?xml [^>]*>\s*<testsuites name=\"qnn-cases\" time=")
_HTML = re.compile(rb"<!DOCTYPE html>.{0,2000}<title>qnn-cases: ", re.DOTALL)
_MARKDOWN = re.compile(rb"## qnn-cases: [^\n]+\s+\d+ passed, \d+ failed")
_SUPPORT_PAGE = b"This command generates the page from the results of `qnn-cases run`, and overwrites any edit:"


def is_results(file: Path) -> bool:
    return bool(_RESULTS.match(_head(file)))


def is_merged_results(file: Path) -> bool:
    """Whether `report --json` wrote it. The results of a run cannot be made again without running it."""
    if not is_results(file):
        return False
    heading = _head(file).partition(b"\n")[0]
    if b'"written_by": ' in heading:
        return b'"written_by": "report"' in heading
    # Version 0.1.0 did not record the command.
    in_output_folder = file.name == "results.json" and file.with_name(LAST_FAILED).exists()
    return b'"shard": null' in heading and not in_output_folder


def is_junit(file: Path) -> bool:
    return bool(_JUNIT.match(_head(file)))


def is_html(file: Path) -> bool:
    return bool(_HTML.match(_head(file)))


def is_markdown(file: Path) -> bool:
    return bool(_MARKDOWN.match(_head(file)))


def is_support_page(file: Path) -> bool:
    return _SUPPORT_PAGE in file.read_bytes()


def is_last_failed(file: Path) -> bool:
    try:
        entries = json.loads(file.read_bytes())
    except (ValueError, RecursionError):
        return False
    if not isinstance(entries, list):
        return False
    return all(isinstance(entry, list) and list(map(type, entry)) == [str, str, str] for entry in entries)


def may_replace(file: Path, is_ours: Recognizer) -> bool:
    """An empty file, such as `mktemp` makes, holds nothing to lose."""
    if not os.path.lexists(file):
        return True
    try:
        if file.is_symlink() or not file.is_file():
            return False
        return file.stat().st_size == 0 or is_ours(file)
    except OSError:
        return False


def foreign_file_error(file: Path, command: str) -> InputError:
    return InputError(
        f"{file} is not an earlier output of `qnn-cases {command}`, so it is left alone. "
        "Move it away, or write somewhere else."
    )


def _head(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(_HEAD_BYTES)
