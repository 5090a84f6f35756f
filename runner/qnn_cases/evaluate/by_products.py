"""What a run can keep of a case besides its verdict. Each has sessions of its own, never the one that is judged."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from qnn_cases.backend.interface import CloseStep, InspectStep, OpenStep, Request, RunStep, SavedModel, SaveStep, Step
from qnn_cases.backend.probe import CANARY_INPUT, canary_model
from qnn_cases.backend.steps import observe
from qnn_cases.case.parse import Spec
from qnn_cases.case.types import MAIN, ContextCache
from qnn_cases.errors import InputError
from qnn_cases.evaluate.records import Job
from qnn_cases.evaluate.script import Script
from qnn_cases.evaluate.trial import Trial, trial_for
from qnn_cases.graph import protos
from qnn_cases.graph.tensor_files import write_tensor
from qnn_cases.judge.pass_rule import OutputRule
from qnn_cases.judge.sessions import differing_outputs
from qnn_cases.op_facts import facts
from qnn_cases.results import Costs
from qnn_cases.targets import Target, chip_named

_CYCLES = "Simulated (Accelerator exec cycles)"
# The profile has other counts of cycles, but those measure the machine that runs the simulator.
_SPILLS = ("Intermediate Spill", "Inter HTP Spill")
_EMBEDDED = SavedModel("context", ContextCache(embedded=True, in_memory=True))


def measure_costs(job: Job) -> Costs | None:
    trial = trial_for(job)
    context = trial.observe(_saving(trial)).steps[-1].context
    if context is None:
        return None
    profile: Mapping[str, int] = {}
    if trial.case.expect.run and _gives_cycles(job.target):
        opening = OpenStep(trial.prepared.compiled.serialized, wants_profile=True)
        profile = trial.observe([opening, _first_run(trial), CloseStep()]).steps[-1].profile
    if _CYCLES in profile:
        return Costs(context.binary_bytes, profile[_CYCLES], sum(profile.get(name, 0) for name in _SPILLS))
    return Costs(context.binary_bytes)


def save_context(job: Job, folder: Path) -> Spec:
    """Writes the context and the data of a case that has just passed. Returns a case that holds it to its values.

    Raises InputError if it does not suit.
    """
    trial = trial_for(job)
    compiled = trial.prepared.compiled
    if any(facts(node.op_type).is_random for node in protos.walk(compiled.model.graph.node)):
        raise InputError("its results are random")
    seen = trial.observe([*_saving(trial), OpenStep(_EMBEDDED), _first_run(trial)])
    if seen.error:
        raise InputError(seen.error.message)
    if not trial.seen or differing_outputs(trial.seen.of_session(MAIN).outputs, seen.outputs):
        raise InputError("the context gives other bits than the session that was judged")
    context = seen.steps[1].context
    assert context
    folder.mkdir()
    (folder / "context.onnx").write_bytes(context.model)
    spec: Spec = {
        "name": trial.case.name,
        "description": f"Compiled by onnxruntime-qnn {job.target.provider} with QNN SDK {job.target.sdk}.",
        "model": "context.onnx",
        "inputs": _as_files(folder, "input", compiled.feeds),
        "expect": {"assignment": "some", "values": _as_files(folder, "output", seen.outputs)},
        "tolerance": _tolerance(trial.references.rules(), seen.outputs),
        "backends": [job.target.backend],
        **{key: job.spec[key] for key in ("options", "extra_options", "session") if key in job.spec},
    }
    if job.target.arch:
        spec["soc"] = job.target.soc_model if chip_named(job.target.soc_model) else job.target.arch
    return spec


def _tolerance(rules: list[OutputRule], outputs: Mapping[str, object]) -> Spec:
    """The case's own, and how far these outputs are from the CPU's, since a right result may lie on its other side.

    A context shows no scales, so a share of a quantized range becomes the least absolute error.
    """
    inexact = [rule for rule in rules if not rule.exact and rule.c.size]
    if not inexact:
        return {"abs": 0}
    first = inexact[0].tolerance
    if first.sqnr is not None:
        return {"sqnr": first.sqnr}
    distances = (abs(rule.real(np.asarray(outputs[rule.name])) - rule.c) for rule in inexact)
    offset = min(float(np.max(distance, initial=0, where=np.isfinite(distance))) for distance in distances)
    if not any(rule.encoding or rule.tolerance != first for rule in inexact):
        return {"abs": first.abs + offset, "rel": first.rel, "range": first.range}
    return {"abs": offset + min(float(np.min(rule.allowed_within(rule.span))) for rule in inexact)}


@cache
def _gives_cycles(target: Target) -> bool:
    """Most do not, and a profile costs a session."""
    steps: list[Step] = [OpenStep(canary_model(True), wants_profile=True), RunStep({"x": CANARY_INPUT}), CloseStep()]
    return target.simulator and _CYCLES in observe(Request(target, steps)).steps[-1].profile


def _saving(trial: Trial) -> list[Step]:
    return [SaveStep(trial.prepared.compiled.serialized, _EMBEDDED), InspectStep(_EMBEDDED)]


def _first_run(trial: Trial) -> Step:
    return Script(trial.models, trial.job.target).run(MAIN, 0, MAIN)


def _as_files(folder: Path, stem: str, tensors: Mapping[str, object]) -> Spec:
    files = {name: f"{stem}_{index}.pb" for index, name in enumerate(tensors)}
    for name, file in files.items():
        write_tensor(folder / file, np.asarray(tensors[name]), name)
    return {name: {"file": file} for name, file in files.items()}
