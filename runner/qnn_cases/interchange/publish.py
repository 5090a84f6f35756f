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


def publish(staging: Path, out: Path, files: list[str], force: bool) -> None:
    refuse_overwriting(out, files, force)
    for file in files:
        try:
            (out / file).parent.mkdir(parents=True, exist_ok=True)
            # A copy between disks would write through a link.
            (out / file).unlink(missing_ok=True)
            shutil.move(staging / file, out / file)
        except OSError as error:
            raise InputError(f"cannot write {out / file}: {error.strerror}.") from None
