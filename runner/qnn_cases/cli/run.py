"""`qnn-cases run`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import qnn_cases
from qnn_cases.cli import options
from qnn_cases.driver.settings import DEFAULT_OUT, DUMP_VARIABLES, artifacts_from_variables
from qnn_cases.errors import InputError
from qnn_cases.evaluate.dump_kinds import Dump
from qnn_cases.limits import DEFAULT_TIMEOUT
from qnn_cases.text import command_line, counted, printable, run_command

if TYPE_CHECKING:
    from qnn_cases.results import Run

_Function = Callable[..., None]


class _RunCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        original = list(args)
        try:
            return super().parse_args(ctx, args)
        except click.UsageError:
            from qnn_cases.driver.output_folder import remove_reports

            # A refused command line must not leave the last run's reports to be taken for this one's.
            only_out = click.Command(None, params=[click.Option(["--out"])], add_help_option=False)
            lenient = only_out.make_context(None, original, resilient_parsing=True, ignore_unknown_options=True)
            try:
                remove_reports(Path(lenient.params.get("out") or DEFAULT_OUT))
            except InputError as error:
                click.echo(printable(f"error: {error}"), err=True)
            raise


def _switch(flag: str, dump: Dump, text: str) -> Callable[[_Function], _Function]:
    return click.option(
        f"--{flag}/--no-{flag}", dump.value, default=None, help=f"{text} Also {DUMP_VARIABLES[dump]}=1."
    )


@click.command("run", cls=_RunCommand)
@options.paths
@options.keywords
@options.tags
@options.backend
@options.providers
@options.backend_path
@options.known
@click.option("--lowered", is_flag=True, help="Record how each graph was lowered, for `diff` to compare.")
@click.option("--costs", is_flag=True, help="Record each context's size and simulated cycles, for `diff` to compare.")
@click.option(
    "--save-contexts",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save the context of each case that passes, as a case for another release to run.",
)
@click.option("--run-disabled", is_flag=True, help="Run disabled cases too, and name those that now pass.")
@click.option("--last-failed", is_flag=True, help="Only the cases that failed when last run into this output folder.")
@click.option("--shard", metavar="I/N", help="Only the Ith of N even parts.")
@click.option("-x", "--exitfirst", "exit_first", is_flag=True, help="Stop at the first failure.")
@options.jobs
@click.option(
    "--timeout",
    type=options.DURATION,
    default=DEFAULT_TIMEOUT,
    metavar="SECONDS",
    help=f"For each case that sets none.  [default: {DEFAULT_TIMEOUT:g}]",
)
@click.option("--isolate", is_flag=True, help="Start a fresh process for each case.")
@click.option("--shuffle", type=int, metavar="SEED", help="Run in a random order.")
@click.option("--out", type=click.Path(path_type=Path), help=f"The output folder.  [default: {DEFAULT_OUT}]")
@click.option(
    "--dump",
    type=click.Choice(["failed", "all", "none"]),
    help="Which cases get a folder of artifacts.  [default: failed; all with any option below]",
)
@click.option(
    "--verbose/--no-verbose", default=None, help="Put the SDK's own log in each case's backend.log. Also QNN_VERBOSE=1."
)
@_switch("dump-tensors", Dump.TENSORS, "Save every intermediate tensor of the three runs.")
@_switch("dump-json", Dump.JSON, "Save the lowered QNN graph.")
@_switch("dump-dlc", Dump.DLC, "Save a DLC.")
@_switch("dump-saver", Dump.SAVER, "Save the Saver backend's replay of the API calls.")
@_switch("profile", Dump.PROFILE, "Save QNN's detailed profile.")
def command(out: Path | None, **flags: Any) -> None:
    """Run cases, and write JUnit XML, results.json and artifacts.

    PATHS are case files, folders, ONNX test folders or FILE::NAME. With none, the built-in suite is run.
    With several providers, as in --provider 2.7.0,2.9.0, it ends with where each case broke or was fixed.
    """
    from qnn_cases.cli.progress import Reporter

    reporter = Reporter()
    dumps = {dump.value: flags.pop(dump) for dump in Dump}
    artifacts = None if out else artifacts_from_variables()
    out = out or DEFAULT_OUT
    run = qnn_cases.run(**flags, out=out, artifacts=artifacts, dumps=dumps, progress=reporter)
    reporter.finish(run, out)
    if flags["run_disabled"]:
        reporter.name_revived(run)
    if flags["save_contexts"]:
        click.echo(printable(_about_contexts(run, flags["save_contexts"])))
    raise SystemExit(run.exit_code)


def _about_contexts(run: "Run", folder: Path) -> str:
    saved = sum(result.context == "saved" for result in run.results)
    failed = sum(result.context == "not saved" for result in run.results)
    text = f"Saved {counted(saved, 'context')}. To load them with another release, add --provider to: "
    lost = f"\n{counted(failed, 'context')} could not be saved. The notes in results.json say why." if failed else ""
    return text + command_line(run_command([str(folder)])) + lost
