"""The reference runs: on the CPU provider, or in `onnx.reference`."""

import warnings
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from onnx import ModelProto
from onnxruntime import SessionOptions

from qnn_cases.backend.sessions import Session, SessionError, Values, open_on_cpu, run_session, session_options
from qnn_cases.errors import NoReferenceError
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array, Encoding
from qnn_cases.graph.weights import session_config
from qnn_cases.op_facts import QDQ_OPS

_QDQ_DOMAIN = "qnn_cases"
_FIRST_OPSET_WITH_QDQ = 19


class Reference:
    """Runs one graph any number of times. `source` is cpu or onnx."""

    def __init__(self, model: ModelProto, source: str = "cpu", options: SessionOptions | None = None) -> None:
        self._model, self._source, self._options = model, source, options
        self.missing_kernel = ""
        """What the CPU provider said, if `onnx.reference` had to stand in for it."""

    def run(self, feeds: Mapping[str, Array]) -> Values:
        if self._source == "cpu" and not self.missing_kernel:
            try:
                return run_session(self._session, feeds)
            except SessionError as error:
                if not error.lacks_kernel:
                    raise NoReferenceError(f"the CPU provider failed: {error}") from None
                self.missing_kernel = str(error)
        try:
            return run_onnx_reference(self._model, feeds)
        except NoReferenceError as error:
            if not self.missing_kernel:
                raise
            raise NoReferenceError(f"the CPU provider has no kernel ({self.missing_kernel}), and {error}") from None

    @cached_property
    def _session(self) -> Session:
        return open_on_cpu(self._model.SerializeToString(), self._options)


def frugal_options(weights: Path | None, optimization: str = "none") -> SessionOptions:
    """For a model whose weights are in this folder. The session neither copies them, nor holds on to memory."""
    config = {"graph_optimization": optimization, "session.disable_prepacking": "1", **session_config(weights)}
    options = session_options(config)
    options.enable_cpu_mem_arena = False
    return options


def run_onnx_reference(model: ModelProto, feeds: Mapping[str, Array]) -> Values:
    from onnx.reference import ReferenceEvaluator

    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            evaluator = ReferenceEvaluator(_with_known_qdq(model), new_ops=_qdq_ops())
            results: Any = evaluator.run(None, dict(feeds))
    except Exception as error:  # Its ops are plain Python, and raise whatever NumPy does.
        raise NoReferenceError(f"onnx.reference failed: {str(error).strip().partition(chr(10))[0][:300]}") from None
    arrays = (np.asarray(value) if isinstance(value, np.generic) else value for value in results)
    return dict(zip(evaluator.output_names, arrays, strict=True))


def _with_known_qdq(model: ModelProto) -> ModelProto:
    """`onnx.reference` has neither the contrib Q/DQ ops nor those of early opsets, so they get stand-ins."""
    early = any(not entry.domain and entry.version < _FIRST_OPSET_WITH_QDQ for entry in model.opset_import)
    copy = protos.with_outputs(model, [])
    copy.opset_import.add(domain=_QDQ_DOMAIN, version=1)
    for node in protos.walk(copy.graph.node):
        if node.op_type in QDQ_OPS and (early or node.domain):
            node.domain = _QDQ_DOMAIN
    return copy


@cache
def _qdq_ops() -> list[type]:
    from onnx.reference.op_run import OpRun

    def encoding(type_name: str, scale: Array, zero_point: Array | None, axis: int | None) -> Encoding:
        offsets = np.zeros(scale.shape, np.int64) if zero_point is None else zero_point.astype(np.int64)
        return Encoding(type_name, scale, offsets, 1 if axis is None else axis)

    def quantize(
        _: object, x: Array, scale: Array, zero_point: Array | None = None, axis: int | None = None
    ) -> tuple[Array]:
        type_name = "uint8" if zero_point is None else dtypes.name_of(zero_point.dtype)
        return (dtypes.cast(encoding(type_name, scale, zero_point, axis).quantize(x), type_name),)

    def dequantize(
        _: object, x: Array, scale: Array, zero_point: Array | None = None, axis: int | None = None
    ) -> tuple[Array]:
        return (encoding(dtypes.name_of(x.dtype), scale, zero_point, axis).dequantize(x).astype(scale.dtype),)

    members = {"op_domain": _QDQ_DOMAIN, "op_schema": None}
    return [
        type(op, (OpRun,), members | {"_run": run}) for op, run in zip(QDQ_OPS, (quantize, dequantize), strict=True)
    ]
