"""`qnn-cases check`."""

import click

import qnn_cases
from qnn_cases.cli import options
from qnn_cases.errors import NothingToRunError
from qnn_cases.text import counted


@click.command("check")
@options.paths
def command(paths: tuple[str, ...]) -> None:
    """Validate case files, without a backend."""
    variants = qnn_cases.check(paths)
    if not variants:
        raise NothingToRunError("No case was found.")
    files = {variant.path for variant in variants}
    click.echo(f"{counted(len(variants), 'variant')} in {counted(len(files), 'file')}: no errors.")
