"""The names in a test folder, and its config.txt. Nothing here imports ONNX."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from qnn_cases.text import from_argument

MODEL = "model.onnx"
DATA_SET_PREFIX = "test_data_set_"
CONFIG = "config.txt"
"""Where onnx_test_runner reads a test's tolerances, as `key: value` lines."""
CONFIG_KEYS = {"per_sample_tolerance": "abs", "relative_per_sample_tolerance": "rel"}
CONFIG_DEFAULT = 1e-3
SETTINGS = "qnn-cases.json"
"""The keys of an exported case that the layout has no place for. Only qnn-cases reads it."""


def is_data_set(folder_name: str) -> bool:
    return folder_name.startswith(DATA_SET_PREFIX)


def is_model(file_name: str) -> bool:
    return file_name.lower().endswith(".onnx") and not file_name.startswith(".")


def model_names(files: Iterable[str]) -> tuple[str, ...]:
    """The files of a test folder that could be its model. The model zoo names each after the network."""
    models = sorted(filter(is_model, files))
    return (MODEL,) if MODEL in models else tuple(models)


def case_name(folder: Path) -> str:
    return from_argument(Path(os.path.normpath(folder.absolute())).name)


def data_sets(folder: Path) -> list[Path]:
    found = (entry for entry in folder.glob(f"{DATA_SET_PREFIX}*") if entry.is_dir())
    return sorted(found, key=lambda entry: (len(entry.name), entry.name))


def tensor_file(data_set: Path, kind: str, number: int) -> Path:
    return data_set / f"{kind}_{number}.pb"


def tensor_files(data_set: Path, kind: str) -> dict[int, Path]:
    """`kind` is input or output."""
    matches = (re.fullmatch(rf"{kind}_([0-9]+)\.pb", name) for name in os.listdir(data_set))  # noqa: PTH208
    return dict(sorted((int(match[1]), data_set / match[0]) for match in matches if match))
