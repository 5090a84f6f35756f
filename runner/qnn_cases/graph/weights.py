"""Leaves a model's weights on disk, so that its graph is small enough to copy, cut and send to a worker."""

from collections.abc import Iterator, Mapping
from math import prod
from pathlib import Path

import numpy as np
from onnx import ModelProto, TensorProto, external_data_helper, helper, numpy_helper

from qnn_cases.graph import protos
from qnn_cases.graph.encoding import Array

# Shape inference reads the values of small constants, and cannot read them from a file.
_SMALL_ELEMENTS = 1024
# ONNX Runtime maps a tensor into memory only from a multiple of Windows' allocation size.
_ALIGNMENT = 2**16


def session_config(folder: Path | None) -> dict[str, str]:
    """Tells a session that is opened from bytes where the weights are."""
    return {"session.model_external_initializers_file_folder_path": str(folder)} if folder else {}


def leave_on_disk(model: ModelProto, folder: Path, scratch: Path) -> tuple[ModelProto, Path]:
    """The model without its large weights, and the folder that has them. `folder` is that of the model's file."""
    external = [tensor for tensor in model.graph.initializer if external_data_helper.uses_external_data(tensor)]
    large = {tensor.name for tensor in external if prod(tensor.dims) > _SMALL_ELEMENTS}
    for tensor in protos.tensors(model.graph):
        if external_data_helper.uses_external_data(tensor) and tensor.name not in large:
            external_data_helper.load_external_data_for_tensor(tensor, str(folder))
            tensor.ClearField("data_location")
            tensor.ClearField("external_data")
    if large:
        return model, folder.absolute()
    with (scratch / "weights").open("wb") as file:
        for tensor in model.graph.initializer:
            if tensor.HasField("raw_data") and prod(tensor.dims) > _SMALL_ELEMENTS:
                offset = file.seek(-file.tell() % _ALIGNMENT, 1)
                external_data_helper.set_external_data(tensor, "weights", offset, file.write(tensor.raw_data))
                tensor.ClearField("raw_data")
    # A message frees the memory of its cleared fields only when it goes itself.
    return ModelProto.FromString(model.SerializeToString()), scratch


class StoredWeights(Mapping[str, Array]):
    """The values of the initializers that are on disk. None is kept in memory."""

    def __init__(self, model: ModelProto, folder: Path | None) -> None:
        self._folder = folder or Path()
        self._tensors = {t.name: t for t in model.graph.initializer if external_data_helper.uses_external_data(t)}

    def __getitem__(self, name: str) -> Array:
        tensor = self._tensors[name]
        dtype = helper.tensor_dtype_to_np_dtype(tensor.data_type)
        if not protos.is_native(np.zeros(0, dtype)):
            # Reading it fills the message in, so a copy is read.
            return numpy_helper.to_array(TensorProto.FromString(tensor.SerializeToString()), str(self._folder))
        where = external_data_helper.ExternalDataInfo(tensor)
        return np.asarray(np.memmap(self._folder / where.location, dtype, "r", where.offset or 0, tuple(tensor.dims)))

    def __contains__(self, name: object) -> bool:
        return name in self._tensors

    def __iter__(self) -> Iterator[str]:
        return iter(self._tensors)

    def __len__(self) -> int:
        return len(self._tensors)
