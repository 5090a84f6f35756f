"""CPU sessions for a model whose weights may be on disk."""

from functools import cached_property
from pathlib import Path

from onnx import ModelProto
from onnxruntime import SessionOptions

from qnn_cases.backend.reference import Reference
from qnn_cases.backend.sessions import Session, open_on_cpu, session_options
from qnn_cases.graph.weights import session_config


def frugal_options(weights: Path | None, optimization: str = "none") -> SessionOptions:
    """For a model whose weights are in this folder. The session neither copies them, nor holds on to memory."""
    config = {"graph_optimization": optimization, "session.disable_prepacking": "1", **session_config(weights)}
    options = session_options(config)
    options.enable_cpu_mem_arena = False
    return options


class FrugalReference(Reference):
    def __init__(self, model: ModelProto, source: str, options: SessionOptions) -> None:
        super().__init__(model, source)
        self._options = options

    @cached_property
    def _session(self) -> Session:
        return open_on_cpu(self._model.SerializeToString(), self._options)
