"""One quant spec and one tensor to an encoding."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from qnn_cases.case.types import Case, Pair, QuantStep, Tensor
from qnn_cases.compiler.data import DataMaker
from qnn_cases.errors import CaseError, KeyPath
from qnn_cases.graph import dtypes
from qnn_cases.graph.encoding import Array, Encoding, bits, extremes, integer_limits, parameter_shape, parameters
from qnn_cases.graph.op_schemas import CONTRIB

_FIRST_OPSET_BY_BITS = {2: 25, 4: 21, 8: 10, 16: 21, 32: 10}
# LPBQ gives a block's scale four bits, as a multiple of its channel's.
_LPBQ_MULTIPLES = 16


@dataclass(frozen=True)
class StepInCase:
    """One Q/DQ pair, with the case that it is in and its place there."""

    step: QuantStep
    path: KeyPath
    case: Case

    @property
    def domain(self) -> str:
        return CONTRIB if (self.step.domain or self.case.qdq_domain) == CONTRIB else ""

    def error(self, key: str, message: str) -> CaseError:
        return CaseError(message, (*self.path, key))

    def check(self) -> None:
        """Raises for what is wrong whatever the tensor holds."""
        step = self.step
        if step.range and not -3e38 < step.range[0] <= step.range[1] < 3e38:
            raise self.error("range", "the range is reversed or not finite. Write [lo, hi].")
        if step.range and step.scale:
            raise self.error("range", "beside `scale`, `range` has no effect. Keep one.")
        if step.scale_of and (step.range or step.scale):
            raise self.error("scale_of", "`scale_of` gives the scale, so `range` and `scale` have no effect. Keep one.")
        if self.domain:
            if step.block_size or bits(step.type or "int8") == 2:
                raise self.error("domain", f"the {CONTRIB} Q/DQ ops have no blocks and no 2-bit types.")
            return
        for key, feature, opset in self._features():
            if self.case.opset < opset:
                other = f", or `qdq_domain: {CONTRIB}`" if key in ("type", "axis") and opset < 25 else ""
                message = f"the Q/DQ ops of opset {self.case.opset} lack {feature}. Use `opset: {opset}`{other}."
                raise self.error(key, message)

    def _features(self) -> Iterator[tuple[str, str | None, int]]:
        """For each that it needs: the key that asks for it, its name, and the first opset that has it."""
        yield "type", self.step.type, _FIRST_OPSET_BY_BITS[bits(self.step.type or "int8")]
        if self.step.axis is not None:
            yield "axis", "axis", 13
        if self.step.block_size:
            yield "block_size", "blocks", 21
        if self.case.precision == "float16":
            yield "precision", "float16", 19


@dataclass(frozen=True)
class Source:
    """The tensor that is to be quantized."""

    name: str
    values: Array
    declared_range: tuple[float, float] | None
    computed: bool
    later: Sequence[Array] = ()
    """Its values in the case's other runs."""


def make_encoding(
    written: StepInCase, source: Source, scale: Array | None = None, zero_point: Array | None = None
) -> Encoding:
    """`scale` and `zero_point` are those that an op rule or `like` has settled."""
    written.check()
    step, type_name = written.step, written.step.type
    assert type_name
    axis, block_size = _layout(written, source)
    shape = parameter_shape(source.values.shape, axis, block_size)
    symmetric = type_name == "int32" or bool(step.lpbq) if step.symmetric is None else step.symmetric
    if scale is None and step.scale:
        scale = _given(written, "scale", step.scale, "float32")
    if scale is None:
        low, high = _range(step, source, axis, block_size)
        scale, computed_zero_point = parameters(type_name, low, high, symmetric)
    elif step.scale_of and not symmetric and not step.zero_point and type_name != "int32":
        computed_zero_point = _zero_point_for(type_name, scale, _range(step, source, axis, block_size)[0])
    else:
        computed_zero_point = np.asarray(round(sum(integer_limits(type_name)) / 2) if symmetric else 0)
    if step.zero_point:
        zero_point = _given(written, "zero_point", step.zero_point, type_name).astype(np.int64)
    elif zero_point is None:
        zero_point = np.asarray(0) if type_name == "int32" else computed_zero_point
    scale = _fitted(written, "scale", np.asarray(scale), shape)
    scale = np.asarray(scale * _fitted(written, "scale_factor", np.array(step.scale_factor or 1, np.float32), shape))
    channel_scale = None
    if step.lpbq:
        scale, channel_scale = _two_level(scale, axis)
    if written.case.precision == "float16":
        scale = dtypes.cast(scale, "float16")
    if not ((scale > 0) & (scale < np.inf)).all():
        raise written.error("scale", f"the scale of '{source.name}' is not a positive, finite {scale.dtype}.")
    zero_point = _fitted(written, "zero_point", zero_point, shape)
    return Encoding(type_name, scale, zero_point, axis, block_size, written.domain, channel_scale, step.axis)


