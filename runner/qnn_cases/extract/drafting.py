"""Makes a case from a piece, and makes sure that it loads and can fail."""

import numpy as np
from onnx import ModelProto, ValueInfoProto

from qnn_cases.compile import dtypes, protos
from qnn_cases.compile.check import Checker
from qnn_cases.compile.model_file import fed_inputs
from qnn_cases.extract.chains import fold
from qnn_cases.extract.messages import Draft
from qnn_cases.extract.model_graph import ModelGraph
from qnn_cases.extract.piece import Piece
from qnn_cases.extract.sidecars import Sidecars
from qnn_cases.extract.spelling import Speller
from qnn_cases.judge.verdict import vacuity
from qnn_cases.load.case import DEFAULT_OPSET, build_case
from qnn_cases.load.validation import case_errors
from qnn_cases.load.variant import Spec
from qnn_cases.op_facts import facts
from qnn_cases.run.prepared import Prepared
from qnn_cases.run.trial import CASE_ERRORS
from qnn_cases.targets import Target


def draft_case(graph: ModelGraph, piece: Piece, sidecars: Sidecars, name: str, float_inputs: bool) -> Draft:
    unchecked, remark = _why_incomparable(graph, piece), ""
    try:
        spec = Speller(graph, fold(graph, piece), sidecars, float_inputs).spell()
        for error in case_errors(spec) or Checker().errors(spec, sidecars.folder):
            raise error
        unchecked = unchecked or _why_flat(spec, sidecars)
    except CASE_ERRORS as error:
        sidecars.take_named()
        spec = model_case(graph, _as_model(graph, piece), sidecars, name)
        remark = f"It is kept as an ONNX file, since as YAML it would be refused: {error}"
    if unchecked:
        spec["expect"] = spec.get("expect", {}) | {"outputs": "unchecked"}
    return Draft(spec, sidecars.take_named(), unchecked, remark)


def model_case(graph: ModelGraph, model: ModelProto, sidecars: Sidecars, name: str) -> Spec:
    return {
        "model": sidecars.store(name, ".onnx", model.SerializeToString()),
        "inputs": {name: sidecars.tensor(name, graph.values[name]) for name in fed_inputs(model)},
    }


def _why_incomparable(graph: ModelGraph, piece: Piece) -> str:
    if any(facts(node.op_type).is_random for node in protos.walk(piece.nodes)):
        return "its output is random"
    if not all(isinstance(graph.values.get(name, np.zeros(0)), np.ndarray) for name in piece.outputs):
        return "its output is not a tensor"
    return ""


def _why_flat(spec: Spec, sidecars: Sidecars) -> str:
    case = build_case(spec, sidecars.folder)
    # HTP has the widest default tolerances, so a case that can fail there can fail anywhere.
    prepared = Prepared(case)
    flat = vacuity(prepared.compiled.own, prepared.references(case, Target("htp")).rules())
    return "its real output is too flat to compare" if flat else ""


def _as_model(graph: ModelGraph, piece: Piece) -> ModelProto:
    def info(name: str) -> ValueInfoProto:
        if not isinstance(values := graph.values.get(name), np.ndarray):
            return ValueInfoProto(name=name)
        return protos.value_info(name, dtypes.name_of(values.dtype), values.shape)

    static = {name: graph.values[name] for name in piece.inputs if name in graph.constants}
    fed = [info(name) for name in piece.inputs if name not in static]
    opsets = {"": DEFAULT_OPSET} | {entry.domain: entry.version for entry in graph.model.opset_import}
    return protos.make_model(piece.nodes, fed, map(info, piece.outputs), static, opsets)
