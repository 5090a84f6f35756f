"""Opens and runs ONNX Runtime sessions."""

import ctypes
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import onnxruntime as ort
from onnx import TensorProto, numpy_helper

from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array

Session: TypeAlias = ort.InferenceSession
Values = dict[str, Any]
"""By name, what a run gives: arrays as a rule, and lists for sequences."""

VERBOSE, ERRORS_ONLY = 0, 3
_OPTIMIZATION = {
    "none": ort.GraphOptimizationLevel.ORT_DISABLE_ALL,
    "basic": ort.GraphOptimizationLevel.ORT_ENABLE_BASIC,
    "extended": ort.GraphOptimizationLevel.ORT_ENABLE_EXTENDED,
    "all": ort.GraphOptimizationLevel.ORT_ENABLE_ALL,
}
# Types that `run` cannot pass as NumPy arrays.
_PACKED = re.compile(r"int[24]\)|bfloat16|float[48]")
_SOURCE_LOCATION = re.compile(r"\S+\.(?:cc|h|cpp):\d+ (?:[\w:<>&*, ]+\([^()]*\)(?: const)?(?: \[with [^]]*\])? )?")


class SessionError(Exception):
    """Loading or running failed. ONNX Runtime's own exception types share no base."""

    def __init__(self, error: Exception) -> None:
        # Python cannot even raise a message that has a path in the ANSI code page.
        said = error.object.decode(errors="replace") if isinstance(error, UnicodeDecodeError) else str(error)
        text = _SOURCE_LOCATION.sub("", said)
        super().__init__(" ".join(re.sub(r"\[ONNXRuntimeError\] : \d+ : ", "", text).split()))
        self.lacks_kernel = lacks_kernel(text)


@contextmanager
def session_errors() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise SessionError(error) from None


def lacks_kernel(message: str) -> bool:
    return "NOT_IMPLEMENTED" in message


def session_options(config: Mapping[str, str], severity: int = ERRORS_ONLY) -> ort.SessionOptions:
    options = ort.SessionOptions()
    # The default thread pools spin, and every core has a worker already.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = severity
    options.graph_optimization_level = _OPTIMIZATION[config.get("graph_optimization", "all")]
    for key, value in config.items():
        if key != "graph_optimization":
            options.add_session_config_entry(key, value)
    return options


def open_session(model: bytes | Path, options: ort.SessionOptions, providers: list[str] | None = None) -> Session:
    with session_errors():
        # With fallback on, a failed run is silently repeated on the CPU.
        return ort.InferenceSession(model, options, providers, enable_fallback=0)


def open_on_cpu(model: bytes | Path, options: ort.SessionOptions | None = None) -> Session:
    """Unless `options` say otherwise, unoptimized: the optimizer's fused integer kernels are not exact."""
    return open_session(model, options or _unoptimized(), ["CPUExecutionProvider"])


@cache
def _unoptimized() -> ort.SessionOptions:
    return session_options({"graph_optimization": "none"})


def inference_error(model: bytes) -> str:
    """What ONNX Runtime's shape and type inference has against a model."""
    try:
        open_on_cpu(model)
    except SessionError as error:
        return str(error) if re.search("InferenceError|Type Error", str(error)) else ""
    return ""


def run_options(entries: Mapping[str, str]) -> ort.RunOptions | None:
    if not entries:
        return None
    options = ort.RunOptions()
    for key, value in entries.items():
        options.add_run_config_entry(key, value)
    return options


def run_session(session: Session, feeds: Mapping[str, Array], options: ort.RunOptions | None = None) -> Values:
    outputs = session.get_outputs()
    names = [output.name for output in outputs]
    with session_errors():
        if any(_PACKED.search(entry.type) for entry in (*outputs, *session.get_inputs())):
            values = {name: _to_value(array) for name, array in feeds.items()}
            return dict(zip(names, map(from_value, session.run_with_ort_values(names, values, options)), strict=True))
        return dict(zip(names, session.run(names, feeds, options), strict=True))


def _to_value(array: Array) -> ort.OrtValue:
    tensor = protos.tensor_proto("", array)
    value = ort.OrtValue.ortvalue_from_shape_and_type(list(array.shape), tensor.data_type)
    if array.size:
        ctypes.memmove(value.data_ptr(), tensor.raw_data, len(tensor.raw_data))
    return value


def from_value(value: ort.OrtValue) -> Array:
    if not _PACKED.search(value.data_type()):
        return np.array(value.numpy())
    if not (size := value.tensor_size_in_bytes()):
        return np.zeros(value.shape(), dtypes.numpy_type(dtypes.name_of_code(value.element_type())))
    packed = ctypes.string_at(value.data_ptr(), size)
    return numpy_helper.to_array(TensorProto(data_type=value.element_type(), dims=value.shape(), raw_data=packed))
