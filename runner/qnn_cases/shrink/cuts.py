"""Candidates that need the values of a CPU run, and so are made inside a worker."""

import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np

from qnn_cases.errors import InputError
from qnn_cases.extract.chains import fold
from qnn_cases.extract.loading import load_model
from qnn_cases.extract.model_graph import ModelGraph
from qnn_cases.extract.piece import cut
from qnn_cases.extract.sidecars import Sidecars
from qnn_cases.extract.spelling import Speller
from qnn_cases.load.variant import Spec
from qnn_cases.run.artifacts import self_contained
from qnn_cases.run.finding import Job
from qnn_cases.run.trial import CASE_ERRORS, trial_for
from qnn_cases.shrink import data
from qnn_cases.shrink.forms import as_nodes, pruned, results, with_entry, with_input, without

_CANNOT_BE_SPELLED: tuple[type[Exception], ...] = (*CASE_ERRORS, InputError)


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
    tensors = data.at_random(quant, values), data.exactly(quant, values, scratch)
    return [pruned(with_input(rest, name, tensor), results(spec)) for tensor in tensors]


def spelled_out(job: Job, scratch: Path) -> list[Spec]:
    """A `model` case with its nodes and tensors written out, as `extract` writes them."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    try:
        graph = ModelGraph(load_model(job.folder / job.spec["model"]))
        graph.run(trial_for(job).prepared.compiled.feeds)
        graph.classify(survivors=set())
        folded = fold(graph, cut(graph, graph.ops))
        written = Speller(graph, folded, Sidecars(folder, "data"), float_inputs=False).spell()
    except _CANNOT_BE_SPELLED:
        return []
    rest = without(job.spec, "model", "float_model", "inputs")
    expect = without(rest.get("expect", {}), "values", "shapes") | written.get("expect", {})
    # Its files get absolute paths, since the job's folder is another.
    spec = self_contained(with_entry(rest | written, "expect", expect), folder, folder, str(folder / "files"))
    return [as_nodes(spec)]
