"""What a search is asked, and what its stages hand to each other."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from qnn_cases.case.parse import Spec, build_case
from qnn_cases.case.types import Case
from qnn_cases.evaluate.records import Job
from qnn_cases.outcome import Outcome
from qnn_cases.targets import Target
from qnn_cases.tools.fuzz.mutate import Parents
from qnn_cases.tools.fuzz.pack import Sighting
from qnn_cases.tools.fuzz.traits import Profile
from qnn_cases.tools.shrink.symptom import Symptom


@dataclass(frozen=True)
class SearchPlan:
    targets: Sequence[Target]
    ops: Sequence[str]
    seed: int
    count: int | None
    seconds: float | None
    timeout: float
    baselines: Mapping[Target, Target] = field(default_factory=dict)
    """For each target, the same with the old provider, if only what got worse is wanted."""
    parents: Mapping[Target, Parents] = field(default_factory=dict)


class Kind(NamedTuple):
    """Failures that differ in this never have one cause."""

    outcome: Outcome
    is_slight: bool = False
    is_as_before: bool = False
    """The old provider does no better."""


@dataclass(frozen=True)
class Suspect:
    """A generated graph that failed, with nothing to excuse the backend."""

    job: Job
    sighting: Sighting
    kind: Kind
    nodes: Profile
    """Its culprits, or all of its nodes where those are not known."""
    is_narrowed: bool = False
    """Whether as much is known of its cause as can be without shrinking."""
    symptom: Symptom | None = None
    """If the backend gives a reason."""


@dataclass(frozen=True)
class Finding:
    """A suspect, shrunk."""

    spec: Spec
    symptom: Symptom
    kind: Kind
    nodes: Profile
    targets: tuple[Target, ...]
    """Those of the search on which it fails in this way."""
    other_failures: tuple[Target, ...] = ()
    before: str = ""
    """What the old provider does with it."""
    cause: str = ""
    """Of wrong values, if one at a particular op reproduces them."""
    defect: str = ""
    """The defect of the built-in suite that `run` would name for it on all its targets."""

    @cached_property
    def case(self) -> Case:
        return build_case(self.spec)


@dataclass
class Tally:
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    doubts: Counter[str] = field(default_factory=Counter)
    """The failures that were set aside, by reason."""
    as_before: int = 0
    avoided: int = 0
    unexamined: int = 0
    shrunk: int = 0

    def add(self, other: "Tally") -> None:
        self.outcomes += other.outcomes
        self.doubts += other.doubts
        self.as_before += other.as_before
        self.avoided += other.avoided
