"""Writes a case's folder, inside a worker."""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np

from qnn_cases.case.parse import Spec
from qnn_cases.case.writer import case_file_text
from qnn_cases.compiler.model_file import read_model
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.evaluate.records import Job, SerializedGraphs
from qnn_cases.evaluate.trial import CASE_ERRORS, Trial, trial_for
from qnn_cases.graph import protos
from qnn_cases.graph.tensor_files import tensor_bytes, write_tensor
from qnn_cases.text import FileNames
from qnn_cases.workers.native_log import CPU_RUN, FLOAT_RUN


def write_case_folder(job: Job, folder: Path, died_in: str) -> None:
    """Writes as much as exists. `died_in` is a stage that must not be entered again."""
    trial = trial_for(job)
    text = case_file_text([self_contained(job.spec, job.folder, folder)])
    (folder / "case.yaml").write_bytes(text.encode())
    # The verdict has said why a step fails, if it matters.
    with suppress(*CASE_ERRORS):
        if trial.prepared.is_model or died_in != FLOAT_RUN:
            _write_graph_under_test(trial, folder)
            if died_in not in (FLOAT_RUN, CPU_RUN):
                _write_references(trial, folder)
    if not trial.prepared.is_model and not (folder / "model.onnx").exists():
        graph = trial.prepared.first_graph if died_in == FLOAT_RUN else trial.prepared.graph
        (folder / "model_f32.onnx").write_bytes(protos.with_outputs(graph.model([]), graph.outputs).SerializeToString())
        write_tensors(folder / "inputs", graph.feeds)


def serialized_graphs(job: Job) -> SerializedGraphs:
    prepared = Prepared(job.case)
    compiled = prepared.compiled
    twin = prepared.float_model.SerializeToString() if compiled.has_twin else None
    inputs = {name: tensor_bytes(name, values) for name, values in compiled.feeds.items()}
    return SerializedGraphs(compiled.serialized, twin, inputs)


def _write_graph_under_test(trial: Trial, folder: Path) -> None:
    compiled = trial.prepared.compiled
    (folder / "model.onnx").write_bytes(compiled.serialized)
    write_tensors(folder / "inputs", compiled.feeds)
    if trial.seen:
        write_tensors(folder / f"{run_names(trial)[2]}_outputs", trial.seen.outputs)
    if compiled.has_twin:
        (folder / "model_f32.onnx").write_bytes(trial.prepared.float_model.SerializeToString())


def _write_references(trial: Trial, folder: Path) -> None:
    prepared, compiled = trial.prepared, trial.prepared.compiled
    c = prepared.cpu_values
    f = prepared.float_values if compiled.has_twin else c
    for run, values in zip(run_names(trial), (f, c), strict=False):
        if run:
            write_tensors(folder / f"{run}_outputs", {name: values[name] for name in compiled.outputs})


def run_names(trial: Trial) -> tuple[str, str, str]:
    """What the C++ suite calls the folders of f, c and t. A float case has no f of its own."""
    provider = "QNN" if trial.job.target.is_qnn else "ORT"
    kind = "QDQ" if trial.prepared.quantized else "F16" if trial.case.precision == "float16" else ""
    if kind or trial.case.float_model:
        return "CPU_EP_F32", f"CPU_EP_{kind or 'F16'}", f"{provider}_EP_{kind or 'F16'}"
    return "", "CPU_EP", "QNNExecutionProvider" if trial.job.target.is_qnn else "ORT_EP"


def write_tensors(folder: Path, tensors: Mapping[str, object]) -> None:
    names = FileNames()
    for name, values in tensors.items():
        if isinstance(values, np.ndarray):
            folder.mkdir(parents=True, exist_ok=True)
            write_tensor(folder / names.claim(name, ".pb"), values, name)


def self_contained(spec: Spec, source: Path, folder: Path, subfolder: str = "data") -> Spec:
    """The case with the files that it names, relative to `source`, copied below `folder`."""
    data = folder / subfolder
    names = FileNames(entry.name for entry in data.glob("*"))

    def copied(key: str, value: object) -> object:
        if isinstance(value, dict):
            return {name: copied(name, entry) for name, entry in value.items()}
        if isinstance(value, list):
            return [copied("", entry) for entry in value]
        if key not in ("file", "model", "float_model") or not isinstance(value, str):
            return value
        file = source / value
        data.mkdir(parents=True, exist_ok=True)
        name = names.claim(file.stem, file.suffix)
        if key == "file":
            shutil.copyfile(file, data / name)
        else:
            # This takes its external data along.
            (data / name).write_bytes(read_model(file).SerializeToString())
        return f"{subfolder}/{name}"

    return {key: copied(key, value) for key, value in spec.items()}
