"""The arithmetic of linear quantization, shared by the compiler and the pass rule."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MINIMUM_RANGE = np.float32(1e-4)


def bits(type_name: str) -> int:
    return int(type_name.removeprefix("u").removeprefix("int"))


def integer_limits(type_name: str) -> tuple[int, int]:
    levels = 1 << bits(type_name)
    return (0, levels - 1) if type_name.startswith("u") else (-levels // 2, levels // 2 - 1)


@dataclass(frozen=True)
class Encoding:
    """How one Q/DQ pair maps real values to integers."""

    type: str
    scale: Array
    zero_point: Array
    """Held as int64, whatever the type."""
    axis: int | None = None
    block_size: int = 0
    domain: str = ""
    channel_scale: Array | None = None
    """For LPBQ: `scale` is this, which broadcasts against it, times small integers."""
    written_axis: int | None = None
    """`axis` as the case gave it, which may count from the end."""

    @property
    def levels(self) -> int:
        return (1 << bits(self.type)) - 1

    def spread(self, parameter: Array, shape: tuple[int, ...]) -> Array:
        """A scale or zero point laid out to broadcast against a tensor of this shape."""
        if self.axis is None or (parameter.size == 1 and not self.block_size):
            return parameter.reshape(())
        if self.block_size:
            return parameter.take(np.arange(shape[self.axis]) // self.block_size, self.axis)
        return parameter.reshape([-1 if index == self.axis % len(shape) else 1 for index in range(len(shape))])

    def unclamped(self, values: Array) -> Array:
        # float32 holds every 16-bit integer, but a bias needs more digits.
        precision = np.dtype("float64" if self.type == "int32" else "float32")
        scale, zero_point = (self.spread(p, values.shape).astype(precision) for p in (self.scale, self.zero_point))
        with np.errstate(over="ignore"):
            return np.asarray(np.rint(values.astype(precision, copy=False) / scale) + zero_point)

    def quantize(self, values: Array) -> Array:
        return np.asarray(np.clip(self.unclamped(values), *integer_limits(self.type)), np.int32)

    def dequantize(self, integers: Array) -> Array:
        offset = integers.astype(np.int64) - self.spread(self.zero_point, integers.shape)
        return np.asarray(offset.astype(np.float32) * self.spread(self.scale, integers.shape).astype(np.float32))


def parameters(type_name: str, low: Array | float, high: Array | float, symmetric: bool) -> tuple[Array, Array]:
    """Scale and zero point for a range, or for arrays of ranges. In float32, as the provider's own tests do it."""
    least, most = (np.float32(limit) for limit in integer_limits(type_name))
    low, high = np.asarray(low, np.float32), np.asarray(high, np.float32)
    high = np.maximum(np.maximum(high, low + MINIMUM_RANGE), np.float32(0))
    low = np.minimum(low, np.float32(0))
    if symmetric:
        high = np.maximum(-low, high)
        low = -high
    with np.errstate(over="ignore"):
        scale = (high - low) / (most - least)
    zero_point = np.full_like(scale, (least + most) / 2) if symmetric else least - low / scale
    return np.asarray(scale), np.asarray(np.rint(np.minimum(np.maximum(zero_point, least), most)), np.int64)


def extremes(values: Array, axis: int | None = None, block_size: int = 0) -> tuple[Array, Array]:
    """The finite minimum and maximum of a tensor, of each channel or of each block; 0 where there is none."""
    values = values.astype(np.float32, copy=False)
    if not np.isfinite(values).all():
        values = np.where(np.isfinite(values), values, np.float32(np.nan))

    def reduced(extreme: np.ufunc) -> Array:
        if axis is not None and block_size:
            found = extreme.reduceat(values, np.arange(0, values.shape[axis], block_size), axis)
        else:
            others = tuple(index for index in range(values.ndim) if index != axis)
            found = extreme.reduce(values, others, initial=np.nan)
        return np.where(np.isnan(found), np.float32(0), found)

    return reduced(np.fmin), reduced(np.fmax)


def parameter_shape(shape: tuple[int, ...], axis: int | None, block_size: int) -> tuple[int, ...]:
    if axis is None:
        return ()
    if not block_size:
        return (shape[axis],)
    return (*shape[:axis], math.ceil(shape[axis] / block_size), *shape[axis + 1 :])
