"""The names in a test folder, and its config.txt. Nothing here imports ONNX."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

MODEL = "model.onnx"
DATA_SET_PREFIX = "test_data_set_"
CONFIG = "config.txt"
"""Where onnx_test_runner reads a test's tolerances, as `key: value` lines."""
CONFIG_KEYS = {"per_sample_tolerance": "abs", "relative_per_sample_tolerance": "rel"}
CONFIG_DEFAULT = 1e-3
SETTINGS = "qnn-cases.json"
"""The keys of an exported case that the layout has no place for. Only qnn-cases reads it."""


def model_name(folders: Iterable[str], files: list[str]) -> str | None:
    """Given the entries of a folder: its model, if it is a test folder. The model zoo names each after the network."""
    if not any(name.startswith(DATA_SET_PREFIX) for name in folders):
        return None
    models = [name for name in files if name.endswith(".onnx") and not name.startswith(".")]
    return models[0] if len(models) == 1 else MODEL if MODEL in models else None


def case_name(folder: Path) -> str:
    return Path(os.path.normpath(folder.absolute())).name


def data_sets(folder: Path) -> list[Path]:
    found = (entry for entry in folder.glob(f"{DATA_SET_PREFIX}*") if entry.is_dir())
    return sorted(found, key=lambda entry: (len(entry.name), entry.name))


def tensor_file(data_set: Path, kind: str, number: int) -> Path:
    return data_set / f"{kind}_{number}.pb"


def tensor_files(data_set: Path, kind: str) -> dict[int, Path]:
    """`kind` is input or output."""
    matches = (re.fullmatch(rf"{kind}_([0-9]+)\.pb", name) for name in os.listdir(data_set))  # noqa: PTH208
    return dict(sorted((int(match[1]), data_set / match[0]) for match in matches if match))
