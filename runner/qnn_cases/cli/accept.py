"""`qnn-cases accept`."""

from pathlib import Path

import click

from qnn_cases.cli import options
from qnn_cases.outcome import ExitCode
from qnn_cases.text import printable


@click.command("accept")
@click.argument("results", nargs=-1, required=True, type=click.Path(path_type=Path))
@options.keywords
@click.option("--defect", default="", metavar="ID", help="Record what is worse under this defect of the list.")
@click.option("--reason", default="", metavar="TEXT", help="Record what is worse under a new defect that says this.")
@click.option(
    "--unsupported", is_flag=True, help="Record refusals that are no defect, since no older release took the op."
)
@click.option("--varies", is_flag=True, help="These results differ from run to run, so a pass is fine too.")
@options.known
def command(
    results: tuple[Path, ...],
    keywords: str,
    defect: str,
    reason: str,
    unsupported: bool,
    varies: bool,
    known: Path | None,
) -> None:
    """Update the record of known results from runs.

    RESULTS are output folders or results.json files. Improvements whose values were verified are taken as they are.
    Anything else needs --defect, --reason or --unsupported. The exit code is 1 if something is left.
    """
    if bool(defect) + bool(reason.strip()) + unsupported > 1:
        raise click.UsageError("Give one of --defect, --reason and --unsupported, and choose with -k what it is for.")
    from qnn_cases.tools.accept import Consent, accept, account

    accepted = accept(results, known, Consent(keywords, defect, " ".join(reason.split()), unsupported, varies))
    click.echo(printable("\n".join(account(accepted))))
    raise SystemExit(ExitCode.FAILED if accepted.left else ExitCode.OK)
