"""Finds the cause of a failure, inside a worker. Only failed cases pay for the verbose rerun."""

from dataclasses import replace
from typing import NamedTuple

from qnn_cases.backend import log_reasons
from qnn_cases.backend.interface import Observations, PlacedNode, written_name
from qnn_cases.evaluate.explain.accuracy import explain_accuracy
from qnn_cases.evaluate.records import Explanation, Job
from qnn_cases.evaluate.trial import Trial, trial_for
from qnn_cases.graph import dtypes, protos
from qnn_cases.judge.placement import taken_own
from qnn_cases.op_facts import QDQ_OPS
from qnn_cases.outcome import Outcome
from qnn_cases.text import and_more

_MOST_REASONS = 4


class _Reason(NamedTuple):
    subject: str
    """The node that it is about, if that is known."""
    text: str

    def __str__(self) -> str:
        return f"{self.subject}: {self.text}" if self.subject else self.text


def explain(job: Job, outcome: Outcome) -> Explanation:
    trial = trial_for(job)
    if outcome is Outcome.ACCURACY:
        return explain_accuracy(trial)
    if not job.target.is_qnn:
        return Explanation()
    seen = trial.observe(trial.steps(), verbose=True)
    if outcome is Outcome.CRASH:
        explanation = Explanation(["it did not crash when it was run again with verbose logging"])
    else:
        explanation = _why_refused(trial, seen) if outcome is Outcome.ASSIGNMENT else _why_failed(trial, seen)
    return replace(explanation, log="" if job.verbose else seen.log)


def describe_graph(job: Job) -> Explanation:
    """For a crash, where the backend gives no reason of its own."""
    compiled = trial_for(job).prepared.compiled
    feeds = [f"{name} {dtypes.name_of(feed.dtype)}{list(feed.shape)}" for name, feed in compiled.feeds.items()]
    details = [f"the graph is {', '.join(compiled.own.op_types[:8])} on {', '.join(feeds[:8]) or 'constants'}"]
    empty = [name for name, feed in compiled.feeds.items() if not feed.size]
    details += [f"'{name}' has no elements, which is a known way to crash the backend" for name in empty[:1]]
    return Explanation(details)


def _why_refused(trial: Trial, seen: Observations) -> Explanation:
    compiled = trial.prepared.compiled
    if trial.case.expect.is_refusal:
        remedy = "If the backend is meant to take it now, remove `assignment: none` or narrow its `when`."
        return Explanation([remedy] if taken_own(compiled.own, seen.placed) else [])
    on_cpu = {node.written_name for node in seen.placed if not node.on_backend}
    if not on_cpu:
        return Explanation()
    reasons = _refusals(seen.log, on_cpu) or _refusals(seen.log)
    reasons = reasons or [_Reason("", warning) for warning in log_reasons.warnings_on_partitions(seen.log)]
    if reasons:
        return _listing(reasons)
    shapes = (protos.declared_shape(info) or [] for info in compiled.model.graph.input)
    if any(not isinstance(size, int) for shape in shapes for size in shape):
        return _listing([_Reason("", "the graph has symbolic dimensions, and QNN takes only fixed shapes")])
    return _listing([_Reason("", "the provider logged no reason; see backend.log")])


def _why_failed(trial: Trial, seen: Observations) -> Explanation:
    message = seen.error.message if seen.error else ""
    if "com.ms.internal.nhwc" in message:
        refusals = _listing(_refusals(seen.log))
        heading = "the provider took the node, and refused it after changing its layout:"
        return replace(refusals, details=[heading, *refusals.details], is_late_refusal=True)
    said = log_reasons.finalize_errors(seen.log)
    if not said:
        return Explanation()
    own = trial.prepared.compiled.own.nodes
    blamed = [written_name(name) for name in log_reasons.blamed_nodes(seen.log)]
    nodes = [node for node in own if len(own) == 1 or any(name.startswith(node.name) for name in blamed)]
    subject = ", ".join(f"{node.op_type} '{node.name}'" for node in nodes) or "the backend"
    explanation = _listing([_Reason(subject, "; ".join(said))])
    if "MEM_ALLOC" in message:
        explanation.details.append("MEM_ALLOC is what every failure to finalize says; it need not be about memory")
    return explanation


def _refusals(log: str, names: set[str] | None = None) -> list[_Reason]:
    """The reasons for ops, or for Q/DQ where no op was refused."""
    for_ops: list[_Reason] = []
    for_qdq: list[_Reason] = []
    for refusal in log_reasons.refusals(log):
        nodes = [PlacedNode(name, op_type, False) for op_type, name in refusal.nodes]
        ops = [node for node in nodes if node.op_type not in QDQ_OPS]
        if nodes and (names is None or any(node.written_name in names for node in ops or nodes)):
            (for_ops if ops else for_qdq).append(_Reason(str((ops or nodes)[0]), refusal.reason))
    return list(dict.fromkeys(for_ops or for_qdq))


def _listing(reasons: list[_Reason]) -> Explanation:
    lines = [str(reason) for reason in reasons[:_MOST_REASONS]]
    if len(reasons) > _MOST_REASONS:
        lines.append(and_more(len(reasons) - _MOST_REASONS))
    return Explanation(lines, reasons=[reason.text for reason in reasons])
