"""The page and the cases of a diagnosis. A later one removes them, unless the user has changed them."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from qnn_cases import ownership
from qnn_cases.files import publish, write_atomically
from qnn_cases.results import Run

PAGE, CASE_FILE, DATA_FOLDER = "report.html", "culprits.yaml", "culprits_data"
_MANIFEST = ".culprits.json"


def remove_earlier_files(out: Path) -> None:
    """Refuses before any work is done if something else is in the way."""
    written = _written(out)
    data = sorted((out / DATA_FOLDER).glob("*")) if (out / DATA_FOLDER).is_dir() else [out / DATA_FOLDER]
    cases = [file for file in (out / CASE_FILE, *data) if os.path.lexists(file)]
    checks = dict.fromkeys(cases, lambda file: written.get(file.relative_to(out).as_posix()) == _digest(file))
    checks |= {out / PAGE: ownership.is_html, out / _MANIFEST: lambda _: bool(written)}
    for file, is_ours in checks.items():
        if not ownership.may_replace(file, is_ours):
            raise ownership.foreign_file_error(file, "diagnose")
    for file in checks:
        file.unlink(missing_ok=True)
    with suppress(OSError):
        (out / DATA_FOLDER).rmdir()


def write_files(out: Path, run: Run, staging: Path, case_files: list[str]) -> None:
    from qnn_cases.report.html import html_page

    if case_files:
        write_atomically(out / _MANIFEST, json.dumps({file: _digest(staging / file) for file in case_files}).encode())
        publish(staging, out, case_files, force=False)
    if not ownership.may_replace(out / PAGE, ownership.is_html):
        raise ownership.foreign_file_error(out / PAGE, "diagnose")
    write_atomically(out / PAGE, html_page(run).encode())


def _written(out: Path) -> dict[str, object]:
    try:
        digests = json.loads((out / _MANIFEST).read_bytes())
    except (OSError, ValueError):
        return {}
    return digests if isinstance(digests, dict) and CASE_FILE in digests else {}


def _digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
