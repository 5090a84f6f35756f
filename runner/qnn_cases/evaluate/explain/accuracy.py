"""Explains an `accuracy` failure."""

from collections.abc import Iterator
from dataclasses import replace

from qnn_cases.backend import log_reasons
from qnn_cases.backend.interface import OpenStep
from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.evaluate.explain import values
from qnn_cases.evaluate.explain.causes.guess import Evidence
from qnn_cases.evaluate.explain.causes.search import find_cause
from qnn_cases.evaluate.explain.operands import graph_with_values, written_tensor
from qnn_cases.evaluate.explain.quantization import quantization_lines
from qnn_cases.evaluate.prepared import float_type
from qnn_cases.evaluate.records import Explanation
from qnn_cases.evaluate.second_opinion import second_opinion
from qnn_cases.evaluate.trial import Trial
from qnn_cases.judge.pass_rule import Comparison, OutputRule
from qnn_cases.judge.verdict import describe_mismatch
from qnn_cases.text import and_more

_SHOWN_OUTPUTS = 3
_SHOWN_RIVALS = 3


def explain_accuracy(trial: Trial) -> Explanation:
    wrong = trial.verdict.wrong if trial.verdict else []
    if not wrong:
        return Explanation()
    graph = graph_with_values(trial)
    found = accuracy_cause(trial, graph)
    details = []
    for index, comparison in enumerate(wrong[:_SHOWN_OUTPUTS]):
        details += [describe_mismatch(comparison)] if index else []
        if not comparison.mismatch:
            details += values.worst_elements(comparison, headings(trial))
            details += [] if comparison.rule.name in trial.case.expect.values else values.likeness(comparison)
    if len(wrong) > _SHOWN_OUTPUTS:
        details.append(f"{and_more(len(wrong) - _SHOWN_OUTPUTS)} outputs are wrong")
    details += quantization_lines(graph, wrong[0].rule.name, found.op) if graph else []
    # Where the output that such a kernel leaves holds stale memory, no cause can reproduce it.
    printed = log_reasons.kernel_errors(trial.seen.log) if trial.seen and not found.cause else []
    details += [f"a kernel printed '{error}', though the run succeeded" for error in printed[:1]]
    details += [*narrowings(trial), *_about_the_cpu(trial, wrong), *found.details]
    plots = [values.plot(entry) for entry in wrong[:_SHOWN_OUTPUTS] if not entry.mismatch]
    return replace(found, details=details, plots=plots)


def accuracy_cause(trial: Trial, graph: ModelGraph | None) -> Explanation:
    """Only the cause, if one reproduces the backend's outputs."""
    failures = trial.verdict.failures if trial.verdict else []
    if trial.case.expect.values and not any(failure.of_backend for failure in failures):
        cause = "the values in `expect.values` are wrong"
        return Explanation([f"cause: {cause}: the CPU provider contradicts them too"], cause=cause)
    guess = None if trial.needs_earlier_steps else find_cause(trial, graph)
    if guess is None:
        return Explanation(symptom=values.constant_output(trial.verdict.wrong[0]) if trial.verdict else "")
    is_particular = bool(guess.op) and guess.evidence is not Evidence.FITTED
    lines = [f"cause: {guess}"]
    if guess.rivals:
        lines.append(f"this data cannot tell that from: {'; '.join(guess.rivals[:_SHOWN_RIVALS])}")
    return Explanation(lines, cause=guess.cause, op=guess.op, is_particular=is_particular, is_in_data=guess.is_in_data)


def _about_the_cpu(trial: Trial, wrong: list[Comparison]) -> list[str]:
    if trial.prepared.lacks_kernel or trial.case.reference == "onnx" or trial.case.expect.values:
        return []
    opinion = second_opinion(trial.prepared.compiled, [comparison.rule for comparison in wrong])
    rule, other = opinion.disputed, opinion.its_result
    if opinion.is_too_large:
        return ["the graph is too large to check the CPU provider against onnx.reference"]
    if opinion.error:
        return [f"the CPU provider's result is unconfirmed, because {opinion.error}"]
    if rule is None:
        return ["onnx.reference agrees with the CPU provider"]
    if other is None:
        return [f"onnx.reference disagrees with the CPU provider on the shape of {rule.name}"]
    against_onnx = OutputRule(rule.name, other, other, rule.encoding, rule.tolerance, term_sizes=rule.term_sizes)
    disagreement = f"onnx.reference disagrees with the CPU provider on {rule.name}"
    if not (trial.seen and against_onnx.compare(trial.seen.outputs[rule.name]).passed):
        return [f"{disagreement}, and with the backend too"]
    # For some ops, such as RoiAlign, onnx.reference follows the newest opset whatever the model's is.
    remedy = "add `reference: onnx` if the op's specification at this opset bears that out"
    return [f"{disagreement}, and agrees with the backend: {remedy}"]


def narrowings(trial: Trial) -> Iterator[str]:
    """The conversions to fewer bits that the provider added by itself."""
    if not trial.job.target.is_qnn or not trial.prepared.quantized:
        return
    compiled = trial.prepared.compiled
    lowered = trial.observe([OpenStep(compiled.serialized, wants_lowered=True)]).steps[0].lowered
    written = {name: node for node in compiled.model.graph.node for name in node.output}
    for node in lowered:
        if node.op_type != "Convert":
            continue
        source, result = node.inputs[0], node.outputs[0]
        if result.name not in written and result.bits < source.bits:
            name = written_tensor(written[source.name].input[0]) if source.name in written else source.name
            users = [
                f"input {user.inputs.index(result) + 1} of {user.op_type}" for user in lowered if result in user.inputs
            ]
            yield f"the lowered graph narrows '{name}' from {source.bits} to {result.bits} bits, as {', '.join(users)}"


def headings(trial: Trial) -> tuple[str, str, str]:
    kind = "qdq" if trial.prepared.quantized else "f16" if trial.case.precision == "float16" else "f32"
    backend = f"{kind if kind == 'qdq' else _float_kind(trial)}@{trial.job.target.backend.upper()}"
    if trial.case.expect.values:
        return "", "expected", backend
    source = "ONNX" if trial.prepared.lacks_kernel or trial.case.reference == "onnx" else "CPU"
    return f"f32@{source}" if trial.prepared.compiled.has_twin else "", f"{kind}@{source}", backend


def _float_kind(trial: Trial) -> str:
    """What the backend computes floats in, whatever the graph declares."""
    target = trial.job.target
    # The pass rule allows for float16 there too, since a device may differ from its simulator.
    if target.simulator and target.arch == "v68" and trial.case.precision == "float32":
        return "f32"
    return float_type(trial.case, target).replace("float", "f")
