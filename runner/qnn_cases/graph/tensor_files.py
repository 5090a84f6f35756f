"""Tensors in files, and tensors as a case writes them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from qnn_cases import limits
from qnn_cases.errors import CaseError, KeyPath
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array

# The types that a case can state, of those that NumPy's own format lacks.
_STATED_TYPES = ("bfloat16", "int4", "uint4", "int2", "uint2")


def read_tensor(file: Path, path: KeyPath) -> Array:
    suffix = file.suffix.lower()
    if suffix not in (".npy", ".pb"):
        raise CaseError(f"'{file.name}' must be a .npy file or a TensorProto .pb file.", path)
    try:
        if file.stat().st_size > limits.TENSOR_BYTES + 2**16:
            raise ValueError(f"it is over the limit of {limits.TENSOR_BYTES >> 30} GiB a tensor")
        if suffix == ".npy":
            stored = np.load(file, mmap_mode="r", allow_pickle=False)
            values = np.array(stored, dtype=stored.dtype.newbyteorder("="), order="C")
        else:
            values = onnx.numpy_helper.to_array(onnx.load_tensor(file, "protobuf"), str(file.parent))
    except OSError as error:
        raise CaseError(f"cannot read {file}: {error.strerror}. The path is relative to the case file.", path) from None
    except Exception as error:  # NumPy, protobuf and onnx each have their own types for a damaged file.
        raise CaseError(f"cannot read a tensor from {file}: {error}.", path) from None
    if dtypes.name_of(values.dtype) not in dtypes.TYPE_NAMES:
        raise CaseError(f"{file} holds {values.dtype} values, which ONNX has no type for.", path)
    return values


def tensor_bytes(name: str, values: Array) -> bytes:
    """As a .pb file holds it."""
    return protos.tensor_proto(name, values).SerializeToString()


def suffix_for(values: Array) -> str:
    """That of a file which keeps their type."""
    return ".npy" if protos.is_native(values) else ".pb"


def write_tensor(file: Path, values: Array, name: str = "") -> None:
    if file.suffix == ".npy":
        np.save(file, values)
    else:
        file.write_bytes(tensor_bytes(name, values))


def plain(values: Array | np.generic) -> Any:
    """As Python numbers. Floats get the fewest digits that read back as the same value in their own type."""
    array = np.asarray(values)
    if array.dtype.kind == "V":
        array = array.astype(np.float32 if dtypes.holds_floats(array) else np.int64)
    return (array.astype(str).astype(float) if array.dtype.kind == "f" else array).tolist()


def described(values: Array) -> dict[str, object]:
    """The `shape` and `dtype` of a tensor of these values."""
    keys: dict[str, object] = {"shape": list(values.shape)}
    if values.dtype != np.float32 and _can_be_stated(values):
        keys["dtype"] = dtypes.name_of(values.dtype)
    return keys


def as_written(values: Array, most_in_place: int, save: Callable[[Array], str]) -> dict[str, object]:
    """A tensor that holds these values: in place if they are few, and otherwise in the file that `save` writes."""
    if values.size <= most_in_place and _can_be_stated(values):
        return described(values) | {"values": plain(values.ravel() if values.ndim else values)}
    return described(values) | {"file": save(values)}


def _can_be_stated(values: Array) -> bool:
    return protos.is_native(values) or dtypes.name_of(values.dtype) in _STATED_TYPES
