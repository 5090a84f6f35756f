"""`qnn-cases audit`."""

import click

from qnn_cases.cli import options
from qnn_cases.errors import NothingToRunError


@click.command("audit")
@options.paths
@options.keywords
@options.tags
@click.option(
    "--backend",
    default="htp:v73",
    show_default=True,
    metavar="TARGET",
    help="Whose tolerances and `when` apply. It is not started.",
)
@click.option(
    "--min-rate",
    type=options.Number(0, 100),
    default=98,
    show_default=True,
    metavar="PERCENT",
    help="Exit 1 if fewer of the faults are caught.",
)
@click.option(
    "--min-fine-rate",
    type=options.Number(0, 100),
    default=0,
    show_default=True,
    metavar="PERCENT",
    help="Exit 1 if fewer of any one kind of fine fault are caught. Above 0, the missed ones are listed.",
)
@options.jobs
def command(
    paths: tuple[str, ...],
    keywords: str,
    tags: tuple[str, ...],
    backend: str,
    min_rate: float,
    min_fine_rate: float,
    jobs: int | None,
) -> None:
    """List the backend faults that cases would let through.

    On the CPU alone, it feeds the pass rule the outputs of faulty backends. PATHS are case files, folders or
    FILE::NAME. With none, the built-in suite is audited.
    """
    from qnn_cases.workers.pool import Pool

    with Pool() as pool:
        from qnn_cases.driver.checking import checked
        from qnn_cases.known.record import Record
        from qnn_cases.targets import assumed_target
        from qnn_cases.text import printable
        from qnn_cases.tools.audit.driver import audit_variants
        from qnn_cases.tools.audit.summary import Summary

        target, loaded = assumed_target(backend), Record().load(paths, keywords, tags)
        variants = checked(pool, loaded, jobs)
        if not variants:
            raise NothingToRunError("No case was found.")
        summary = Summary(variants, audit_variants(pool, variants, target), min_rate, min_fine_rate)
    click.echo(printable("\n".join(summary.lines()).lstrip("\n")))
    raise SystemExit(summary.exit_code)
