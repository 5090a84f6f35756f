"""Runs a session through I/O binding, on buffers that are made once and used for every run."""

import ctypes
from collections.abc import Mapping

import onnxruntime as ort
from onnx import TensorProto

from qnn_cases.backend.sessions import Session, Values, from_value, session_errors
from qnn_cases.errors import CaseError
from qnn_cases.graph import protos
from qnn_cases.graph.encoding import Array

# Far from any likely result in every type, so that an output which is never written cannot be right by chance.
_UNWRITTEN_BYTE = 0x7B


class Buffers:
    """Those of one thread for one session."""

    def __init__(self, session: Session, memory: ort.OrtMemoryInfo | None) -> None:
        self._session, self._memory = session, memory
        self._binding = session.io_binding()
        self._values: dict[str, ort.OrtValue] = {}

    def run(self, feeds: Mapping[str, Array], carry: Mapping[str, str], options: ort.RunOptions | None) -> Values:
        """An input in `carry` trades buffers with its output, as a program with a KV cache has them do."""
        outputs = self._session.get_outputs()
        for entry in (*self._session.get_inputs(), *outputs):
            if not entry.type.startswith("tensor") or "string" in entry.type:
                raise CaseError(f"'{entry.name}' is a {entry.type}, and only tensors of numbers can be bound.")
        for name, source in carry.items():
            if name in self._values and source in self._values:
                self._values[name], self._values[source] = self._values[source], self._values[name]
        with session_errors():
            for name, array in feeds.items():
                self._bind_input(name, array)
            for output in outputs:
                self._bind_output(output)
            self._session.run_with_iobinding(self._binding, options)
            results = map(from_value, self._binding.get_outputs())
            return dict(zip((output.name for output in outputs), results, strict=True))

    def _bind_input(self, name: str, array: Array) -> None:
        tensor = protos.tensor_proto(name, array)
        value = self._buffer(name, list(array.shape), tensor.data_type)
        if array.size:
            ctypes.memmove(value.data_ptr(), tensor.raw_data, len(tensor.raw_data))
        self._binding.bind_ortvalue_input(name, value)

    def _bind_output(self, output: ort.NodeArg) -> None:
        # An empty shape may be that of a scalar, or an unknown one.
        if not output.shape or not all(isinstance(size, int) and size for size in output.shape):
            self._binding.bind_output(output.name)
            return
        element_type = TensorProto.DataType.Value(output.type.removeprefix("tensor(").removesuffix(")").upper())
        value = self._buffer(output.name, output.shape, element_type)
        ctypes.memset(value.data_ptr(), _UNWRITTEN_BYTE, value.tensor_size_in_bytes())
        self._binding.bind_ortvalue_output(output.name, value)

    def _buffer(self, name: str, shape: list[int], element_type: int) -> ort.OrtValue:
        if name not in self._values or self._values[name].shape() != shape:
            # Older versions of onnxruntime lack the argument.
            where = {"memory_info": self._memory} if self._memory else {}
            self._values[name] = ort.OrtValue.ortvalue_from_shape_and_type(shape, element_type, **where)
        return self._values[name]
