"""`qnn-cases support`."""

from pathlib import Path

import click

from qnn_cases.cli import options


@click.command("support")
@click.argument("results", nargs=-1, type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The folder for the two pages.")
@options.known
def command(results: tuple[Path, ...], out: Path, known: Path | None) -> None:
    """Write support.md and defects.md, from the suite's record or from the results of runs.

    RESULTS are results.json files, or the folders that hold them. With none, the pages show every release and target
    in the built-in suite's record of known results.
    """
    if results and known:
        raise click.UsageError("Give RESULTS or --known: the pages come from runs or from the record.")
    from qnn_cases.files import write_atomically
    from qnn_cases.ownership import foreign_file_error, is_support_page, may_replace
    from qnn_cases.text import printable
    from qnn_cases.tools.support import pages_of_record, pages_of_results

    texts = pages_of_results(results, out) if results else pages_of_record(known, out)
    for name in texts:
        if not may_replace(out / name, is_support_page):
            raise foreign_file_error(out / name, "support")
    for name, text in texts.items():
        write_atomically(out / name, text.encode())
        click.echo(printable(f"Wrote {out / name}."))
