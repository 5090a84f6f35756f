"""`qnn-cases report`."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from qnn_cases.cli.streams import require_delivery
from qnn_cases.errors import InputError
from qnn_cases.outcome import ExitCode

if TYPE_CHECKING:
    from qnn_cases.results import Run

_STANDARD_OUTPUT = Path("-")
_FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)


@click.command("report")
@click.argument("results", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--html", type=_FILE, help="One page that works offline: a grid, search, and every failure with plots.")
@click.option(
    "--markdown",
    type=_FILE,
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="A short summary for a CI job page. Without FILE, it goes to standard output.",
)
@click.option("--junit", type=_FILE, help="One JUnit XML file.")
@click.option("--json", type=_FILE, help="One results.json, to keep or to give to `diff`.")
@click.option("--check", is_flag=True, help="Exit as one run of all these cases would have: 1 if a case failed.")
def command(results: tuple[Path, ...], check: bool, **files: Path | None) -> None:
    """Merge results, and write them as HTML, Markdown or JUnit XML.

    RESULTS are output folders or results.json files: one run, its shards, or runs of several targets. A missing or
    repeated shard is refused.
    """
    from qnn_cases.files import write_atomically
    from qnn_cases.report.merge import read_merged
    from qnn_cases.report.wording import describe_counts, verdict

    outputs = {kind: file for kind, file in files.items() if file}
    try:
        _clear_outputs(outputs, results)
    except OSError as error:
        raise InputError(f"cannot use {error.filename}: {error.strerror}.") from None
    run = read_merged(results)
    for kind, file in outputs.items():
        if file == _STANDARD_OUTPUT:
            click.echo(_render(kind, run), nl=False)
        else:
            write_atomically(_real(file), _render(kind, run))
    if _STANDARD_OUTPUT in outputs.values():
        require_delivery()
    click.echo(f"{verdict(run).capitalize()}: {describe_counts(run.counts)}.", err=True)
    raise SystemExit(run.exit_code if check or run.interrupted else ExitCode.OK)


def _clear_outputs(outputs: dict[str, Path], results: tuple[Path, ...]) -> None:
    """Comes first, so that after a refusal no earlier report can pass for this one. Any other file stays."""
    taken = {_real(path / "results.json" if path.is_dir() else path): "one of the RESULTS" for path in results}
    refusals = []
    for kind, file in outputs.items():
        try:
            _check_output(kind, file, taken)
        except InputError as error:
            refusals.append(error)
            continue
        taken[_real(file)] = f"the file of --{kind}"
        if file != _STANDARD_OUTPUT:
            _real(file).unlink(missing_ok=True)
    if refusals:
        raise refusals[0]


def _check_output(kind: str, file: Path, taken: dict[Path, str]) -> None:
    from qnn_cases import ownership

    recognizers = {
        "html": ownership.is_html,
        "markdown": ownership.is_markdown,
        "junit": ownership.is_junit,
        "json": ownership.is_merged_results,
    }
    if _real(file) in taken:
        raise InputError(f"--{kind} {file} is also {taken[_real(file)]}. Give each a file of its own.")
    if file == _STANDARD_OUTPUT:
        return
    if kind != "json" and file.suffix == ".json":
        raise InputError(f"--{kind} would overwrite {file}. Put RESULTS before the options.")
    if file.exists() and not file.is_file():
        raise InputError(f"--{kind} {file} is not a plain file. Write - for standard output.")
    if not ownership.may_replace(_real(file), recognizers[kind]):
        raise ownership.foreign_file_error(file, f"report --{kind}")


def _real(file: Path) -> Path:
    """Unlike `Path.resolve`, it does not raise on a loop of links."""
    return Path(os.path.realpath(file))


def _render(kind: str, run: "Run") -> bytes:
    from qnn_cases.report.html import html_page
    from qnn_cases.report.junit import junit_xml
    from qnn_cases.report.markdown import markdown_summary
    from qnn_cases.results import run_to_json

    as_text: dict[str, Callable[[Run], str]] = {"html": html_page, "markdown": markdown_summary, "json": run_to_json}
    return junit_xml(run) if kind == "junit" else as_text[kind](run).encode()
