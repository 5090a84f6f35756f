"""One self-contained page. The scripts in templates/ draw it from data that is packed into it."""

import base64
import hashlib
import json
import zlib
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from qnn_cases.outcome import SKIPS, Outcome
from qnn_cases.report.wording import describe_counts, target_lines, verdict, version_line
from qnn_cases.results import Result, Run, to_record
from qnn_cases.text import printable

_TEMPLATES = Path(__file__).with_name("templates")
_SCRIPTS = ("dom.js", "plots.js", "detail.js", "grid.js", "page.js")
# The page unpacks a chunk of whole results only when one of them is opened.
_CHUNK_RESULTS = 200
_LISTED_CHARACTERS = 500


def html_page(run: Run) -> str:
    style, script = _template("page.css"), "\n".join(map(_template, _SCRIPTS))
    chunks = (run.results[start : start + _CHUNK_RESULTS] for start in range(0, len(run.results), _CHUNK_RESULTS))
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(_template("page.html"))
    page = template.render(
        run=run,
        verdict=verdict(run),
        counts=describe_counts(run.counts),
        targets=target_lines(run),
        versions=version_line(run),
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        index=_packed({"chunkSize": _CHUNK_RESULTS, "rows": [_row(result) for result in run.results]}),
        chunks=[_packed([to_record(result) for result in chunk]) for chunk in chunks],
    )
    return printable(page)


def _row(result: Result) -> list[object]:
    """What the grid, the filters and the list need, in the order in which page.js reads it."""
    labels = [result.suite, result.name, result.target, result.type, result.weights, result.ops, result.tags]
    message = result.message[:_LISTED_CHARACTERS]
    return [*labels, result.outcome, _status(result), result.on_backend, result.on_cpu, message]


def _status(result: Result) -> str:
    """A case that passes because QNN refuses the op must not look like support for it."""
    if result.failed:
        return "failed"
    if result.outcome in SKIPS:
        return "xfail" if result.outcome is Outcome.XFAIL else "skipped"
    return "declined" if result.is_declined else "passed"


def _packed(value: object) -> str:
    """Base64 has no character that could end the element that holds it."""
    text = json.dumps(value, default=to_record, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode(), 3)).decode()


def _hash(source: str) -> str:
    return base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _template(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")
