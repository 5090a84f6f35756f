"""The analysis of one graph on one set of inputs, as `diagnose`, `extract`, `shrink` and a failing case ask for it."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from qnn_cases.backend.interface import Observations, PlacedNode
from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.evaluate.blame.backend import Backend
from qnn_cases.evaluate.blame.bench import Bench, Replay, Score
from qnn_cases.evaluate.blame.causes import culprit
from qnn_cases.evaluate.blame.fallbacks import fallback_causes
from qnn_cases.evaluate.blame.parts import Parts
from qnn_cases.evaluate.blame.search import Attempt, Search
from qnn_cases.evaluate.records import Blame
from qnn_cases.judge.pass_rule import OutputRule
from qnn_cases.judge.sqnr_rule import in_decibels
from qnn_cases.op_facts import facts
from qnn_cases.results import Fallback
from qnn_cases.text import counted, some_of

_FIRST_ARCH_WITH_FLOAT16 = 69


class Analysis:
    def __init__(self, graph: ModelGraph, backend: Backend, source: str = "cpu") -> None:
        """`graph` has been run, by the reference that `source` names."""
        self.graph, self._backend, self._source = graph, backend, source

    @cached_property
    def parts(self) -> Parts:
        return Parts(self.graph)

    @cached_property
    def _replay(self) -> Replay:
        return Replay(self.parts, self._source)

    def fallbacks(self, placed: Sequence[PlacedNode]) -> list[Fallback]:
        return fallback_causes(self.parts, self._backend, placed)

    def random_source(self, rules: Sequence[OutputRule]) -> str:
        """A random op that the outputs depend on, if there is one. Two right runs would then differ."""
        for node in self.graph.nodes:
            if facts(node.op_type).is_random and node.output[0] in self.parts.makers:
                reshuffled = self._replay.outputs({node.output[0]: lambda values: np.roll(values, 1)})
                if not Score(rules, reshuffled).passed:
                    return f"{node.op_type} '{node.name}'"
        return ""

    def culprits(self, rules: Sequence[OutputRule], seen: Observations, known: Collection[str] = ()) -> Blame:
        """`seen` is the whole graph's failure. `known` are the names of nodes that are blamed already."""
        is_comparable = Score(rules, self.graph.values).passed and not self.random_source(rules)
        if not (is_comparable or seen.error):
            return Blame(lines=["no culprit was looked for, since the CPU's own result fails, or varies between runs"])
        if not self.parts.candidates:
            return Blame()
        request = self._backend.request
        has_float16 = request.target.backend == "htp" and request.target.arch_number >= _FIRST_ARCH_WITH_FLOAT16
        bench = Bench(self._replay, self._backend, seen.placed)
        whole = Attempt(Score(rules, {} if seen.error else seen.outputs), seen.error)
        verdict = Search(bench, rules, whole, has_float16 and not request.bfloat16).run(known, is_comparable)
        if verdict is None:
            return Blame()
        culprits = [culprit(bench, kind, left_in, verdict.repaired) for kind, left_in in verdict.kinds]
        culprits.sort(key=lambda found: (found.cost is not None, -(found.cost or 0)))
        count = len({name for found in culprits for name in found.nodes})
        if not count:
            return Blame(
                lines=["no culprit was found: the fault does not show in any part of the graph that was cut out"]
            )
        subject = f"with {'that node' if count == 1 else f'those {count:,} nodes'} on the CPU{' too' if known else ''}"
        lines = self._proof(subject, verdict.repaired, whole, is_comparable)
        return Blame(culprits, lines=lines, trace=verdict.trace)

    def _proof(self, subject: str, repaired: Attempt, whole: Attempt, is_comparable: bool) -> list[str]:
        if repaired.failure:
            return [f"not proven: {subject}, it still ends in `{repaired.failure.outcome}`"]
        if not repaired.score.has_outputs:
            return [f"not proven: {subject}, the CPU fails on what the backend gives it"]
        if not is_comparable:
            return [f"proof: {subject}, it runs. Its outputs cannot be compared"]
        output = min(repaired.score.failing or whole.score.failing, key=repaired.score.sqnrs.__getitem__)
        figure = f"{output}: {in_decibels(repaired.score.sqnrs[output])}"
        if not repaired.score.passed:
            return [f"not the whole cause: {subject}, the outputs are still wrong ({figure})"]
        lines = [f"proof: {subject}, the outputs are right ({figure})"]
        if moved := [node.name for node in self.parts.nodes(repaired.displaced)]:
            reason = "which the backend refuses or fails on once the graph is cut there"
            lines.append(f"the proof also has {counted(len(moved), 'node')} on the CPU {reason}: {some_of(moved, 3)}")
        return lines
