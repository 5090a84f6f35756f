"""Writes tensors into a case: small ones in place, the others as files beside it."""

import hashlib
import re
from functools import partial
from pathlib import Path

import numpy as np

from qnn_cases.case.parse import Spec
from qnn_cases.graph import protos
from qnn_cases.graph.encoding import Array
from qnn_cases.graph.tensor_files import as_written, suffix_for, tensor_bytes, write_tensor
from qnn_cases.text import FileNames

INLINE_ELEMENTS = 16


def dotted(name: str) -> str:
    """A model's name for a node or a tensor, as one that needs no quotes in a shell or a path."""
    return re.sub(r"[^\w.-]+", "_", name.replace("/", ".")).strip("._-")


def fits_in_place(values: Array) -> bool:
    return values.size <= INLINE_ELEMENTS and protos.is_native(values)


class DataFolder:
    """A tensor that several cases take is written once."""

    def __init__(self, folder: Path, subfolder: str) -> None:
        self.folder, self._subfolder = folder, subfolder
        self._names = FileNames()
        self._written: dict[tuple[str, bytes], str] = {}
        self._named: list[str] = []
        (folder / subfolder).mkdir()

    def tensor(self, name: str, values: Array) -> Spec:
        return as_written(values, INLINE_ELEMENTS, partial(self.file, name))

    def file(self, name: str, values: Array) -> str:
        content = np.ravel(values).data if protos.is_native(values) else tensor_bytes("", values)
        file, is_new = self._claim(name, suffix_for(values), repr((values.dtype, values.shape)), content)
        if is_new:
            write_tensor(self.folder / file, values)
        return file

    def store(self, name: str, suffix: str, content: bytes) -> str:
        file, is_new = self._claim(name, suffix, suffix, content)
        if is_new:
            (self.folder / file).write_bytes(content)
        return file

    def take_named(self) -> list[str]:
        """The files that were asked for since the last call."""
        named, self._named = self._named, []
        return named

    def _claim(self, name: str, suffix: str, form: str, content: bytes | memoryview) -> tuple[str, bool]:
        key = form, hashlib.sha256(content).digest()
        if is_new := key not in self._written:
            self._written[key] = f"{self._subfolder}/{self._names.claim(dotted(name), suffix)}"
        self._named.append(self._written[key])
        return self._written[key], is_new
