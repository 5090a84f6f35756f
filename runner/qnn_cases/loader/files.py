"""Loads the variants of a case file, and collects every mistake in it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from qnn_cases import limits
from qnn_cases.case.parse import Spec
from qnn_cases.case.sweeps import derive
from qnn_cases.case.variant import Variant
from qnn_cases.errors import CaseError, InvalidFilesError, KeyPath, Problem
from qnn_cases.loader.document import Document, read_document
from qnn_cases.loader.effects import Expanded, without_effect
from qnn_cases.loader.expand import Template
from qnn_cases.loader.locate import locate
from qnn_cases.loader.validation import case_errors, unknown_key

_FILE_KEYS = ["cases", "defaults", "anchors"]
_IDLE_SWEEPS = (
    "these sweeps derive no variant. Most need a quantized case, and all need one that should run wholly on the "
    "backend and be right."
)


@dataclass
class Loaded:
    """The variants that fit the schema, and what is wrong with the rest."""

    variants: list[Variant] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def valid(self) -> list[Variant]:
        if self.problems:
            raise InvalidFilesError(self.problems)
        return self.variants


def load_file(path: Path, suite: str = "") -> Loaded:
    try:
        return load_document(read_document(path), suite)
    except InvalidFilesError as error:
        return Loaded(problems=error.problems)


def load_document(document: Document, suite: str = "") -> Loaded:
    return _FileLoader(document, suite or document.path.stem).load()


class _FileLoader:
    def __init__(self, document: Document, suite: str) -> None:
        self._document = document
        self._suite = suite
        self._loaded = Loaded(problems=list(document.problems))
        self._reported: set[tuple[object, ...]] = set()
        self._case_names: set[str] = set()
        self._variant_names: set[str] = set()
        self._expanded: list[Expanded] = []

    def load(self) -> Loaded:
        templates = list(self._templates())
        combinations = 0
        for index, template in templates:
            combinations += template.size
            if combinations > limits.VARIANTS_PER_FILE:
                message = f"the file is over the limit of {limits.VARIANTS_PER_FILE:,} variants. Shrink this matrix."
                self._report(CaseError(message, ("matrix",)), _origins(index))
                return self._loaded
        for index, template in templates:
            self._expand(index, template)
        if self._expanded:
            for error, origins in without_effect(self._expanded, self._document.data, not self._loaded.problems):
                self._report(error, origins)
        self._sweep()
        return self._loaded

    def _sweep(self) -> None:
        """Each derived variant follows the one that it comes from."""
        variants: list[Variant] = []
        is_fruitful: dict[KeyPath, bool] = {}
        for variant in self._loaded.variants:
            try:
                swept = _swept(variant)
            except CaseError as error:
                self._report(error, [*(override.origin for override in variant.overrides), *_origins(variant.index)])
                swept = []
            else:
                if variant.sweeps:
                    owner = self._owner_of_sweeps(variant)
                    is_fruitful[owner] = is_fruitful.get(owner, False) or bool(swept)
            variants += [variant, *swept]
            if len(variants) > limits.VARIANTS_PER_FILE:
                message = f"the file is over the limit of {limits.VARIANTS_PER_FILE:,} variants. Name fewer sweeps."
                return self._report(CaseError(message, ("sweeps",)), _origins(variant.index))
        for owner in (owner for owner, has_any in is_fruitful.items() if not has_any and not self._loaded.problems):
            self._report(CaseError(_IDLE_SWEEPS, ("sweeps",)), [owner])
        for name, count in Counter(variant.name for variant in variants).items():
            if count > 1 and any(variant.sweep for variant in variants if variant.name == name):
                index = next(variant.index for variant in variants if variant.name == name)
                self._report(
                    CaseError(f"a sweep makes '{name}', which is taken. Rename one.", ("name",)), _origins(index)
                )
        self._check_sweep_conditions(variants)
        self._loaded.variants = variants
        return None

    def _check_sweep_conditions(self, variants: list[Variant]) -> None:
        """A `when` on a sweep applies to no variant until they are derived."""
        entries = [(variant, entry) for variant in variants for entry in variant.overrides if entry.sweeps]
        holding = {entry.origin: (variant, entry) for variant, entry in entries if variant.is_swept_for(entry)}
        for origin in {entry.origin for _, entry in entries} - holding.keys():
            self._report(CaseError("this can never hold: that sweep derives no such variant.", ("if",)), [origin])
        for origin, (variant, entry) in holding.items():
            for error in case_errors(variant.with_overrides([entry])):
                self._report(error, [origin])

    def _owner_of_sweeps(self, variant: Variant) -> KeyPath:
        setters = [entry.origin for entry in variant.overrides if "sweeps" in entry.changes]
        is_own = "sweeps" in self._document.data["cases"][variant.index]
        return setters[-1] if setters else ("cases", variant.index) if is_own else ("defaults",)

    def _templates(self) -> Iterator[tuple[int, Template]]:
        data = self._document.data
        if not isinstance(data, dict):
            return self._report(CaseError("a case file is a mapping that starts with `cases:`."))
        for key in data:
            if key not in _FILE_KEYS and key != "$schema":
                self._report(unknown_key(key, _FILE_KEYS))
        defaults = {} if data.get("defaults") is None else data["defaults"]
        if not isinstance(defaults, dict):
            return self._report(CaseError("`defaults` is a mapping of case keys.", ("defaults",)))
        if not isinstance(data.get("cases"), list):
            return self._report(CaseError("the file needs `cases`, a list: start each with '- name:'.", ("cases",)))
        for index, case in enumerate(data["cases"]):
            if not isinstance(case, dict):
                self._report(CaseError("a case is a mapping that starts with `name:`.", ("cases", index)))
                continue
            try:
                yield index, Template(defaults, case, index)
            except CaseError as error:
                self._report(error, _origins(index))
                for other in case_errors(dict.fromkeys(case)):
                    if other.message.startswith("unknown key"):
                        self._report(other, _origins(index))
        return None

    def _expand(self, index: int, template: Template) -> None:
        duplicate = template.name in self._case_names
        if duplicate:
            self._report(CaseError(f"duplicate case name '{template.name}'. Rename one.", ("name",)), _origins(index))
        self._case_names.add(template.name)
        line, column = self._document.starts.get(id(self._document.data["cases"][index]), (1, 1))
        blank = Variant(self._document.path, "", {}, suite=self._suite, index=index, line=line, column=column)
        combinations = list(template.combinations())
        if not combinations:
            self._report(CaseError("`exclude` leaves no variant of this case.", ("exclude",)), _origins(index))
        first = len(self._loaded.variants)
        for name, bindings in combinations:
            if name in self._variant_names and not duplicate:
                message = f"two variants are named '{name}'. Give the matrix values distinct `id`s."
                return self._report(CaseError(message, ("matrix",)), _origins(index))
            self._variant_names.add(name)
            self._add(replace(blank, name=name), template, bindings)
        variants = self._loaded.variants[first:]
        if variants and len(variants) == len(combinations):
            all_bindings = (bindings for _, bindings in combinations)
            self._expanded.append(Expanded(template, list(zip(all_bindings, variants, strict=True))))
        return None

    def _add(self, blank: Variant, template: Template, bindings: Spec) -> None:
        origins = _origins(blank.index)
        try:
            spec, overrides = template.instantiate(bindings)
            variant = replace(blank, spec=spec, overrides=overrides)
            origins = [*(override.origin for override in overrides), *origins]
            errors = [(error, where) for spec, where in variant.possible_specs() for error in case_errors(spec)]
        except CaseError as error:
            return self._report(error, origins)
        for mistake, where in errors:
            self._report(mistake, where)
        if not errors:
            self._loaded.variants.append(variant)
        return None

    def _report(self, error: CaseError, origins: Sequence[KeyPath] = ((),)) -> None:
        identity = error.message, error.path, *origins
        if identity not in self._reported:
            self._reported.add(identity)
            self._loaded.problems.append(locate(self._document, error, origins))


def _swept(variant: Variant) -> list[Variant]:
    if not variant.sweeps:
        return []
    stem = f"{variant.name[:-1]}+" if variant.name != variant.case_name else f"{variant.name}["
    found = derive.derivations(variant.resolve(), derive.combinations(variant.sweeps))
    return [replace(variant, name=f"{stem}{'+'.join(map(str, steps))}]", sweep=steps) for steps in found]


def _origins(index: int) -> list[KeyPath]:
    return [("cases", index), ("defaults",)]
