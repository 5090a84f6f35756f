"""Finds the keys of a resolved case that another key switches off, and the checks that could never fail."""

import difflib
from collections.abc import Iterator

from qnn_cases.case.qnn_ops import QNN_OPS
from qnn_cases.case.script_conflicts import script_conflicts
from qnn_cases.case.session_keys import KNOWN_ENTRIES
from qnn_cases.case.types import GRAPH_EXPECTATIONS, Case
from qnn_cases.errors import CaseError, suggest
from qnn_cases.op_facts import QDQ_OPS, bare_op
from qnn_cases.outcome import Outcome
from qnn_cases.targets import CHIPS, chip_named

_FOREIGN_KEYS = {
    "op": ("float_model",),
    "nodes": ("attrs", "float_model"),
    "model": ("attrs", "tensors", "opset", "quant", "qdq_domain", "outputs"),
}
_MISSPELLING_SIMILARITY = 0.9
_SET_BY_CONTEXT_CACHE = ("ep.context_enable", "ep.context_file_path", "ep.context_embed_mode")


def graph_conflicts(case: Case) -> Iterator[CaseError]:
    """With one of these, there is no graph to check any further."""
    kinds = [key for key in _FOREIGN_KEYS if key in case.stated]
    if not kinds:
        yield CaseError("a case needs `op`, `nodes` or `model`.")
    elif len(kinds) > 1:
        remedy = f"Remove one, or write `{kinds[0]}: null` if it comes from `defaults`."
        yield CaseError(f"a case has `{kinds[0]}` or `{kinds[1]}`, not both. {remedy}", (kinds[1],))
    else:
        for key in _FOREIGN_KEYS[kinds[0]]:
            if key in case.stated:
                yield CaseError(f"`{key}` has no effect on a case with `{kinds[0]}`. Remove it.", (key,))
    if case.model and case.precision == "float16":
        yield CaseError("a `model` is tested as it is. Convert it to float16 first.", ("precision",))


def conflicting_keys(case: Case) -> Iterator[CaseError]:
    yield from graph_conflicts(case)
    yield from _expectation_conflicts(case)
    yield from _tolerance_conflicts(case)
    yield from _xfail_conflicts(case)
    yield from _session_conflicts(case)
    yield from script_conflicts(case)
    for name, model in case.models.items():
        yield from (error.inside("models", name) for error in conflicting_keys(model))


def _tolerance_conflicts(case: Case) -> Iterator[CaseError]:
    tolerance = case.tolerance
    for term in ("abs", "rel", "range", "steps") if tolerance and tolerance.sqnr is not None else ():
        if getattr(tolerance, term):
            yield CaseError(f"`sqnr` judges the output as a whole, so `{term}` has no effect.", ("tolerance", term))


def _expectation_conflicts(case: Case) -> Iterator[CaseError]:
    expect = case.expect
    if expect.values and not expect.has_outputs:
        yield CaseError("`values` are never compared in a case that skips its outputs.", ("expect", "values"))
    if expect.values and expect.error:
        yield CaseError("`values` are never compared in a case that expects an `error`.", ("expect", "values"))
    if expect.on_cpu is not None and "assignment" in expect.stated:
        agreeing = ("some",) if expect.on_cpu else ("some", "all")
        if expect.assignment not in agreeing:
            remedy = "Keep one, and write null for the other if it comes from `defaults` or from outside a `when`."
            message = f"`on_cpu` replaces `assignment`, so `assignment: {expect.assignment}` is never checked. {remedy}"
            yield CaseError(message, ("expect", "assignment"))
    for index, op in enumerate(expect.on_cpu or []):
        if bare_op(op) in QDQ_OPS:
            yield CaseError(f"`on_cpu` leaves Q/DQ aside, so it cannot list {op}.", ("expect", "on_cpu", index))
    if expect.is_refusal and (expect.partitions or expect.max_context_bytes):
        key = "partitions" if expect.partitions else "max_context_bytes"
        yield CaseError(f"a graph that the backend refuses cannot meet `{key}`. Keep one.", ("expect", key))
    for op, count in expect.qnn_ops.items():
        # Any other count of an unknown op fails by itself, and may be right for a newer provider.
        if count == 0 and op not in QNN_OPS:
            remedy = f"{_nearest_qnn_op(op)} --dump-json shows QNN's own names."
            yield CaseError(f"QNN has no op '{op}', so its count is always 0. {remedy}", ("expect", "qnn_ops", op))


def _nearest_qnn_op(op: str) -> str:
    """QNN's name for an ONNX op often holds it, as ElementWiseMultiply holds Mul."""
    for name in sorted(QNN_OPS):
        if name.removeprefix("ElementWise").lower().startswith(op.lower()):
            return f"Did you mean '{name}'?"
    return suggest(op, sorted(QNN_OPS))


def _xfail_conflicts(case: Case) -> Iterator[CaseError]:
    if case.xfail is None:
        return
    expect = case.expect
    impossible = {}
    models = case.all_models.values()
    if not (case.context_cache or case.threads > 1 or any(model.expect.has_outputs for model in models)):
        impossible[Outcome.ACCURACY] = "its outputs are not compared"
    if not any(getattr(model.expect, key) not in (None, {}) for model in models for key in GRAPH_EXPECTATIONS):
        impossible[Outcome.GRAPH] = "it expects nothing of its graph, such as `qnn_ops`, `ops` or `shapes`"
    if not (expect.error or any(model.expect.run for model in models) or case.context_cache):
        impossible[Outcome.RUN] = "it is not run"
    kinds = case.xfail.kinds
    if all(kind in impossible for kind in kinds):
        yield CaseError(f"this case cannot fail with {kinds[0]}, since {impossible[kinds[0]]}.", ("xfail", "kind"))


def _session_conflicts(case: Case) -> Iterator[CaseError]:
    if case.precision == "bfloat16" and case.provider_options.get("htp_bf16_enable") == "0":
        yield CaseError("`htp_bf16_enable: 0` switches off `precision: bfloat16`. Keep one.", ("precision",))
    for name in case.extra_options.keys() & case.options.keys():
        yield CaseError(f"'{name}' is in `options` too. Keep one.", ("extra_options", name))
    for name in case.extra_run_options.keys() & case.run_options.keys():
        yield CaseError(f"'{name}' is in `run_options` too. Keep one.", ("extra_run_options", name))
    if case.soc and not chip_named(case.soc):
        yield CaseError(f"'{case.soc}' is no chip that is known here. {suggest(case.soc, CHIPS)}", ("soc",))
    for key in case.session:
        if key in _SET_BY_CONTEXT_CACHE and case.context_cache:
            yield CaseError(f"`context_cache` sets '{key}' itself. Keep one.", ("session", key))
        if key not in KNOWN_ENTRIES:
            for known in difflib.get_close_matches(key.lower(), sorted(KNOWN_ENTRIES), 1, _MISSPELLING_SIMILARITY):
                message = f"ONNX Runtime would ignore '{key}'. Did you mean '{known}'?"
                yield CaseError(message, ("session", key))
