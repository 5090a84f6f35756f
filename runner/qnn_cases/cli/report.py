"""`qnn-cases report`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from qnn_cases.cli.report_files import FILE, clear_outputs, write_output
from qnn_cases.outcome import ExitCode

if TYPE_CHECKING:
    from qnn_cases.results import Run


@click.command("report")
@click.argument("results", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--html", type=FILE, help="One page that works offline: a grid, search, and every failure with plots.")
@click.option(
    "--markdown",
    type=FILE,
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="A short summary for a CI job page. Without FILE, it goes to standard output.",
)
@click.option("--junit", type=FILE, help="One JUnit XML file.")
@click.option("--json", type=FILE, help="One results.json, to keep or to give to `diff`.")
@click.option("--check", is_flag=True, help="Exit as one run of all these cases would have: 1 if a case failed.")
def command(results: tuple[Path, ...], check: bool, **files: Path | None) -> None:
    """Merge results, and write them as HTML, Markdown or JUnit XML.

    RESULTS are output folders or results.json files: one run, its shards, or runs of several targets. A missing or
    repeated shard is refused.
    """
    from qnn_cases.report.merge import read_merged
    from qnn_cases.report.wording import describe_counts, verdict

    outputs = {kind: file for kind, file in files.items() if file}
    clear_outputs("report", outputs, results)
    run = read_merged(results)
    for kind, file in outputs.items():
        write_output(file, _render(kind, run))
    click.echo(f"{verdict(run).capitalize()}: {describe_counts(run.counts)}.", err=True)
    raise SystemExit(run.exit_code if check or run.interrupted else ExitCode.OK)


def _render(kind: str, run: "Run") -> bytes:
    from qnn_cases.report.html import html_page
    from qnn_cases.report.junit import junit_xml
    from qnn_cases.report.markdown import markdown_summary
    from qnn_cases.results import run_to_json

    as_text: dict[str, Callable[[Run], str]] = {"html": html_page, "markdown": markdown_summary, "json": run_to_json}
    return junit_xml(run) if kind == "junit" else as_text[kind](run).encode()
