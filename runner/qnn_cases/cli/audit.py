"""`qnn-cases audit`."""

import math

import click

from qnn_cases.cli import options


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
@options.jobs
def command(
    paths: tuple[str, ...], keywords: str, tags: tuple[str, ...], backend: str, min_rate: float, jobs: int | None
) -> None:
    """List the backend faults that cases would let through.

    On the CPU alone, it feeds the pass rule the outputs of faulty backends. PATHS are case files, folders or
    FILE::NAME. With none, the built-in suite is audited.
    """
    from qnn_cases.run.pool import Pool

    if math.isnan(min_rate):
        raise click.BadParameter("nan is not a percentage.", param_hint="'--min-rate'")
    with Pool() as pool:
        from qnn_cases.audit.driver import assumed_target, audit_variants
        from qnn_cases.audit.summary import Summary
        from qnn_cases.load.discovery import load_selected
        from qnn_cases.results import EXIT_NOTHING_RAN
        from qnn_cases.run.driver import checked
        from qnn_cases.text import printable

        target, loaded = assumed_target(backend), load_selected(paths, keywords, tags)
        variants = checked(pool, loaded.variants, loaded.problems, jobs)
        if not variants:
            click.echo("No case was found.", err=True)
            raise SystemExit(EXIT_NOTHING_RAN)
        summary = Summary(variants, audit_variants(pool, variants, target), min_rate)
    click.echo(printable("\n".join(summary.lines()).lstrip("\n")))
    raise SystemExit(summary.exit_code)
