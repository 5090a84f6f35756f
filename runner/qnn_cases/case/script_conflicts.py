"""Finds what cannot be carried out as a case writes it: its runs, threads, steps and saved context."""

from collections.abc import Iterator

from qnn_cases import limits
from qnn_cases.case.types import MAIN, Action, Case, ContextCache, Tensor
from qnn_cases.errors import CaseError, suggest

_OF_A_RUN = ("carry", "run_options", "extra_run_options", "dynamic_options", "io_binding")


def script_conflicts(case: Case) -> Iterator[CaseError]:
    yield from _run_conflicts(case)
    yield from _step_conflicts(case)
    if case.context_cache:
        yield from _context_conflicts(case, case.context_cache)


def _run_conflicts(case: Case) -> Iterator[CaseError]:
    if not any(model.expect.run for model in case.all_models.values()):
        counts = {"threads": case.threads, "runs": len(case.runs)}
        for key in (*case.stated.intersection(_OF_A_RUN), *(key for key in counts if counts[key] > 1)):
            yield CaseError(f"`{key}` has no effect in a case that is not run. Remove it, or `run: false`.", (key,))
    if case.carry and len(case.runs) == 1:
        yield CaseError("`carry` has no effect on a single run. Add `runs: 2` or more.", ("carry",))
    if len(case.runs) * len(case.all_models) * case.threads > limits.RUNS_PER_CASE:
        yield CaseError(
            f"the runs of all models and threads are over the limit of {limits.RUNS_PER_CASE:,}.", ("runs",)
        )
    if case.expect.error and case.threads > 1:
        yield CaseError("an error ends a case, so with `error` its `threads` would never start.", ("threads",))
    if case.expect.error and case.expect.max_context_bytes:
        message = "an error ends a case, so with `error` its context would never be measured."
        yield CaseError(message, ("expect", "max_context_bytes"))
    if case.runs[0].inputs:
        yield CaseError("the first run takes the case's own `inputs`. Write its data there.", ("runs", 0, "inputs"))
    for index, run in enumerate(case.runs):
        if run.values and (case.expect.error or not case.expect.has_outputs):
            yield CaseError("`values` are never compared in this case.", ("runs", index, "values"))
        for name, tensor in run.inputs.items():
            yield from (error.inside("runs", index, "inputs", name) for error in _input_conflicts(case, name, tensor))


def _input_conflicts(case: Case, name: str, tensor: Tensor) -> Iterator[CaseError]:
    if name in case.carry:
        yield CaseError(f"'{name}' takes an output of the run before, so this data has no effect.")
    of_the_graph = {
        "quant": tensor.quant is not None,
        "declared_shape": tensor.declared_shape,
        "static": tensor.is_weight,
    }
    for key in filter(of_the_graph.get, of_the_graph):
        yield CaseError(f"all runs have one graph, so a run cannot set `{key}`.", (key,))


def _step_conflicts(case: Case) -> Iterator[CaseError]:
    if MAIN in case.models:
        yield CaseError(f"'{MAIN}' is the name of the case's own graph. Choose another.", ("models", MAIN))
    for name in (name for name in case.models if name != name.strip() or not name):
        yield CaseError("a model's name cannot be empty, or start or end with a space.", ("models", name))
    if (case.models or case.steps) and any(model.expect.error for model in case.all_models.values()):
        key = "models" if case.models else "steps"
        yield CaseError(f"an error ends a case, so with `error` the rest of its `{key}` would go unchecked.", (key,))
    if case.steps:
        yield from _order_conflicts(case)


def _order_conflicts(case: Case) -> Iterator[CaseError]:
    models, opened = case.all_models, set[str]()
    for index, (verb, name) in enumerate(case.steps):
        if name not in models:
            yield CaseError(f"there is no model '{name}'. {suggest(name, models)}", ("steps", index))
            return
        if (verb == "open") == (name in opened):
            yield CaseError(f"'{name}' is {'already' if name in opened else 'not'} open here.", ("steps", index))
            return
        if verb == "run" and not models[name].expect.run:
            yield CaseError(f"'{name}' has `run: false`. Keep that or this step.", ("steps", index))
        opened = opened - {name} if verb == "close" else opened | {name}
    for name, model in models.items():
        needed = "run" if model.expect.run else "open"
        if Action(needed, name) not in case.steps:
            yield CaseError(f"nothing would test '{name}'. Add the step `{needed} {name}`.", ("steps",))
    if "runs" in case.stated and len(case.runs) != (count := case.steps.count(Action("run", MAIN))):
        yield CaseError(f"the `steps` have {count} runs of '{MAIN}', and `runs` has {len(case.runs)}.", ("runs",))
    last = {name: verb for verb, name in case.steps}
    if case.threads > 1 and "run" not in last.values():
        message = "threads repeat the runs of the sessions that are open at the end, and these steps leave none."
        yield CaseError(message, ("threads",))


def _context_conflicts(case: Case, cache: ContextCache) -> Iterator[CaseError]:
    rules = {
        "error": (cache.error and not cache.damage, "is what a damaged context must say, so it needs a `damage`"),
        "in_memory": (cache.in_memory and not cache.embedded, "leaves no file, so the context must be embedded"),
        "shared": (cache.shared and (cache.embedded or not case.models), "needs `models`, and a file to share"),
        "reload": (cache.damage and not cache.reload, "must stay on, to show that the context loads before the damage"),
        "damage": (cache.damage and case.models, "is for a case with one model"),
        "embedded": (cache.embedded and cache.damage in ("missing", "parent_path", "absolute_path"), "leaves no path"),
    }
    for key, (is_broken, reason) in rules.items():
        if is_broken:
            yield CaseError(f"`{key}` {reason}.", ("context_cache", key))
    if cache.damage and case.expect.error:
        yield CaseError(
            "this is an error of the sound model. Write it as `error` in `context_cache`.", ("expect", "error")
        )
