"""A tensor's spec to its data."""

import math
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from qnn_cases import limits
from qnn_cases.compile import dtypes
from qnn_cases.encoding import Array, integer_limits
from qnn_cases.errors import CaseError, KeyPath
from qnn_cases.load.variant import Spec

SOURCES = ("range", "values", "linspace", "sequence", "fill", "normal", "file")
DEFAULT_RANGE = (-1, 1)
# Shape inference reads the values of tensors up to this size, so a check generates them for real.
SMALL = 64
# Seeding a generator is twenty times cheaper than making one.
_RANDOM = np.random.RandomState(0)


def tensor_spec(tensor: Any) -> Spec:
    """A bare number or list, spelled out."""
    return tensor if isinstance(tensor, dict) else {"values": tensor, "static": True}


def refuse_input_keys(tensor: Any, path: KeyPath, role: str) -> None:
    """For a tensor that is written like an input of the case, but is none."""
    if isinstance(tensor, dict) and "quant" in tensor:
        raise CaseError(f"`quant` has no effect on {role}. Remove it.", (*path, "quant"))


def declared_range(spec: Spec) -> tuple[float, float] | None:
    """The range of a tensor with uniform random data."""
    if any(source in spec for source in SOURCES[1:]):
        return None
    low, high = spec.get("range", DEFAULT_RANGE)
    return low, high


class DataMaker:
    """Makes the tensors of one case. With `outline`, large generated ones are zeros that take no memory."""

    def __init__(self, folder: Path, seed: int = 0, *, round_to_half: bool = False, outline: bool = False) -> None:
        self._folder, self._seed, self._round_to_half, self._outline = folder, seed, round_to_half, outline
        self._bytes = 0

    def make(self, name: str, spec: Spec, path: KeyPath, default_type: str | None = None) -> Array:
        sources = [source for source in SOURCES if source in spec] or ["range"]
        if len(sources) > 1:
            raise CaseError(f"'{name}' has both `{sources[0]}` and `{sources[1]}`. Keep one.", (*path, sources[1]))
        source, where = sources[0], (*path, sources[0])
        type_name = spec.get("dtype", default_type)
        if source == "file":
            stored = read_tensor(self._folder / spec["file"], where)
            return self._given(stored, spec, type_name or dtypes.name_of(stored.dtype), where)
        type_name = type_name or "float32"
        if source == "values":
            values = _literal(spec["values"], where)
            return self._given(values, spec, type_name, where)
        if "shape" not in spec:
            raise CaseError(f"'{name}' needs a `shape`, such as [2, 3], or [] for a scalar.", path)
        shape = self.admit(spec["shape"], type_name, (*path, "shape"))
        argument = _argument(source, spec, type_name, where)
        if self._outline and (math.prod(shape) > SMALL or source == "range"):
            return np.broadcast_to(np.ones((), dtypes.numpy_type(type_name)), shape)
        return convert(self._generate(name, source, argument, shape, type_name), type_name, where)

    def _generate(self, name: str, source: str, argument: Any, shape: tuple[int, ...], type_name: str) -> Array:
        count, floats = math.prod(shape), dtypes.is_float(type_name)
        if source == "fill":
            return np.full(shape, argument)
        if source == "sequence":
            return np.asarray(argument[0] + argument[1] * np.arange(count)).reshape(shape)
        if source == "linspace":
            values = np.linspace(argument[0], argument[1], count).reshape(shape)
            return values if floats else np.rint(values)
        _RANDOM.seed(zlib.crc32(f"{self._seed}/{name}".encode()))
        low, high = argument
        if source == "normal":
            values = _RANDOM.normal(low, high, shape)
            return values if floats else np.rint(values)
        if not floats:
            return _RANDOM.randint(int(low), int(high) + 1, shape, np.uint64 if high >= 2**63 else np.int64)
        values = _RANDOM.uniform(low, high, shape)
        return _rounded_to_half(values) if self._round_to_half else values

    def _given(self, values: Array, spec: Spec, type_name: str, path: KeyPath) -> Array:
        shape = self.admit(spec.get("shape", values.shape), type_name, path)
        if values.ndim == 0 and path[-1] == "values":
            values = np.full(shape, values)
        if values.size != math.prod(shape) or (values.ndim > 1 and len(shape) > 1 and values.shape != shape):
            found = f"{values.size} values" + (f" of shape {list(values.shape)}" if values.ndim > 1 else "")
            raise CaseError(f"{found} do not fit shape {list(shape)}, which holds {math.prod(shape)}.", path)
        return convert(values.reshape(shape), type_name, path)

    def admit(self, dimensions: Any, type_name: str, path: KeyPath) -> tuple[int, ...]:
        """The shape, if a tensor of it is within the limits."""
        shape = tuple(map(int, dimensions))
        size = math.prod(max(dimension, 1) for dimension in shape) * dtypes.numpy_type(type_name).itemsize
        self._bytes += size
        if size > limits.TENSOR_BYTES:
            raise CaseError(f"shape {list(shape)} is over the limit of {limits.TENSOR_BYTES >> 30} GiB a tensor.", path)
        if self._bytes > limits.CASE_BYTES:
            raise CaseError("the inputs of this case are over the limit of 2 GiB together.", path)
        return shape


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


