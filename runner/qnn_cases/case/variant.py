"""One combination of a case's matrix, and how it resolves for a target."""

import math
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from qnn_cases.case.conditions import holds
from qnn_cases.case.merging import merge
from qnn_cases.case.parse import Spec, build_case
from qnn_cases.case.sweeps.derive import Step, derived
from qnn_cases.case.types import Case
from qnn_cases.errors import CaseError, KeyPath, suggest
from qnn_cases.targets import Target, on_soc

BOOKKEEPING_KEYS = ("name", "description", "link", "tags", "xfail", "disabled")
"""These say something about a case, and do not change what it tests."""


@dataclass(frozen=True)
class Override:
    """An entry of `when` whose conditions on the matrix hold."""

    conditions: Spec
    """The conditions that are left: those on the target."""
    changes: Spec
    origin: KeyPath
    sweeps: tuple[str, ...] = ()
    """If it has any, it is only for the variants that one of them derives, and has the last word there."""

    def holds_on(self, target: Target) -> bool:
        return holds(self.conditions, target)


@dataclass(frozen=True)
class Variant:
    path: Path
    """The case file, as the user named it."""
    name: str
    spec: Spec
    """With defaults merged and `$` names replaced, before `when`."""
    overrides: tuple[Override, ...] = ()
    suite: str = "cases"
    """The file's part of the JUnit classname."""
    index: int = 0
    """Which of the file's cases it comes from."""
    line: int = 1
    column: int = 1
    sweep: tuple[Step, ...] = ()
    """How it is derived from `spec`, once `when` is applied."""

    @property
    def id(self) -> str:
        return f"{self.path}::{self.name}"

    @property
    def case_name(self) -> str:
        return str(self.spec.get("name", self.name))

    @property
    def folder(self) -> Path:
        """What the files that the case names are relative to."""
        return _folder_of(self.path, os.getcwd())  # noqa: PTH109 - text is a quicker key than a Path

    @property
    def elements(self) -> float:
        """About how many its inputs have. Parsing every case only to put them in order would show in a run's time."""
        tensors = [tensor for tensor in (self.spec.get("inputs") or {}).values() if isinstance(tensor, dict)]
        total: float = sum(math.prod(tensor.get("shape") or ()) for tensor in tensors)
        for file in filter(None, [self.spec.get("model"), *(tensor.get("file") for tensor in tensors)]):
            with suppress(OSError):
                total += (self.folder / file).stat().st_size / 4
        return total

    def resolve(self, target: Target | None = None) -> Spec:
        """The case for this target. With none, only the overrides that hold everywhere apply."""
        applied = self._holding(target)
        spec = self.with_overrides(applied)
        if target and "soc" in spec:
            applied = self._holding(on_soc(target, spec["soc"]))
            spec = self.with_overrides(applied) | {"soc": spec["soc"]}
        # An xfail records a fault of QNN, unless its `when` names the ort target.
        if target and not target.is_qnn and "xfail" in spec:
            setters = [entry for entry in applied if "xfail" in entry.changes]
            if not setters or "backend" not in setters[-1].conditions:
                del spec["xfail"]
        return spec

    def _holding(self, target: Target | None) -> list[Override]:
        return [entry for entry in self.overrides if not entry.conditions or (target and entry.holds_on(target))]

    def case(self, target: Target | None = None) -> Case:
        return build_case(self.resolve(target), self.folder)

    def with_overrides(self, overrides: Sequence[Override]) -> Spec:
        spec = _without_nulls(self._overridden(entry for entry in overrides if not entry.sweeps)) | {"name": self.name}
        spec.pop("sweeps", None)
        if not self.sweep:
            return spec
        spec = derived(spec, self.sweep)
        for override in filter(self.is_swept_for, overrides):
            spec = _without_nulls(spec | override.changes)
        return spec

    def is_swept_for(self, override: Override) -> bool:
        return any(step.sweep in override.sweeps for step in self.sweep)

    @property
    def sweeps(self) -> object:
        """As written. They are the same on every target."""
        return self._overridden(entry for entry in self.overrides if not entry.conditions).get("sweeps") or []

    def _overridden(self, overrides: Iterable[Override]) -> Spec:
        spec = self.spec
        for override in overrides:
            spec = _override(spec, override.changes)
        return spec

    def possible_specs(self) -> list[tuple[Spec, list[KeyPath]]]:
        """The case without any target's overrides and with each, and the mappings that it then comes from."""
        possible = []
        for extra in (None, *(entry for entry in self.overrides if entry.conditions)):
            applied = [entry for entry in self.overrides if not entry.conditions or entry is extra]
            origins = [*(entry.origin for entry in reversed(applied)), ("cases", self.index), ("defaults",)]
            possible.append((self.with_overrides(applied), origins))
        return possible


@lru_cache(maxsize=1024)
def _folder_of(file: Path, working_directory: str) -> Path:
    return Path(working_directory, file).parent


def _override(spec: Spec, changes: Spec) -> Spec:
    merged = merge(spec, changes)
    if isinstance(changes.get("inputs"), dict) and isinstance(spec.get("inputs"), dict):
        for name in changes["inputs"]:
            if name not in spec["inputs"]:
                message = f"`when` may replace inputs but not add '{name}'. {suggest(name, spec['inputs'])}"
                raise CaseError(message, ("inputs", name))
        merged["inputs"] = spec["inputs"] | changes["inputs"]
    return merged


def _without_nulls(mapping: Spec, keep_nulls: bool = False) -> Spec:
    """`null` unsets a key at any depth, but among the inputs it holds an operand's place."""
    cleaned: Spec = {}
    for key, value in mapping.items():
        if isinstance(value, dict):
            cleaned[key] = _without_nulls(value, keep_nulls=key == "inputs" and not keep_nulls)
        elif isinstance(value, list) and key in ("nodes", "quant", "runs"):
            cleaned[key] = [_without_nulls(entry) if isinstance(entry, dict) else entry for entry in value]
        elif value is not None or keep_nulls:
            cleaned[key] = value
    return cleaned
