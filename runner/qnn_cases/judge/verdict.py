"""From an observation to an outcome."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from qnn_cases.judge.metrics import rounded_up
from qnn_cases.judge.observation import Failure, Observation
from qnn_cases.judge.pass_rule import Comparison, OutputRule, is_vacuous
from qnn_cases.judge.placement import OwnOps, placement_failure
from qnn_cases.load.case import Case, Expect, Tolerance
from qnn_cases.targets import Target


@dataclass(frozen=True)
class Verdict:
    failure: Failure | None = None
    comparisons: list[Comparison] = field(default_factory=list)


def compares_outputs(expect: Expect, target: Target) -> bool:
    refused = target.is_qnn and expect.assignment == "none" and expect.on_cpu is None
    return expect.run and expect.outputs == "checked" and not expect.error and not refused


def judge(case: Case, target: Target, own: OwnOps, seen: Observation, rules: list[OutputRule]) -> Verdict:
    if case.expect.error:
        return Verdict(_missing_error(case.expect.error, seen.failure))
    if seen.placed is None:
        return Verdict(seen.failure)
    if target.is_qnn:
        offloaded = case.options.get("offload_graph_io_quantization") == "1"
        if message := placement_failure(case.expect, own, seen.placed, offloaded):
            return Verdict(Failure("assignment", message))
    if message := _graph_mismatch(case.expect, target, seen):
        return Verdict(Failure("graph", message))
    if seen.failure or not compares_outputs(case.expect, target):
        return Verdict(seen.failure or _reload_failure(seen))
    comparisons = [rule.compare(seen.outputs.get(rule.name)) for rule in rules]
    if wrong := [comparison for comparison in comparisons if not comparison.passed]:
        return Verdict(Failure("accuracy", describe_mismatch(wrong[0])), comparisons)
    if "model" not in case.spec and is_vacuous([comparison.rule for comparison in comparisons]):
        return Verdict(Failure("vacuous", _vacuous_message(comparisons)), comparisons)
    return Verdict(_reload_failure(seen), comparisons)


def describe_mismatch(comparison: Comparison) -> str:
    rule = comparison.rule
    if comparison.mismatch:
        return f"{rule.name} {comparison.mismatch}"
    count = f"{rule.name}: {np.count_nonzero(comparison.wrong):,} of {comparison.wrong.size:,} elements"
    if rule.exact:
        return f"{count} differ, and {rule.dtype} outputs must be exact"
    if np.isinf(comparison.error).any():
        return f"{count} are out of tolerance, {np.isinf(comparison.error).sum():,} of them over NaN or an infinity"
    share = comparison.passing_range
    passing = f"range {rounded_up(share):.3g}" if share is not None else f"abs {rounded_up(comparison.error.max()):.3g}"
    return f"{count} are out of tolerance; it would pass at {passing} (allowed: {_describe(rule.tolerance)})"


def _describe(tolerance: Tolerance) -> str:
    terms = {key: value for key, value in vars(tolerance).items() if key != "against" and value}
    text = f"{terms['range']:g}" if set(terms) == {"range"} else " + ".join(f"{k} {v:g}" for k, v in terms.items())
    return (text or "0") + (" against the CPU" if tolerance.against == "cpu" else "")


def _vacuous_message(comparisons: list[Comparison]) -> str:
    rule = next(comparison.rule for comparison in comparisons if comparison.rule.varies)
    low, high = rule.float_extremes
    return (
        f"the case cannot fail: {rule.name} spans only {low:.6g} to {high:.6g}, and the constant "
        f"{(low + high) / 2:.6g} would pass too. "
        "Use data that spreads the output over its range, or a tighter tolerance."
    )


def _missing_error(expected: str, failure: Failure | None) -> Failure | None:
    if failure is None:
        return Failure("run", f"expected an error that contains '{expected}', but there was none")
    if expected in failure.message:
        return None
    return Failure(failure.outcome, f"expected an error that contains '{expected}', but got: {failure.message}")


def _graph_mismatch(expect: Expect, target: Target, seen: Observation) -> str:
    counts = {op: seen.qnn_ops.get(op, 0) for op in expect.qnn_ops}
    if target.is_qnn and (counts != expect.qnn_ops or (expect.qnn_ops and not seen.qnn_ops)):
        return f"expected the QNN ops {expect.qnn_ops}, but the lowered graph has {seen.qnn_ops or 'none'}"
    if expect.ops is not None:
        wanted, placed = [op.rpartition(".")[2] for op in expect.ops], seen.placed or []
        found = [node.op_type for node in placed] if seen.optimized_ops is None else seen.optimized_ops
        # ONNX Runtime reports partitions one provider at a time, which loses the order between them.
        ordered = seen.optimized_ops is not None or len({node.partition for node in placed}) == 1
        if found != wanted if ordered else Counter(found) != Counter(wanted):
            return f"expected the ops [{', '.join(wanted)}], but the optimized graph has [{', '.join(found)}]"
    for name, shape in expect.shapes.items():
        if seen.shapes.get(name) != shape:
            return f"expected {name} to be declared as {shape}, but it is {seen.shapes.get(name)}"
    return ""


def _reload_failure(seen: Observation) -> Failure | None:
    if seen.reloaded is None:
        return None
    if failure := seen.reloaded.failure:
        return Failure(failure.outcome, f"with the EP context model: {failure.message}")
    for name, before in seen.outputs.items():
        after = seen.reloaded.outputs[name]
        if (before.shape, before.dtype, before.tobytes()) != (after.shape, after.dtype, after.tobytes()):
            return Failure("accuracy", f"{name} differs after the EP context model is saved and reloaded")
    return None