def _literal(values: Any, path: KeyPath) -> Array:
    try:
        array = np.array(values)
    except ValueError:
        raise CaseError("the nested lists have different lengths.", path) from None
    if array.dtype.kind not in "biuf":
        stray = next((v for v in np.array(values, object).flat if not isinstance(v, int | float)), "too large a number")
        raise CaseError(f"values are numbers, but one is '{stray}'. Write .nan and .inf for those.", path)
    return array


def _argument(source: str, spec: Spec, type_name: str, path: KeyPath) -> Any:
    if source == "fill":
        return _literal(spec["fill"], path)
    floats = dtypes.is_float(type_name)
    default = (0, 1) if type_name == "bool" or type_name.startswith("u") else DEFAULT_RANGE
    first, second = spec.get(source, default)
    if not (abs(first) < 1e300 and abs(second) < 1e300):
        raise CaseError(f"`{source}` needs finite numbers.", path)
    if source == "range" and first > second:
        raise CaseError(f"the range is reversed. Write [{second}, {first}].", path)
    if source == "normal" and second < 0:
        raise CaseError("`normal` is [mean, std], and std cannot be negative.", path)
    if source in ("range", "linspace") and source in spec:
        convert(np.array([first, second], float if floats else None), type_name, path)
    return first, second


def _rounded_to_half(values: Array) -> Array:
    rounded = dtypes.cast(values, "float16")
    return np.where(np.isfinite(rounded) & (rounded != 0), rounded, values)


def convert(values: Array, type_name: str, path: KeyPath) -> Array:
    """Casts, and refuses where the cast would silently change a value into another."""
    values = np.asarray(values)
    if dtypes.name_of(values.dtype) == type_name:
        return values
    if values.dtype.kind == "O" or type_name not in dtypes.TYPE_NAMES or type_name == "object":
        raise CaseError(f"these values cannot be made {type_name}.", path)
    if dtypes.is_float(type_name):
        converted = dtypes.cast(values, type_name)
        if np.isfinite(converted).all():
            return converted
        lost = np.isfinite(values) & ~np.isfinite(converted)
    else:
        least, most = (0, 1) if type_name == "bool" else integer_limits(type_name)
        wide = values.astype(np.int64) if values.dtype.kind in "bV" else values
        lost = (wide < least) | (wide > most) | (wide != np.rint(wide) if wide.dtype.kind == "f" else False)
    if lost.any():
        raise CaseError(f"{type_name} cannot hold {values[lost].flat[0]}. Change the data or the `dtype`.", path)
    return dtypes.cast(values, type_name)
