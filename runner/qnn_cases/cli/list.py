"""`qnn-cases list`."""

import click

from qnn_cases.cli import options
from qnn_cases.streams import require_delivery


@click.command("list")
@options.paths
@options.keywords
@options.tags
def command(paths: tuple[str, ...], keywords: str, tags: tuple[str, ...]) -> None:
    """List variants, one FILE::NAME a line."""
    from qnn_cases.load.discovery import load_selected
    from qnn_cases.report.failure_text import one_line
    from qnn_cases.results import EXIT_NOTHING_RAN

    variants = load_selected(paths, keywords, tags).valid()
    if not variants:
        click.echo("No case was selected.", err=True)
        raise SystemExit(EXIT_NOTHING_RAN)
    click.echo("\n".join(one_line(variant.id) for variant in variants))
    require_delivery()
