"""Progress and the summary: a bar on a terminal, plain lines in a log."""

import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

import click

from qnn_cases.report.failure_text import failure_text, one_line, title
from qnn_cases.results import ERRORS, FAILURES, SKIPS, Result, Run
from qnn_cases.targets import Target
from qnn_cases.text import counted

_LOG_INTERVAL_SECONDS = 10
# Up to this many results, each gets a line.
_SHORT_RUN = 50


def describe_target(target: Target) -> str:
    if target.unavailable:
        return one_line(f"{target.name} is unavailable: {target.unavailable}")
    if not target.is_qnn:
        return "ort: the CPU provider, optimized. QNN placement, qnn_ops and an unconditional xfail do not apply"
    kind = "simulator" if target.simulator else "device" if target.is_device else "QNN's CPU backend"
    arch = f" as {target.arch}" if target.arch and not target.name.endswith(target.arch) else ""
    return f"{target.name}: {kind}{arch}, QNN SDK {target.sdk or 'unknown'}"


def describe_counts(counts: Counter[str]) -> str:
    failed = {outcome: counts[outcome] for outcome in (*FAILURES, *ERRORS) if counts[outcome]}
    parts = [f"{counts['passed']} passed", f"{sum(failed.values())} failed"]
    if failed:
        parts[-1] += f" ({', '.join(f'{count} {outcome}' for outcome, count in failed.items())})"
    return ", ".join([*parts, *(f"{counts[outcome]} {outcome}" for outcome in SKIPS if counts[outcome])])


class Reporter:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._total = 0
        self._down: set[str] = set()
        self._last_line = time.monotonic()
        self._bar: Any = None

    def start(self, targets: list[Target], versions: dict[str, str], total: int) -> None:
        self._total, self._down = total, {target.name for target in targets if target.unavailable}
        click.echo(", ".join(f"{name} {versions[name]}" for name in versions if name.startswith(("qnn", "onnxr"))))
        for target in targets:
            click.secho(describe_target(target), fg="red" if target.unavailable else None)
        if sys.stdout.isatty() and total > 1:
            from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

            columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TextColumn("{task.description}")
            self._bar = Progress(*columns, transient=True, refresh_per_second=4, redirect_stdout=False)
            self._bar.add_task("", total=total)
            self._bar.start()

    def advance(self, result: Result) -> None:
        self._counts[result.outcome] += 1
        if result.target not in self._down and (result.failed or self._total <= _SHORT_RUN):
            self._line(f"{result.outcome:<10} {title(result)}", "red" if result.failed else None)
        if self._bar:
            self._bar.update(self._bar.task_ids[0], advance=1, description=describe_counts(self._counts))
        elif time.monotonic() - self._last_line > _LOG_INTERVAL_SECONDS:
            self._last_line = time.monotonic()
            click.echo(f"[{self._counts.total()}/{self._total}] {describe_counts(self._counts)}")

    def stop(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def finish(self, run: Run, out: Path) -> None:
        for result in run.results:
            if result.failed and result.target not in self._down:
                heading, _, body = failure_text(result).partition("\n")
                click.echo(f"\n{click.style(heading, fg='red', bold=True)}\n{body}")
        click.echo()
        if run.interrupted or len(run.results) < self._total:
            stopped = "Interrupted" if run.interrupted else "Stopped at the first failure"
            click.echo(f"{stopped} after {len(run.results)} of {counted(self._total, 'case')}.")
        elif not self._total:
            click.echo("No case was selected.")
        summary = f"{describe_counts(run.counts)} in {run.seconds:.1f} s. Reports: {one_line(str(out))}"
        click.secho(summary, fg="red" if run.exit_code else "green")

    def name_revived(self, run: Run) -> None:
        """The end of --run-disabled."""
        revived = [result for result in run.results if result.was_disabled and result.outcome in ("passed", "xpass")]
        click.echo("Disabled cases that now pass:" if revived else "No disabled case passes now.")
        for result in revived:
            click.echo(f"  {title(result)}")

    def _line(self, text: str, colour: str | None) -> None:
        if self._bar:
            self._bar.console.print(text, style=colour, markup=False, highlight=False, emoji=False, soft_wrap=True)
        else:
            click.secho(text, fg=colour)
