"""Checks that conditions on the target can hold somewhere."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from qnn_cases.case.conditions import VERSION_CONDITIONS, arch_numbers, holds, soc_number
from qnn_cases.case.parse import Spec, as_list
from qnn_cases.errors import CaseError, KeyPath, suggest
from qnn_cases.loader.variables import label
from qnn_cases.targets import ARCH_OF_SOC, BACKENDS, CHIPS, SOC_OF_ARCH, Target

# Only devices are v85.
_ARCHITECTURES = tuple(SOC_OF_ARCH)
_SYSTEMS, _MACHINES = ("linux", "windows", "darwin"), ("x86_64", "arm64")
_PLATFORMS = (*_SYSTEMS, *_MACHINES, *(f"{system}-{machine}" for system in _SYSTEMS for machine in _MACHINES))


class _Numbering(NamedTuple):
    """The versions that one condition can meet. The three overlap so little that a mix-up shows."""

    subject: str
    example: str
    oldest: tuple[int, int]
    too_new: tuple[int, int] | None = None
    """Within the same major version, where a number can only be another product's."""


_NUMBERINGS = {
    "sdk": _Numbering("the version of the QNN SDK", '">=2.50" or "==2.51.*"', (2, 20)),
    "provider": _Numbering("the release of onnxruntime-qnn", '">=2.9" or "2.7.0"', (2, 0), (2, 30)),
    "ort": _Numbering("the version of onnxruntime", '">=1.27" or "1.32.0"', (1, 24)),
}


def check_target_conditions(conditions: Spec, path: KeyPath) -> None:
    for key, wanted in conditions.items():
        if wanted == []:
            raise CaseError(f"an empty list matches no {key}, so this can never hold.", (*path, key))
        for choice in as_list(wanted):
            if remedy := _remedy(key, choice):
                raise CaseError(f"{key} cannot be '{label(choice)}'. {remedy}", (*path, key))
    if not possible_backends(conditions):
        raise CaseError(
            "no target meets all of these conditions. Only htp has an `arch`, a `soc` and a simulator, which needs "
            "x86_64; a `soc` has one `arch`; and the ort target has no `sdk` or `provider`.",
            path,
        )


def possible_backends(conditions: Spec) -> set[str]:
    backends = set(as_list(conditions.get("backend", list(BACKENDS))))
    if "arch" in conditions or "soc" in conditions:
        backends &= {"htp"} if _soc_fits_arch(conditions) else set()
    if "sdk" in conditions or "provider" in conditions:
        backends -= {"ort"}
    if False not in as_list(conditions.get("simulator", False)):
        has_simulator = any("arm64" not in name for name in as_list(conditions.get("platform", "x86_64")))
        backends &= {"htp"} if has_simulator else set()
    return backends


def _soc_fits_arch(conditions: Spec) -> bool:
    if "arch" not in conditions or "soc" not in conditions:
        return True
    archs = [ARCH_OF_SOC.get(soc_number(soc)) for soc in as_list(conditions["soc"])]
    return any(arch is None or holds({"arch": conditions["arch"]}, Target("htp", arch=arch)) for arch in archs)


def _remedy(key: str, choice: object) -> str:
    if key == "simulator":
        return "" if isinstance(choice, bool) else "Write true or false."
    if key in VERSION_CONDITIONS:
        return _version_remedy(key, choice)
    if key == "soc":
        return "" if soc_number(choice) else f"{suggest(choice, CHIPS)} A soc_model number works for any other chip."
    if key == "arch":
        return _arch_remedy(str(choice))
    known = BACKENDS if key == "backend" else _PLATFORMS
    return "" if choice in known else suggest(choice, known)


def _arch_remedy(text: str) -> str:
    are_known = all(name in _ARCHITECTURES for name in re.findall(r"v\d+", text))
    if are_known and any(int(name[1:]) in arch_numbers(text) for name in _ARCHITECTURES):
        return ""
    return f'The architectures are {", ".join(_ARCHITECTURES)}. Write one, or a range such as v69-v79 or ">=v73".'


def _version_remedy(key: str, choice: object) -> str:
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    numbering, text = _NUMBERINGS[key], str(choice)
    is_whole_version = re.match(r"\d+\.\d+\.\d+", text)
    try:
        specifiers = SpecifierSet(f"=={text}" if is_whole_version else text)
    except InvalidSpecifier:
        specifiers = SpecifierSet()
    if not specifiers:
        return f"Write a version specifier in quotes, such as {numbering.example}."
    named = [[*map(int, re.findall(r"\d+", specifier.version)), 0, 0][:3] for specifier in specifiers]
    if any(_is_of_another_product(major, minor, numbering) for major, minor, _ in named):
        others = " or ".join(f"`{name}` for {other.subject}" for name, other in _NUMBERINGS.items() if name != key)
        return f"`{key}` is {numbering.subject}, such as {numbering.example}. Write {others}."
    if not is_whole_version and not any(map(specifiers.contains, _versions_near(named, numbering.oldest))):
        return "No version matches it."
    return ""


def _is_of_another_product(major: int, minor: int, numbering: _Numbering) -> bool:
    if numbering.too_new and major == numbering.too_new[0] and minor >= numbering.too_new[1]:
        return True
    return bool(minor) and ((major, minor) < numbering.oldest or major != numbering.oldest[0])


def _versions_near(named: list[list[int]], oldest: tuple[int, int]) -> Iterator[str]:
    """If any version meets bounds at these, one of those next to them does."""
    for version, steps in itertools.product([*named, [*oldest, 0]], itertools.product((0, 1), repeat=3)):
        near = [number + step for number, step in zip(version, steps, strict=True)]
        if tuple(near) >= oldest:
            yield ".".join(map(str, near))
