"""Loads a folder in ONNX's test layout as a `model` case, with a variant for each data set."""

import json
import math
from pathlib import Path

from onnx import ModelProto, ValueInfoProto

from qnn_cases import onnx_layout
from qnn_cases.case.merging import merge
from qnn_cases.case.parse import Spec
from qnn_cases.case.variant import Variant
from qnn_cases.compiler.model_file import fed_inputs, read_model
from qnn_cases.errors import CaseError, InvalidFilesError, Problem
from qnn_cases.graph.data_sets import stored_tensors
from qnn_cases.loader.files import Loaded
from qnn_cases.loader.validation import case_errors


def load_onnx_folder(folder: Path, model_name: str, suite: str) -> Loaded:
    """What is wrong with the model or its data is left for the stage that reads them to report."""
    name, data_sets = onnx_layout.case_name(folder), onnx_layout.data_sets(folder)
    # A variant's files are relative to the parent of its path.
    prefix = folder.absolute().name
    try:
        shared = _settings(folder / onnx_layout.SETTINGS) | _tolerance(folder / onnx_layout.CONFIG)
        model = _graph_only(folder / model_name)
        shared |= {"name": name, "model": f"{prefix}/{model_name}"} | _unsupported(model)
        specs = [merge(shared, _data(model, data_set, prefix)) for data_set in data_sets]
    except InvalidFilesError as error:
        return Loaded(problems=error.problems)
    except OSError as error:
        return Loaded(problems=[Problem(str(folder), 0, 0, f"cannot read {error.filename}: {error.strerror}.")])
    labels = [f"[{data_set.name.removeprefix('test_')}]" for data_set in data_sets] if len(data_sets) > 1 else [""]
    return Loaded(
        [
            Variant(folder, name + label, spec, suite=suite, line=0, column=0)
            for label, spec in zip(labels, specs, strict=True)
        ]
    )


def _graph_only(file: Path) -> ModelProto:
    try:
        return read_model(file, with_external_data=False)
    except CaseError:
        return ModelProto()


def _data(model: ModelProto, data_set: Path, prefix: str) -> Spec:
    def tensors(kind: str, names: list[str], optional: tuple[str, ...] = ()) -> Spec:
        files = stored_tensors(data_set, kind, names, optional)
        return {name: {"file": f"{prefix}/{data_set.name}/{file.name}"} for name, file in files.items()}

    fed = fed_inputs(model)
    overridable = tuple(info.name for info in model.graph.input if info.name not in fed)
    return {
        "inputs": tensors("input", list(fed), overridable),
        "expect": {"values": tensors("output", [info.name for info in model.graph.output])},
    }


def _unsupported(model: ModelProto) -> Spec:
    for role, infos in (("input", model.graph.input), ("output", model.graph.output)):
        for info in infos:
            if kind := _kind_unless_tensor(info):
                return {"disabled": f"the {role} '{info.name}' has {kind} type, and QNN takes only tensors"}
    return {}


def _kind_unless_tensor(info: ValueInfoProto) -> str:
    kind = (info.type.WhichOneof("value") or "tensor_type").removesuffix("_type").replace("_", " ")
    return "" if kind == "tensor" else f"{'an' if kind[0] == 'o' else 'a'} {kind}"


def _tolerance(file: Path) -> Spec:
    given: dict[str, float] = {}
    lines = file.read_text("utf-8-sig", errors="replace").splitlines() if file.exists() else []
    for number, line in enumerate(lines, 1):
        key, _, text = (part.strip() for part in line.partition(":"))
        if key in onnx_layout.CONFIG_KEYS:
            given[onnx_layout.CONFIG_KEYS[key]] = value = _number(text)
            if not 0 <= value <= 1e300:
                raise InvalidFilesError([Problem(str(file), number, 1, f"{key} must be a number from 0 up.", line)])
    defaults = dict.fromkeys(onnx_layout.CONFIG_KEYS.values(), onnx_layout.CONFIG_DEFAULT)
    return {"tolerance": defaults | given | {"against": "cpu"}} if given else {}


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _settings(file: Path) -> Spec:
    if not file.exists():
        return {}
    try:
        settings: Spec = dict(json.loads(file.read_bytes()))
        mistakes = [error.message for error in case_errors(settings)]
    except (ValueError, TypeError, RecursionError) as error:
        mistakes = [f"this is not a JSON object of case keys: {error}."]
    if mistakes:
        raise InvalidFilesError(Problem(str(file), 0, 0, message) for message in mistakes)
    return settings
