"""Sets the breakpoints in every Python process of the measured command, when it imports onnxruntime."""

import ctypes
import os
import sys

armed = False


def arm_on_import(event: str, arguments: tuple) -> None:
    global armed
    if armed or event != "import" or arguments[0] != "onnxruntime":
        return
    armed = True
    trap = ctypes.CDLL(os.environ["PROVIDER_COVERAGE_TRAP"])
    if trap.arm(os.environb[b"PROVIDER_COVERAGE_LIBRARY"], os.environb[b"PROVIDER_COVERAGE_HITS"]):
        raise OSError("Could not set breakpoints in the provider's library.")


sys.addaudithook(arm_on_import)
