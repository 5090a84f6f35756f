"""A declarative YAML test suite and runner for ONNX Runtime's QNN execution provider."""

import os

__version__ = "0.1.0"

# ONNX Runtime reads this once, at import, so it has to precede every module of the package.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
