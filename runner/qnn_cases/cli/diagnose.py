"""`qnn-cases diagnose`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from qnn_cases.cli import options
from qnn_cases.errors import InputError
from qnn_cases.limits import DEFAULT_MIN_SQNR
from qnn_cases.outcome import Outcome
from qnn_cases.text import printable

if TYPE_CHECKING:
    from qnn_cases.results import Result

_EXISTING = click.Path(exists=True, path_type=Path)
_HEADLINES = {
    Outcome.ACCURACY: "the outputs are WRONG",
    Outcome.COMPILE: "it does not compile",
    Outcome.RUN: "it does not run",
    Outcome.CRASH: "it crashes the backend",
}


@click.command("diagnose")
@click.argument("files", nargs=-1, required=True, metavar="MODEL", type=_EXISTING)
@click.option(
    "--inputs",
    required=True,
    multiple=True,
    type=_EXISTING,
    metavar="PATH...",
    help="The model's inputs: one or more .npz files or test_data_set folders.",
)
@click.option(
    "--float",
    "float_model",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The float model that it was quantized from.  [default: the model with clamps for its Q/DQ]",
)
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The folder for the reports and the cases.")
@click.option(
    "--min-sqnr",
    type=options.Number(1, 300),
    default=DEFAULT_MIN_SQNR,
    metavar="DB",
    help=f"An output fails under this, if it is also over 3 dB under the CPU's.  [default: {DEFAULT_MIN_SQNR:g}]",
)
@click.option("--allow-fallback", is_flag=True, help="Do not fail because some nodes run on the CPU.")
@click.option("--backend", default="htp", metavar="TARGET", help="Such as htp:v75 or htp:SM8650.  [default: htp]")
@options.provider
@options.backend_path
@options.model_timeout
def command(files: tuple[Path, ...], inputs: tuple[Path, ...], out: Path, **flags: Any) -> None:
    """Say whether a model is right on the backend, and which nodes are to blame.

    It exits with 1 if the backend gets an output wrong, fails on the model, or leaves nodes to the CPU.
    """
    from qnn_cases.report.wording import describe_target, one_line
    from qnn_cases.targets import one_target
    from qnn_cases.tools.diagnose.driver import diagnose
    from qnn_cases.tools.diagnose.out_folder import PAGE
    from qnn_cases.tools.diagnose.records import DiagnoseOptions

    # Click gives an option one value, so the rest of `--inputs A B C` arrives beside the model.
    more_inputs = [file for file in files if file.is_dir() or file.suffix.lower() == ".npz"]
    models = [file for file in files if file not in more_inputs]
    if len(models) != 1:
        raise InputError("name one ONNX model, and after --inputs its .npz files or test_data_set folders.")
    target = one_target(flags.pop("backend"), flags.pop("backend_path"))
    chosen = DiagnoseOptions(models[0], list(dict.fromkeys([*inputs, *more_inputs])), **flags)
    run = diagnose(chosen, target, out, say_progress)
    [result] = run.results
    click.echo(describe_target(run.targets[0]))
    click.secho(
        one_line(f"{models[0].name}: {_headline(result, chosen.min_sqnr)}"),
        fg="red" if result.failed else "green",
        bold=True,
    )
    for line in (*result.details, *(f"note: {note}" for note in result.notes)):
        click.echo(f"  {one_line(line)}")
    click.echo(one_line(f"Done in {run.seconds:.1f} s. Reports: {out / PAGE}"))
    raise SystemExit(run.exit_code)


def say_progress(line: str) -> None:
    click.secho(printable(f"... {line}"), err=True, dim=True)


def _headline(result: "Result", min_sqnr: float) -> str:
    if result.outcome in _HEADLINES:
        return f"{_HEADLINES[result.outcome]}. {result.message}"
    if result.outcome not in (Outcome.PASSED, Outcome.ASSIGNMENT):
        return f"{result.outcome}: {result.message}"
    is_noisy = any(output.sqnr is not None and output.sqnr < min_sqnr for output in result.outputs)
    right = (
        f"the outputs are under {min_sqnr:g} dB because of quantization. The backend is within 3 dB of the CPU"
        if is_noisy
        else "the outputs are right"
    )
    if result.target != "ort" and not result.on_backend:
        return f"the backend runs none of it. {result.message}"
    if result.fallbacks:
        return f"{right}, but nodes fall back to the CPU."
    return f"{right}." if result.target == "ort" else f"{right}, and every node runs on {result.target}."
