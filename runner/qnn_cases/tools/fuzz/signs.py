"""Learns which nodes foretell a failure, from how graphs fared. It runs nothing, so it is far cheaper than shrinking.

Graphs with such a sign are kept from hiding what their other nodes would show, and risky ones from breaking packs.
"""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from qnn_cases.outcome import Outcome
from qnn_cases.tools.fuzz.records import Kind
from qnn_cases.tools.fuzz.screen import DEATHS
from qnn_cases.tools.fuzz.traits import EMPTY, MANY_AXES, NodeTraits, Profile

_Kernel = tuple[str, str]
_Mask = int
"""Has a bit for each node of a history."""


class _Policy(NamedTuple):
    """By the share of the graphs with a sign that fail. The more a failure costs, the sooner it is acted on."""

    fewest_failures: int
    watched_from: float
    avoided_from: float


_OF_ERRORS, _OF_THE_REST = _Policy(2, 0.1, 0.3), _Policy(3, 0.2, 0.5)
_POLICIES = {
    Outcome.COMPILE: _OF_ERRORS,
    Outcome.RUN: _OF_ERRORS,
    Outcome.CRASH: _Policy(2, 0.03, 0.1),
    Outcome.TIMEOUT: _Policy(2, 0.004, 0.02),
}
# Well above the share of all graphs that fail.
_TELLING_FROM = 0.2
_FAILURES_BEFORE_AVOIDING = 3
_ARITHMETICS = ("float", "8-bit", "16-bit")
_DAMAGE = {Outcome.COMPILE: 1, Outcome.RUN: 1, Outcome.CRASH: 4, Outcome.TIMEOUT: 20}
# So many harmless graphs are assumed for each feature, or a rare one would stand out by chance.
_DOUBT = 20
_MOST_TRAITS = 4
_LONGEST_HISTORY = 8192
_REFUSALS_BEFORE_AVOIDING, _MOSTLY = 6, 0.7


class Sign(NamedTuple):
    node: NodeTraits
    kind: Kind


class Lesson(NamedTuple):
    """How one graph fared."""

    nodes: Profile
    signs: list[Sign]
    kind: Kind | None
    """Of its failure."""
    type_name: str = ""
    on_cpu: frozenset[str] | None = None
    """None if it did not get as far as running."""


@dataclass(frozen=True)
class Forecast:
    """What was known at one time."""

    signs: dict[_Kernel, list[Sign]]
    avoided: frozenset[Sign]
    refused: frozenset[tuple[str, str]]
    """The ops that mostly fall back, each with the type of its graphs."""
    risks: dict[object, float]
    """By feature, what the graphs that had it cost in broken packs, on average. An error counts as 1."""

    def risk_of(self, graph: Profile) -> float:
        return max(self.risks.get(feature, 0) for feature in _features(graph))

    def signs_in(self, graph: Profile) -> list[Sign]:
        found = (sign for node in graph for sign in self.signs.get(node.kernel, ()) if sign.node.covers(node))
        return list(dict.fromkeys(found))


@dataclass
class _History:
    """The nodes of one op and arithmetic in the graphs that passed, or failed for no known reason."""

    length: int = 0
    having: defaultdict[str, _Mask] = field(default_factory=lambda: defaultdict(int))
    failed: defaultdict[Kind, _Mask] = field(default_factory=lambda: defaultdict(int))
    explained: _Mask = 0

    def add(self, node: NodeTraits, kind: Kind | None) -> _Mask:
        bit, having = 1 << self.length, self.having
        self.length += 1
        for trait in (*node.traits, *node.sizes):
            having[trait] |= bit
        if kind:
            self.failed[kind] |= bit
        return bit

    def best_sign(self, node: NodeTraits, kind: Kind) -> tuple[Sign, int, int]:
        """Takes this node's traits by their gain in information. Returns how many failed, and of how many."""
        alike, chosen = ((1 << self.length) - 1) & ~self.explained, set[str]()
        failed, fewest = self.failed[kind], _policy(kind).fewest_failures

        def gain(trait: str) -> float:
            left = alike & self.having[trait]
            if (hits := (left & failed).bit_count()) < fewest:
                return 0
            return hits * math.log(hits / left.bit_count() * alike.bit_count() / (alike & failed).bit_count())

        candidates = sorted(node.traits) + sorted(node.sizes)
        while candidates and len(chosen) < _MOST_TRAITS and gain(best := max(candidates, key=gain)) > 1:
            chosen.add(best)
            alike &= self.having[best]
        sign = Sign(node._replace(traits=node.traits & chosen, sizes=node.sizes & chosen), kind)
        return sign, (alike & failed).bit_count(), alike.bit_count()


