"""`qnn-cases support`."""

from pathlib import Path

import click


@click.command("support")
@click.argument("results", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The folder for the two pages.")
def command(results: tuple[Path, ...], out: Path) -> None:
    """Write support.md and defects.md from the results of runs.

    RESULTS are results.json files, or the folders that hold them.
    """
    from qnn_cases.report.merge import read_merged
    from qnn_cases.report.support import pages
    from qnn_cases.run.output import write_atomically
    from qnn_cases.text import printable

    for name, text in pages(read_merged(results), results, out).items():
        write_atomically(out / name, text.encode())
        click.echo(printable(f"Wrote {out / name}."))
