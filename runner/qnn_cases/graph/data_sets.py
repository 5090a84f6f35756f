"""Which file of a test_data_set folder holds which of a model's tensors."""

from pathlib import Path

from google.protobuf.message import DecodeError
from onnx import TensorProto

from qnn_cases.onnx_layout import tensor_file, tensor_files


def stored_tensors(data_set: Path, kind: str, names: list[str], optional: tuple[str, ...] = ()) -> dict[str, Path]:
    """By the names inside the files where those are the model's, and else by position.

    Each of `names` gets a file even if it is missing, and each file a name, so that whoever reads them reports it.
    """
    files = tensor_files(data_set, kind)
    known = [*names, *optional]
    if len(known) > 1:
        by_name = {_name_inside(file): file for file in files.values()}
        if len(by_name) == len(files) and set(names) <= by_name.keys() <= set(known):
            return by_name
    by_position = {name: tensor_file(data_set, kind, number) for number, name in enumerate(names)}
    return by_position | {known[number] if number < len(known) else file.stem: file for number, file in files.items()}


def _name_inside(file: Path) -> str:
    try:
        return TensorProto.FromString(file.read_bytes()).name
    except (OSError, DecodeError):
        return ""
