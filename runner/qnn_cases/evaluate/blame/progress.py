"""Lets a parent see how a worker's long call is going, through the worker's log."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from qnn_cases.workers import native_log
from qnn_cases.workers.pool import Worker

_MARK = "now "
_SECONDS_BETWEEN_LINES = 2.0


def report_progress(text: str) -> None:
    native_log.enter_stage(_MARK + " ".join(text.split()))


@contextmanager
def watching(worker: Worker, say: Callable[[str], None]) -> Iterator[None]:
    """A quick call says nothing."""
    done = threading.Event()

    def watch() -> None:
        said = ""
        while not done.wait(_SECONDS_BETWEEN_LINES):
            stage = native_log.last_stage(worker.log())
            if stage.startswith(_MARK) and stage != said:
                say((said := stage).removeprefix(_MARK))

    thread = threading.Thread(target=watch, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
