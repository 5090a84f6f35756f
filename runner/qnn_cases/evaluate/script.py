"""Turns what a case says of its sessions into steps for the backend."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from qnn_cases.backend.interface import (
    CloseStep,
    DamageStep,
    InspectStep,
    OpenStep,
    RunStep,
    SavedModel,
    SaveStep,
    Setup,
    Step,
    ThreadsStep,
)
from qnn_cases.case.types import MAIN, Case, ContextCache
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.judge.sessions import DAMAGED, THREADS, reloaded_name
from qnn_cases.targets import Target


class Model(NamedTuple):
    case: Case
    prepared: Prepared


def setup_of(case: Case) -> Setup:
    # The provider takes this option only as a file, whose path a case file could not know.
    files = {"op_affinity": json.dumps({"op_type": case.op_affinity}).encode()} if case.op_affinity else {}
    return Setup(
        options=case.provider_options,
        option_files=files,
        config=case.session,
        bfloat16=case.precision == "bfloat16",
        io_binding=case.io_binding,
    )


class Script:
    """With a `context_cache`, the case's actions are carried out twice: on the models, and on their saved contexts."""

    def __init__(self, models: Mapping[str, Model], target: Target, wants_lowered: bool = False) -> None:
        self._models, self._target, self._wants_lowered = models, target, wants_lowered
        self._case = models[MAIN].case

    def steps(self) -> list[Step]:
        steps = list(self._actions(saved={}))
        cache = self._case.context_cache
        measured = [name for name, model in self._models.items() if model.case.expect.max_context_bytes]
        if not self._target.is_qnn or not (cache or measured):
            return steps
        names = self._models if cache else measured
        saved = {name: SavedModel(f"context{index}", cache or ContextCache()) for index, name in enumerate(names)}
        steps += _closing(steps)
        steps += self._saving(saved)
        steps += [InspectStep(saved[name], reloaded_name(name)) for name in measured]
        if cache and cache.reload:
            steps += self._actions(saved)
        if cache and cache.damage:
            steps += _closing(steps)
            steps += [DamageStep(saved[MAIN], cache.damage, DAMAGED), OpenStep(saved[MAIN], DAMAGED)]
            steps += [self.run(MAIN, 0, DAMAGED)] if self._case.expect.run else []
        return steps

    def _actions(self, saved: Mapping[str, SavedModel]) -> Iterator[Step]:
        runs = Counter[str]()
        for verb, name in self._case.actions:
            session = reloaded_name(name) if saved else name
            if verb == "open":
                yield self._open(name, session, saved.get(name))
            elif verb == "run":
                yield self.run(name, runs[name], session)
                runs[name] += 1
            else:
                yield CloseStep(session)
        if self._case.threads > 1:
            yield ThreadsStep(self._case.threads, THREADS)

    def _open(self, name: str, session: str, saved: SavedModel | None) -> OpenStep:
        case, prepared = self._models[name]
        if saved:
            return OpenStep(saved, session, setup=self._setup(name))
        return OpenStep(
            prepared.compiled.serialized,
            session,
            wants_lowered=self._wants_lowered or case.expect.needs_lowered,
            wants_optimized=case.expect.ops is not None,
            setup=self._setup(name),
        )

    def run(self, name: str, number: int, session: str) -> RunStep:
        case, prepared = self._models[name]
        own = case.runs[number]
        feeds = (prepared.later_runs[number - 1] if number else prepared).compiled.feeds
        options = {**case.run_options, **case.extra_run_options, **own.run_options}
        dynamic_options = {**case.dynamic_options, **own.dynamic_options} if self._target.is_qnn else {}
        return RunStep(feeds, session, case.carry, options, dynamic_options)

    def _saving(self, saved: Mapping[str, SavedModel]) -> Iterator[SaveStep]:
        for index, (name, context) in enumerate(saved.items(), 1):
            model = self._models[name].prepared.compiled.serialized
            yield SaveStep(model, context, reloaded_name(name), self._setup(name), is_last=index == len(saved))

    def _setup(self, name: str) -> Setup | None:
        """The request has that of the case itself."""
        return None if name == MAIN else setup_of(self._models[name].case)


def _closing(steps: list[Step]) -> list[CloseStep]:
    """For the sessions that these steps leave open."""
    last = {step.session: step for step in steps if isinstance(step, OpenStep | CloseStep)}
    return [CloseStep(session) for session, step in last.items() if isinstance(step, OpenStep)]
