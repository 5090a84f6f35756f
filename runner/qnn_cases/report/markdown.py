"""Markdown: its blocks, and a bounded summary of a run for a CI job page."""

import re
import shlex
from collections import Counter
from collections.abc import Iterable, Sequence

from qnn_cases.outcome import ERRORS, Outcome
from qnn_cases.report.wording import describe_counts, one_line, target_lines, verdict, version_line, warnings_of
from qnn_cases.results import Result, Run
from qnn_cases.text import counted, printable, some_of

# Everything that starts inline markup, HTML, an entity, a cell, math, an emoji or a mention.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$:@#!]|^[-+=]|(?<=\d)[.)](?= |$)|(?<=www)\.", re.IGNORECASE)
# Together these keep the summary under the 65,536 characters of a GitHub comment, even if each one needs escaping.
_MOST_TARGETS, _MOST_OPS, _MOST_FAILURES = 16, 15, 40
_LABEL, _NAME, _SENTENCE = 60, 120, 300


def escape(text: str) -> str:
    """Return `text` as one line that Markdown shows literally, in a table cell too."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are Markdown already. With no rows, there is no table."""
    lines = [f"| {' | '.join(cells)} |" for cells in (headings, ["---"] * len(headings), *rows)]
    return "\n".join(lines) if len(lines) > 2 else ""


def fenced(text: str, language: str = "") -> str:
    """A block that nothing in the text can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{printable(text).rstrip()}\n{fence}"


def code_block(command: list[str]) -> str:
    # Unlike a fence, an indent cannot be closed by what is inside it. The quoting is the same on every platform.
    return f"    {one_line(shlex.join(command))}"


def target_list(names: Iterable[str]) -> str:
    return escape(", ".join(name.removeprefix("htp:") for name in sorted(set(names))))


def markdown_summary(run: Run) -> str:
    failed = [result for result in run.results if result.failed]
    blocks = [
        f"## qnn-cases: {verdict(run)}",
        f"{describe_counts(run.counts)}.",
        *warnings_of(run),
        *_targets(run),
        *(_failures(failed) if failed else []),
        escape_within(version_line(run), _SENTENCE),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _targets(run: Run) -> list[str]:
    counts = {target.name: Counter[str]() for target in run.targets}
    for result in run.results:
        if result.target in counts:
            counts[result.target]["failed" if result.failed else result.outcome] += 1
    columns = ("passed", "failed", "xfail", "disabled", "skipped")
    rows = [
        [escape_within(line, _SENTENCE), *(f"{counts[target.name][column]:,}" for column in columns)]
        for target, line in zip(run.targets, target_lines(run), strict=True)
    ]
    return [table(["target", *columns], rows[:_MOST_TARGETS]), _left_out(len(rows) - _MOST_TARGETS, "more target")]


def _failures(failed: list[Result]) -> list[str]:
    """A named cause takes one row, and so does a case that fails alike on several targets. Errors come first."""
    alike: dict[tuple[object, ...], list[Result]] = {}
    for result in sorted(failed, key=lambda result: result.outcome not in ERRORS):
        key = (result.defect or result.cause,) if result.cause else (result.suite, result.name)
        alike.setdefault((result.outcome, *key), []).append(result)
    groups = list(alike.values())
    return [
        "### Failures",
        _by_op(failed) if len(groups) > _MOST_FAILURES else "",
        table(["case", "targets", "outcome", "cause"], [_failure_row(group) for group in groups[:_MOST_FAILURES]]),
        _left_out(sum(map(len, groups[_MOST_FAILURES:])), "more failure"),
    ]


def _failure_row(group: list[Result]) -> list[str]:
    first = group[0]
    # The backend's own reason is the first line of the explanation; an accuracy failure has a table there.
    reason = first.details[:1] if first.outcome in (Outcome.ASSIGNMENT, Outcome.COMPILE, Outcome.RUN) else []
    causes = first.fallbacks if first.outcome is Outcome.ASSIGNMENT else first.culprits
    reason = [first.cause] if first.cause else [found.cause for found in causes[:1]] or reason
    cases = some_of(dict.fromkeys(f"{result.suite}::{result.name}" for result in group), 1)
    return [
        escape_within(cases, _NAME),
        escape_within(", ".join(dict.fromkeys(result.target for result in group)), _LABEL),
        first.outcome,
        escape_within(" - ".join([first.message, *reason]), _SENTENCE),
    ]


def _by_op(failed: list[Result]) -> str:
    counts = Counter(op for result in failed for op in result.ops)
    ops = ", ".join(f"{escape_within(op, _LABEL)} ({count:,})" for op, count in counts.most_common(_MOST_OPS))
    return f"Most are in {ops}." if ops else ""


def _left_out(number: int, noun: str) -> str:
    return f"{counted(number, noun)} not shown. The HTML report has everything." if number > 0 else ""


def escape_within(text: str, limit: int) -> str:
    shown = printable(text[: limit + 1])
    return escape(shown if len(shown) <= limit else f"{shown[: limit - 1]}…")
