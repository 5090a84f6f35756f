"""`qnn-cases export`."""

from pathlib import Path

import click

from qnn_cases.cli import options
from qnn_cases.outcome import ExitCode
from qnn_cases.text import counted, printable


@click.command("export")
@options.paths
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The folder to write the tests into.")
@options.keywords
@options.tags
@click.option("--backend", default="htp", metavar="TARGET", help="What `when` and tolerances go by.  [default: htp]")
@options.provider
@options.backend_path
@click.option("--force", is_flag=True, help="Overwrite files.")
def command(
    paths: tuple[str, ...],
    out: Path,
    keywords: str,
    tags: tuple[str, ...],
    backend: str,
    backend_path: Path | None,
    force: bool,
) -> None:
    """Write cases as ONNX test folders, for onnx_test_runner.

    PATHS are case files, folders or FILE::NAME. With none, the built-in suite is exported.
    """
    from qnn_cases.workers.pool import Pool

    with Pool() as pool:
        pass
        pass
        from qnn_cases.driver.checking import checked
        from qnn_cases.driver.supervisor import started
        from qnn_cases.known.record import Record
        from qnn_cases.targets import one_target
        from qnn_cases.tools.export.driver import account, export_variants

        target = one_target(backend, backend_path)
        variants = checked(pool, Record().load(paths, keywords, tags))
        target = started(pool.workers[0], target)
        outcomes = export_variants(pool, variants, target, out, force)
    for line in account(outcomes):
        click.echo(printable(line))
    written = sum(bool(exported.files) for _, exported in outcomes)
    click.echo(printable(f"Wrote {written:,} of {counted(len(outcomes), 'case')} for {target.name} to {out}."))
    if written:
        click.echo("The layout cannot hold placement: onnx_test_runner passes a test that fell back to the CPU.")
    if any(exported.failed for _, exported in outcomes):
        raise SystemExit(ExitCode.FAILED)
    raise SystemExit(ExitCode.OK if written else ExitCode.NOTHING_RAN)
