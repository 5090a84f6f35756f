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
    from qnn_cases.files import write_atomically
    from qnn_cases.ownership import foreign_file_error, is_support_page, may_replace
    from qnn_cases.report.merge import read_merged
    from qnn_cases.report.support import pages
    from qnn_cases.text import printable

    texts = pages(read_merged(results), results, out)
    for name in texts:
        if not may_replace(out / name, is_support_page):
            raise foreign_file_error(out / name, "support")
    for name, text in texts.items():
        write_atomically(out / name, text.encode())
        click.echo(printable(f"Wrote {out / name}."))
