"""Progress and the summary: a bar on a terminal, plain lines in a log."""

import signal
import sys
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from qnn_cases.cli import ending_signals
from qnn_cases.outcome import Outcome
from qnn_cases.report.wording import (
    by_cause,
    describe_counts,
    describe_target,
    group_text,
    one_line,
    record_lines,
    title,
)
from qnn_cases.results import Progress, Result, Run, TargetRecord
from qnn_cases.text import counted

if TYPE_CHECKING:
    import rich.progress

_LOG_INTERVAL_SECONDS = 10
# Up to this many results, each gets a line.
_SHORT_RUN = 50


class Reporter(Progress):
    def __init__(self) -> None:
        self._counts: Counter[Outcome] = Counter()
        self._total = 0
        self._down: set[str] = set()
        self._last_line = time.monotonic()
        self._bar: rich.progress.Progress | None = None

    def start(self, targets: Sequence[TargetRecord], versions: Mapping[str, str], total: int) -> None:
        self._total, self._down = total, {target.name for target in targets if target.unavailable}
        click.echo(", ".join(f"{name} {versions[name]}" for name in versions if name.startswith(("qnn", "onnxr"))))
        for target in targets:
            click.secho(describe_target(target), fg="red" if target.unavailable else None)
        if sys.stdout.isatty() and total > 1:
            from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeElapsedColumn
            from rich.progress import Progress as Bar

            columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TextColumn("{task.description}")
            self._bar = Bar(*columns, transient=True, refresh_per_second=4, redirect_stdout=False)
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
        # What is left is quick, and a second Ctrl-C must not cost the reports.
        for number in (signal.SIGINT, *ending_signals()):
            signal.signal(number, signal.SIG_IGN)
        if self._bar:
            self._bar.stop()
            self._bar = None

    def finish(self, run: Run, out: Path) -> None:
        for group in by_cause(result for result in run.results if result.failed and result.target not in self._down):
            heading, _, body = group_text(group).partition("\n")
            click.echo(f"\n{click.style(heading, fg='red', bold=True)}\n{body}")
        click.echo()
        for line in record_lines(run):
            click.echo(line)
        if any("@" in target.name for target in run.targets):
            from qnn_cases.report.diff_text import provider_table

            for line in provider_table(run, out):
                click.echo(line)
        if run.interrupted or len(run.results) < self._total:
            stopped = "Interrupted" if run.interrupted else "Stopped at the first failure"
            click.echo(f"{stopped} after {len(run.results)} of {counted(self._total, 'case')}.")
        elif not self._total:
            click.echo("No case was selected.")
        summary = f"{describe_counts(run.counts)} in {run.seconds:.1f} s. Reports: {one_line(str(out))}"
        click.secho(summary, fg="red" if run.exit_code else "green")

    def name_revived(self, run: Run) -> None:
        """The end of --run-disabled."""
        revived = [result for result in run.results if result.was_disabled and result.actual is Outcome.PASSED]
        click.echo("Disabled cases that now pass:" if revived else "No disabled case passes now.")
        for result in revived:
            click.echo(f"  {title(result)}")

    def _line(self, text: str, colour: str | None) -> None:
        if self._bar:
            self._bar.console.print(text, style=colour, markup=False, highlight=False, emoji=False, soft_wrap=True)
        else:
            click.secho(text, fg=colour)
