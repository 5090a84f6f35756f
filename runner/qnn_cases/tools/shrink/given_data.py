"""The tensors whose values a case gives outright, in the YAML or in a file."""

import zlib
from pathlib import Path

import numpy as np

from qnn_cases.case.edits import without
from qnn_cases.case.parse import Spec, parse_tensor
from qnn_cases.compiler.data import DataMaker
from qnn_cases.graph import dtypes
from qnn_cases.graph.encoding import Array
from qnn_cases.graph.tensor_files import as_written, described, suffix_for, tensor_bytes, write_tensor

INLINE_ELEMENTS = 64


def is_given(tensor: Spec) -> bool:
    return "values" in tensor or "file" in tensor


def given_values(tensor: Spec, folder: Path) -> Array:
    return DataMaker(folder).make("", parse_tensor(tensor), ())


def shape_of(tensor: Spec, folder: Path) -> list[int]:
    return list(tensor["shape"] if "shape" in tensor else given_values(tensor, folder).shape)


def exactly(tensor: Spec, values: Array, scratch: Path) -> Spec:
    """The tensor with these values: in the YAML if they are few, and otherwise in a file under `scratch`."""

    def save(array: Array) -> str:
        file = scratch / f"{zlib.crc32(tensor_bytes('', array)):08x}{suffix_for(array)}"
        write_tensor(file, array)
        return str(file)

    return _with_settings(as_written(values, INLINE_ELEMENTS, save), tensor)


def at_random(tensor: Spec, values: Array) -> Spec:
    """The tensor with random data over about the range of these values."""
    random, finite = _with_settings(described(values), tensor), values[np.isfinite(values)]
    if values.dtype == bool or not finite.size:
        return random
    ends = [finite.min(), finite.max()]
    return random | {"range": [float(f"{end:.2g}") if dtypes.holds_floats(values) else int(end) for end in ends]}


def resized(tensor: Spec, shape: list[int], folder: Path, scratch: Path) -> Spec:
    """`shape` is no larger along any axis. It may lack leading axes."""
    tensor = _with_channels(tensor, shape, folder, scratch)
    if declared := tensor.get("declared_shape"):
        pairs = zip(declared[len(declared) - len(shape) :], shape, strict=False)
        tensor = tensor | {"declared_shape": [size if isinstance(old, int) else old for old, size in pairs]}
    if not is_given(tensor):
        return tensor | {"shape": shape}
    values = given_values(tensor, folder)
    corner: tuple[int | slice, ...] = (*[0] * (values.ndim - len(shape)), *map(slice, shape))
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


def _with_settings(data: Spec, tensor: Spec) -> Spec:
    return data | without(tensor, "shape", "values", "file")
