"""Explains an `accuracy` failure."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from qnn_cases.errors import NoReferenceError
from qnn_cases.execute.backend import lowered_graph_options, open_case, read_lowered_graphs
from qnn_cases.execute.reference import run_onnx_reference
from qnn_cases.execute.sessions import SessionError
from qnn_cases.explain import values
from qnn_cases.explain.intermediates import Intermediates
from qnn_cases.judge.pass_rule import Comparison, OutputRule
from qnn_cases.judge.verdict import describe_mismatch
from qnn_cases.run.finding import Explanation
from qnn_cases.run.trial import Trial

_SHOWN_OUTPUTS = 3
# onnx.reference loops in Python over the elements of some ops, and would take minutes on more.
REFERENCE_ELEMENTS = 200_000


def explain_accuracy(trial: Trial) -> Explanation:
    wrong = trial.verdict.wrong if trial.verdict else []
    details = []
    for index, comparison in enumerate(wrong[:_SHOWN_OUTPUTS]):
        details += [describe_mismatch(comparison)] if index else []
        if not comparison.mismatch:
            details += [*values.worst_elements(comparison, _headings(trial)), *values.likeness(comparison)]
    if len(wrong) > _SHOWN_OUTPUTS:
        details.append(f"and {len(wrong) - _SHOWN_OUTPUTS} more outputs are wrong")
    if wrong:
        details += [*narrowings(trial), *_first_divergence(trial), *second_opinion(trial, wrong)]
    return Explanation(details, [values.plot(entry) for entry in wrong[:_SHOWN_OUTPUTS] if not entry.mismatch])


def second_opinion(trial: Trial, wrong: list[Comparison]) -> list[str]:
    """The CPU provider is sometimes the wrong one."""
    prepared, compiled = trial.prepared, trial.prepared.compiled
    if prepared.lacks_kernel or trial.case.spec.get("reference") == "onnx" or trial.case.expect.values:
        return []
    sizes = [*(feed.size for feed in compiled.feeds.values()), *(entry.rule.c.size for entry in wrong)]
    if sum(sizes) > REFERENCE_ELEMENTS:
        return ["the graph is too large to check the CPU provider against onnx.reference"]
    try:
        opinion = run_onnx_reference(compiled.model, compiled.feeds)
    except NoReferenceError as error:
        return [f"the CPU provider's result is unconfirmed, because {error}"]
    for comparison in wrong:
        rule, other = comparison.rule, opinion[comparison.rule.name]
        if not isinstance(other, np.ndarray) or other.shape != rule.shape:
            return [f"onnx.reference disagrees with the CPU provider on the shape of {rule.name}"]
        other = other.astype(rule.dtype)
        if not rule.compare(other).passed:
            against_onnx = OutputRule(rule.name, other, other, rule.encoding, rule.tolerance)
            sides = trial.seen and against_onnx.compare(trial.seen.outputs[rule.name]).passed
            # For some ops, such as RoiAlign, onnx.reference follows the newest opset whatever the model's is.
            remedy = "add `reference: onnx` if the op's specification at this opset bears that out"
            verdict = f"and agrees with the backend: {remedy}" if sides else "and with the backend too"
            return [f"onnx.reference disagrees with the CPU provider on {rule.name}, {verdict}"]
    return ["onnx.reference agrees with the CPU provider"]


def narrowings(trial: Trial) -> Iterator[str]:
    """The conversions to fewer bits that the provider added by itself."""
    if not trial.job.target.is_qnn or not trial.prepared.quantized:
        return
    compiled = trial.prepared.compiled
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        open_case(trial.case, compiled.serialized, trial.job.target, lowered_graph_options(Path(folder)))
        graphs = read_lowered_graphs(Path(folder))
    written = {name: node for node in compiled.model.graph.node for name in node.output}
    for graph in graphs:
        for node in graph["nodes"].values():
            if node["type"] != "Convert" or (result := node["output_names"][0]) in written:
                continue
            source = node["input_names"][0]
            before, after = (_bits(graph["tensors"][name]["data_type"]) for name in (source, result))
            if after < before:
                name = written[source].input[0].removesuffix("_raw") if source in written else source
                users = [
                    f"input {user['input_names'].index(result) + 1} of {user['type']}"
                    for user in graph["nodes"].values()
                    if result in user["input_names"]
                ]
                yield f"the lowered graph narrows '{name}' from {before} to {after} bits, as {', '.join(users)}"


def _bits(qnn_data_type: int) -> int:
    """QNN spells a type's width in the hex digits of its low byte: 0x416 is 16 bits."""
    return int(f"{qnn_data_type & 0xFF:x}")


def _first_divergence(trial: Trial) -> list[str]:
    is_backends = trial.verdict and trial.verdict.failures[0].of_backend
    if len(trial.prepared.compiled.own.nodes) < 2 or not is_backends:
        return []
    try:
        divergence = Intermediates(trial).first_divergence()
    except (SessionError, NoReferenceError) as error:
        return [f"the graph does not run with its intermediate tensors exposed: {error}"]
    if divergence is None:
        return ["with its intermediate tensors exposed every one is right, so the fault is in how nodes are fused"]
    node, comparison = divergence
    return [f"first to diverge, from {node.op_type} '{node.name}': {describe_mismatch(comparison)}"]


def _headings(trial: Trial) -> tuple[str, str, str]:
    kind = "qdq" if trial.prepared.quantized else "f16" if trial.case.precision == "float16" else "f32"
    backend = f"{kind}@{trial.job.target.backend.upper()}"
    if trial.case.expect.values:
        return "", "expected", backend
    source = "ONNX" if trial.prepared.lacks_kernel or trial.case.spec.get("reference") == "onnx" else "CPU"
    return f"f32@{source}" if trial.prepared.compiled.has_twin else "", f"{kind}@{source}", backend
