"""Two searches that know nothing of graphs: for the sources of noise that matter, and for what fails together."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")

# More kinds than this would not fit on a screen, and each costs a run of the whole model to prove.
MOST_KINDS = 5
# Members are told apart in at most this many trials, each of which costs a run. Those left stay with the guilty.
_TRIALS_PER_KIND, _TRIALS_IN_ALL = 16, 32
_TRIALS_FOR_DECISIVE = 64
# A member is harmless if it takes less than this many dB from what the harmless kinds leave.
_NEGLIGIBLE = 1.0
_AMPLE_HEADROOM = 20.0
_QUIET = 2.0
_FIRST_RADIUS = 2
_FEWEST_CHUNKS = 4


class Noise(Generic[Item]):
    """`headroom` gives the dB that the outputs have to spare with only these sources of noise."""

    def __init__(self, headroom: Callable[[frozenset[Item]], float]) -> None:
        self._measure = headroom
        self._measured: dict[frozenset[Item], float] = {}
        self._spare_trials = _TRIALS_IN_ALL

    def headroom(self, sources: Sequence[Item]) -> float:
        key = frozenset(sources)
        if key not in self._measured:
            self._measured[key] = self._measure(key)
        return self._measured[key]

    def harmful(
        self, kinds: Sequence[Sequence[Item]], goal: float, is_plain: Callable[[Item], bool] = lambda _: False
    ) -> list[list[Item]]:
        """The members of each kind that must go for the outputs to have this headroom, the worst kind first.

        The members of a kind come with the least error first. One that `is_plain` is guilty if its kind is.
        """
        harmless: list[Item] = []
        if self.headroom([item for kind in kinds for item in kind]) >= goal:
            return []
        guilty = self._sifted(self._quietest_first(kinds, goal), harmless, goal, len(kinds) * 2)
        goal = max(goal, min(self.headroom(harmless) - _NEGLIGIBLE, _AMPLE_HEADROOM))
        found = []
        for kind in reversed(guilty):
            doubtful = [[item] for item in kind if not is_plain(item)]
            tried = len(self._measured)
            kept = self._sifted(doubtful, harmless, goal, min(_TRIALS_PER_KIND, self._spare_trials))
            self._spare_trials -= len(self._measured) - tried
            found.append([*(item for [item] in kept), *filter(is_plain, kind)])
        return [kind for kind in found if kind]

    def decisive(self, sources: Sequence[Item]) -> list[Item]:
        """Those that make the outputs fail with no help from the others."""
        pending, found = [sources] if sources else [], list[Item]()
        for _ in range(_TRIALS_FOR_DECISIVE):
            if pending and self.headroom(batch := pending.pop()) < 0:
                if len(batch) > 1:
                    pending += _halves(batch)
                else:
                    found += batch
        return found

    def worst(self, sources: Sequence[Item]) -> Item:
        """By following the noisier half."""
        while len(sources) > 1:
            sources = min(_halves(sources), key=self.headroom)
        return sources[0]

    def _quietest_first(self, kinds: Sequence[Sequence[Item]], goal: float) -> list[Sequence[Item]]:
        """Kinds that are quiet even together are not told apart, which spares most of the trials."""
        pending, rated = [kinds], list[tuple[float, Sequence[Item]]]()
        while pending:
            batch = pending.pop()
            headroom = self.headroom([item for kind in batch for item in kind])
            if len(batch) > 1 and headroom < goal + _QUIET:
                pending += _halves(batch)
            else:
                rated += [(headroom, kind) for kind in batch]
        return [kind for _, kind in sorted(rated, key=lambda entry: -entry[0])]

    def _sifted(
        self, groups: Sequence[Sequence[Item]], harmless: list[Item], goal: float, trials: int
    ) -> list[Sequence[Item]]:
        """Adds to `harmless` the groups that it can take and keep the goal, and returns the others."""
        pending, guilty = [groups] if groups else [], list[Sequence[Item]]()
        while pending:
            batch, trials = pending.pop(), trials - 1
            items = [item for group in batch for item in group]
            if trials >= 0 and self.headroom([*harmless, *items]) >= goal:
                harmless += items
            elif trials < 0 or len(batch) == 1:
                guilty += batch
            else:
                pending += reversed(_halves(batch))
        return guilty


class Bisection(Generic[Item]):
    """Finds small sets that fail by themselves, among items that are near those that they need."""

    def __init__(self, fails: Callable[[Sequence[Item]], bool], is_spent: Callable[[], bool]) -> None:
        self._fails, self._is_spent = fails, is_spent

    def failing_sets(self, items: Sequence[Item], likeness: Callable[[Item], Hashable]) -> list[Sequence[Item]]:
        """One set, and then the others of such items. A fault that each layer has is found without the layers' rest."""
        found = self._within(items, wants_all=False)
        wanted = {likeness(item) for some in found for item in some}
        alike, latest = [item for item in items if likeness(item) in wanted], found
        while latest:
            taken = {item for some in latest for item in some}
            alike = [item for item in alike if item not in taken]
            latest = (
                self._within(alike, wants_all=True) if alike and not self._is_spent() and self._fails(alike) else []
            )
            found = [*found, *latest]
        return found

    def _within(self, items: Sequence[Item], wants_all: bool) -> list[Sequence[Item]]:
        found: list[Sequence[Item]] = []
        for half in _halves(items) if len(items) > 1 else ():
            if not self._is_spent() and (wants_all or not found) and self._fails(half):
                found += self._within(half, wants_all)
        if found or not items:
            return found
        middle, radius = len(items) // 2, _FIRST_RADIUS
        while radius < middle and not self._is_spent() and not self._fails(items[middle - radius : middle + radius]):
            radius *= 4
        around = items[middle - radius : middle + radius] if radius < middle and not self._is_spent() else items
        smallest = self._pruned(around) if self._fails(around) else []
        # A set that could not be narrowed down is better than no answer, but adds nothing to a narrow one.
        return [smallest] if smallest and not (wants_all and self._is_spent()) else []

    def _pruned(self, items: Sequence[Item]) -> Sequence[Item]:
        size = -(-len(items) // _FEWEST_CHUNKS)
        while size:
            for start in reversed(range(0, len(items), size)):
                rest = [*items[:start], *items[start + size :]]
                if rest and not self._is_spent() and self._fails(rest):
                    items = rest
            size //= 2
        return items


def _halves(items: Sequence[Item]) -> list[Sequence[Item]]:
    return [items[: len(items) // 2], items[len(items) // 2 :]]
