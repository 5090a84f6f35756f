"""Writes tensors into a case: small ones in place, the others as files beside it."""

import hashlib
import re
from pathlib import Path
from typing import Any

import numpy as np

from qnn_cases.compile import dtypes, protos
from qnn_cases.encoding import Array
from qnn_cases.load.variant import Spec
from qnn_cases.text import FileNames

INLINE_ELEMENTS = 16


def dotted(name: str) -> str:
    """A model's name for a node or a tensor, as one that needs no quotes in a shell or a path."""
    return re.sub(r"[^\w.-]+", "_", name.replace("/", ".")).strip("._-")


def plain(values: Any) -> Any:
    """As Python numbers. Floats get the fewest digits that read back as the same value in their own type."""
    values = np.asarray(values)
    return (values.astype(str).astype(float) if values.dtype.kind == "f" else values).tolist()


def fits_in_place(values: Array) -> bool:
    return values.size <= INLINE_ELEMENTS and _is_native(values)


class Sidecars:
    """A tensor that several cases take is written once."""

    def __init__(self, folder: Path, subfolder: str) -> None:
        self.folder, self._subfolder = folder, subfolder
        self._names = FileNames()
        self._written: dict[tuple[str, bytes], str] = {}
        self._named: list[str] = []
        (folder / subfolder).mkdir()

    def tensor(self, name: str, values: Array) -> Spec:
        spec: Spec = {"shape": list(values.shape)}
        if values.dtype != np.float32 and _is_native(values):
            spec["dtype"] = dtypes.name_of(values.dtype)
        if fits_in_place(values):
            return spec | {"values": plain(values.ravel() if values.ndim else values)}
        return spec | {"file": self.file(name, values)}

    def file(self, name: str, values: Array) -> str:
        if not _is_native(values):
            return self.store(name, ".pb", protos.tensor_proto("", values).SerializeToString())
        content = np.ravel(values).data
        file, is_new = self._claim(name, ".npy", repr((values.dtype, values.shape)), content)
        if is_new:
            np.save(self.folder / file, values)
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


def _is_native(values: Array) -> bool:
    """Whether a .npy file keeps its type."""
    return values.dtype.kind in "biuf" and values.dtype.isbuiltin == 1
