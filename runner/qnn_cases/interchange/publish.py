"""Moves finished files into the folder that the user named, and overwrites none unasked."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from qnn_cases.errors import InputError


def refuse_overwriting(out: Path, files: Iterable[str], force: bool) -> None:
    """`files` are relative to `out`."""
    if os.path.lexists(out) and not out.is_dir():
        raise InputError(f"cannot use {out} as the output folder: it is a file.")
    for file in files:
        if os.path.lexists(out / file) and not force:
            raise InputError(f"{out / file} exists. Choose another --out, or overwrite it with --force.")
        if os.path.lexists(out / file) and (out / file).is_dir():
            raise InputError(f"{out / file} is a folder, so it cannot be overwritten. Choose another --out.")


def publish(staging: Path, out: Path, files: list[str], force: bool) -> None:
    refuse_overwriting(out, files, force)
    for file in files:
        # The old file stays until the new one is whole, and a copy between disks cannot write through a link.
        partial = (out / file).with_name(f".{os.getpid()}.partial")
        try:
            partial.parent.mkdir(parents=True, exist_ok=True)
            try:
                shutil.move(staging / file, partial)
                partial.replace(out / file)
            finally:
                partial.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"cannot write {out / file}: {error.strerror}.") from None
