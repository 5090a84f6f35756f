"""What a record holds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from qnn_cases.behaviour import Behaviour, Harm
from qnn_cases.outcome import Outcome
from qnn_cases.results import Result, TargetRecord
from qnn_cases.targets import SOC_OF_ARCH, Target

VariantKey = tuple[str, str]
"""A case file as the record names it, and a variant's name."""


class DefectClass(StrEnum):
    WRONG_VALUES = "wrong values"
    CRASH = "crash"
    ACCEPTED_THEN_FAILING = "accepted and then failing"
    MISSED_OPTIMIZATION = "missed optimization"

    @classmethod
    def of(cls, harm: Harm) -> "DefectClass":
        by_harm = {Harm.WRONG_VALUES: cls.WRONG_VALUES, Harm.DEATH: cls.CRASH, Harm.ERROR: cls.ACCEPTED_THEN_FAILING}
        return by_harm.get(harm, cls.MISSED_OPTIMIZATION)


@dataclass(frozen=True)
class Defect:
    id: str
    what: str
    kind: DefectClass
    link: str = ""
    workaround: str = ""


class Entry(NamedTuple):
    """How one variant departs from what its case says, on one setup."""

    outcomes: tuple[Outcome, ...]
    """`passed` stands for a result that is as its case says, where an older release did better."""
    on_cpu: tuple[str, ...] = ()
    """The case's own ops that fall back, where `assignment` is among the outcomes."""
    defect: str = ""
    """Empty for a plain refusal, and where the backend does better than the case says."""
    varies: bool = False
    """It has any of the outcomes, or none, from one run to the next."""

    @classmethod
    def seen_in(cls, result: Result) -> "Entry | None":
        """None for a result that is as its case says."""
        if not result.departures:
            return None
        is_misplaced = Outcome.ASSIGNMENT in result.departures
        return cls(tuple(result.departures), tuple(result.on_cpu) if is_misplaced else ())

    @property
    def behaviour(self) -> Behaviour:
        return Behaviour.of(self.outcomes, self.on_cpu)

    def describes(self, seen: "Entry | None") -> bool:
        if seen is None:
            return self.varies or self.outcomes == (Outcome.PASSED,)
        if self.varies:
            return set(seen.outcomes) <= set(self.outcomes) and set(seen.on_cpu) <= set(self.on_cpu)
        return (set(seen.outcomes), set(seen.on_cpu)) == (set(self.outcomes), set(self.on_cpu))

    def __str__(self) -> str:
        text = (" or " if self.varies else " and ").join(self.outcomes)
        return f"{text}, with {', '.join(self.on_cpu)} on the CPU" if self.on_cpu else text


@dataclass(frozen=True)
class Coverage:
    """The variants that a setup has a record for. By file, None stands for all of its variants."""

    listed: Mapping[str, frozenset[str] | None] = field(default_factory=dict)
    is_only: bool = False
    """Whether those listed are the only ones, or the exceptions."""

    def __contains__(self, key: VariantKey) -> bool:
        file, name = key
        names = self.listed.get(file, frozenset())
        return (names is None or name in names) == self.is_only


def setup_of(target: Target | TargetRecord) -> Target:
    """What of a target decides its results. The version of onnxruntime counts only where it is the backend."""
    return Target(
        target.backend,
        arch=target.arch,
        soc_model=target.soc_model,
        simulator=target.simulator,
        sdk=target.sdk,
        provider=target.provider,
        ort=target.ort if target.backend == "ort" else "",
        platform=target.platform,
    )


def describe_setup(setup: Target) -> str:
    if not setup.is_qnn:
        return f"onnxruntime {setup.ort} ({setup.platform})"
    is_other_soc = setup.soc_model and setup.soc_model != SOC_OF_ARCH.get(setup.arch)
    facts = [
        "simulator" if setup.simulator else "device",
        f"soc {setup.soc_model}" if is_other_soc else "",
        setup.platform,
    ]
    return f"{setup.provider} on {setup.name} ({', '.join(filter(None, facts))}, QNN SDK {setup.sdk})"


def release_order(version: str) -> tuple[tuple[int, ...], str]:
    release, _, build = version.partition("+")
    return tuple(map(int, re.findall(r"\d+", release))), build


def distance(setup: Target, recorded: Target) -> tuple[object, ...]:
    """Sorts the nearest first. Of releases, that is the newest one that is not newer, or else the oldest."""
    own, other = (release_order(target.provider or target.ort)[0] for target in (setup, recorded))
    by_release = (0, tuple(-number for number in other)) if other <= own else (1, other)
    return (
        recorded.simulator != setup.simulator,
        abs(recorded.arch_number - setup.arch_number),
        recorded.soc_model != setup.soc_model,
        by_release,
        recorded.provider != setup.provider,
        recorded.sdk != setup.sdk,
        recorded.platform != setup.platform,
    )
