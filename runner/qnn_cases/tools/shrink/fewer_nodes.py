"""Candidates with fewer nodes. Those that need the values of a CPU run are made inside a worker."""

import itertools
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from qnn_cases.case.edits import as_nodes, pruned, reads, results, with_entry, with_input, with_node, without
from qnn_cases.case.parse import Spec
from qnn_cases.decompile.case_spec import CaseSpecBuilder
from qnn_cases.decompile.cutout import cut
from qnn_cases.decompile.data_folder import DataFolder
from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.decompile.normalize import load_model
from qnn_cases.decompile.qdq_chains import fold
from qnn_cases.errors import InputError
from qnn_cases.evaluate.artifacts import self_contained
from qnn_cases.evaluate.records import Job
from qnn_cases.evaluate.trial import CASE_ERRORS, trial_for
from qnn_cases.graph import dtypes
from qnn_cases.tools.shrink import given_data

STAND_INS: dict[str, Spec] = {"Neg": {}, "Shrink": {"lambd": 0}}
"""With their attributes. They replace an op that is needed only as a neighbour, on the backend or on the CPU."""
_CANNOT_BE_WRITTEN: tuple[type[Exception], ...] = (*CASE_ERRORS, InputError)


def earlier_outputs(spec: Spec) -> Iterator[Spec]:
    """Ends the graph at one node, the earliest first."""
    for node in spec["nodes"]:
        yield pruned(spec, list(filter(None, node["outputs"])))


def bypassed_nodes(spec: Spec) -> Iterator[Spec]:
    """Lets the readers of a node's result read its first operand."""
    outputs = results(spec)
    for position, node in enumerate(spec["nodes"]):
        if node.get("inputs") and (result := node["outputs"][0]) not in outputs:
            nodes = [
                other | {"inputs": [node["inputs"][0] if name == result else name for name in other.get("inputs", [])]}
                for other in with_node(spec, position)["nodes"]
            ]
            yield pruned(spec | {"nodes": nodes}, outputs)


def fewer_outputs(spec: Spec) -> Iterator[Spec]:
    outputs = results(spec)
    for dropped in outputs if len(outputs) > 1 else ():
        yield pruned(spec, [name for name in outputs if name != dropped])


def with_stand_ins(job: Job) -> list[Spec]:
    """For each node, the graph with one of STAND_INS in its place."""
    spec, candidates = job.spec, []
    with suppress(*CASE_ERRORS):
        values = trial_for(job).prepared.float_values
        for (position, node), op in itertools.product(enumerate(spec["nodes"]), STAND_INS):
            result, *others = node["outputs"]
            if node["op"] in STAND_INS or others or not dtypes.holds_floats(values.get(result)):
                continue
            computed = [name for name in node.get("inputs", []) if name in values]
            source = computed[0] if computed else f"{result}_source"
            stand_in = with_entry({"op": op}, "attrs", STAND_INS[op]) | {"inputs": [source], "outputs": [result]}
            changed = with_node(spec, position, stand_in)
            if not computed:
                data = -values[result] if op == "Neg" else values[result]
                changed = with_input(changed, source, given_data.at_random({}, np.asarray(data)))
            candidates.append(pruned(changed, results(spec)))
    return candidates


def inner_tensors(spec: Spec) -> list[str]:
    """Those at which the graph can be cut, the latest first."""
    consumed, outputs = {name for node in spec["nodes"] for name in reads(node)}, results(spec)
    names = (name for node in reversed(spec["nodes"]) for name in node["outputs"])
    return [name for name in names if name in consumed and name not in outputs]


def cuts_at(job: Job, name: str, scratch: Path) -> list[Spec]:
    """The graph with this tensor as an input, holding random data, and holding what it held."""
    spec, values = job.spec, None
    with suppress(*CASE_ERRORS):
        values = trial_for(job).prepared.float_values.get(name)
    if not isinstance(values, np.ndarray) or values.dtype.kind == "O":
        # A case has no way to write a sequence or strings as an input.
        return []
    producer = next(node for node in spec["nodes"] if name in node["outputs"])
    rest = spec | {"inputs": spec.get("inputs", {}), "nodes": [node for node in spec["nodes"] if node is not producer]}
    rest = with_entry(rest, "tensors", without(spec.get("tensors", {}), name))
    quant = with_entry({}, "quant", spec.get("tensors", {}).get(name, {}).get("quant"))
    tensors = given_data.at_random(quant, values), given_data.exactly(quant, values, scratch)
    return [pruned(with_input(rest, name, tensor), results(spec)) for tensor in tensors]


def as_written_nodes(job: Job, scratch: Path, names: list[str]) -> list[Spec]:
    """A `model` case with these nodes, or else all, and their tensors written out, as `extract` writes them."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    try:
        graph = ModelGraph(load_model(job.folder / job.case.model))
        graph.run(trial_for(job).prepared.compiled.feeds)
        graph.classify(survivors=set())
        folded = fold(graph, cut(graph, [graph.positions[name] for name in names] or graph.ops))
        written = CaseSpecBuilder(graph, folded, DataFolder(folder, "data"), float_inputs=False).build()
    except _CANNOT_BE_WRITTEN:
        return []
    rest = without(job.spec, "model", "float_model", "inputs")
    expect = without(rest.get("expect", {}), "values", "shapes") | written.get("expect", {})
    # Its files get absolute paths, since the job's folder is another.
    spec = self_contained(with_entry(rest | written, "expect", expect), folder, folder, str(folder / "files"))
    return [as_nodes(spec)]
