"""Plans the cases of an extraction and drafts them, in the worker that holds the model."""

from collections.abc import Hashable
from dataclasses import replace

from qnn_cases.decompile.cutout import cut
from qnn_cases.decompile.data_folder import DataFolder, dotted
from qnn_cases.decompile.feeds import GENERATED
from qnn_cases.decompile.fusions import complete, group_ops
from qnn_cases.decompile.health import check_health
from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.decompile.normalize import load_model
from qnn_cases.decompile.qdq_chains import fold
from qnn_cases.errors import InputError
from qnn_cases.evaluate.blame.parts import Parts
from qnn_cases.evaluate.blame.progress import report_progress
from qnn_cases.evaluate.blame.suspects import FLOAT16_LEAST, peak
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.evaluate.records import Job
from qnn_cases.evaluate.trial import Trial
from qnn_cases.graph import dtypes
from qnn_cases.judge.placement import among_own
from qnn_cases.judge.sqnr_rule import FLOAT16_MAX
from qnn_cases.judge.verdict import judge
from qnn_cases.limits import DEFAULT_MIN_SQNR
from qnn_cases.op_facts import QDQ_OPS, facts
from qnn_cases.tools.diagnose.case_drafts import draft_case, model_case
from qnn_cases.tools.diagnose.records import Draft
from qnn_cases.tools.diagnose.samples import Sample, StoredModel, pinned
from qnn_cases.tools.extract.op_selection import matching_ops, ops_between
from qnn_cases.tools.extract.records import CasePlan, Context, ExtractOptions, OpGroup, Placement
from qnn_cases.tools.extract.signature import signature


def read_sample(request: ExtractOptions) -> Sample:
    report_progress("running the model on the CPU, with every tensor kept")
    model = StoredModel(request.model, load_model(request.model))
    sample = Sample("", *pinned(model, request.inputs, request.dimensions), DEFAULT_MIN_SQNR)
    try:
        _ = sample.graph
    except InputError as error:
        remedy = "" if request.inputs else " If the generated inputs do not suit it, give real ones with --inputs."
        raise InputError(f"{error}{remedy}") from None
    return sample


