"""`qnn-cases debug`."""

from pathlib import Path

import click

from qnn_cases.cli import options
from qnn_cases.outcome import ExitCode
from qnn_cases.text import printable


@click.command("debug")
@click.argument("case", metavar="FILE::NAME")
@click.option("--backend", metavar="TARGET", help="The one to run it on.  [default: htp]")
@options.provider
@options.backend_path
@click.option("--verbose", is_flag=True, help="Print the provider's and the SDK's own log.")
def command(case: str, backend: str | None, backend_path: Path | None, verbose: bool) -> None:
    """Run one case in this very process, for a debugger.

    There is no timeout, native code writes straight to the terminal, and a disabled case runs too:

    gdb --args python -m qnn_cases debug FILE::NAME
    """
    from qnn_cases.driver.in_process import prepared_job
    from qnn_cases.evaluate.trial import evaluate
    from qnn_cases.report.wording import describe_target
    from qnn_cases.results import TargetRecord

    job = prepared_job(case, backend, backend_path, verbose)
    click.echo(describe_target(TargetRecord.of(job.target)))
    failures = evaluate(job).failures
    for failure in failures:
        click.echo(printable(f"{failure.outcome}: {failure.message}"))
    if not failures:
        # Some fallbacks show only in the log, which nothing reads here.
        click.echo("It ran to the end, and nothing was seen to be wrong. `qnn-cases run` gives the verdict.")
    raise SystemExit(ExitCode.FAILED if failures else ExitCode.OK)
