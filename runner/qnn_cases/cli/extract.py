"""`qnn-cases extract`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from qnn_cases.cli import options
from qnn_cases.errors import InputError, NothingToRunError
from qnn_cases.text import FileNames, command_line, counted, printable, run_command

if TYPE_CHECKING:
    from qnn_cases.tools.extract.driver import Extraction
    from qnn_cases.tools.extract.records import ExtractOptions


@click.command("extract")
@click.argument("model", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The folder to write the cases into.")
@click.option(
    "--inputs",
    type=click.Path(exists=True, path_type=Path),
    help="The model's inputs: an .npz file or a test_data_set folder.  [default: generated]",
)
@click.option("--dim", "dimensions", multiple=True, metavar="NAME=SIZE", help="Pin a symbolic dimension. Repeatable.")
@click.option("--all", "everything", is_flag=True, help="A case for every op, not one for each signature.")
@click.option("--node", "patterns", multiple=True, metavar="PATTERN", help="Only ops of this name or type. Repeatable.")
@click.option("--from", "starts", multiple=True, metavar="NAME", help="One case, starting at this node or tensor.")
@click.option("--to", "ends", multiple=True, metavar="NAME", help="One case, ending at this node or tensor.")
@click.option("--backend", default="htp", metavar="TARGET", help="Where the whole model is judged.  [default: htp]")
@options.provider
@options.backend_path
@options.model_timeout
@click.option("--force", is_flag=True, help="Overwrite files.")
def command(**flags: Any) -> None:
    """Cut an ONNX model into cases, one for each distinct op.

    Each case holds the model's own attributes, shapes, scales and zero points, and is fed what the CPU provider
    computed at that place. `qnn-cases run` on the folder then says which ops the backend refuses or gets wrong.
    """
    import tempfile

    from qnn_cases.files import publish, refuse_overwriting
    from qnn_cases.tools.extract.case_file import file_content, final_drafts, summary

    request, out = _request(flags), flags["out"]
    stem = FileNames().claim(request.model.stem)
    case_file = f"{stem}.yaml"
    refuse_overwriting(out, [case_file], flags["force"])
    with tempfile.TemporaryDirectory(prefix="qnn-cases-", ignore_cleanup_errors=True) as scratch:
        extraction = _extract(request, flags, Path(scratch), f"{stem}_data")
        click.echo(printable("\n".join(summary(extraction))))
        if not (drafts := final_drafts(extraction)):
            raise NothingToRunError("No case is left to write.")
        Path(scratch, case_file).write_bytes(file_content(extraction, drafts))
        data_files = dict.fromkeys(file for draft in drafts for file in draft.files)
        publish(Path(scratch), out, [*data_files, case_file], flags["force"])
    written = f"{counted(len(drafts), 'case')} for {counted(extraction.plan.op_count, 'op')}"
    targets = [] if flags["backend"] == "htp" else [extraction.target.argument]
    run = command_line(run_command([str(out)], targets, flags["backend_path"]))
    click.echo(printable(f"Wrote {written} to {out / case_file}. Run them with: {run}"))


def _extract(request: "ExtractOptions", flags: dict[str, Any], folder: Path, subfolder: str) -> "Extraction":
    from qnn_cases.cli.diagnose import say_progress
    from qnn_cases.targets import one_target
    from qnn_cases.tools.diagnose.driver import ask
    from qnn_cases.tools.extract.driver import extract
    from qnn_cases.workers.pool import Pool

    target = one_target(flags["backend"], flags["backend_path"])
    with Pool() as pool:
        return ask(pool.workers[0], say_progress, extract, request, target, folder, subfolder)


def _request(flags: dict[str, Any]) -> "ExtractOptions":
    from qnn_cases.tools.extract.records import ExtractOptions

    chosen = {name: flags[name] for name in ("model", "inputs", "everything", "patterns", "starts", "ends", "timeout")}
    request = ExtractOptions(dimensions=dict(map(_dimension, flags["dimensions"])), **chosen)
    if request.everything + bool(request.patterns) + request.is_subgraph > 1:
        raise InputError("--all, --node and --from/--to each choose the ops. Use one of them.")
    return request


def _dimension(text: str) -> tuple[str, int]:
    if not (match := re.fullmatch(r"(.+)=([0-9]{1,12})", text)):
        raise InputError(f"--dim {text}: write NAME=SIZE, such as batch=1.")
    return match[1], int(match[2])
