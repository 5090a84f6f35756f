"""One self-contained page, of a run or of a comparison. The scripts in templates/ draw it from data packed into it."""

import base64
import hashlib
import json
import zlib
from collections import Counter
from pathlib import Path, PureWindowsPath

from jinja2 import Environment, StrictUndefined

from qnn_cases.op_facts import bare_op
from qnn_cases.outcome import SKIPS, Outcome
from qnn_cases.report.diff import ChangeGroup, RunDifference
from qnn_cases.report.diff_change import IMPROVEMENTS
from qnn_cases.report.diff_text import closing_lines, diff_verdict, group_heading, side_lines
from qnn_cases.report.wording import describe_counts, describe_target, title, verdict, version_line, warnings_of
from qnn_cases.resources import SUITE_PREFIX
from qnn_cases.results import Result, Run, to_record
from qnn_cases.text import printable

_TEMPLATES = Path(__file__).with_name("templates")
_SCRIPTS = ("dom.js", "plots.js", "detail.js", "grid.js", "page.js")
# The page unpacks a chunk of whole results only when one of them is opened.
_CHUNK_RESULTS = 200
_LISTED_CHARACTERS = 500
_SEARCHED_CHARACTERS = 10_000

# The list is in this order, and a cell of the grid takes the colour of the first that it holds.
_RUN_STATUSES = {
    "failed": "failed",
    "xfail": "expected failure",
    "passed": "passed",
    "declined": "refused, as expected",
    "skipped": "not run, or not checked",
}
_DIFF_STATUSES = {"regression": "regression", "improvement": "improvement", "other": "other change"}

_Json = dict[str, object]


def html_page(run: Run) -> str:
    lines = []
    for target in run.targets:
        counts = describe_counts(Counter(result.outcome for result in run.results if result.target == target.name))
        has_counts = len(run.targets) > 1 and not target.unavailable
        lines.append((describe_target(target), counts if has_counts else ""))
    timing = f"Started {run.started}, took {run.seconds:.1f} s. " if run.started else ""
    return _page(
        {"statuses": _RUN_STATUSES, "rows": [_row(result) for result in run.results]},
        [{"result": result} for result in run.results],
        kind="diagnosis" if run.written_by == "diagnose" else "run",
        verdict=verdict(run),
        is_bad=bool(run.exit_code),
        warnings=warnings_of(run),
        summary=describe_counts(run.counts),
        lines=lines,
        footnote=timing + version_line(run),
    )


def diff_page(difference: RunDifference) -> str:
    causes: list[_Json] = []
    rows: list[_Json] = []
    entries: list[_Json] = []
    for group in difference.groups:
        status = _status_of_change(group)
        for cause in group.causes:
            heading = group_heading(ChangeGroup(group.kind, False, [cause]))
            # It stands in the page's address, so it holds no count or position.
            key = _hash(f"{group.kind.name} {cause.explanation} {cause.changes[0].result.suite}")[:8]
            causes.append({"key": key, "status": status, "heading": heading, "explanation": cause.explanation})
            for change in cause.changes:
                row = _row(change.result, group.kind.value, cause.explanation, change.description)
                rows.append(row | {"status": status, "cause": key, "summary": change.description[:_LISTED_CHARACTERS]})
                words = [f"{group.kind.value}: {change.description}", cause.explanation]
                entries.append({"result": change.result, "before": change.before, "change": words})
    *remarks, totals = closing_lines(difference)
    sides = {"Old": difference.old, "New": difference.new}
    return _page(
        {"statuses": _DIFF_STATUSES, "rows": rows, "causes": causes},
        entries,
        kind="diff",
        verdict=diff_verdict(difference).lower(),
        is_bad=bool(difference.regressions),
        warnings=remarks[: len(difference.gaps)],
        summary=totals,
        lines=[(f"{label}: {'; '.join(side_lines(side))}", "") for label, side in sides.items()],
        footnote=" ".join(difference.notes),
    )


def _page(index: _Json, entries: list[_Json], **heading: object) -> str:
    """`index` has a row for each entry."""
    style, script = _template("page.css"), "\n".join(map(_template, _SCRIPTS))
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(_template("page.html"))
    page = template.render(
        heading,
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        index=_packed(index | {"chunkSize": _CHUNK_RESULTS}),
        chunks=[_packed(entries[start : start + _CHUNK_RESULTS]) for start in range(0, len(entries), _CHUNK_RESULTS)],
    )
    return printable(page)


def _row(result: Result, *more_searched: str) -> _Json:
    """What the grid, the filters and the list need."""
    status = _status(result)
    summary = result.cause or result.message or "".join(result.details[:1])
    return {
        "case": f"{_lasting_file(result)}::{result.name}",
        "target": result.target,
        "type": result.type,
        "weights": result.weights,
        "op": result.ops,
        "tag": result.tags,
        "outcome": result.outcome,
        "status": status,
        "opStatuses": [_status_of_op(result, status, op) for op in result.ops],
        "summary": summary[:_LISTED_CHARACTERS],
        "text": "\n".join([*more_searched, *_searched(result)])[:_SEARCHED_CHARACTERS],
    }


def _lasting_file(result: Result) -> str:
    """A name for the case file that is the same in the next run, and on the next machine."""
    if result.built_in:
        return SUITE_PREFIX + result.built_in
    # A Windows path splits at both kinds of slash.
    file = PureWindowsPath(result.file)
    return result.suite if file.anchor else file.as_posix()


def _searched(result: Result) -> list[str]:
    names = [f"{title(result)}: {result.outcome}", f"{result.suite}::{result.name}"]
    causes = [result.cause, result.defect, result.workaround, result.message, result.description]
    return [*names, *causes, *result.details, *result.notes]


def _status(result: Result) -> str:
    """A case that passes because QNN refuses the op, or with no output compared, must not look like support for it."""
    if result.failed:
        return "failed"
    if result.outcome in SKIPS:
        return "xfail" if result.outcome is Outcome.XFAIL else "skipped"
    if result.is_declined:
        return "declined"
    return "passed" if result.outputs else "skipped"


def _status_of_op(result: Result, status: str, op: str) -> str:
    """A graph that passes shows nothing of an op that was folded or fused away before QNN saw it."""
    if status not in ("passed", "declined") or len(result.ops) == 1 or not result.on_backend:
        return status
    if bare_op(op) in result.on_cpu:
        return "declined"
    return "passed" if bare_op(op) in result.on_backend and result.outputs else "skipped"


def _status_of_change(group: ChangeGroup) -> str:
    if group.is_regression:
        return "regression"
    return "improvement" if group.kind in IMPROVEMENTS else "other"


def _packed(value: object) -> str:
    """Base64 has no character that could end the element that holds it."""
    text = json.dumps(value, default=to_record, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode(), 3)).decode()


def _hash(source: str) -> str:
    return base64.b64encode(hashlib.sha256(source.encode(errors="replace")).digest()).decode()


def _template(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")
