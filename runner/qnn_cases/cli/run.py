"""`qnn-cases run`."""

import os
import signal
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from qnn_cases.cli import ending_signals, options
from qnn_cases.errors import InputError, InvalidFilesError
from qnn_cases.run.settings import DEFAULT_OUT, DEFAULT_TIMEOUT, EXTRA_VARIABLES, dump_settings
from qnn_cases.text import printable

if TYPE_CHECKING:
    from qnn_cases.results import Run
    from qnn_cases.run.driver import Request


_Function = Callable[..., None]


class _RunCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        original = list(args)
        try:
            return super().parse_args(ctx, args)
        except click.UsageError:
            from qnn_cases.run.output import remove_reports

            # A refused command line must not leave the last run's reports to be taken for this one's.
            only_out = click.Command(None, params=[click.Option(["--out"])], add_help_option=False)
            lenient = only_out.make_context(None, original, resilient_parsing=True, ignore_unknown_options=True)
            try:
                remove_reports(Path(lenient.params.get("out") or DEFAULT_OUT))
            except InputError as error:
                click.echo(printable(f"error: {error}"), err=True)
            raise


def _switch(flag: str, name: str, text: str, variable: str) -> Callable[[_Function], _Function]:
    return click.option(f"--{flag}/--no-{flag}", name, default=None, help=f"{text} Also {variable}=1.")


@click.command("run", cls=_RunCommand)
@options.paths
@options.keywords
@options.tags
@options.backend
@options.backend_path
@click.option("--run-disabled", is_flag=True, help="Run disabled cases too, and name those that now pass.")
@click.option("--last-failed", is_flag=True, help="Only the cases that failed when last run into this output folder.")
@click.option("--shard", metavar="I/N", help="Only the Ith of N even parts.")
@click.option("-x", "--exitfirst", is_flag=True, help="Stop at the first failure.")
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
@_switch("verbose", "verbose", "Put the SDK's own log in each case's backend.log.", "QNN_VERBOSE")
@_switch("dump-tensors", "tensors", "Save every intermediate tensor of the three runs.", EXTRA_VARIABLES["tensors"])
@_switch("dump-json", "json", "Save the lowered QNN graph.", EXTRA_VARIABLES["json"])
@_switch("dump-dlc", "dlc", "Save a DLC.", EXTRA_VARIABLES["dlc"])
@_switch("dump-saver", "saver", "Save the Saver backend's replay of the API calls.", EXTRA_VARIABLES["saver"])
@_switch("profile", "profile", "Save QNN's detailed profile.", EXTRA_VARIABLES["profile"])
def command(**flags: Any) -> None:
    """Run cases, and write JUnit XML, results.json and artifacts.

    PATHS are case files, folders, ONNX test folders or FILE::NAME. With none, the built-in suite is run.
    """
    from qnn_cases.run.output import claim_output_folder

    out = flags["out"] or DEFAULT_OUT
    with claim_output_folder(out):
        run = _run(flags, out)
    raise SystemExit(run.exit_code)


def _run(flags: dict[str, Any], out: Path) -> "Run":
    from qnn_cases.run.pool import Pool

    # The first worker loads its libraries while this process loads the rest of its own.
    with Pool() as pool:
        from qnn_cases.report.terminal import Reporter
        from qnn_cases.run.driver import Driver
        from qnn_cases.run.output import refusal, write_reports

        reporter, interrupted = Reporter(), False
        driver = Driver(_request(flags, out), reporter)
        try:
            driver.execute(pool)
        except KeyboardInterrupt:
            interrupted = True
        except InvalidFilesError as error:
            write_reports(out, refusal(error.problems))
            raise
        finally:
            # What is left is quick, and a second Ctrl-C must not cost the reports.
            for number in (signal.SIGINT, *ending_signals()):
                signal.signal(number, signal.SIG_IGN)
            pool.close()
            reporter.stop()
    write_reports(out, run := driver.run(interrupted))
    reporter.finish(run, out)
    if flags["run_disabled"]:
        reporter.name_revived(run)
    return run


def _request(flags: dict[str, Any], out: Path) -> "Request":
    from qnn_cases.load.selection import parse_shard
    from qnn_cases.run.driver import Request
    from qnn_cases.run.output import last_failed
    from qnn_cases.targets import parse_targets

    paths, backend, only = flags["paths"], flags["backend"], None
    if flags["last_failed"]:
        only = {entry for entry in last_failed(out) if Path(entry[0]).exists()}
        if not only:
            click.echo(f"No failure is on record in {out}.")
            raise SystemExit(5)
        paths = paths or sorted({_shortest(Path(file)) for file, _, _ in only})
        only = {(file, name, "") for file, name, _ in only} if backend else only
        backend = backend or ",".join(sorted({target for _, _, target in only}))
    extras = {name: flags[name] for name in EXTRA_VARIABLES}
    settings = dump_settings(flags["out"], flags["dump"], flags["verbose"], extras)
    chosen = {name: flags[name] for name in ("run_disabled", "isolate", "timeout", "backend_path")}
    return Request(
        paths=paths,
        targets=parse_targets("htp" if backend is None else backend, flags["backend_path"]),
        keywords=flags["keywords"],
        tags=flags["tags"],
        shard=None if flags["shard"] is None else parse_shard(flags["shard"]),
        only=only,
        jobs=flags["jobs"],
        stop_at_first_failure=flags["exitfirst"],
        shuffle=flags["shuffle"],
        settings=replace(settings, **chosen),
    )


def _shortest(file: Path) -> str:
    return os.fspath(file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file)
