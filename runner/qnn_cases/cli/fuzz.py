"""`qnn-cases fuzz`."""

from pathlib import Path
from typing import Any

import click

from qnn_cases.cli import options
from qnn_cases.resources import SUITE_FOLDER
from qnn_cases.text import printable

_DEFAULT_SECONDS = 60


@click.command("fuzz")
@click.option("--op", metavar="OPS", help="Comma-separated: Conv,Resize.  [default: all]")
@options.backend
@options.providers
@options.backend_path
@click.option(
    "--seconds", type=options.DURATION, metavar="N", help=f"Search for this long.  [default: {_DEFAULT_SECONDS}]"
)
@click.option("--count", type=click.IntRange(1), metavar="N", help="Generate this many graphs instead.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed and count give the same findings.")
@click.option(
    "--known",
    metavar="PATH",
    multiple=True,
    help="Leave out what this case file or folder marks xfail or has on record. More paths may follow it.",
)
@click.argument("more_known", metavar="", nargs=-1)
@click.option(
    "--mutate",
    metavar="[PATH]",
    multiple=True,
    is_flag=False,
    flag_value=str(SUITE_FOLDER),
    help="Make half of the graphs out of these cases, or out of the built-in suite's. Repeat it for more paths.",
)
@click.option(
    "--timeout",
    type=options.DURATION,
    default=10,
    show_default=True,
    metavar="SECONDS",
    help="After this a graph hangs.",
)
@options.jobs
@click.option("--out", type=click.Path(path_type=Path), required=True, help="Gets a case file for each finding.")
def command(**flags: Any) -> None:
    """Search generated graphs for defects, and write each as a small case.

    With --provider OLD,NEW it writes only what got worse. Exits with 1 if it finds any.
    """
    if flags["seconds"] and flags["count"]:
        raise click.UsageError("Give --seconds or --count, not both.")
    more_known = flags.pop("more_known")
    if more_known and not flags["known"]:
        raise click.UsageError(f"Got unexpected extra argument ({more_known[0]}).")
    flags["seconds"] = None if flags["count"] else flags["seconds"] or _DEFAULT_SECONDS
    flags["known"] += more_known
    from qnn_cases.tools.fuzz.driver import fuzz

    raise SystemExit(fuzz(**flags, say=lambda line: click.echo(printable(line))))
