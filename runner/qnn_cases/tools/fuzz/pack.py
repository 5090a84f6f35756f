"""Runs many graphs side by side in one session, inside a worker. That screens them, and gives no verdict."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from onnx import ModelProto, OperatorSetIdProto

from qnn_cases.backend.interface import OpenStep, PlacedNode, RunStep
from qnn_cases.behaviour import Behaviour
from qnn_cases.compiler.compiled import Compiled
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.evaluate.records import Job
from qnn_cases.evaluate.trial import CASE_ERRORS, Trial
from qnn_cases.graph.encoding import Array
from qnn_cases.judge.placement import among_own
from qnn_cases.judge.verdict import Verdict
from qnn_cases.outcome import Outcome
from qnn_cases.tools.fuzz.precision import Rounding, is_ruined_by_quantization, plainly_wrong
from qnn_cases.tools.fuzz.traits import Profile, profile
from qnn_cases.tools.shrink.rounding import CLEAR_SHARE, SLIGHT, rounding_doubt
from qnn_cases.tools.shrink.undefined import undefined_behaviour

# The optimizer keeps a node's name inside those that it makes up.
_MEMBER = re.compile(r"pack(\d+)_")


@dataclass(frozen=True)
class Sighting:
    """How one graph fared. `assignment` says that the backend took none of it."""

    outcome: Outcome
    on_cpu: frozenset[str] = frozenset()
    doubt: str = ""
    """Why wrong values may not be the backend's fault."""
    is_slight: bool = False
    """The values are only coarse."""
    is_flat: bool = False
    """Every output should be a single value, which shows little."""
    wrong: int = 0
    """How many elements are."""

    @property
    def failure(self) -> Outcome:
        """The outcome, but `assignment` for right values too if any op fell back."""
        return Outcome.ASSIGNMENT if self.outcome is Outcome.PASSED and self.on_cpu else self.outcome

    def is_worse_than(self, old: "Sighting") -> bool:
        # With other ops on the CPU in both, no case could state what the old provider did.
        if old.outcome is Outcome.INVALID or (self.failure is Outcome.ASSIGNMENT and old.on_cpu):
            return False
        return Behaviour.of([self.outcome], self.on_cpu).is_worse_than(Behaviour.of([old.outcome], old.on_cpu))


class FailedPack(NamedTuple):
    outcome: Outcome
    named: frozenset[int]
    """The places of the graphs that the error or the log speaks of."""


_trials: dict[str, Trial] = {}


def profiles(jobs: Sequence[Job]) -> list[Profile | None]:
    """None for a graph that is not valid. The others are kept for `run_pack`."""
    _trials.clear()
    return [_profile(_trial(job)) for job in jobs]


def _trial(job: Job) -> Trial:
    kept = _trials.get(job.spec["name"])
    # Mappings are equal in any order, but the order of `inputs` says which operand each is.
    if kept is None or (kept.job.target, repr(kept.job.spec)) != (job.target, repr(job.spec)):
        kept = _trials[job.spec["name"]] = Trial(job, Prepared(job.case))
    return kept


def _profile(trial: Trial) -> Profile | None:
    try:
        values = trial.prepared.float_values
    except CASE_ERRORS:
        return None
    return profile(trial.case, {name: found.shape for name, found in values.items() if isinstance(found, np.ndarray)})


def run_pack(jobs: Sequence[Job]) -> list[Sighting] | FailedPack:
    """The jobs agree in their target, opset and options."""
    trials = {place: trial for place, job in enumerate(jobs) if _has_references(trial := _trial(job))}
    sightings = [Sighting(Outcome.INVALID)] * len(jobs)
    if not trials:
        return sightings
    model, feeds = _packed({place: trial.prepared.compiled for place, trial in trials.items()})
    seen = next(iter(trials.values())).observe([OpenStep(model.SerializeToString()), RunStep(feeds)])
    if seen.error:
        return FailedPack(seen.error.outcome, frozenset(map(int, _MEMBER.findall(seen.error.message + seen.log))))
    placed: dict[int, list[PlacedNode]] = {place: [] for place in trials}
    for node in seen.placed:
        if match := _MEMBER.search(node.name):
            placed[int(match[1])].append(node._replace(name=_MEMBER.sub("", node.name)))
        elif len(trials) == 1:
            placed[next(iter(trials))].append(node)
    for place, trial in trials.items():
        outputs = {name: seen.outputs[_prefix(place) + name] for name in trial.prepared.compiled.outputs}
        sightings[place] = _judged(trial, placed[place], outputs)
    return sightings


def _has_references(trial: Trial) -> bool:
    try:
        return not trial.reason_to_skip() and bool(trial.references.rules())
    except CASE_ERRORS:
        return False


def _prefix(place: int) -> str:
    return f"pack{place}_"


def _packed(members: Mapping[int, Compiled]) -> tuple[ModelProto, dict[str, Array]]:
    """`onnx.compose` would take longer to rename the graphs than the runner takes to build them."""
    model = ModelProto()
    feeds: dict[str, Array] = {}
    opsets: dict[str, OperatorSetIdProto] = {}
    graph = model.graph
    for place, compiled in members.items():
        prefix, own = _prefix(place), compiled.model.graph
        for node in own.node:
            renamed = graph.node.add(name=prefix + node.name, op_type=node.op_type, domain=node.domain)
            renamed.input.extend([name and prefix + name for name in node.input])
            renamed.output.extend([name and prefix + name for name in node.output])
            renamed.attribute.extend(node.attribute)
        for field in ("input", "output", "initializer"):
            for entry in getattr(own, field):
                getattr(graph, field).append(entry)
                getattr(graph, field)[-1].name = prefix + entry.name
        feeds |= {prefix + name: values for name, values in compiled.feeds.items()}
        opsets |= {entry.domain: entry for entry in compiled.model.opset_import}
        model.ir_version = compiled.model.ir_version
    graph.name = "pack"
    model.opset_import.extend(opsets.values())
    return model, feeds


def _judged(trial: Trial, placed: list[PlacedNode], outputs: Mapping[str, object]) -> Sighting:
    own = among_own(trial.prepared.compiled.own, placed) if trial.job.target.is_qnn else []
    on_cpu = frozenset(node.op_type for node in own if not node.on_backend)
    if on_cpu and not any(node.on_backend for node in own):
        return Sighting(Outcome.ASSIGNMENT, on_cpu)
    rules, rounding = trial.references.rules(), Rounding(trial.prepared)
    wrong = filter(None, (plainly_wrong(rule, outputs[rule.name]) for rule in rules))
    if not (comparisons := [comparison for comparison in wrong if not rounding.could_cause(comparison)]):
        return Sighting(Outcome.PASSED, on_cpu)
    if all(is_ruined_by_quantization(comparison.rule) for comparison in comparisons):
        return Sighting(Outcome.ACCURACY, on_cpu, "quantization ruins it on the CPU too")
    doubt = undefined_behaviour(trial.prepared) or rounding_doubt(replace(trial, verdict=Verdict([], comparisons)))
    coarse = list(filter(rounding.is_coarse, comparisons)) if doubt == SLIGHT else []
    # Where all values are tiny, even an error as large as they are has counted as slight.
    is_slight = bool(coarse) and all((each.error < CLEAR_SHARE * each.rule.span).all() for each in coarse)
    is_flat = not any(comparison.rule.varies for comparison in comparisons)
    count = sum(int(np.count_nonzero(each.wrong)) for each in comparisons if not each.mismatch)
    return Sighting(Outcome.ACCURACY, on_cpu, "" if coarse else doubt, is_slight, is_flat, count)
