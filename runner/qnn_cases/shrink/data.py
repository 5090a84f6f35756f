"""The tensors whose values a case gives outright, in the YAML or in a file."""

import zlib
from pathlib import Path
from typing import Any

import numpy as np

from qnn_cases.compile import dtypes
from qnn_cases.compile.data import DataMaker
from qnn_cases.encoding import Array
from qnn_cases.extract.sidecars import plain
from qnn_cases.load.variant import Spec
from qnn_cases.shrink.forms import without

INLINE_ELEMENTS = 64


def is_given(tensor: Spec) -> bool:
    return "values" in tensor or "file" in tensor


def given_values(tensor: Spec, folder: Path) -> Array:
    return DataMaker(folder).make("", tensor, ())


def shape_of(tensor: Spec, folder: Path) -> list[int]:
    return list(tensor["shape"] if "shape" in tensor else given_values(tensor, folder).shape)


def exactly(tensor: Spec, values: Array, scratch: Path) -> Spec:
    """The tensor with these values: in the YAML if they are few, and otherwise in a file under `scratch`."""
    if values.size <= INLINE_ELEMENTS:
        return _described(tensor, values) | {"values": plain(values.ravel().astype(_storable(values)))}
    stored = np.ascontiguousarray(values, _storable(values))
    file = scratch / f"{zlib.crc32(repr((stored.shape, stored.dtype)).encode() + stored.tobytes()):08x}.npy"
    np.save(file, stored)
    return _described(tensor, values) | {"file": str(file)}


def at_random(tensor: Spec, values: Array) -> Spec:
    """The tensor with random data over about the range of these values."""
    described, finite = _described(tensor, values), values[np.isfinite(values)]
    if values.dtype == bool or not finite.size:
        return described
    ends = [finite.min(), finite.max()]
    return described | {"range": [float(f"{end:.2g}") if dtypes.holds_floats(values) else int(end) for end in ends]}


def _storable(values: Array) -> Any:
    # NumPy's format has no 4-bit types and no bfloat16, and float32 holds them all.
    return np.float32 if values.dtype.kind == "V" else values.dtype


def resized(tensor: Spec, shape: list[int], folder: Path, scratch: Path) -> Spec:
    """`shape` is no larger along any axis. It may lack leading axes."""
    tensor = _with_channels(tensor, shape, folder, scratch)
    if declared := tensor.get("declared_shape"):
        pairs = zip(declared[len(declared) - len(shape) :], shape, strict=False)
        tensor = tensor | {"declared_shape": [size if isinstance(old, int) else old for old, size in pairs]}
    if not is_given(tensor):
        return tensor | {"shape": shape}
    values = given_values(tensor, folder)
    corner: Any = (*[0] * (values.ndim - len(shape)), *map(slice, shape))
    return exactly(tensor, np.asarray(values[corner]), scratch) if values.size else tensor


def _with_channels(tensor: Spec, shape: list[int], folder: Path, scratch: Path) -> Spec:
    """With per-channel parameters for the channels that are left."""
    quant = tensor.get("quant")
    if not isinstance(quant, dict) or "block_size" in quant or not -len(shape) <= quant.get("axis", 99) < len(shape):
        return tensor
    channels, cut = shape[quant["axis"]], dict(quant)
    for key in quant.keys() & {"scale", "zero_point"}:
        if isinstance(quant[key], list):
            cut[key] = quant[key][:channels]
        elif isinstance(quant[key], dict):
            kept = exactly({}, given_values(quant[key], folder).ravel()[:channels], scratch)
            cut[key] = kept.get("values") or {"file": kept["file"]}
    return tensor | {"quant": cut}


def _described(tensor: Spec, values: Array) -> Spec:
    type_name = dtypes.name_of(values.dtype)
    typed = {} if type_name == "float32" else {"dtype": type_name}
    return {"shape": list(values.shape)} | typed | without(tensor, "shape", "values", "file")
