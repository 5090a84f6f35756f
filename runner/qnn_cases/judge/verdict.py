"""From an observation to everything that is wrong with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from qnn_cases.backend.interface import Observations
from qnn_cases.case.types import GRAPH_EXPECTATIONS, QNN_EXPECTATIONS, Case, Expect, Tolerance
from qnn_cases.errors import NoReferenceError
from qnn_cases.graph.own_ops import OwnOps
from qnn_cases.judge.graph_checks import graph_failures
from qnn_cases.judge.metrics import rounded_up
from qnn_cases.judge.pass_rule import Comparison, OutputRule
from qnn_cases.judge.placement import placement_failures, taken_own
from qnn_cases.judge.sqnr_rule import describe_shortfall
from qnn_cases.outcome import Failure, Outcome, worst_first
from qnn_cases.targets import Target

# These are checked on an open session, so an error while loading leaves them unchecked.
_NEED_A_SESSION = ("assignment", "on_cpu", "folded", *GRAPH_EXPECTATIONS)
_QNN_ONLY = (*QNN_EXPECTATIONS, "folded")


class References(Protocol):
    """What the CPU makes of the graph. Each may cost a run, so the judge asks only for what it needs."""

    def rules(self) -> list[OutputRule]:
        """For each output. Raises NoReferenceError."""

    def computed_rules(self) -> list[OutputRule]:
        """The same, with the CPU's results in place of the values that the case states."""

    def cpu_error(self) -> str:
        """How loading or running fails with no backend at all, if it does."""


@dataclass(frozen=True)
class Verdict:
    failures: list[Failure] = field(default_factory=list)
    """The worst first. With none, the case passed."""
    comparisons: list[Comparison] = field(default_factory=list)

    @property
    def wrong(self) -> list[Comparison]:
        return [comparison for comparison in self.comparisons if not comparison.passed]


def expects_comparison(expect: Expect, target: Target) -> bool:
    """Whether values are compared if all goes as the case expects."""
    refused = target.is_qnn and expect.is_refusal and not expect.values
    return expect.has_outputs and not expect.error and not refused


def judge(case: Case, target: Target, own: OwnOps, seen: Observations, references: References) -> Verdict:
    """Of one session and one run. `judge_sessions` puts these together for a whole case."""
    expect = case.expect
    failures = list(_error_failures(expect, target, own, seen, references))
    if seen.opened is None:
        return Verdict(failures)
    if target.is_qnn:
        failures += placement_failures(expect, own, seen.placed, case.offloads_edges)
    failures += graph_failures(expect, target, seen.opened)
    comparisons: list[Comparison] = []
    took_part = _took_part(target, own, seen)
    if seen.error is None and expect.has_outputs and (took_part or (expect.is_refusal and expect.values)):
        try:
            comparisons = [rule.compare(seen.outputs.get(rule.name)) for rule in references.rules()]
        except NoReferenceError as error:
            failures.append(Failure(Outcome.REFERENCE, str(error), of_backend=False))
        else:
            failures[:0] = _value_failures(expect, own, seen, comparisons, references, took_part)
    return Verdict(worst_first(failures), comparisons)


def _took_part(target: Target, own: OwnOps, seen: Observations) -> bool:
    return not target.is_qnn or bool(taken_own(own, seen.placed))


def _error_failures(
    expect: Expect, target: Target, own: OwnOps, seen: Observations, references: References
) -> Iterator[Failure]:
    failure, wanted = seen.error, expected_error(expect.error)
    if failure is None:
        if expect.error:
            yield Failure(Outcome.RUN, f"{wanted}, but there was none")
        return
    if failure.outcome is Outcome.UNAVAILABLE:
        yield failure
    elif target.is_qnn and _is_cpus_error(expect, own, seen, failure, references):
        message = f"the CPU provider fails by itself, so this error says nothing of the backend: {failure.message}"
        yield Failure(failure.outcome, message, of_backend=False)
    elif not expect.error:
        yield failure
    elif not says_one_of(expect.error, failure.message):
        yield replace(failure, message=f"{wanted}, but got: {failure.message}")
    elif seen.opened is None:
        yield from _unchecked_expectations(expect, target)


def expected_error(texts: Sequence[str]) -> str:
    quoted = " or ".join(f"'{text}'" for text in texts)
    return f"expected an error that contains {quoted}" if texts else "expected an error"


def says_one_of(texts: Sequence[str], message: str) -> bool:
    return any(text in message for text in texts)


