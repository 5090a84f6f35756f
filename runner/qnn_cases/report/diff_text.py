"""A comparison in words: for the terminal, as Markdown for a pull request, and as a table across providers."""

from collections.abc import Iterator
from pathlib import Path

from qnn_cases.report.diff import ChangeGroup, History, RunDifference, Side, VariantChange, histories, provider_series
from qnn_cases.report.diff_change import IMPROVEMENTS, REGRESSIONS, ChangeKind, state
from qnn_cases.report.markdown import escape_within, table
from qnn_cases.report.wording import describe_target, one_line, title, variant_title
from qnn_cases.results import Result, Run
from qnn_cases.targets import without_provider
from qnn_cases.text import and_more, command_line, counted, shorten, some_of

_MOST_REGRESSIONS, _MOST_OTHERS, _MOST_TARGETS, _MOST_HISTORIES = 30, 3, 12, 200
_NAME, _SENTENCE = 120, 300
# A GitHub comment holds 65,536 characters.
_MARKDOWN_CHARACTERS = 60_000


def text_lines(difference: RunDifference, everything: bool = False) -> Iterator[str]:
    for label, side in (("old", difference.old), ("new", difference.new)):
        versions, *targets = side_lines(side)
        yield f"{label}: {versions}"
        yield from (f"     {line}" for line in targets)
    for group in difference.groups:
        yield f"\n{one_line(group_heading(group))}"
        for cause in group.causes:
            if cause.explanation:
                yield f"  {one_line(cause.explanation)}"
            listed = cause.changes if everything else cause.changes[: _most_listed(group)]
            for change in listed:
                yield f"    {title(change.result)}\n        {one_line(shorten(change.description, _SENTENCE))}"
            if len(listed) < len(cause.changes):
                yield f"    {and_more(len(cause.changes) - len(listed))}, which --all lists"
    yield ""
    yield from map(one_line, closing_lines(difference))
    yield f"{diff_verdict(difference)}."


def markdown(difference: RunDifference) -> str:
    """What does not fit is left out from the end, where the changes matter least."""
    blocks = [f"## qnn-cases diff: {diff_verdict(difference).lower()}"]
    for label, side in (("Old", difference.old), ("New", difference.new)):
        blocks.append(f"**{label}:** {escape_within('; '.join(side_lines(side)), 3 * _SENTENCE)}")
    blocks += [escape_within(line, _SENTENCE) for line in closing_lines(difference)[-_MOST_TARGETS:]]
    room = _MARKDOWN_CHARACTERS - sum(map(len, blocks))
    for at, group in enumerate(difference.groups):
        section = "\n\n".join(_markdown_group(group))
        room -= len(section) + 2
        if room < 0:
            blocks.append(f"{counted(len(difference.groups) - at, 'more group')} not shown, for want of room.")
            break
        blocks.append(section)
    return "\n\n".join(blocks) + "\n"


def provider_table(run: Run, out: Path) -> Iterator[str]:
    """Where each changed variant broke or was fixed, for a run on several providers."""
    for names in provider_series(run):
        target, found = without_provider(names[0]), histories(run, names)
        if not found:
            yield f"No case broke or was fixed from one provider to the next on {target}.\n"
            continue
        broken = sum(history.broke for history in found)
        yield f"On {target}, {counted(broken, 'case')} broke and {len(found) - broken:,} only improved:"
        rows = [["", *(name.partition("@")[2] for name in names)], *map(_history_row, found[:_MOST_HISTORIES])]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            yield f"  {'  '.join(map(str.ljust, row, widths))}".rstrip()
        if len(found) > _MOST_HISTORIES:
            yield f"  {and_more(len(found) - _MOST_HISTORIES)}"
        words = ["qnn-cases", "diff", str(out), str(out), "--old-target", names[0], "--new-target", names[-1]]
        yield f"By cause: {one_line(command_line(words))}\n"


def _history_row(history: History) -> list[str]:
    result = next(result for result in history.results if result)
    cells = map(_history_cell, history.results, [None, *history.kinds])
    return [variant_title(result), *map(one_line, cells)]


def _history_cell(result: Result | None, kind: ChangeKind | None) -> str:
    accuracy = {ChangeKind.LOST_ACCURACY: "less accurate", ChangeKind.GAINED_ACCURACY: "more accurate"}
    words = accuracy[kind] if kind in accuracy else state(result)
    if kind in REGRESSIONS:
        return f"BROKE: {words}"
    return f"fixed: {words}" if kind in IMPROVEMENTS else words


def _markdown_group(group: ChangeGroup) -> Iterator[str]:
    yield f"### {escape_within(group_heading(group), _SENTENCE)}"
    for cause in group.causes[:_MOST_REGRESSIONS]:
        listed = cause.changes[: _most_listed(group)]
        if cause.explanation:
            yield escape_within(cause.explanation, _SENTENCE)
        yield table(["case", "change"], map(_markdown_row, listed))
        if len(listed) < len(cause.changes):
            yield f"{and_more(len(cause.changes) - len(listed)).capitalize()}."
    if len(group.causes) > _MOST_REGRESSIONS:
        yield f"{counted(len(group.causes) - _MOST_REGRESSIONS, 'more cause')} not shown."


def _markdown_row(change: VariantChange) -> list[str]:
    return [escape_within(title(change.result), _NAME), escape_within(change.description, _SENTENCE)]


def _most_listed(group: ChangeGroup) -> int:
    return _MOST_REGRESSIONS if group.is_regression or not group.causes[0].explanation else _MOST_OTHERS


def group_heading(group: ChangeGroup) -> str:
    changes = group.changes
    ops = some_of(dict.fromkeys(op for change in changes for op in change.result.ops))
    heading = f"{group.kind.value}: {ops}" if ops else group.kind.value
    return f"{heading} ({len(changes):,}){' [regression]' if group.is_regression else ''}"


def side_lines(side: Side) -> list[str]:
    targets = [target for target in side.run.targets if target.name in side.targets]
    versions = {name: version for name, version in side.run.versions.items() if "onnxruntime" in name}
    if providers := dict.fromkeys(target.provider for target in targets if target.provider):
        versions["onnxruntime-qnn"] = ", ".join(providers)
    line = one_line(", ".join(f"{name} {version}" for name, version in versions.items()))
    return [line, *map(describe_target, targets)]


def closing_lines(difference: RunDifference) -> list[str]:
    totals = f"{counted(difference.compared, 'result')} ran in both."
    if difference.with_outputs:
        agreeing = f"{difference.same_bits:,} agree bit for bit"
        totals += f" Of {difference.with_outputs:,} with outputs on both sides, {agreeing}."
    return [*(f"{gap} [regression]" for gap in difference.gaps), *difference.notes, totals]


def diff_verdict(difference: RunDifference) -> str:
    return counted(difference.regressions, "regression") if difference.regressions else "No regression"
