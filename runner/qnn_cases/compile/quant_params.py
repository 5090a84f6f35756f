"""One quant spec and one tensor to an encoding."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from qnn_cases.compile import dtypes
from qnn_cases.compile.data import DataMaker
from qnn_cases.compile.op_schemas import CONTRIB
from qnn_cases.encoding import Array, Encoding, bits, extremes, integer_limits, parameter_shape, parameters
from qnn_cases.errors import CaseError, KeyPath
from qnn_cases.load.case import Case
from qnn_cases.load.variant import Spec

_FIRST_OPSET_BY_BITS = {2: 25, 4: 21, 8: 10, 16: 21, 32: 10}
# LPBQ gives a block's scale four bits, as a multiple of its channel's.
_LPBQ_MULTIPLES = 16


@dataclass(frozen=True)
class QuantStep:
    """One Q/DQ pair as a case writes it."""

    spec: Spec
    path: KeyPath
    case: Case

    @property
    def domain(self) -> str:
        return CONTRIB if self.spec.get("domain", self.case.qdq_domain) == CONTRIB else ""

    def error(self, key: str, message: str) -> CaseError:
        return CaseError(message, (*self.path, key))

    def check(self) -> None:
        """Raises for what is wrong whatever the tensor holds."""
        spec = self.spec
        if "range" in spec and not -3e38 < spec["range"][0] <= spec["range"][1] < 3e38:
            raise self.error("range", "the range is reversed or not finite. Write [lo, hi].")
        if "range" in spec and "scale" in spec:
            raise self.error("range", "beside `scale`, `range` has no effect. Keep one.")
        if self.domain:
            if spec.get("block_size") or bits(spec.get("type", "int8")) == 2:
                raise self.error("domain", f"the {CONTRIB} Q/DQ ops have no blocks and no 2-bit types.")
            return
        needs = {"type": (spec.get("type"), _FIRST_OPSET_BY_BITS[bits(spec.get("type", "int8"))])}
        needs |= {"axis": ("axis", 13)} if "axis" in spec else {}
        needs |= {"block_size": ("blocks", 21)} if spec.get("block_size") else {}
        needs |= {"precision": ("float16", 19)} if self.case.precision == "float16" else {}
        for key, (feature, opset) in needs.items():
            if self.case.opset < opset:
                other = f", or `qdq_domain: {CONTRIB}`" if key in ("type", "axis") and opset < 25 else ""
                raise self.error(
                    key, f"the Q/DQ ops of opset {self.case.opset} lack {feature}. Use `opset: {opset}`{other}."
                )


@dataclass(frozen=True)
class Source:
    """The tensor that is to be quantized."""

    name: str
    values: Array
    declared_range: tuple[float, float] | None
    computed: bool


def make_encoding(step: QuantStep, source: Source, scale: Array | None = None) -> Encoding:
    """`scale` is one that an op rule or `like` has settled."""
    step.check()
    spec, type_name = step.spec, step.spec["type"]
    axis, block_size = _layout(step, source)
    shape = parameter_shape(source.values.shape, axis, block_size)
    symmetric = spec.get("symmetric", type_name == "int32" or spec.get("lpbq", False))
    if scale is None and "scale" not in spec:
        scale, zero_point = parameters(type_name, *_range(step, source, axis, block_size), symmetric)
    else:
        scale = _given(step, "scale", "float32") if scale is None else scale
        zero_point = np.asarray(round(sum(integer_limits(type_name)) / 2) if symmetric else 0)
    if "zero_point" in spec:
        zero_point = _given(step, "zero_point", type_name).astype(np.int64)
    elif type_name == "int32":
        zero_point = np.asarray(0)
    scale = _fitted(step, "scale", scale * np.float32(spec.get("scale_factor", 1)), shape)
    channel_scale = None
    if spec.get("lpbq"):
        scale, channel_scale = _two_level(scale, axis)
    if step.case.precision == "float16":
        scale = dtypes.cast(scale, "float16")
    if not ((scale > 0) & (scale < np.inf)).all():
        raise step.error("scale", f"the scale of '{source.name}' is not a positive, finite {scale.dtype}.")
    zero_point = _fitted(step, "zero_point", zero_point, shape)
    return Encoding(type_name, scale, zero_point, axis, block_size, step.domain, channel_scale)


def _layout(step: QuantStep, source: Source) -> tuple[int | None, int]:
    spec, rank = step.spec, source.values.ndim
    block_size = int(spec.get("block_size", 0))
    if spec.get("lpbq") and (not block_size or rank < 2 or step.case.precision == "float16"):
        raise step.error("lpbq", "`lpbq` needs `axis` and `block_size`, on a float32 tensor of rank 2 or more.")
    if "axis" not in spec:
        if block_size:
            raise step.error("block_size", "`block_size` needs the `axis` that the blocks lie along.")
        return None, 0
    if not -rank <= spec["axis"] < rank:
        raise step.error("axis", f"'{source.name}' has rank {rank}, so it has no axis {spec['axis']}.")
    return int(spec["axis"]) % rank, block_size


def _range(step: QuantStep, source: Source, axis: int | None, block_size: int) -> tuple[Any, Any]:
    if "range" in step.spec:
        return step.spec["range"][0], step.spec["range"][1]
    # Per channel, the declared range would give every channel one scale, and hide a backend that mixes them up.
    if source.declared_range and axis is None:
        return source.declared_range
    low, high = extremes(source.values, axis, block_size)
    if source.computed and low.size and low.min() == high.max():
        return -2 * abs(low), 2 * abs(low)
    return low, high


def _given(step: QuantStep, key: str, type_name: str) -> Array:
    value = step.spec[key]
    if isinstance(value, np.ndarray):
        return value
    spec = value if isinstance(value, dict) else {"values": value}
    return DataMaker(step.case.folder).make(key, spec, (*step.path, key), type_name)


def _fitted(step: QuantStep, key: str, values: Array, shape: tuple[int, ...]) -> Array:
    if values.size == np.prod(shape, dtype=int):
        return np.asarray(values).reshape(shape)
    if not values.ndim:
        return np.full(shape, values)
    remedy = f"Give {np.prod(shape)}, for shape {list(shape)}." if shape else "Add the `axis` that they lie along."
    raise step.error(key, f"{key} has {values.size} values. {remedy}")


def lpbq_channel_axis(block_axis: int | None, rank: int) -> int:
    """Output channels come first, as in Conv, unless the blocks lie there, as in MatMul."""
    return rank - 1 if block_axis == 0 else 0


def _two_level(scale: Array, axis: int | None) -> tuple[Array, Array]:
    others = tuple(index for index in range(scale.ndim) if index != lpbq_channel_axis(axis, scale.ndim))
    channel_scale = scale.max(others, keepdims=True) / np.float32(_LPBQ_MULTIPLES)
    return np.clip(np.ceil(scale / channel_scale), 1, _LPBQ_MULTIPLES) * channel_scale, channel_scale
