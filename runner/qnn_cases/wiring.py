"""Which nodes of a graph depend on which. Nodes are known by their positions, and may be in any order."""

from collections.abc import Callable, Collection, Iterable, Sequence


class Wiring:
    def __init__(self, reads: Sequence[Collection[str]], writes: Sequence[Collection[str]]) -> None:
        """For each node, the tensors that it takes and those that it gives."""
        self._reads, self._writes = reads, writes
        self.producers = {name: position for position, names in enumerate(writes) for name in names if name}

    def needed_for(self, tensors: Iterable[str]) -> set[int]:
        """The nodes that these tensors depend on."""
        return self.ancestors(self._producers_of(tensors))

    def ancestors(self, nodes: Iterable[int]) -> set[int]:
        """These nodes included."""
        return reachable(nodes, lambda position: self._producers_of(self._reads[position]))

    def depending_on(self, tensors: Collection[str]) -> set[str]:
        """These tensors, and all that are computed from them."""
        readers: dict[str, list[int]] = {}
        for position, names in enumerate(self._reads):
            for name in names:
                readers.setdefault(name, []).append(position)

        def readers_of(names: Iterable[str]) -> list[int]:
            return [position for name in names for position in readers.get(name, ())]

        nodes = reachable(readers_of(tensors), lambda position: readers_of(self._writes[position]))
        return {*tensors, *(name for position in nodes for name in self._writes[position] if name)}

    def _producers_of(self, tensors: Iterable[str]) -> list[int]:
        return [self.producers[name] for name in tensors if name in self.producers]


def reachable(nodes: Iterable[int], neighbours: Callable[[int], Iterable[int]]) -> set[int]:
    found = set(nodes)
    pending = list(found)
    while pending:
        new = set(neighbours(pending.pop())) - found
        found |= new
        pending += new
    return found
