"""`qnn-cases export`."""

from pathlib import Path
from typing import Any

import click

from qnn_cases.cli import options
from qnn_cases.text import counted, printable


@click.command("export")
@options.paths
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The folder to write the tests into.")
@options.keywords
@options.tags
@click.option("--backend", default="htp", metavar="TARGET", help="What `when` and tolerances go by.  [default: htp]")
@options.backend_path
@click.option("--force", is_flag=True, help="Overwrite files.")
def command(**flags: Any) -> None:
    """Write cases as ONNX test folders, for onnx_test_runner.

    PATHS are case files, folders or FILE::NAME. With none, the built-in suite is exported.
    """
    from qnn_cases.run.pool import Pool

    with Pool() as pool:
        from qnn_cases.interchange.console import one_target, started
        from qnn_cases.interchange.export import account, export_variants
        from qnn_cases.results import EXIT_FAILED, EXIT_NOTHING_RAN
        from qnn_cases.run.driver import load_checked

        target = one_target(flags["backend"], flags["backend_path"])
        variants = load_checked(pool, flags["paths"], flags["keywords"], flags["tags"])
        target = started(pool.workers[0], target)
        outcomes = export_variants(pool, variants, target, flags["out"], flags["force"])
    for line in account(outcomes):
        click.echo(printable(line))
    written = sum(bool(exported.files) for _, exported in outcomes)
    click.echo(printable(f"Wrote {written:,} of {counted(len(outcomes), 'case')} for {target.name} to {flags['out']}."))
    if written:
        click.echo("The layout cannot hold placement: onnx_test_runner passes a test that fell back to the CPU.")
    if any(exported.failed for _, exported in outcomes):
        raise SystemExit(EXIT_FAILED)
    raise SystemExit(0 if written else EXIT_NOTHING_RAN)
