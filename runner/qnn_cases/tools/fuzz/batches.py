"""One worker's share of a round: it makes some graphs, and screens them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from qnn_cases.case.labels import type_label
from qnn_cases.evaluate.records import Job
from qnn_cases.outcome import Outcome
from qnn_cases.targets import Target
from qnn_cases.tools.fuzz.draw import Draw
from qnn_cases.tools.fuzz.examine import Examiner
from qnn_cases.tools.fuzz.generate import drawn_style, generate
from qnn_cases.tools.fuzz.mutate import mutant
from qnn_cases.tools.fuzz.pack import Sighting
from qnn_cases.tools.fuzz.records import Kind, SearchPlan, Suspect, Tally
from qnn_cases.tools.fuzz.screen import DEATHS
from qnn_cases.tools.fuzz.signs import Forecast, Lesson, Sign
from qnn_cases.tools.fuzz.traits import Profile
from qnn_cases.tools.shrink.symptom import DEFECTS

_SHARE_OF_MUTANTS = 0.5
# Of a pack: its graphs times the sum of their risks. A risk goes by the worst feature, and so is far too high.
_MOST_AT_RISK = 60


class Batch(NamedTuple):
    numbers: range
    target: Target
    forecast: Forecast


@dataclass
class Screened:
    target: Target
    tally: Tally = field(default_factory=Tally)
    lessons: list[Lesson] = field(default_factory=list)
    suspects: list[Suspect] = field(default_factory=list)


class _Graph(NamedTuple):
    job: Job
    nodes: Profile
    signs: list[Sign]
    risk: float


def screen_batch(examiner: Examiner, plan: SearchPlan, batch: Batch) -> Screened:
    screened, jobs, forecast = Screened(batch.target), list(_jobs(plan, batch)), batch.forecast
    graphs = []
    for job, nodes in zip(jobs, examiner.screen.profiles(jobs), strict=True):
        if not nodes:
            screened.tally.outcomes[Outcome.INVALID] += 1
        elif forecast.avoided.isdisjoint(signs := forecast.signs_in(nodes)):
            graphs.append(_Graph(job, nodes, signs, forecast.risk_of(nodes)))
        else:
            screened.tally.avoided += 1
    graphs.sort(key=lambda graph: -graph.risk)
    sightings = [seen for pack in _packs(graphs) for seen in examiner.screen.together([graph.job for graph in pack])]
    kinds = _kinds(examiner, [graph.job for graph in graphs], sightings)
    for graph, sighting, kind in zip(graphs, sightings, kinds, strict=True):
        _note(screened, graph, sighting, kind)
    return screened


def _packs(graphs: Sequence[_Graph]) -> Iterator[Sequence[_Graph]]:
    """A session costs as much as two graphs, and a broken pack as much as half of its own."""
    start, risk = 0, 0.0
    for end, graph in enumerate(graphs, 1):
        risk += graph.risk
        if risk * (end - start) > _MOST_AT_RISK or end == len(graphs):
            yield graphs[start:end]
            start, risk = end, 0.0


def _jobs(plan: SearchPlan, batch: Batch) -> Iterator[Job]:
    draw, target = Draw(f"{plan.seed}/batch {batch.numbers[0]}"), batch.target
    style = drawn_style(draw, plan.ops)
    style = replace(style, quantize=target.backend in ("htp", "ort"), refused=batch.forecast.refused)
    parents = plan.parents[target].for_one_session(draw) if plan.parents and draw.chance(_SHARE_OF_MUTANTS) else None
    for number in batch.numbers:
        spec = mutant(plan.seed, number, parents, style) if parents else generate(plan.seed, number, style)
        yield Job(spec, Path(), target)


def _kinds(examiner: Examiner, jobs: Sequence[Job], sightings: Sequence[Sighting]) -> list[Kind | None]:
    """None for a graph that did not fail. A fallback is a failure only if the old provider took the graph."""
    kinds = [
        Kind(seen.outcome, seen.is_slight) if seen.outcome in DEFECTS and not seen.doubt else None for seen in sightings
    ]
    if not examiner.compares:
        return kinds
    places = [place for place, seen in enumerate(sightings) if kinds[place] or seen.failure is Outcome.ASSIGNMENT]
    for place, is_worse in zip(places, examiner.got_worse([(jobs[at], sightings[at]) for at in places]), strict=True):
        seen = sightings[place]
        if is_worse or kinds[place]:
            kinds[place] = Kind(seen.failure, seen.is_slight, is_as_before=not is_worse)
    return kinds


def _note(screened: Screened, graph: _Graph, seen: Sighting, kind: Kind | None) -> None:
    screened.tally.outcomes[seen.outcome] += 1
    if seen.doubt:
        screened.tally.doubts[seen.doubt] += 1
    elif seen.outcome is not Outcome.INVALID:
        on_cpu = seen.on_cpu if seen.outcome in (Outcome.PASSED, Outcome.ACCURACY, Outcome.ASSIGNMENT) else None
        screened.lessons.append(Lesson(graph.nodes, graph.signs, kind, type_label(graph.job.case), on_cpu))
    if kind and kind.is_as_before:
        screened.tally.as_before += 1
    elif kind:
        # Each step towards the culprit of a crash would cost a process.
        is_narrowed = kind.outcome in DEATHS or (kind.outcome is Outcome.ACCURACY and len(graph.nodes) == 1)
        screened.suspects.append(Suspect(graph.job, seen, kind, graph.nodes, is_narrowed))