class Experience:
    """Of one target."""

    def __init__(self) -> None:
        self._alike: Counter[Sign] = Counter()
        self._failed: Counter[Sign] = Counter()
        self._signs: dict[_Kernel, list[Sign]] = {}
        self._histories: defaultdict[_Kernel, _History] = defaultdict(_History)
        self._unexplained: dict[Kind, list[list[tuple[NodeTraits, _History, _Mask]]]] = {}
        self._drawn: Counter[tuple[str, str]] = Counter()
        self._refused: Counter[tuple[str, str]] = Counter()
        self._having: Counter[object] = Counter()
        self._damage: Counter[object] = Counter()

    def learn_from(self, lesson: Lesson) -> None:
        features = _features(lesson.nodes)
        self._having.update(features)
        if lesson.kind and lesson.kind.outcome in _DAMAGE:
            self._damage.update(dict.fromkeys(features, _DAMAGE[lesson.kind.outcome]))
        for sign in lesson.signs:
            self._alike[sign] += 1
            self._failed[sign] += lesson.kind is not None and sign.kind.outcome is lesson.kind.outcome
        for op in {node.op for node in lesson.nodes} if lesson.on_cpu is not None else ():
            self._drawn[op, lesson.type_name] += 1
            self._refused[op, lesson.type_name] += op in (lesson.on_cpu or ())
        if lesson.kind and self.telling_signs(lesson.nodes, lesson.kind):
            return
        places = [(node, history := self._history(node), history.add(node, lesson.kind)) for node in lesson.nodes]
        if lesson.kind:
            self._unexplained.setdefault(lesson.kind, []).append(places)
            self._look_for_sign(lesson.nodes, lesson.kind)

    def watch(self, sign: Sign, failures: int = 1) -> None:
        """From now on, counts how the graphs with this sign fare. A sign may fit its first failures by chance."""
        if sign not in self._alike:
            self._alike[sign] = self._failed[sign] = failures
            self._signs.setdefault(sign.node.kernel, []).append(sign)

    def telling_signs(self, graph: Profile, kind: Kind) -> list[Sign]:
        """Those to which such a failure can be put down without a closer look."""
        return [
            sign
            for node in graph
            for sign in self._signs.get(node.kernel, ())
            if sign.kind == kind and sign.node.covers(node) and self._share(sign) >= _TELLING_FROM
        ]

    def forecast(self) -> Forecast:
        refused = frozenset(
            key
            for key, count in self._refused.items()
            if count >= max(_REFUSALS_BEFORE_AVOIDING, _MOSTLY * self._drawn[key])
        )
        signs = {kernel: list(signs) for kernel, signs in self._signs.items()}
        risks = {feature: damage / (self._having[feature] + _DOUBT) for feature, damage in self._damage.items()}
        return Forecast(signs, frozenset(filter(self._is_avoided, self._alike)), refused, risks)

    def _history(self, node: NodeTraits) -> _History:
        if self._histories[node.kernel].length >= _LONGEST_HISTORY:
            del self._histories[node.kernel]
        return self._histories[node.kernel]

    def _look_for_sign(self, graph: Profile, kind: Kind) -> None:
        found = [self._histories[node.kernel].best_sign(node, kind) for node in graph]
        sign, failed, alike = max(found, key=lambda entry: entry[1] / (entry[2] + 2))
        policy = _policy(kind)
        if failed < policy.fewest_failures or failed / alike < policy.watched_from:
            return
        self.watch(sign, min(failed - 1, _FAILURES_BEFORE_AVOIDING - 1))
        if kind.outcome in DEATHS:
            # To learn it anew in each would cost two processes a failure.
            for arithmetic in _ARITHMETICS:
                self.watch(Sign(sign.node._replace(arithmetic=arithmetic), kind))
        unexplained = []
        for places in self._unexplained[kind]:
            if any(sign.node.covers(node) for node, _, _ in places):
                # Its other nodes are no longer under suspicion.
                for _, history, bit in places:
                    history.explained |= bit
            else:
                unexplained.append(places)
        self._unexplained[kind] = unexplained

    def _share(self, sign: Sign) -> float:
        return self._failed[sign] / self._alike[sign]

    def _is_avoided(self, sign: Sign) -> bool:
        return self._failed[sign] >= _FAILURES_BEFORE_AVOIDING and self._share(sign) >= _policy(sign.kind).avoided_from


def _features(graph: Profile) -> set[object]:
    features = set[object]()
    for node in graph:
        features.add(node.kernel)
        features.update((node.op, trait) for trait in (*node.traits, *node.sizes))
        features.update((node.arithmetic, trait) for trait in node.traits & {EMPTY, MANY_AXES})
    return features


def _policy(kind: Kind) -> _Policy:
    return _POLICIES.get(kind.outcome, _OF_THE_REST)
