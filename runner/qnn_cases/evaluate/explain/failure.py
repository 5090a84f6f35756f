"""Finds the cause of a failure, inside a worker. Only failed cases pay for the verbose rerun."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

from qnn_cases.backend import log_reasons
from qnn_cases.backend.interface import Observations, PlacedNode, written_name
from qnn_cases.case.variant import Variant
from qnn_cases.evaluate.blame.backend import Backend
from qnn_cases.evaluate.explain.accuracy import accuracy_cause, explain_accuracy
from qnn_cases.evaluate.explain.operands import graph_with_values
from qnn_cases.evaluate.explain.type_choice import TypeChoice
from qnn_cases.evaluate.known_defects import match_defect, match_explained
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.evaluate.records import Explanation, Job
from qnn_cases.evaluate.trial import CASE_ERRORS, Trial, judge_trial, trial_for
from qnn_cases.graph import dtypes, protos
from qnn_cases.judge.placement import taken_own
from qnn_cases.op_facts import QDQ_OPS
from qnn_cases.outcome import Outcome
from qnn_cases.targets import Target
from qnn_cases.text import and_more

_MOST_REASONS = 4
_MOST_PROBED = 2
_ABOUT_TYPES = re.compile(
    r"combination of types|data ?type|Type not supported|only float|quantized input|per-channel|per-axis|"
    r"with these types|bit ?width|int(4|8|16|32|64)\b|float(16|32|64)",
    re.IGNORECASE,
)
_SIGNATURES: dict[tuple[Target, Outcome, str], str | None] = {}


class _Reason(NamedTuple):
    nodes: tuple[PlacedNode, ...]
    """Those that it is about, if that is known."""
    text: str

    def __str__(self) -> str:
        return f"{', '.join(map(str, self.nodes))}: {self.text}" if self.nodes else self.text

    @property
    def cause(self) -> str:
        """Without the names of nodes and tensors."""
        ops = ", ".join(dict.fromkeys(node.op_type for node in self.nodes))
        text = re.sub(r"(node|tensor)_name: \S+ |0x[0-9a-f]+ ", "", self.text)
        return f"{ops}: {text}" if ops else text


def explain(job: Job, outcome: Outcome) -> Explanation:
    """With the recorded defect that it matches, and the types that the backend would take."""
    trial = trial_for(job)
    if outcome is Outcome.ACCURACY:
        found = explain_accuracy(trial)
    else:
        found = logged_reasons(trial, outcome)
        found = replace(found, advice=list(_types_that_are_taken(trial, found)))
    is_backends = trial.verdict is None or all(failure.of_backend for failure in trial.verdict.failures[:1])
    # Other bits on threads or from a context are no defect of an op.
    is_of_sessions = trial.needs_earlier_steps or (
        outcome is Outcome.ACCURACY and not (trial.verdict and trial.verdict.wrong)
    )
    is_plain = job.target.is_qnn and not (trial.case.expect.is_refusal or is_of_sessions)
    if outcome is Outcome.CRASH or not is_backends or not is_plain:
        return found
    known = match_explained(trial.case, outcome, job.target, found, partial(_signature_of, job.target, outcome))
    return replace(found, known=known.on_record if known else None)


def logged_reasons(trial: Trial, outcome: Outcome) -> Explanation:
    """For a failure other than wrong values. It runs the case again."""
    if not trial.job.target.is_qnn:
        return Explanation()
    seen = trial.observe(trial.steps(), verbose=True)
    if outcome is Outcome.CRASH:
        explanation = Explanation(["it did not crash when it was run again with verbose logging"])
    else:
        explanation = _why_refused(trial, seen) if outcome is Outcome.ASSIGNMENT else why_failed(trial, seen)
    return replace(explanation, log="" if trial.job.verbose else seen.log)


def _signature_of(target: Target, outcome: Outcome, variant: Variant) -> str | None:
    """Runs a variant of the suite, once in a process. None if it does not fail in this way here."""
    key = target, outcome, variant.id
    if key not in _SIGNATURES:
        trial = Trial(Job.of(variant, target), Prepared(variant.case(target)))
        try:
            if judge_trial(trial).outcome is not outcome:
                _SIGNATURES[key] = None
            elif outcome is Outcome.ACCURACY:
                _SIGNATURES[key] = accuracy_cause(trial, graph_with_values(trial)).signature
            else:
                _SIGNATURES[key] = logged_reasons(trial, outcome).signature
        except CASE_ERRORS:
            _SIGNATURES[key] = None
    return _SIGNATURES[key]


def _types_that_are_taken(trial: Trial, found: Explanation) -> Iterator[str]:
    graph = graph_with_values(trial) if found.refused_for_types else None
    if graph is None:
        return
    for node in found.refused_for_types[:_MOST_PROBED]:
        at = graph.position_of(node)
        if at is None or graph.nodes[at].op_type != node.op_type or node.op_type in QDQ_OPS:
            continue
        choice = TypeChoice(graph, graph.nodes[at])
        if change := choice.nearest_taken(Backend(trial.request([]))):
            yield f"{node} has {choice}"
            yield f"tried by itself, it is taken with {change.taken}"


def describe_graph(job: Job) -> Explanation:
    """For a crash, where the backend gives no reason of its own."""
    compiled = trial_for(job).prepared.compiled
    feeds = [f"{name} {dtypes.name_of(feed.dtype)}{list(feed.shape)}" for name, feed in compiled.feeds.items()]
    details = [f"the graph is {', '.join(compiled.own.op_types[:8])} on {', '.join(feeds[:8]) or 'constants'}"]
    empty = [name for name, feed in compiled.feeds.items() if not feed.size]
    details += [f"'{name}' has no elements, which is a known way to crash the backend" for name in empty[:1]]
    known = match_defect(job.case, Outcome.CRASH, job.target) if job.target.is_qnn else None
    return Explanation(details, known=known.on_record if known else None)


def _why_refused(trial: Trial, seen: Observations) -> Explanation:
    compiled = trial.prepared.compiled
    if trial.case.expect.is_refusal:
        remedy = "If the backend is meant to take it now, remove `assignment: none` or narrow its `when`."
        return Explanation([remedy] if taken_own(compiled.own, seen.placed) else [])
    return why_on_cpu(trial, seen)


def why_on_cpu(trial: Trial, seen: Observations) -> Explanation:
    compiled = trial.prepared.compiled
    on_cpu = {node.written_name for node in seen.placed if not node.on_backend}
    if not on_cpu:
        return Explanation()
    reasons = _refusals(seen.log, on_cpu) or _refusals(seen.log)
    reasons = reasons or [_Reason((), warning) for warning in log_reasons.warnings_on_partitions(seen.log)]
    if reasons:
        return _listing(reasons)
    shapes = (protos.declared_shape(info) or [] for info in compiled.model.graph.input)
    if any(not isinstance(size, int) for shape in shapes for size in shape):
        return _listing([_Reason((), "the graph has symbolic dimensions, and QNN takes only fixed shapes")])
    return replace(_listing([_Reason((), "the provider logged no reason; see backend.log")]), cause="")


def why_failed(trial: Trial, seen: Observations) -> Explanation:
    message = seen.error.message if seen.error else ""
    if "com.ms.internal.nhwc" in message:
        refusals = _listing(_refusals(seen.log))
        heading = "the provider took the node, and refused it after changing its layout:"
        return replace(refusals, details=[heading, *refusals.details], is_late_refusal=True)
    logged = log_reasons.finalize_errors(seen.log)
    said = logged or [message.rpartition("Status Message: ")[2]]
    blamed = _blamed_nodes(trial, seen.log)
    op_type = blamed[0].op_type if len(blamed) == 1 else ""
    explanation = replace(_listing([_Reason(blamed, "; ".join(said))]), op=op_type, is_particular=bool(logged))
    if split := _split_fusion(trial, seen.log, blamed):
        cause = "a node on the CPU splits a fusion over two partitions"
        explanation = replace(explanation, details=[*explanation.details, f"cause: {cause}: {split}"], cause=cause)
    elif said == [message]:
        return Explanation()
    if "MEM_ALLOC" in message:
        explanation.details.append("MEM_ALLOC is what every failure to finalize says; it need not be about memory")
    return explanation


def _blamed_nodes(trial: Trial, log: str) -> tuple[PlacedNode, ...]:
    """The provider names a node that it makes by adding to the name of one that it was given."""
    compiled = trial.prepared.compiled
    types = {node.name: node.op_type for node in protos.walk(compiled.model.graph.node) if node.name}
    starts = ([name for name in types if blamed.startswith(name)] for blamed in log_reasons.blamed_nodes(log))
    names = [max(found, key=len) for found in starts if found]
    if not names and len(compiled.own.nodes) == 1:
        return (PlacedNode(compiled.own.nodes[0].name, compiled.own.nodes[0].op_type, True),)
    return tuple(PlacedNode(name, types[name], True) for name in dict.fromkeys(names))


def _split_fusion(trial: Trial, log: str, blamed: tuple[PlacedNode, ...]) -> str:
    """The provider took the blamed node as a part of a fusion, and then had to build it by itself.

    A node that needs nothing from the CPU goes into an earlier partition than those that do.
    """
    nodes = trial.prepared.compiled.model.graph.node
    wiring, positions = protos.wiring(nodes), {node.name: at for at, node in enumerate(nodes)}
    refused = {node.written_name: node for reason in _refusals(log) for node in reason.nodes}

    def on_cpu_before(name: str) -> list[PlacedNode]:
        return [
            refused[nodes[at].name] for at in sorted(wiring.ancestors([positions[name]])) if nodes[at].name in refused
        ]

    for fusion, part in product(log_reasons.fusions(log), blamed):
        members = [PlacedNode(name, op_type, True) for op_type, name in fusion if written_name(name) in positions]
        if part.name not in (member.written_name for member in members):
            continue
        for member in members:
            between = [node for node in on_cpu_before(member.written_name) if node not in on_cpu_before(part.name)]
            if between and member.op_type not in QDQ_OPS:
                return (
                    f"{member} is taken only together with {part}, but must wait for {between[-1]} on the CPU, "
                    "and that node need not. It lands in an earlier partition, and does not compile by itself"
                )
    return ""


def _refusals(log: str, names: set[str] | None = None) -> list[_Reason]:
    """The reasons for ops, or for Q/DQ where no op was refused."""
    for_ops: list[_Reason] = []
    for_qdq: list[_Reason] = []
    for refusal in log_reasons.refusals(log):
        nodes = [PlacedNode(name, op_type, False) for op_type, name in refusal.nodes]
        ops = [node for node in nodes if node.op_type not in QDQ_OPS]
        if nodes and (names is None or any(node.written_name in names for node in ops or nodes)):
            (for_ops if ops else for_qdq).append(_Reason(((ops or nodes)[0],), refusal.reason))
    # The provider checks a node more than once, and the optimizer may rename it in between.
    return list({str(reason): reason for reason in for_ops or for_qdq}.values())


def _listing(reasons: list[_Reason]) -> Explanation:
    lines = [str(reason) for reason in reasons[:_MOST_REASONS]]
    if len(reasons) > _MOST_REASONS:
        lines.append(and_more(len(reasons) - _MOST_REASONS))
    causes = list(dict.fromkeys(reason.cause for reason in reasons))
    return Explanation(
        lines,
        reasons=[reason.text for reason in reasons],
        cause="; ".join(causes[:_MOST_REASONS]),
        refused_for_types=[node for reason in reasons if _ABOUT_TYPES.search(reason.text) for node in reason.nodes],
    )
