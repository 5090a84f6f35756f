"""Makes a case from a cutout, and makes sure that it loads and can fail."""

import numpy as np
from onnx import ModelProto, ValueInfoProto

from qnn_cases.case.parse import Spec, build_case
from qnn_cases.case.types import DEFAULT_OPSET
from qnn_cases.compiler.model_file import fed_inputs
from qnn_cases.decompile.case_spec import CaseSpecBuilder
from qnn_cases.decompile.cutout import Cutout
from qnn_cases.decompile.data_folder import DataFolder
from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.decompile.qdq_chains import fold
from qnn_cases.evaluate.check import Checker
from qnn_cases.evaluate.prepared import CaseReferences, Prepared
from qnn_cases.evaluate.trial import CASE_ERRORS
from qnn_cases.graph import dtypes, protos
from qnn_cases.judge.verdict import vacuity
from qnn_cases.loader.validation import case_errors
from qnn_cases.op_facts import facts
from qnn_cases.targets import Target
from qnn_cases.tools.diagnose.records import Draft


def draft_case(graph: ModelGraph, cutout: Cutout, data_folder: DataFolder, name: str, float_inputs: bool) -> Draft:
    unchecked, remark = _why_incomparable(graph, cutout), ""
    try:
        spec = CaseSpecBuilder(graph, fold(graph, cutout), data_folder, float_inputs).build()
        for error in case_errors(spec) or Checker().errors(spec, data_folder.folder):
            raise error
        unchecked = unchecked or _why_flat(spec, data_folder)
    except CASE_ERRORS as error:
        data_folder.take_named()
        spec = model_case(graph, _as_model(graph, cutout), data_folder, name)
        remark = f"It is kept as an ONNX file, since as YAML it would be refused: {error}"
    if unchecked:
        spec["expect"] = spec.get("expect", {}) | {"outputs": "unchecked"}
    return Draft(spec, data_folder.take_named(), unchecked, remark)


def model_case(graph: ModelGraph, model: ModelProto, data_folder: DataFolder, name: str) -> Spec:
    return {
        "model": data_folder.store(name, ".onnx", model.SerializeToString()),
        "inputs": {name: data_folder.tensor(name, graph.values[name]) for name in fed_inputs(model)},
    }


def _why_incomparable(graph: ModelGraph, cutout: Cutout) -> str:
    if any(facts(node.op_type).is_random for node in protos.walk(cutout.nodes)):
        return "its output is random"
    if not all(isinstance(graph.values.get(name, np.zeros(0)), np.ndarray) for name in cutout.outputs):
        return "its output is not a tensor"
    return ""


def _why_flat(spec: Spec, data_folder: DataFolder) -> str:
    case = build_case(spec, data_folder.folder)
    # HTP has the widest default tolerances, so a case that can fail there can fail anywhere.
    prepared = Prepared(case)
    flat = vacuity(prepared.compiled.own, CaseReferences(prepared, case, Target("htp")).rules())
    return "its real output is too flat to compare" if flat else ""


def _as_model(graph: ModelGraph, cutout: Cutout) -> ModelProto:
    def info(name: str) -> ValueInfoProto:
        if not isinstance(values := graph.values.get(name), np.ndarray):
            return ValueInfoProto(name=name)
        return protos.value_info(name, dtypes.name_of(values.dtype), values.shape)

    static = {name: graph.values[name] for name in cutout.inputs if name in graph.constants}
    fed = [info(name) for name in cutout.inputs if name not in static]
    opsets = {"": DEFAULT_OPSET} | {entry.domain: entry.version for entry in graph.model.opset_import}
    return protos.make_model(cutout.nodes, fed, map(info, cutout.outputs), static, opsets)
