"""Keeps a closed, full or broken standard stream from ending a command, or changing its exit code."""

import errno
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from qnn_cases.errors import InputError


class _Forgiving:
    """A stream that discards what it cannot write, and remembers why."""

    def __init__(self, stream: IO[Any], failures: list[OSError]) -> None:
        self._stream = stream
        self.failures = failures
        if isinstance(stream, io.TextIOWrapper):
            # click writes bytes here, and text too if the locale is ASCII.
            self.buffer = _Forgiving(stream.buffer, failures)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, data: str | bytes) -> int:
        try:
            return self._stream.write(data)
        except OSError as error:
            self._give_up(error)
            return len(data)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self.failures.append(error)
        # What is still buffered needs somewhere to go, or Python fails on its way out and exits with 120.
        with suppress(OSError), _null_device() as null:
            os.dup2(null.fileno(), self._stream.fileno())


def guard_standard_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        failures = []
        if stream is None:
            stream = _null_device()
            failures.append(OSError(0, "it is closed"))
        if isinstance(stream, io.TextIOWrapper):
            # A redirected stream on Windows has a code page that cannot hold every case name.
            stream.reconfigure(errors="backslashreplace")
            setattr(sys, name, _Forgiving(stream, failures))


def require_delivery() -> None:
    """For a command whose product is what it printed. A reader that left early, as `head` does, had all it wanted."""
    sys.stdout.flush()
    for error in getattr(sys.stdout, "failures", ()):
        if not _reader_left(error):
            raise InputError(f"cannot write to standard output: {error.strerror}.")


def _reader_left(error: OSError) -> bool:
    # Windows reports a broken pipe as an invalid argument.
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def _null_device() -> IO[str]:
    return Path(os.devnull).open("w", encoding="utf-8")
