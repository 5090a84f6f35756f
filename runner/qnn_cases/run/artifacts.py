"""Writes a case's folder, inside a worker."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from qnn_cases.compile import protos
from qnn_cases.compile.model_file import read_model
from qnn_cases.load.variant import Spec
from qnn_cases.load.writer import case_file_text
from qnn_cases.run.finding import Job
from qnn_cases.run.trial import CASE_ERRORS, Trial, trial_for
from qnn_cases.text import FileNames


def write_case_folder(job: Job, folder: Path) -> list[str]:
    """Writes as much as exists, the most needed first: after a crash, the references may crash too. Returns notes."""
    trial = trial_for(job)
    text = case_file_text([self_contained(job.spec, job.folder, folder)])
    (folder / "case.yaml").write_bytes(text.encode())
    prepared = trial.prepared
    float_run, cpu_run, backend_run = run_names(trial)
    try:
        compiled = prepared.compiled
        (folder / "model.onnx").write_bytes(compiled.serialized)
        write_tensors(folder / "inputs", compiled.feeds)
        if trial.seen:
            write_tensors(folder / f"{backend_run}_outputs", trial.seen.outputs)
        if compiled.has_twin:
            (folder / "model_f32.onnx").write_bytes(prepared.float_model.SerializeToString())
        for run, values in (
            (float_run, "float_values" if compiled.has_twin else "cpu_values"),
            (cpu_run, "cpu_values"),
        ):
            if run:
                outputs = getattr(prepared, values)
                write_tensors(folder / f"{run}_outputs", {name: outputs[name] for name in compiled.outputs})
    except CASE_ERRORS:
        # The verdict has said why, if it matters. The graph as written is still worth having.
        if not prepared.is_model and not (folder / "model.onnx").exists():
            model = protos.with_outputs(prepared.graph.model([]), prepared.graph.outputs)
            (folder / "model_f32.onnx").write_bytes(model.SerializeToString())
    return []


def run_names(trial: Trial) -> tuple[str, str, str]:
    """What the C++ suite calls the folders of f, c and t. A float case has no f of its own."""
    provider = "QNN" if trial.job.target.is_qnn else "ORT"
    kind = "QDQ" if trial.prepared.quantized else "F16" if trial.case.precision == "float16" else ""
    if kind or "float_model" in trial.case.spec:
        return "CPU_EP_F32", f"CPU_EP_{kind or 'F16'}", f"{provider}_EP_{kind or 'F16'}"
    return "", "CPU_EP", "QNNExecutionProvider" if trial.job.target.is_qnn else "ORT_EP"


def write_tensors(folder: Path, tensors: Mapping[str, Any]) -> None:
    names = FileNames()
    for name, values in tensors.items():
        if isinstance(values, np.ndarray):
            folder.mkdir(parents=True, exist_ok=True)
            (folder / names.claim(name, ".pb")).write_bytes(protos.tensor_proto(name, values).SerializeToString())


def self_contained(spec: Spec, source: Path, folder: Path, subfolder: str = "data") -> Spec:
    """The case with the files that it names, relative to `source`, copied below `folder`."""
    data = folder / subfolder
    names = FileNames(entry.name for entry in data.glob("*"))

    def copied(key: str, value: Any) -> Any:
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
