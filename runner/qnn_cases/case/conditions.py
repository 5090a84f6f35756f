"""Whether the conditions of a `when`, or of an entry of the record, hold on a target."""

import re
from collections.abc import Mapping

from qnn_cases.case.parse import as_list
from qnn_cases.targets import CHIPS, Target

VERSION_CONDITIONS = ("sdk", "provider", "ort")
TARGET_CONDITIONS = ("backend", "arch", "soc", "simulator", "platform", *VERSION_CONDITIONS)

_ARCH_SPAN = re.compile(r"v(\d+) *- *v(\d+)")
_ARCH_BOUND = re.compile(r"(<=|>=|<|>|) *v(\d+)")
_NO_BOUND = 1000


def holds(conditions: Mapping[str, object], target: Target) -> bool:
    """Every condition must hold, and a list matches any of its members."""
    return all(any(_matches(target, key, choice) for choice in as_list(wanted)) for key, wanted in conditions.items())


def arch_numbers(text: str) -> range:
    """Those that v73, v69-v79 or >=v73 stands for. Empty for any other text."""
    if span := _ARCH_SPAN.fullmatch(text):
        return range(int(span[1]), int(span[2]) + 1)
    bound = _ARCH_BOUND.fullmatch(text)
    if bound is None:
        return range(0)
    number = int(bound[2])
    starts = {"": number, ">=": number, ">": number + 1}
    ends = {"": number + 1, "<=": number + 1, "<": number}
    return range(starts.get(bound[1], 1), ends.get(bound[1], _NO_BOUND))


def soc_number(choice: object) -> int:
    """Of a chip's name or a `soc_model`, or 0."""
    if isinstance(choice, str):
        return CHIPS[choice.upper()].soc_model if choice.upper() in CHIPS else 0
    return choice if type(choice) is int and choice > 0 else 0


def is_plain_version(text: str) -> bool:
    """Otherwise it is a specifier, such as >=2.9."""
    return text[:1].isdigit()


def _matches(target: Target, key: str, wanted: object) -> bool:
    if key == "platform":
        return wanted == target.platform or wanted in target.platform.split("-")
    if key == "arch":
        return target.arch_number in arch_numbers(str(wanted))
    if key == "soc":
        return bool(target.soc_model) and target.soc_model == soc_number(wanted)
    if key in VERSION_CONDITIONS:
        return _version_matches(getattr(target, key), str(wanted))
    return bool(getattr(target, key) == wanted)


def _version_matches(version: str, wanted: str) -> bool:
    if not version or is_plain_version(wanted):
        return version == wanted
    from packaging.specifiers import SpecifierSet

    return SpecifierSet(wanted).contains(version, prereleases=True)