def _is_cpus_error(expect: Expect, own: OwnOps, seen: Observations, failure: Failure, references: References) -> bool:
    if seen.opened is not None:
        if all(node.on_backend for node in seen.placed):
            return False
        if not taken_own(own, seen.placed):
            # A case may state that the backend refuses what the CPU then rejects.
            return not (expect.is_refusal and expect.error)
    if said := [text for text in expect.error if text in failure.message]:
        return all(text in references.cpu_error() for text in said)
    return bool(references.cpu_error()) and _cause(references.cpu_error()) == _cause(failure.message)


def _cause(message: str) -> str:
    """Without the name of the node, which the optimizer may have changed."""
    return message.rpartition("Status Message:")[2]


def _unchecked_expectations(expect: Expect, target: Target) -> Iterator[Failure]:
    keys = [key for key in _NEED_A_SESSION if key in expect.stated and (target.is_qnn or key not in _QNN_ONLY)]
    if keys:
        names = ", ".join(f"`{key}`" for key in keys)
        message = f"the expected error came while loading, so {names} could never be checked. Keep `error` or those."
        yield Failure(Outcome.GRAPH, message, of_backend=False)


def _value_failures(
    expect: Expect,
    own: OwnOps,
    seen: Observations,
    comparisons: list[Comparison],
    references: References,
    took_part: bool,
) -> Iterator[Failure]:
    wrong = [comparison for comparison in comparisons if not comparison.passed]
    if not wrong:
        reason = vacuity(own, [comparison.rule for comparison in comparisons])
        if reason:
            yield Failure(Outcome.VACUOUS, reason, of_backend=False)
        return
    message = describe_mismatch(wrong[0])
    if not took_part:
        message += ". The backend refused the graph, so it is the CPU's result that contradicts `expect.values`"
        yield Failure(Outcome.ACCURACY, message, of_backend=False)
    elif all(entry.rule.name in expect.values for entry in wrong) and _agrees_with_cpu(seen, references):
        yield Failure(Outcome.ACCURACY, f"{message}. The CPU agrees with the backend, so check `expect.values`", False)
    else:
        yield Failure(Outcome.ACCURACY, message)


def _agrees_with_cpu(seen: Observations, references: References) -> bool:
    try:
        return all(rule.compare(seen.outputs.get(rule.name)).passed for rule in references.computed_rules())
    except NoReferenceError:
        return False


def vacuity(own: OwnOps, rules: list[OutputRule]) -> str:
    """An op is tested only if one of the outputs that depend on it could have been wrong."""
    blind = {rule.name: rule.blindness for rule in rules if rule.blindness}
    showing = {rule.name for rule in rules if rule.c.size and not rule.blindness}
    for node in own.nodes:
        if node.outputs.isdisjoint(showing) and not node.outputs.isdisjoint(blind):
            subject = f"{node.op_type} '{node.name}'" if showing else "the case"
            reason = next(blind[name] for name in blind if name in node.outputs)
            return f"{subject} cannot fail: {reason}"
    return ""


def describe_mismatch(comparison: Comparison) -> str:
    rule = comparison.rule
    if comparison.mismatch:
        return f"{rule.name} {comparison.mismatch}"
    if comparison.sqnr is not None:
        return describe_shortfall(comparison)
    count = f"{rule.name}: {np.count_nonzero(comparison.wrong):,} of {comparison.wrong.size:,} elements"
    if rule.exact:
        return f"{count} differ, and {rule.dtype} outputs must be exact"
    if np.isinf(comparison.error).any():
        return f"{count} are out of tolerance, {np.isinf(comparison.error).sum():,} of them over NaN or an infinity"
    allowed = _describe(rule.tolerance)
    if comparison.hides_behind_large_values:
        return (
            f"{count} are out of tolerance (allowed: {allowed}). They are small, so the range that counts is their "
            f"own, not the {np.max(rule.span):.6g} that much larger elements span"
        )
    share = comparison.passing_range
    passing = f"range {rounded_up(share):.3g}" if share is not None else f"abs {rounded_up(comparison.error.max()):.3g}"
    return f"{count} are out of tolerance; it would pass at {passing} (allowed: {allowed})"


def _describe(tolerance: Tolerance) -> str:
    terms = {key: value for key, value in vars(tolerance).items() if key != "against" and value}
    text = f"{terms['range']:g}" if set(terms) == {"range"} else " + ".join(f"{k} {v:g}" for k, v in terms.items())
    return (text or "0") + (" against the CPU" if tolerance.against == "cpu" else "")
