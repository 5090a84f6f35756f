"""Finds the cause of a failure, inside a worker. Only failed cases pay for the verbose rerun."""

import re

from qnn_cases.compile import dtypes, protos
from qnn_cases.execute import native_log
from qnn_cases.execute.backend import observe
from qnn_cases.explain import log_reasons
from qnn_cases.explain.accuracy import explain_accuracy
from qnn_cases.judge.observation import Observation
from qnn_cases.judge.placement import PlacedNode
from qnn_cases.op_facts import QDQ_OPS
from qnn_cases.run.finding import Explanation, Job
from qnn_cases.run.trial import Trial, trial_for

_MOST_REASONS = 4


def explain(job: Job, outcome: str) -> Explanation:
    trial = trial_for(job)
    if outcome == "accuracy":
        return explain_accuracy(trial)
    if not job.target.is_qnn:
        return Explanation()
    seen = observe(trial.case, trial.prepared.compiled, job.target, verbose=True)
    log = native_log.read()
    if outcome == "crash":
        details = ["it did not crash when it was run again with verbose logging"]
    else:
        details = _why_refused(trial, seen, log) if outcome == "assignment" else _why_failed(trial, seen, log)
    return Explanation(details, log="" if job.verbose else log)


def describe_graph(job: Job) -> Explanation:
    """For a crash, where the backend gives no reason of its own."""
    compiled = trial_for(job).prepared.compiled
    feeds = [f"{name} {dtypes.name_of(feed.dtype)}{list(feed.shape)}" for name, feed in compiled.feeds.items()]
    details = [f"the graph is {', '.join(compiled.own.op_types[:8])} on {', '.join(feeds[:8]) or 'constants'}"]
    empty = [name for name, feed in compiled.feeds.items() if not feed.size]
    details += [f"'{name}' has no elements, which is a known way to crash the backend" for name in empty[:1]]
    return Explanation(details)


def _why_refused(trial: Trial, seen: Observation, log: str) -> list[str]:
    on_cpu = [node for node in seen.placed or [] if not node.on_backend]
    expect = trial.case.expect
    if expect.is_refusal:
        taken = any(node.on_backend for node in trial.prepared.compiled.own.among(seen.placed or []))
        return ["If the backend is meant to take it now, remove `assignment: none` or narrow its `when`."] * taken
    if not on_cpu:
        return []
    names = {node.written_name for node in on_cpu}
    reasons = _refusal_lines(log, names) or _refusal_lines(log) or log_reasons.warnings_on_partitions(log)
    if reasons:
        return reasons
    shapes = (protos.declared_shape(info) or [] for info in trial.prepared.compiled.model.graph.input)
    if any(not isinstance(size, int) for shape in shapes for size in shape):
        return ["the graph has symbolic dimensions, and QNN takes only fixed shapes"]
    return ["the provider logged no reason; see backend.log"]


def _why_failed(trial: Trial, seen: Observation, log: str) -> list[str]:
    message = seen.failure.message if seen.failure else ""
    if "com.ms.internal.nhwc" in message:
        return ["the provider took the node, and refused it after changing its layout:", *_refusal_lines(log)]
    said = log_reasons.finalize_errors(log)
    types = {node.name: node.op_type for node in trial.prepared.compiled.own.nodes}
    blamed = [PlacedNode(name, "", True).written_name for name in re.findall(r'"(.*?)" generated', log)]
    nodes = [f"{op_type} '{name}'" for name, op_type in types.items() if any(b.startswith(name) for b in blamed)]
    if not nodes and len(types) == 1:
        nodes = [f"{op_type} '{name}'" for name, op_type in types.items()]
    lines = [f"{', '.join(nodes) or 'the backend'}: {'; '.join(said)}"] if said else []
    if "MEM_ALLOC" in message and said:
        lines.append("MEM_ALLOC is what every failure to finalize says; it need not be about memory")
    return lines


def _refusal_lines(log: str, names: set[str] | None = None) -> list[str]:
    """The reasons for ops, or for Q/DQ where no op was refused."""
    lines: dict[bool, dict[str, None]] = {True: {}, False: {}}
    for refusal in log_reasons.refusals(log):
        nodes = [PlacedNode(name, op_type, False) for op_type, name in refusal.nodes]
        ops = [node for node in nodes if node.op_type not in QDQ_OPS]
        if nodes and (names is None or any(node.written_name in names for node in ops or nodes)):
            lines[bool(ops)][f"{(ops or nodes)[0]}: {refusal.reason}"] = None
    found = list(lines[True] or lines[False])
    return found[:_MOST_REASONS] + [f"and {len(found) - _MOST_REASONS} more"] * (len(found) > _MOST_REASONS)
