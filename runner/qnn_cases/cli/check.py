"""`qnn-cases check`."""

import click

from qnn_cases.cli import options
from qnn_cases.text import counted


@click.command("check")
@options.paths
def command(paths: tuple[str, ...]) -> None:
    """Validate case files, without a backend."""
    from qnn_cases.run.pool import Pool

    with Pool() as pool:
        from qnn_cases.results import EXIT_NOTHING_RAN
        from qnn_cases.run.driver import load_checked

        variants = load_checked(pool, paths)
    if not variants:
        click.echo("No case was found.", err=True)
        raise SystemExit(EXIT_NOTHING_RAN)
    files = {variant.path for variant in variants}
    click.echo(f"{counted(len(variants), 'variant')} in {counted(len(files), 'file')}: no errors.")
