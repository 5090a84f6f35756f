"""Digests that tell whether two runs had the same case.

A file counts by its contents and not by its path, so a digest is the same in every checkout and on every platform.
"""

import hashlib
import json
import mmap
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from qnn_cases import limits
from qnn_cases.case.parse import Spec
from qnn_cases.case.variant import BOOKKEEPING_KEYS, Variant
from qnn_cases.loader.selection import dealing_order
from qnn_cases.targets import Target

_FILE_KEYS = ("file", "model", "float_model")
# Their order is that of the operands. Every other mapping means the same in any order.
_ORDERED_KEYS = ("inputs", "outputs", "models")
_DIGITS = 16
# How protobuf writes the entry that names a tensor's external data, up to the name's length as a varint.
# Looking for it spares the parent process ONNX, and finds tensors in subgraphs, attributes and .pb files alike.
_EXTERNAL_DATA_ENTRY = re.compile(rb"\x0a\x08location\x12([\x00-\x7f]|[\x80-\xff][\x00-\x7f])")


class Digests:
    """Reads each file once."""

    def __init__(self) -> None:
        self._of_file = cache(_file_digest)
        self._external_data = cache(_external_data)

    def of_resolved(self, variant: Variant, target: Target) -> str:
        """Of what is tested on this target."""
        return _digest(self._canonical(_tested(variant.resolve(target)), variant))

    def of_variant(self, variant: Variant) -> str:
        """Of what is tested on all targets. Empty where no `when` makes them differ."""
        overrides = [entry for entry in variant.overrides if _tested(entry.changes)]
        if not any(entry.conditions for entry in overrides):
            return ""
        changes = [[entry.conditions, _tested(entry.changes)] for entry in overrides]
        return _digest(self._canonical([_tested(variant.spec), changes, *variant.sweep], variant))

    def of_selection(self, variants: list[Variant]) -> str:
        """Of everything in the variants, bookkeeping included, in the order in which shards are dealt."""
        parts = []
        for variant in dealing_order(variants):
            changes = [[entry.conditions, entry.changes] for entry in variant.overrides]
            parts.append(_digest(self._canonical([variant.name, variant.spec, changes], variant)))
        return _digest(parts)

    def _canonical(self, value: object, variant: Variant, key: str = "") -> object:
        if isinstance(value, dict):
            names = value if key in _ORDERED_KEYS else sorted(value)
            return {name: self._canonical(value[name], variant, name) for name in names}
        if isinstance(value, list):
            return [self._canonical(entry, variant) for entry in value]
        if key in _FILE_KEYS and isinstance(value, str):
            file = variant.folder / value
            return [self._of_file(part) or value for part in (file, *self._external_data(file))]
        return value


def files_in_use(variants: Iterable[Variant]) -> Iterator[Path]:
    """The case files, and the files that their cases name."""
    for variant in variants:
        yield variant.path
        for name in _file_names([variant.spec, *(entry.changes for entry in variant.overrides)]):
            yield variant.folder / name


def _file_names(value: object, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, entry in value.items():
            yield from _file_names(entry, name)
    elif isinstance(value, list):
        for entry in value:
            yield from _file_names(entry)
    elif key in _FILE_KEYS and isinstance(value, str):
        yield value


def _tested(spec: Spec) -> Spec:
    return {key: value for key, value in spec.items() if key not in (*BOOKKEEPING_KEYS, "sweeps")}


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:_DIGITS]


def _file_digest(file: Path) -> str:
    """Empty for a file that no case could use. The stage that reads it says why."""
    try:
        if not _is_usable(file):
            return ""
        with file.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError:
        return ""


def _external_data(file: Path) -> list[Path]:
    names = set()
    try:
        if file.suffix == ".npy" or not _is_usable(file):
            return []
        with file.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
            for entry in _EXTERNAL_DATA_ENTRY.finditer(content):
                length = sum((byte & 0x7F) << (7 * place) for place, byte in enumerate(entry[1]))
                names.add(content[entry.end() : entry.end() + length].decode(errors="replace"))
    except (OSError, ValueError):  # An empty file cannot be mapped.
        return []
    return [file.parent / name for name in sorted(names)]


def _is_usable(file: Path) -> bool:
    # Reading a pipe or a device may never end.
    return file.is_file() and file.stat().st_size <= limits.CASE_BYTES
