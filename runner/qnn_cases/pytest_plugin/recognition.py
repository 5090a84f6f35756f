"""Tells case files from a project's other YAML. It goes by the text, so that a broken one is still reported."""

import json
import os
import re
import textwrap
from fnmatch import fnmatch
from pathlib import Path

import pytest

from qnn_cases import limits

_SCHEMA_LINE = re.compile(r"\$schema\b.{0,500}[/\\= ]case\.schema\.json")
# `case:` too, which is a slip to report rather than a reason to pass over the file.
_CASES_KEY = re.compile(
    r"""^(?:\{\s*)?["']?cases?["']? *:|\A\s*\{(?s:.*)["']cases["'] *:""", re.MULTILINE | re.IGNORECASE
)
_ONNX_MODEL = re.compile(r"""\bmodel["']? *:.{0,500}\.onnx\b""")
_SIGNS = (
    re.compile(r"""\bop["']? *:\s*["']?(?:[A-Z$*&]|com\.microsoft\.)"""),
    re.compile(r"""\binputs["']? *:(?! *\[)"""),
    re.compile(r"""\b(?:shape|quant|linspace)["']? *:"""),
)
# One may be misspelt.
_SIGNS_NEEDED = 2


def is_case_file(path: Path, session: pytest.Session) -> bool:
    named = session.isinitpath(path)
    if path.name.startswith(".") and not named:
        return False
    if patterns := session.config.getini("qnn_files"):
        relative = Path(os.path.relpath(path, session.config.rootpath)).as_posix()
        recognized = any(fnmatch(relative, pattern) for pattern in patterns)
    else:
        recognized = _reads_like_cases(_text(path))
    return recognized and (named or session.isinitpath(path.parent) or not _is_dumped(path))


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(limits.FILE_BYTES)
    except OSError:
        # It may well be someone else's, and must not stop their tests.
        return ""
    return raw.decode(json.detect_encoding(raw), errors="replace")


def _reads_like_cases(text: str) -> bool:
    return bool(_SCHEMA_LINE.search(text) or (_CASES_KEY.search(textwrap.dedent(text)) and _has_signs(text)))


def _has_signs(text: str) -> bool:
    return bool(_ONNX_MODEL.search(text)) or sum(bool(sign.search(text)) for sign in _SIGNS) >= _SIGNS_NEEDED


def _is_dumped(path: Path) -> bool:
    from qnn_cases.load.discovery import ARTIFACT_MARKER

    return path.with_name(ARTIFACT_MARKER).exists()
