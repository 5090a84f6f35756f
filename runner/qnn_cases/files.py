"""Writes into the folders that the user names: never half a file, and never over one unasked."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from qnn_cases.errors import InputError


def make_output_folder(out: Path) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unusable_folder(out, error.strerror) from None


def unusable_folder(out: Path, reason: str | None) -> InputError:
    return InputError(f"cannot use {out} as the output folder: {reason}.")


def write_atomically(file: Path, content: bytes) -> None:
    with _replacing(file) as partial:
        partial.write_bytes(content)


def refuse_overwriting(out: Path, files: Iterable[str], force: bool) -> None:
    """`files` are relative to `out`."""
    if os.path.lexists(out) and not out.is_dir():
        raise unusable_folder(out, "it is a file")
    for file in files:
        if os.path.lexists(out / file) and not force:
            raise InputError(f"{out / file} exists. Choose another --out, or overwrite it with --force.")
        if os.path.lexists(out / file) and (out / file).is_dir():
            raise InputError(f"{out / file} is a folder, so it cannot be overwritten. Choose another --out.")


def publish(staging: Path, out: Path, files: list[str], force: bool) -> None:
    refuse_overwriting(out, files, force)
    for file in files:
        with _replacing(out / file) as partial:
            shutil.move(staging / file, partial)


@contextmanager
def _replacing(file: Path) -> Iterator[Path]:
    """Gives a path to write to. The old file stays until the new one is whole, and no link is written through."""
    partial = file.with_name(f".{os.getpid()}.partial")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield partial
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}.") from None