def _zero_point_for(type_name: str, scale: Array, low: Array | float) -> Array:
    """The one that puts the lowest value on the lowest integer, or as near as it can."""
    least, most = integer_limits(type_name)
    return np.asarray(np.clip(np.rint(least - np.minimum(low, 0) / scale), least, most), np.int64)


def _layout(written: StepInCase, source: Source) -> tuple[int | None, int]:
    step, rank = written.step, source.values.ndim
    block_size = int(step.block_size or 0)
    if step.lpbq and (not block_size or rank < 2 or written.case.precision == "float16"):
        raise written.error("lpbq", "`lpbq` needs `axis` and `block_size`, on a float32 tensor of rank 2 or more.")
    if step.axis is None:
        if block_size:
            raise written.error("block_size", "`block_size` needs the `axis` that the blocks lie along.")
        return None, 0
    if not -rank <= step.axis < rank:
        raise written.error("axis", f"'{source.name}' has rank {rank}, so it has no axis {step.axis}.")
    return int(step.axis) % rank, block_size


def _range(step: QuantStep, source: Source, axis: int | None, block_size: int) -> Pair | tuple[Array, Array]:
    if step.range:
        return step.range
    # Per channel, the declared range would give every channel one scale, and hide a backend that mixes them up.
    if source.declared_range and axis is None:
        return source.declared_range
    low, high = extremes(source.values, axis, block_size)
    for values in source.later:
        if axis is not None and values.shape != source.values.shape:
            raise CaseError(f"'{source.name}' is quantized along an axis, so its shape cannot change.", ("runs",))
        least, most = extremes(values, axis, block_size)
        low, high = np.minimum(low, least), np.maximum(high, most)
    if source.computed and low.size and low.min() == high.max():
        return -2 * abs(low), 2 * abs(low)
    return low, high


def _given(written: StepInCase, key: str, tensor: Tensor, type_name: str) -> Array:
    return DataMaker(written.case.folder).make(key, tensor, (*written.path, key), type_name)


def _fitted(written: StepInCase, key: str, values: Array, shape: tuple[int, ...]) -> Array:
    if values.size == np.prod(shape, dtype=int):
        return np.asarray(values).reshape(shape)
    if not values.ndim:
        return np.full(shape, values)
    remedy = f"Give {np.prod(shape)}, for shape {list(shape)}." if shape else "Add the `axis` that they lie along."
    raise written.error(key, f"{key} has {values.size} values. {remedy}")


def lpbq_channel_axis(block_axis: int | None, rank: int) -> int:
    """Output channels come first, as in Conv, unless the blocks lie there, as in MatMul."""
    return rank - 1 if block_axis == 0 else 0


def _two_level(scale: Array, axis: int | None) -> tuple[Array, Array]:
    others = tuple(index for index in range(scale.ndim) if index != lpbq_channel_axis(axis, scale.ndim))
    channel_scale = scale.max(others, keepdims=True) / np.float32(_LPBQ_MULTIPLES)
    return np.clip(np.ceil(scale / channel_scale), 1, _LPBQ_MULTIPLES) * channel_scale, channel_scale
