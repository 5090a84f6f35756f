"""Checks that the conditions of a `when` on the target can hold somewhere."""

import itertools
import re
from collections.abc import Iterator

from qnn_cases.case.parse import Spec, as_list
from qnn_cases.errors import CaseError, KeyPath, suggest
from qnn_cases.loader.variables import label
from qnn_cases.targets import BACKENDS, SOC_OF_ARCH

TARGET_CONDITIONS = ("backend", "arch", "simulator", "platform", "sdk")
# Only devices are v85.
_ARCHITECTURES = (*SOC_OF_ARCH, "v85")
_SYSTEMS, _MACHINES = ("linux", "windows", "darwin"), ("x86_64", "arm64")
_PLATFORMS = (*_SYSTEMS, *_MACHINES, *(f"{system}-{machine}" for system in _SYSTEMS for machine in _MACHINES))
# The provider's own releases are 2.3, 2.4 and so on, and never came with an SDK this old.
_OLDEST_SDK = (2, 20)


def check_target_conditions(conditions: Spec, path: KeyPath) -> None:
    for key, wanted in conditions.items():
        for choice in as_list(wanted):
            if remedy := _remedy(key, choice):
                raise CaseError(f"{key} cannot be '{label(choice)}'. {remedy}", (*path, key))
    if not possible_backends(conditions):
        raise CaseError(
            "no target meets all of these conditions. Only htp has an `arch` and a simulator, which needs x86_64, "
            "and ort has no `sdk`.",
            path,
        )


def possible_backends(conditions: Spec) -> set[str]:
    backends = set(as_list(conditions.get("backend", list(BACKENDS))))
    if "arch" in conditions:
        backends &= {"htp"}
    if "sdk" in conditions:
        backends -= {"ort"}
    if False not in as_list(conditions.get("simulator", False)):
        has_simulator = any("arm64" not in name for name in as_list(conditions.get("platform", "x86_64")))
        backends &= {"htp"} if has_simulator else set()
    return backends


def _remedy(key: str, choice: object) -> str:
    if key == "simulator":
        return "" if isinstance(choice, bool) else "Write true or false."
    if key == "sdk":
        return _sdk_remedy(str(choice))
    known = {"arch": _ARCHITECTURES, "backend": BACKENDS, "platform": _PLATFORMS}[key]
    if key == "arch" and choice not in known:
        return f"The architectures are {', '.join(known)}."
    return "" if choice in known else suggest(choice, known)


def _sdk_remedy(text: str) -> str:
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    example = 'such as ">=2.50" or "==2.51.*"'
    try:
        specifiers = SpecifierSet(text)
    except InvalidSpecifier:
        specifiers = SpecifierSet()
    if not specifiers:
        return f"Write a version specifier in quotes, {example}."
    named = [[*map(int, re.findall(r"\d+", specifier.version)), 0, 0][:3] for specifier in specifiers]
    if any(minor and (major, minor) < _OLDEST_SDK for major, minor, _ in named):
        return f"`sdk` is the version of the QNN SDK, {example}, and not the release of onnxruntime-qnn."
    if not any(specifiers.contains(version) for version in _sdk_versions_near(named)):
        return "No version of the QNN SDK matches it."
    return ""


def _sdk_versions_near(named: list[list[int]]) -> Iterator[str]:
    """If any version meets bounds at these, one of those next to them does."""
    for version, steps in itertools.product([*named, [*_OLDEST_SDK, 0]], itertools.product((0, 1), repeat=3)):
        near = [number + step for number, step in zip(version, steps, strict=True)]
        if tuple(near) >= _OLDEST_SDK:
            yield ".".join(map(str, near))
