"""Explains an `accuracy` failure."""

from collections.abc import Iterator

from qnn_cases.backend.interface import OpenStep
from qnn_cases.evaluate.explain import values
from qnn_cases.evaluate.records import Explanation
from qnn_cases.evaluate.second_opinion import second_opinion
from qnn_cases.evaluate.trial import Trial
from qnn_cases.judge.pass_rule import Comparison, OutputRule
from qnn_cases.judge.verdict import describe_mismatch
from qnn_cases.text import and_more

_SHOWN_OUTPUTS = 3


def explain_accuracy(trial: Trial) -> Explanation:
    wrong = trial.verdict.wrong if trial.verdict else []
    details = []
    for index, comparison in enumerate(wrong[:_SHOWN_OUTPUTS]):
        details += [describe_mismatch(comparison)] if index else []
        if not comparison.mismatch:
            details += [*values.worst_elements(comparison, _headings(trial)), *values.likeness(comparison)]
    if len(wrong) > _SHOWN_OUTPUTS:
        details.append(f"{and_more(len(wrong) - _SHOWN_OUTPUTS)} outputs are wrong")
    if wrong:
        details += [*narrowings(trial), *_about_the_cpu(trial, wrong)]
    return Explanation(details, [values.plot(entry) for entry in wrong[:_SHOWN_OUTPUTS] if not entry.mismatch])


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
            name = written[source.name].input[0].removesuffix("_raw") if source.name in written else source.name
            users = [
                f"input {user.inputs.index(result) + 1} of {user.op_type}" for user in lowered if result in user.inputs
            ]
            yield f"the lowered graph narrows '{name}' from {source.bits} to {result.bits} bits, as {', '.join(users)}"


def _headings(trial: Trial) -> tuple[str, str, str]:
    kind = "qdq" if trial.prepared.quantized else "f16" if trial.case.precision == "float16" else "f32"
    backend = f"{kind}@{trial.job.target.backend.upper()}"
    if trial.case.expect.values:
        return "", "expected", backend
    source = "ONNX" if trial.prepared.lacks_kernel or trial.case.reference == "onnx" else "CPU"
    return f"f32@{source}" if trial.prepared.compiled.has_twin else "", f"{kind}@{source}", backend
