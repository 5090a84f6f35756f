"""The inputs that the model is run on, and the symbolic dimensions that they pin."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
from onnx import ModelProto, ValueInfoProto

from qnn_cases.case.types import Tensor
from qnn_cases.compiler.data import DataMaker, convert
from qnn_cases.compiler.default_ranges import DefaultRanges
from qnn_cases.compiler.model_file import fed_inputs
from qnn_cases.errors import InputError, suggest
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.data_sets import stored_tensors
from qnn_cases.graph.encoding import Array
from qnn_cases.graph.tensor_files import read_tensor

GENERATED = "each spans its quantized range or its type; other floats -1 to 1, and indices are 0 or 1"


def make_feeds(
    model: ModelProto, source: Path | None, dimensions: Mapping[str, int]
) -> tuple[dict[str, Array], dict[str, int]]:
    """Reads them from `source`, or generates them. Also returns the size of each open dimension."""
    infos = fed_inputs(model)
    for name, info in infos.items():
        if not info.type.tensor_type.elem_type:
            raise InputError(f"the model's input '{name}' is not a tensor, and only tensors can be fed.")
    shapes = {name: _labelled_shape(info) for name, info in infos.items()}
    labels = dict.fromkeys(size for shape in shapes.values() for size in shape or [] if isinstance(size, str))
    for label in dimensions:
        if label not in labels:
            raise InputError(f"--dim {label}: no input has this open dimension. {suggest(label, labels)}")
    sizes = dict(dimensions)
    if source is None:
        _require_pinned(shapes, [label for label in labels if label not in sizes])
        ranges = DefaultRanges.of_model(model)
        return {name: _generated(infos[name], shape or [], sizes, ranges) for name, shape in shapes.items()}, sizes
    feeds = _read(source, infos)
    for name, shape in shapes.items():
        _learn_sizes(name, shape, feeds[name].shape, sizes)
    return feeds, sizes


def pin_dimensions(model: ModelProto, feeds: dict[str, Array], sizes: dict[str, int]) -> None:
    for name, info in fed_inputs(model).items():
        info.CopyFrom(protos.value_info(name, dtypes.name_of(feeds[name].dtype), feeds[name].shape))
    for info in (*model.graph.value_info, *model.graph.output):
        for dimension in info.type.tensor_type.shape.dim:
            if dimension.dim_param in sizes:
                dimension.dim_value = sizes[dimension.dim_param]
            elif dimension.dim_value < 0:
                dimension.Clear()


def _labelled_shape(info: ValueInfoProto) -> list[int | str] | None:
    """An open dimension with no name of its own is called INPUT:AXIS."""
    if (declared := protos.declared_shape(info)) is None:
        return None
    return [f"{info.name}:{axis}" if size is None else size for axis, size in enumerate(declared)]


def _require_pinned(shapes: dict[str, list[int | str] | None], unpinned: list[str]) -> None:
    for name, shape in shapes.items():
        if shape is None:
            raise InputError(f"the model declares no shape for its input '{name}'. Give real data with --inputs.")
    if unpinned:
        user = next(name for name, shape in shapes.items() if unpinned[0] in (shape or []))
        flags = " ".join(f"--dim {label}=SIZE" for label in unpinned)
        raise InputError(
            f"the input '{user}' has the symbolic dimension '{unpinned[0]}', and QNN takes only fixed shapes. "
            f"Pin the sizes with {flags}, or give real data with --inputs."
        )


def _generated(info: ValueInfoProto, shape: list[int | str], sizes: dict[str, int], ranges: DefaultRanges) -> Array:
    type_name = dtypes.name_of_code(info.type.tensor_type.elem_type)
    if type_name == "object":
        raise InputError(f"the input '{info.name}' takes strings, which cannot be generated. Give --inputs.")
    pinned = [sizes[size] if isinstance(size, str) else size for size in shape]
    tensor = ranges.filled_in(info.name, Tensor(shape=pinned), type_name)
    if not tensor.range and not dtypes.is_float(type_name):
        # 0 and 1 are valid as token ids, as indices and in a mask.
        tensor = replace(tensor, range=(0, 1))
    return DataMaker(Path()).make(info.name, tensor, (), type_name)


def _read(source: Path, infos: dict[str, ValueInfoProto]) -> dict[str, Array]:
    if source.is_dir():
        files = stored_tensors(source, "input", list(infos))
        arrays = {name: read_tensor(file, ()) for name, file in files.items() if file.exists()}
    else:
        arrays = _read_archive(source)
    for name in arrays:
        if name not in infos:
            raise InputError(f"{source} holds '{name}', which the model does not take. {suggest(name, infos)}")
    for name in infos:
        if name not in arrays:
            raise InputError(f"{source} holds nothing for the model's input '{name}'.")
    return {name: _typed(arrays[name], info) for name, info in infos.items()}


def _read_archive(file: Path) -> dict[str, Array]:
    try:
        with np.load(file, allow_pickle=False) as archive:
            return {name: np.asarray(archive[name], order="C") for name in archive.files}
    except Exception:  # NumPy and zipfile each have their own types for a damaged file.
        raise InputError(
            f"cannot read {file}. --inputs takes a test_data_set folder, or what numpy.savez(file, NAME=array) writes."
        ) from None


def _typed(values: Array, info: ValueInfoProto) -> Array:
    type_name = dtypes.name_of_code(info.type.tensor_type.elem_type)
    if (values.dtype.kind in "OSU") != (type_name == "object"):
        raise InputError(f"the model's input '{info.name}' cannot take {values.dtype} values.")
    return values.astype(object) if type_name == "object" else convert(values, type_name, ())


def _learn_sizes(name: str, declared: list[int | str] | None, shape: tuple[int, ...], sizes: dict[str, int]) -> None:
    if declared is None:
        return
    if not protos.fits(declared, shape):
        raise InputError(f"the model takes '{name}' with shape {declared}, but --inputs has {list(shape)}.")
    for label, size in zip(declared, shape, strict=True):
        if isinstance(label, str) and sizes.setdefault(label, size) != size:
            raise InputError(f"'{label}' is {size} in the data for '{name}', but {sizes[label]} elsewhere.")
