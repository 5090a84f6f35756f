"""Results and runs in the words that the terminal and every report use."""

from collections import Counter
from collections.abc import Iterable
from pathlib import PureWindowsPath

from qnn_cases.outcome import ERRORS, FAILURES, SKIPS, Change, ExitCode, Outcome
from qnn_cases.results import Result, Run, TargetRecord
from qnn_cases.targets import without_provider
from qnn_cases.text import and_more, counted, printable, shorten

_VERDICTS = {
    ExitCode.OK: "all as expected",
    ExitCode.FAILED: "failed",
    ExitCode.USAGE: "a case is invalid",
    ExitCode.UNAVAILABLE: "a backend is unavailable",
    ExitCode.NOTHING_RAN: "nothing ran",
    ExitCode.INTERRUPTED: "interrupted, so results are missing",
}


_LINE_CHARACTERS = 2_000
_LINES = 100
_MOST_CHANGES = 100
_MOST_ALIKE = 20


def warnings_of(run: Run) -> list[str]:
    stop = f"It stopped at the first failure, so {counted(run.not_reached, 'case')} did not run."
    return [stop] if run.not_reached else []


def verdict(run: Run) -> str:
    return _VERDICTS[run.exit_code]


def describe_target(target: TargetRecord) -> str:
    if target.unavailable:
        return one_line(f"{target.name} is unavailable: {target.unavailable}")
    if target.name == "ort":
        return "ort: the CPU provider, optimized. QNN placement, qnn_ops and an unconditional xfail do not apply"
    name = without_provider(target.name)
    kind = "simulator" if target.simulator else "QNN's CPU backend" if name == "cpu" else "device"
    arch = f" as {target.arch}" if target.arch and not name.endswith(target.arch) else ""
    advice = f". {target.advice}" if target.advice else ""
    return one_line(f"{target.name}: {kind}{arch}, QNN SDK {target.sdk or 'unknown'}{_sdk_place(target)}{advice}")


def _sdk_place(target: TargetRecord) -> str:
    """Said only where it is not plain: for someone's own build, and for libraries from elsewhere."""
    if not (target.library and target.provider_library):
        return ""
    if PureWindowsPath(target.library).parent != PureWindowsPath(target.provider_library).parent:
        return f" from {target.library}"
    return " from beside the provider's library" if "+" in target.provider else ""


def target_lines(run: Run) -> list[str]:
    return [describe_target(target) for target in run.targets]


def describe_counts(counts: Counter[Outcome]) -> str:
    failed = {outcome: counts[outcome] for outcome in (*FAILURES, *ERRORS) if counts[outcome]}
    parts = [f"{counts[Outcome.PASSED]} passed", f"{sum(failed.values())} failed"]
    if failed:
        parts[-1] += f" ({', '.join(f'{count} {outcome}' for outcome, count in failed.items())})"
    return ", ".join([*parts, *(f"{counts[outcome]} {outcome}" for outcome in SKIPS if counts[outcome])])


def record_lines(run: Run) -> list[str]:
    """Which targets had no record of their own, and what is better or otherwise there than in the nearest."""
    baselines = Counter((result.target, result.baseline) for result in run.results if result.baseline)
    lines = [
        one_line(f"{counted(count, 'result')} on {target} had no record, and failed only if worse than {baseline}.")
        for (target, baseline), count in baselines.items()
    ]
    for change, heading in ((Change.IMPROVED, "Improved"), (Change.OTHER, "Changed, and no worse")):
        changed = [result for result in run.results if result.change is change and not result.failed]
        if changed:
            lines.append(f"{heading} ({len(changed):,}):")
            lines += [f"  {title(result)}: {_change(result)}" for result in changed[:_MOST_CHANGES]]
        if len(changed) > _MOST_CHANGES:
            lines.append(f"  {and_more(len(changed) - _MOST_CHANGES)}, which have `change` in results.json")
    return lines


def _change(result: Result) -> str:
    if result.takes_more and result.outcome is Outcome.PASSED:
        return "the backend takes more of it, and is right"
    return f"{result.actual}, where the record has {result.recorded}"


def version_line(run: Run) -> str:
    return "; ".join(f"{name} {version}" for name, version in run.versions.items())


def title(result: Result) -> str:
    return variant_title(result) + (one_line(f" on {result.target}") if result.target else "")


def variant_title(result: Result) -> str:
    # A Windows path splits at both kinds of slash, so results read the same wherever they were made.
    return one_line(f"{PureWindowsPath(result.file).name}::{result.name}")


def one_line(text: str) -> str:
    return printable(shorten(text, _LINE_CHARACTERS)).replace("\n", "\\n")


def by_cause(failed: Iterable[Result]) -> list[list[Result]]:
    """In the order of their first members. Without a named cause, only failures that read the same go together."""
    groups: dict[tuple[object, ...], list[Result]] = {}
    for result in failed:
        # The details of a crash have addresses in them.
        unnamed = (tuple(result.ops), result.message, *([] if result.outcome is Outcome.CRASH else result.details))
        key = (result.defect or result.cause,) if result.cause else unnamed
        groups.setdefault((result.outcome, *key), []).append(result)
    return list(groups.values())


def group_text(group: list[Result]) -> str:
    """The first failure in full, and the others of its cause by name."""
    first, *others = group
    lines = [failure_text(first)]
    if others:
        lines.append(f"  the same cause fails {len(others):,} more:")
        lines += [f"    {title(result)}" for result in others[:_MOST_ALIKE]]
    if len(others) > _MOST_ALIKE:
        lines.append(f"    {and_more(len(others) - _MOST_ALIKE)}, which are in results.json")
    return "\n".join(lines)


def failure_text(result: Result) -> str:
    lines = [f"--> {result.file}:{result.line}:{result.column}"] if result.line else []
    lines += [result.message, *result.details[:_LINES], *(f"note: {note}" for note in result.notes)]
    labelled = {"link:     ": result.link, "artifacts:": result.artifacts, "rerun:    ": result.rerun}
    lines += [f"{label} {text}" for label, text in labelled.items() if text]
    body = (f"  {printable(part)}" for line in lines for part in shorten(line, _LINE_CHARACTERS).split("\n"))
    return "\n".join([f"FAILED {title(result)}: {result.outcome}", *body])