class ModelAnalysis:
    def __init__(self, request: ExtractOptions, sample: Sample, data_folder: DataFolder) -> None:
        self._request, self._graph, self._data_folder = request, sample.graph, data_folder
        self._notes = _input_notes(request, sample.sizes)
        if not request.is_partial:
            self._notes += check_health(self._graph, self._graph.live)

    def whole_model(self, unchecked: str) -> Draft:
        """`unchecked` is why its outputs cannot be compared, if they cannot."""
        spec = model_case(self._graph, self._graph.model, self._data_folder, "whole_model") | {"name": "whole_model"}
        spec |= {"expect": {"outputs": "unchecked"}} if unchecked else {"tolerance": {"sqnr": DEFAULT_MIN_SQNR}}
        return Draft(spec, self._data_folder.take_named(), unchecked)

    def plan(self, whole: Placement, parts: Parts) -> CasePlan:
        graph, request = self._graph, self._request
        survivors = {at for node in whole.nodes or [] if (at := graph.position_of(node)) is not None}
        traced = [(node, graph.position_of(node)) for node in whole.on_cpu]
        refused = {at for _, at in traced if at is not None}
        if not graph.ops:
            raise InputError(f"{request.model} has no op to test: only constants and Q/DQ.")
        chosen = self._chosen()
        if request.is_partial:
            self._notes += check_health(graph, {at for ops in chosen for at in ops})
        cases: dict[Hashable, list[OpGroup]] = {}
        for ops in chosen:
            cutout = cut(graph, ops)
            names = tuple(graph.nodes[at].name for at in ops)
            fates = not refused.isdisjoint(ops), not survivors.isdisjoint(ops), not refused.isdisjoint(cutout.positions)
            key = ops if request.everything or request.is_partial else (signature(graph, fold(graph, cutout)), fates)
            is_dynamic = not parts.dynamic.isdisjoint(cutout.inputs)
            cases.setdefault(key, []).append(OpGroup(ops, names, *fates, is_dynamic))
        for groups in cases.values():
            # What overflows or saturates in one layer need not in the first.
            groups.sort(key=lambda group: _extremity(graph, group), reverse=True)
        untraced = frozenset(node.op_type for node, at in traced if at is None and node.op_type not in QDQ_OPS)
        return CasePlan(list(cases.values()), len({at for ops in chosen for at in ops}), untraced, self._notes)

    def draft(self, group: OpGroup, context: Context) -> Draft:
        graph, ops = self._graph, set(group.ops)
        for layers, neighbours in ((context.before, graph.ops_before), (context.after, graph.ops_after)):
            reached = set(group.ops)
            for _ in range(layers):
                reached |= {other for at in reached for other in neighbours(at)}
            ops |= reached
        name = self._case_name(group)
        draft = draft_case(graph, cut(graph, complete(graph, ops)), self._data_folder, name, context.float_inputs)
        draft.spec["name"] = name
        return draft

    def _chosen(self) -> list[tuple[int, ...]]:
        graph, request = self._graph, self._request
        if request.is_subgraph:
            return [complete(graph, ops_between(graph, request.starts, request.ends))]
        wanted = {at for pattern in request.patterns for at in matching_ops(graph, pattern)} or graph.ops
        return [ops for ops in group_ops(graph) if not wanted.isdisjoint(ops)]

    def _case_name(self, group: OpGroup) -> str:
        if self._request.is_subgraph:
            return "subgraph"
        nodes = [self._graph.nodes[at] for at in group.ops]
        # Several groups may share one of these.
        nodes = [node for node in nodes if node.op_type != "DynamicQuantizeLinear"] or nodes
        types = list(dict.fromkeys(node.op_type for node in nodes))
        if len(types) > 3:
            return f"{dotted(nodes[0].name)}-to-{nodes[-1].op_type}"
        name = dotted(next((node for node in nodes if not facts(node.op_type).moves_values), nodes[-1]).name)
        return "-".join(filter(None, [name, *(op for op in types if op.lower() not in name.lower())]))


def _extremity(graph: ModelGraph, group: OpGroup) -> tuple[bool, float]:
    """Whether a tensor is too large or too small for float16, and then the largest value."""
    names = (name for at in group.ops for name in (*graph.reads[at], *graph.results(at)) if name not in graph.constants)
    tensors = (graph.values.get(name) for name in names)
    peaks = [peak(values) for values in tensors if dtypes.holds_floats(values) and values.size]
    return any(0 < size < FLOAT16_LEAST or size > FLOAT16_MAX for size in peaks), max(peaks, default=0.0)


def _input_notes(request: ExtractOptions, sizes: dict[str, int]) -> list[str]:
    notes = []
    if request.inputs is None:
        notes.append(f"the model's inputs were generated ({GENERATED}). Real ones, from --inputs, find more faults.")
    if sizes:
        pinned = ", ".join(f"{label}={size}" for label, size in sizes.items())
        notes.append(f"the cases and the placement are for {pinned}. QNN takes the model only with these fixed in it.")
    return notes


def place(job: Job) -> Placement:
    """Asks a backend where a case's nodes would run. This is for another worker than the model's."""
    job = replace(job, spec=job.spec | {"expect": job.spec.get("expect", {}) | {"run": False}})
    trial = Trial(job, Prepared(job.case))
    own = trial.prepared.compiled.own
    seen = trial.observe(trial.steps())
    failures = judge(job.case, job.target, own, seen, trial.references).failures
    complaint = failures[0].message if failures else ""
    return (
        Placement(seen.placed, complaint, not among_own(own, seen.placed))
        if seen.opened
        else Placement(None, complaint)
    )
