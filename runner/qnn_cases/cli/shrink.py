"""`qnn-cases shrink`."""

from pathlib import Path
from typing import Any

import click

from qnn_cases.cli import options
from qnn_cases.cli.streams import require_delivery
from qnn_cases.text import printable


@click.command("shrink")
@click.argument("case", metavar="FILE::NAME")
@click.option("--backend", metavar="TARGET", help="The one that the case fails on.  [default: htp]")
@options.provider
@options.backend_path
@click.option(
    "--seconds", type=options.DURATION, default=300, show_default=True, metavar="N", help="Stop after this long."
)
@click.option(
    "--timeout",
    type=options.DURATION,
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="For each attempt, if the case sets none.",
)
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    default="qnn-shrunk",
    show_default=True,
    help="The folder for any tensors that are too large to print.",
)
def command(**flags: Any) -> None:
    """Reduce a failing case while it fails in the same way, and print it."""
    from qnn_cases.tools.shrink.driver import shrink

    shrunk = shrink(**flags, say=lambda line: click.echo(printable(line), err=True))
    click.echo(shrunk.text.encode(), nl=False)
    require_delivery()
    raise SystemExit(shrunk.exit_code)
