"""Lets a parent see how a worker's long call is going, through the worker's log."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from qnn_cases.workers import native_log
from qnn_cases.workers.pool import Worker

_MARK = "now "
_SECONDS_BETWEEN_LINES, _SECONDS_BETWEEN_REPEATS = 2.0, 15.0


def report_progress(text: str) -> None:
    native_log.enter_stage(_MARK + " ".join(text.split()))


@contextmanager
def watching(worker: Worker, say: Callable[[str], None]) -> Iterator[None]:
    """A quick call says nothing."""
    done = threading.Event()

    def watch() -> None:
        said, last_line = "", time.monotonic()
        while not done.wait(_SECONDS_BETWEEN_LINES):
            stage = native_log.last_stage(worker.log())
            # A count that merely goes up is worth a line less often than a new step is.
            is_new_step = stage.partition(":")[0] != said.partition(":")[0]
            if stage.startswith(_MARK) and (is_new_step or time.monotonic() - last_line > _SECONDS_BETWEEN_REPEATS):
                said, last_line = stage, time.monotonic()
                say(stage.removeprefix(_MARK))

    thread = threading.Thread(target=watch, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
