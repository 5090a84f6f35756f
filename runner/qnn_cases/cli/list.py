"""`qnn-cases list`."""

import click

import qnn_cases
from qnn_cases.cli import options
from qnn_cases.cli.streams import require_delivery
from qnn_cases.errors import NothingToRunError


@click.command("list")
@options.paths
@options.keywords
@options.tags
def command(paths: tuple[str, ...], keywords: str, tags: tuple[str, ...]) -> None:
    """List variants, one FILE::NAME a line."""
    from qnn_cases.report.wording import one_line

    pass

    variants = qnn_cases.load(paths, keywords=keywords, tags=tags)
    if not variants:
        raise NothingToRunError("No case was selected.")
    click.echo("\n".join(one_line(variant.id) for variant in variants))
    require_delivery()
