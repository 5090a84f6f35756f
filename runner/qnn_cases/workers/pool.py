"""Worker processes, as the parent sees them. A crash or a hang costs one call.

They are plain subprocesses rather than `multiprocessing` ones: those re-import the parent's main module, which under
pytest-xdist cannot be done, and they cannot be given a log file before native code first writes.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar, TypeVarTuple, cast

from qnn_cases.errors import InputError, UnavailableError
from qnn_cases.limits import DEFAULT_TIMEOUT
from qnn_cases.native_paths import scratch_root
from qnn_cases.workers import native_log

if TYPE_CHECKING:
    from qnn_cases.targets import Target

Arguments = TypeVarTuple("Arguments")
Item = TypeVar("Item")
Answer = TypeVar("Answer")

# The backend leaks about 70 kB a session.
CALLS_PER_PROCESS = 3000
_POLL_SECONDS = 0.1
# A worker imports this as it starts, before any call, since nearly every call needs it.
_PRELOADED = "qnn_cases.evaluate.ahead"
_WINDOWS_STATUSES = {
    0xC0000005: "an access violation",
    0xC0000094: "an integer division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000374: "heap corruption",
    0xC0000409: "an abort",
}


class WorkerError(Exception):
    """A call gave no answer, because the function raised or the process died. The message says why in a line."""

    def __init__(
        self,
        cause: str,
        log: str = "",
        timed_out: bool = False,
        traceback: str = "",
        input_error: InputError | None = None,
    ) -> None:
        self.cause, self.log, self.timed_out, self.traceback = cause, log, timed_out, traceback
        self.input_error = input_error
        """What the function raised, if that is about its input."""
        self.died = not traceback
        self.stage = native_log.last_stage(log)
        super().__init__(f"{cause} in the {self.stage} stage" if self.died else cause)


class PoolClosedError(Exception):
    """Ends the tasks that were under way."""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def describe_exit(code: int) -> str:
    if code < 0:
        return next((entry.name for entry in signal.Signals if entry == -code), f"signal {-code}")
    return f"{_WINDOWS_STATUSES[code]} (0x{code:08X})" if code in _WINDOWS_STATUSES else f"exit code {code}"


class Worker:
    """A slot for one process, which is replaced when it dies. One thread uses it at a time."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self.folder = folder
        """Scratch space for this worker."""
        self.warm_targets: set[Target] = set()
        """Those that the present process has proved and keeps loaded."""
        self.provider: str | None = None
        """The `provider_choice` that the present process has loaded."""
        self.holds_state = False
        """Whether a case may have left state in the present process."""
        self.calls = 0
        self._process: subprocess.Popen[bytes] | None = None
        self._deadline: float | None = None
        self._timed_out = self._closed = False
        self._lock = threading.Lock()

    def start(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise PoolClosedError
            if self._process is None:
                self._process = _spawn(self.folder / "native.log")
            return self._process

    def call(
        self, function: Callable[[*Arguments], Answer], *arguments: *Arguments, timeout: float = DEFAULT_TIMEOUT
    ) -> Answer:
        """Calls a function of some module's top level in the process. Raises WorkerError."""
        process = self.start()
        assert process.stdin and process.stdout
        self.calls += 1
        self._timed_out, self._deadline = False, time.monotonic() + timeout
        try:
            process.stdin.write(pickle.dumps((function, arguments, timeout)))
            process.stdin.flush()
            answer, raised = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise self._died(process, timeout) from None
        finally:
            self._deadline = None
        if self._timed_out:
            self.stop()
        if raised:
            traceback, input_error = raised
            cause = str(input_error or _last_line(traceback))
            raise WorkerError(cause, traceback=traceback, input_error=input_error)
        return cast(Answer, answer)

    def stop(self) -> None:
        """Ends the process. The next call gets a fresh one."""
        with self._lock:
            process, self._process = self._process, None
        self.warm_targets, self.provider, self.holds_state, self.calls = set(), None, False, 0
        if process is not None:
            process.kill()
            process.wait()
            for pipe in (process.stdin, process.stdout):
                with suppress(OSError):
                    assert pipe
                    pipe.close()

    def log(self) -> str:
        """What the last call wrote."""
        return native_log.read(self.folder / "native.log")

    @property
    def is_worn(self) -> bool:
        """Whether to replace the process before the next case, which bounds its memory."""
        return self.calls >= CALLS_PER_PROCESS

    def enforce_deadline(self) -> None:
        process, deadline = self._process, self._deadline
        if process is not None and deadline is not None and time.monotonic() > deadline:
            self._timed_out = True
            process.kill()

    def close(self) -> None:
        """May be called while another thread waits in `call`."""
        with self._lock:
            self._closed = True
            if self._process is not None:
                self._process.kill()

    def _died(self, process: subprocess.Popen[bytes], timeout: float) -> Exception:
        code = process.wait()
        self.stop()
        if self._closed:
            return PoolClosedError()
        log = self.log()
        if native_log.last_stage(log) == "startup" and "Error" in log:
            return UnavailableError(f"a worker cannot start: {_last_line(log)}")
        cause = f"no answer after {timeout:g} s" if self._timed_out else describe_exit(code)
        return WorkerError(cause, log, self._timed_out)


class Pool:
    """Starts one worker at once, so that it loads while the parent does something else."""

    def __init__(self, inside: Path | None = None) -> None:
        """`inside` is where its scratch folder goes, instead of among the system's temporary files."""
        root = inside or scratch_root()
        self._scratch = tempfile.TemporaryDirectory(prefix="qnn-cases-", dir=root, ignore_cleanup_errors=True)
        self._closed = threading.Event()
        self._threads: list[threading.Thread] = []
        self._made = 0
        self.workers: list[Worker] = []
        self.resize(1)
        threading.Thread(target=self._watch, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def resize(self, size: int) -> None:
        while len(self.workers) > max(size, 1):
            self.workers.pop().stop()
        while len(self.workers) < size:
            self._made += 1
            self.workers.append(Worker(Path(self._scratch.name, str(self._made))))
            self.workers[-1].start()

    def map(self, task: Callable[[Worker, Item], Answer], items: Iterable[Item]) -> Iterator[Answer]:
        """Runs `task` for each item, on a thread per worker, and yields as they finish. `items` may be endless."""
        pending, taking = iter(items), threading.Lock()
        # An answer comes in a tuple. None says that a thread found no item left.
        finished: queue.SimpleQueue[tuple[Answer] | BaseException | None] = queue.SimpleQueue()

        def work(worker: Worker) -> None:
            try:
                while True:
                    with taking:
                        taken = list(islice(pending, 1))
                    if not taken:
                        break
                    if worker.is_worn:
                        worker.stop()
                    finished.put((task(worker, taken[0]),))
            except BaseException as error:
                finished.put(error)
            else:
                finished.put(None)

        self._threads = [threading.Thread(target=work, args=(worker,), daemon=True) for worker in self.workers]
        for thread in self._threads:
            thread.start()
        working = len(self._threads)
        while working:
            # On Windows, Ctrl-C does not end a wait that has no timeout.
            try:
                message = finished.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if message is None:
                working -= 1
            elif isinstance(message, BaseException):
                raise message
            else:
                yield message[0]

    def map_in_order(self, task: Callable[[Worker, Item], Answer], items: Iterable[Item]) -> Iterator[Answer]:
        """The same, with the answers in the order of the items."""
        waiting: dict[int, Answer] = {}
        due = 0
        for number, answer in self.map(lambda worker, entry: (entry[0], task(worker, entry[1])), enumerate(items)):
            waiting[number] = answer
            while due in waiting:
                yield waiting.pop(due)
                due += 1

    def close(self) -> None:
        self._closed.set()
        for worker in self.workers:
            worker.close()
        for thread in self._threads:
            if thread.is_alive():
                thread.join()
        for worker in self.workers:
            worker.stop()
        self._scratch.cleanup()

    def _watch(self) -> None:
        while not self._closed.wait(_POLL_SECONDS):
            for worker in list(self.workers):
                worker.enforce_deadline()


def _spawn(log: Path) -> subprocess.Popen[bytes]:
    # -u also unbuffers C's stdout, so one case's lines cannot surface in the next one's log.
    command = [sys.executable, "-u", "-P", "-m", "qnn_cases.workers.process", str(log), _PRELOADED]
    environment = {"OPENBLAS_NUM_THREADS": "1"} | dict(os.environ)
    # In a group of its own, a worker does not see the terminal's Ctrl-C, which would look like a crash.
    if sys.platform == "win32":
        flags, new_session = subprocess.CREATE_NEW_PROCESS_GROUP, False
    else:
        flags, new_session = 0, True
    with log.open("wb") as errors:
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            env=environment,
            creationflags=flags,
            start_new_session=new_session,
        )


def _last_line(text: str) -> str:
    return text.strip().splitlines()[-1]
