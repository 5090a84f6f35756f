"""`qnn-cases bug`."""

from typing import Any

import click

from qnn_cases.cli import options, shrink
from qnn_cases.cli.streams import require_delivery
from qnn_cases.text import printable


# It shrinks the case first, so it takes what `shrink` takes.
@click.command("bug", params=[option for option in shrink.command.params if option.name != "provider"])
@options.provider
def command(**flags: Any) -> None:
    """Print a bug report on a failing case, in Markdown, with a script that shows the fault."""
    from qnn_cases.tools.bug.driver import bug_report

    report = bug_report(**flags, say=lambda line: click.echo(printable(line), err=True))
    click.echo(report.text.encode(), nl=False)
    require_delivery()
    raise SystemExit(report.exit_code)
