"""Makes the data of a case's tensors."""

import math
import zlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from qnn_cases import limits
from qnn_cases.case.types import DEFAULT_RANGE, Element, Numbers, Pair, Taper, Tensor
from qnn_cases.errors import CaseError, KeyPath
from qnn_cases.graph import dtypes
from qnn_cases.graph.encoding import Array, integer_limits
from qnn_cases.graph.tensor_files import read_tensor

# Shape inference reads the values of tensors up to this size, so a check generates them for real.
SMALL = 64
# Seeding a generator is twenty times cheaper than making one.
_RANDOM = np.random.RandomState(0)


def refuse_quant(tensor: Tensor, path: KeyPath, role: str) -> None:
    """For a tensor that is written like an input of the case, but is none."""
    if tensor.quant is not None:
        raise CaseError(f"`quant` has no effect on {role}. Remove it.", (*path, "quant"))


class DataMaker:
    """Makes the tensors of one case. With `outline`, large generated ones are zeros that take no memory."""

    def __init__(self, folder: Path, seed: int = 0, *, round_to_half: bool = False, outline: bool = False) -> None:
        self._folder, self._seed, self._round_to_half, self._outline = folder, seed, round_to_half, outline
        self._bytes = 0

    def make(self, name: str, tensor: Tensor, path: KeyPath, default_type: str | None = None) -> Array:
        values = self._from_source(name, tensor, path, default_type)
        if tensor.taper:
            values = _tapered(values, tensor.taper, (*path, "taper"))
        return _excepted(values, tensor.exceptions, (*path, "except")) if tensor.exceptions else values

    def _from_source(self, name: str, tensor: Tensor, path: KeyPath, default_type: str | None) -> Array:
        source, *others = tensor.sources or ["range"]
        if others:
            raise CaseError(f"'{name}' has both `{source}` and `{others[0]}`. Keep one.", (*path, others[0]))
        where, type_name = (*path, source), tensor.dtype or default_type
        if tensor.file is not None:
            stored = read_tensor(self._folder / tensor.file, where)
            return self._given(stored, tensor, type_name or dtypes.name_of(stored.dtype), where)
        type_name = type_name or "float32"
        if tensor.values is not None:
            return self._given(_literal(tensor.values, where), tensor, type_name, where)
        if tensor.shape is None:
            raise CaseError(f"'{name}' needs a `shape`, such as [2, 3], or [] for a scalar.", path)
        shape = self.admit(tensor.shape, type_name, (*path, "shape"))
        fill = None if tensor.fill is None else _literal(tensor.fill, where)
        pair = _pair(source, tensor, type_name, where)
        if self._outline and (math.prod(shape) > SMALL or source == "range"):
            return np.broadcast_to(np.ones((), dtypes.numpy_type(type_name)), shape)
        stream = f"{name}/{tensor.draw}" if tensor.draw else name
        values = self._generate(stream, source, pair, shape, type_name) if fill is None else np.full(shape, fill)
        return convert(values, type_name, where)

    def _generate(self, name: str, source: str, argument: Pair, shape: tuple[int, ...], type_name: str) -> Array:
        count, floats = math.prod(shape), dtypes.is_float(type_name)
        if source == "sequence":
            return np.asarray(argument[0] + argument[1] * np.arange(count)).reshape(shape)
        if source == "linspace":
            values = np.linspace(argument[0], argument[1], count).reshape(shape)
            return values if floats else np.rint(values)
        if source in ("ramp", "accumulate"):
            values = _accumulated(source, argument, count).reshape(shape)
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

    def _given(self, values: Array, tensor: Tensor, type_name: str, path: KeyPath) -> Array:
        shape = self.admit(values.shape if tensor.shape is None else tensor.shape, type_name, path)
        if values.ndim == 0 and path[-1] == "values":
            values = np.full(shape, values)
        if values.size != math.prod(shape) or (values.ndim > 1 and len(shape) > 1 and values.shape != shape):
            found = f"{values.size} values" + (f" of shape {list(values.shape)}" if values.ndim > 1 else "")
            raise CaseError(f"{found} do not fit shape {list(shape)}, which holds {math.prod(shape)}.", path)
        return convert(values.reshape(shape), type_name, path)

    def admit(self, dimensions: Iterable[int], type_name: str, path: KeyPath) -> tuple[int, ...]:
        """The shape, if a tensor of it is within the limits."""
        shape = tuple(map(int, dimensions))
        size = math.prod(max(dimension, 1) for dimension in shape) * dtypes.numpy_type(type_name).itemsize
        self._bytes += size
        if size > limits.TENSOR_BYTES:
            raise CaseError(f"shape {list(shape)} is over the limit of {limits.TENSOR_BYTES >> 30} GiB a tensor.", path)
        if self._bytes > limits.CASE_BYTES:
            raise CaseError("the inputs of this case are over the limit of 2 GiB together.", path)
        return shape


