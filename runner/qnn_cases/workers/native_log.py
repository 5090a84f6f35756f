"""What native code writes to descriptors 1 and 2, which in a worker are one file of its own."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import BinaryIO

BUILD, FLOAT_RUN, CPU_RUN, FALLBACK_RUN = "build", "float run", "CPU run", "CPU fallback"
STAGES_WITHOUT_BACKEND = (BUILD, FLOAT_RUN, CPU_RUN, FALLBACK_RUN)

_STAGE = re.compile(r"^== qnn-cases: (.*) ==$", re.MULTILINE)
_TURN = re.compile(r"^-- qnn-cases: case (\d+) --$", re.MULTILINE)
_NOISE = re.compile(r"\x1b\[[0-9;]*m|\r")
_file: Path | None = None


def attach(file: Path) -> None:
    global _file
    _file = file


def restart() -> None:
    if _file:
        os.ftruncate(2, 0)
        os.lseek(2, 0, os.SEEK_SET)


@contextmanager
def silenced() -> Iterator[None]:
    """Outside a worker, keeps native code's log from the terminal."""
    saved = os.dup(2)
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def enter_stage(stage: str) -> None:
    """Leaves a heading in the log, from which the parent learns what a worker was doing when it died."""
    write(f"\n== qnn-cases: {stage} ==\n")


def turn_to(place: int) -> None:
    """The same for a call with several cases, to tell which one it was."""
    write(f"\n-- qnn-cases: case {place} --\n")


def write(text: str) -> None:
    if _file:
        os.write(2, text.encode())


def position() -> int:
    return os.lseek(2, 0, os.SEEK_CUR) if _file else 0


def read_from(start: int) -> str:
    """What this process has logged since `position` returned `start`."""
    end = position()
    if _file is None or end <= start:
        return ""
    reader = _reader(_file)
    reader.seek(start)
    return _as_text(reader.read(end - start))


@cache
def _reader(file: Path) -> BinaryIO:
    """It stays open, since opening it for each step shows in a profile of small cases."""
    return file.open("rb", buffering=0)


def read(file: Path | None = None) -> str:
    file = file or _file
    return _as_text(file.read_bytes()) if file else ""


def _as_text(content: bytes) -> str:
    # On Windows, ONNX Runtime writes UTF-16 between the SDK's plain lines.
    return _NOISE.sub("", content.replace(b"\0", b"").decode(errors="replace"))


def last_stage(log: str) -> str:
    return next(reversed(_STAGE.findall(log)), "startup")


def last_turn(log: str) -> int | None:
    return next(map(int, reversed(_TURN.findall(log))), None)


def since_last_stage(log: str) -> str:
    return _STAGE.split(log)[-1]
