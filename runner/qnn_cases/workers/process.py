"""A worker process: calls the functions that its parent sends, one at a time, until its input closes."""

import faulthandler
import gc
import importlib
import os
import pickle
import sys
import traceback
from pathlib import Path

from qnn_cases.errors import InputError
from qnn_cases.workers import native_log

# The parent kills a worker that overruns. This is for when the parent itself was killed.
_ORPHAN_GRACE_SECONDS = 20


def serve(log: Path, preloaded: str) -> None:
    requests = os.fdopen(0, "rb")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    native_log.attach(log)
    # Loading NumPy, ONNX and the runtime takes as long as the parent needs to read the case files.
    # None of what they allocate is garbage, so collecting it, now or later, is wasted time.
    gc.disable()
    importlib.import_module(preloaded)
    gc.freeze()
    gc.enable()
    while requests.peek(1):
        function, arguments, timeout = pickle.load(requests)
        native_log.restart()
        native_log.enter_stage(native_log.BUILD)
        faulthandler.dump_traceback_later(timeout + _ORPHAN_GRACE_SECONDS, exit=True)
        try:
            reply = pickle.dumps((function(*arguments), None))
        except Exception as error:
            reply = pickle.dumps((None, (traceback.format_exc(), error if isinstance(error, InputError) else None)))
        faulthandler.cancel_dump_traceback_later()
        replies.write(reply)
        replies.flush()
    # Unloading the backend is slow, and nothing is left to save.
    os._exit(0)


if __name__ == "__main__":
    serve(Path(sys.argv[1]), sys.argv[2])