def _tapered(values: Array, taper: Taper, path: KeyPath) -> Array:
    if not dtypes.holds_floats(values) or not -values.ndim <= taper.axis < values.ndim:
        raise CaseError(f"`taper` needs a float tensor that has an axis {taper.axis}.", path)
    gains = np.geomspace(1, 1 / taper.ratio, values.shape[taper.axis])
    return dtypes.cast(
        np.moveaxis(np.moveaxis(values, taper.axis, -1) * gains, -1, taper.axis), dtypes.name_of(values.dtype)
    )


def _accumulated(source: str, argument: Pair, count: int) -> Array:
    """Adds up a step in float32, as the provider's C++ tests do, and so with their rounding."""
    first, second = np.float32(argument[0]), np.float32(argument[1])
    with np.errstate(all="ignore"):
        terms = np.full(count, (second - first) / np.float32(count - 1) if source == "ramp" else second)
        terms[:1] = first
        values = np.add.accumulate(terms)
    if source == "ramp" and count > 1:
        values[-1] = second
    return values


def _excepted(values: Array, exceptions: Iterable[Element], path: KeyPath) -> Array:
    values = np.array(values, order="C")
    for number, (at, value) in enumerate(exceptions):
        index, view = ((at,), values.reshape(-1)) if isinstance(at, int | float) else (at, values)
        if len(index) != view.ndim or not all(-size <= i < size for i, size in zip(index, view.shape, strict=True)):
            raise CaseError(f"a tensor of shape {list(values.shape)} has no element {at}.", (*path, number, "at"))
        view[tuple(map(int, index))] = convert(np.array(value), dtypes.name_of(values.dtype), (*path, number, "value"))
    return values


def _literal(values: Numbers, path: KeyPath) -> Array:
    try:
        array = np.array(values)
    except ValueError:
        raise CaseError("the nested lists have different lengths.", path) from None
    if array.dtype.kind not in "biuf":
        stray = next((v for v in np.array(values, object).flat if not isinstance(v, int | float)), "too large a number")
        raise CaseError(f"values are numbers, but one is '{stray}'. Write .nan and .inf for those.", path)
    return array


def _pair(source: str, tensor: Tensor, type_name: str, path: KeyPath) -> Pair:
    """The two numbers that the source takes."""
    floats = dtypes.is_float(type_name)
    written = tensor.range or tensor.linspace or tensor.sequence or tensor.ramp or tensor.accumulate or tensor.normal
    first, second = written or ((0, 1) if type_name == "bool" or type_name.startswith("u") else DEFAULT_RANGE)
    if not (abs(first) < 1e300 and abs(second) < 1e300):
        raise CaseError(f"`{source}` needs finite numbers.", path)
    if source in ("ramp", "accumulate"):
        convert(np.array([first, second], float), "float32", path)
    if source == "range" and first > second:
        raise CaseError(f"the range is reversed. Write [{second}, {first}].", path)
    if source == "normal" and second < 0:
        raise CaseError("`normal` is [mean, std], and std cannot be negative.", path)
    if source in ("range", "linspace") and written:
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
