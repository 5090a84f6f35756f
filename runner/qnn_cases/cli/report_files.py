"""The files that `report` and `diff` write."""

import os
from pathlib import Path

import click

from qnn_cases.cli.streams import require_delivery
from qnn_cases.errors import InputError

STANDARD_OUTPUT = Path("-")
FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)


def clear_outputs(command: str, outputs: dict[str, Path], results: tuple[Path, ...]) -> None:
    """Comes first, so that after a refusal no earlier report can pass for this one. Any other file stays."""
    try:
        _clear_outputs(command, outputs, results)
    except OSError as error:
        raise InputError(f"cannot use {error.filename}: {error.strerror}.") from None


def write_output(file: Path, content: bytes) -> None:
    from qnn_cases.files import write_atomically

    if file == STANDARD_OUTPUT:
        click.echo(content, nl=False)
        require_delivery()
    else:
        write_atomically(_real(file), content)


def _clear_outputs(command: str, outputs: dict[str, Path], results: tuple[Path, ...]) -> None:
    taken = {_real(path / "results.json" if path.is_dir() else path): "one of the RESULTS" for path in results}
    refusals = []
    for kind, file in outputs.items():
        try:
            _check_output(command, kind, file, taken)
        except InputError as error:
            refusals.append(error)
            continue
        taken[_real(file)] = f"the file of --{kind}"
        if file != STANDARD_OUTPUT:
            _real(file).unlink(missing_ok=True)
    if refusals:
        raise refusals[0]


def _check_output(command: str, kind: str, file: Path, taken: dict[Path, str]) -> None:
    from qnn_cases import ownership

    recognizers = {
        "html": ownership.is_html,
        "markdown": ownership.is_markdown,
        "junit": ownership.is_junit,
        "json": ownership.is_merged_results,
    }
    if _real(file) in taken:
        raise InputError(f"--{kind} {file} is also {taken[_real(file)]}. Give each a file of its own.")
    if file == STANDARD_OUTPUT:
        return
    if kind != "json" and file.suffix == ".json":
        raise InputError(f"--{kind} would overwrite {file}. Put RESULTS before the options.")
    if file.exists() and not file.is_file():
        raise InputError(f"--{kind} {file} is not a plain file. Write - for standard output.")
    if not ownership.may_replace(_real(file), recognizers[kind]):
        raise ownership.foreign_file_error(file, f"{command} --{kind}")


def _real(file: Path) -> Path:
    """Unlike `Path.resolve`, it does not raise on a loop of links."""
    return Path(os.path.realpath(file))
