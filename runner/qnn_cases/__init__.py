"""A declarative YAML test suite and runner for ONNX Runtime's QNN execution provider. docs/api.md has the API."""

import importlib
import os
from typing import TYPE_CHECKING

from qnn_cases.version import __version__

__all__ = [
    "CompiledCase",
    "ExitCode",
    "InputError",
    "Outcome",
    "Progress",
    "Result",
    "Run",
    "Variant",
    "__version__",
    "check",
    "compile",
    "load",
    "run",
]

# ONNX Runtime reads this once, at import, so it has to precede every module of the package.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

_HOMES = {
    "ExitCode": "outcome",
    "InputError": "errors",
    "Outcome": "outcome",
    "Progress": "results",
    "Result": "results",
    "Run": "results",
    "Variant": "case.variant",
}

if TYPE_CHECKING:
    from qnn_cases.api import CompiledCase, check, compile, load, run
    from qnn_cases.case.variant import Variant
    from qnn_cases.errors import InputError
    from qnn_cases.outcome import ExitCode, Outcome
    from qnn_cases.results import Progress, Result, Run
else:

    def __getattr__(name: str) -> object:
        """Imports on first use, since `--help`, every worker and every pytest run import this module too."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES.get(name, 'api')}"), name)

    def __dir__() -> list[str]:
        return __all__
