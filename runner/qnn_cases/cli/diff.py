"""`qnn-cases diff`."""

from pathlib import Path

import click

from qnn_cases.cli import options
from qnn_cases.cli.report_files import FILE, STANDARD_OUTPUT, clear_outputs, write_output
from qnn_cases.outcome import ExitCode


@click.command("diff")
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
@click.option("--old-target", metavar="TARGET", help="Only this target of OLD, such as htp:v68 or @2.7.0.")
@click.option("--new-target", metavar="TARGET", help="Only this target of NEW.")
@click.option(
    "--sqnr-drop",
    type=options.Number(0, 1000),
    default=3.0,
    metavar="DB",
    help="How much accuracy a passing case may lose.  [default: 3, which is twice the noise]",
)
@click.option(
    "--cost-rise",
    type=options.Number(0, 1e9),
    default=10.0,
    metavar="PERCENT",
    help="How much a case's costs may rise, where both runs had --costs.  [default: 10]",
)
@click.option("--allow-missing", is_flag=True, help="A case or target that only OLD ran is no regression.")
@click.option("--all", "everything", is_flag=True, help="List every change, not the first few of each cause.")
@click.option("--markdown", is_flag=True, help="Print Markdown that fits in a comment on a pull request.")
@click.option("--html", type=FILE, help="Also write one page that works offline, with every change by cause.")
def command(
    old: Path,
    new: Path,
    old_target: str | None,
    new_target: str | None,
    sqnr_drop: float,
    cost_rise: float,
    allow_missing: bool,
    everything: bool,
    markdown: bool,
    html: Path | None,
) -> None:
    """Compare what the backend did in two runs, by cause, and exit 1 on a regression.

    OLD and NEW are output folders or results.json files, from two providers or two architectures. Targets of one
    name are compared; if each run has a single target, those two are.
    """
    from qnn_cases.report import diff_text
    from qnn_cases.report.diff import chosen_side, compare
    from qnn_cases.results import read_run

    if markdown and html == STANDARD_OUTPUT:
        raise click.UsageError("--markdown goes to standard output. Give --html a file.")
    if html:
        clear_outputs("diff", {"html": html}, (old, new))
    before, after = read_run(old), read_run(new)
    sides = chosen_side(before, old_target, "OLD"), chosen_side(after, new_target, "NEW")
    difference = compare(*sides, sqnr_drop, allow_missing, cost_rise)
    if html:
        from qnn_cases.report.html import diff_page

        write_output(html, diff_page(difference).encode())
    if markdown:
        click.echo(diff_text.markdown(difference).encode(), nl=False)
    elif html != STANDARD_OUTPUT:
        click.echo("\n".join(diff_text.text_lines(difference, everything)))
    raise SystemExit(ExitCode.FAILED if difference.regressions else ExitCode.OK)
