"""Writes one case as a test folder, inside a worker."""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
from onnx import ModelProto, helper

from qnn_cases.compile import dtypes, protos
from qnn_cases.encoding import Array, Encoding
from qnn_cases.execute.backend import observe
from qnn_cases.interchange import layout
from qnn_cases.interchange.losses import Exported, losses, settings_for_running_back, why_not_exportable
from qnn_cases.interchange.tolerance import covering_tolerance, passes_a_constant
from qnn_cases.judge.pass_rule import OutputRule
from qnn_cases.run.finding import Job
from qnn_cases.run.trial import CASE_ERRORS, Trial, reason_to_skip, trial_for

_DEQUANTIZED = "its integer outputs got a DequantizeLinear, since onnx_test_runner allows integers no tolerance"
_TIE = "an integer output has two right answers, and the layout holds only the one that the backend gave here"


def write_test_folder(job: Job, folder: Path) -> Exported:
    try:
        trial = trial_for(job)
        if reason := why_not_exportable(trial.case) or reason_to_skip(trial):
            return Exported(left_out=reason)
        contents, lost = _contents(trial)
    except CASE_ERRORS as error:
        return Exported(left_out=str(error), failed=True)
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return Exported([name.as_posix() for name in contents], lost)


def _contents(trial: Trial) -> tuple[dict[Path, bytes], list[str]]:
    case, compiled = trial.case, trial.prepared.compiled
    rules = trial.prepared.rules(case, trial.job.target)
    tolerance, lost = covering_tolerance(rules), losses(case)
    lost += ["its one tolerance is so wide that a constant would pass"] * passes_a_constant(rules, tolerance)
    model, expected = protos.with_outputs(compiled.model, []), {}
    for position, rule in enumerate(rules):
        if rule.encoding and not dtypes.is_float(dtypes.name_of(rule.dtype)):
            expected[_dequantize_output(model, position, rule.encoding)] = rule.c
            lost.append(_DEQUANTIZED)
        elif _has_two_answers(rule):
            expected[rule.name] = _backends_answer(trial, rule).astype(rule.dtype)
            lost.append(_TIE)
        else:
            expected[rule.name] = rule.c.astype(rule.dtype)
    config = "".join(f"{key}: {asdict(tolerance)[term]!r}\n" for key, term in layout.CONFIG_KEYS.items())
    contents = {
        Path(layout.MODEL): model.SerializeToString(),
        Path(layout.CONFIG): config.encode(),
        Path(layout.SETTINGS): json.dumps(settings_for_running_back(case), indent=2).encode() + b"\n",
    }
    return contents | _data_set("input", compiled.feeds) | _data_set("output", expected), list(dict.fromkeys(lost))


def _data_set(kind: str, tensors: dict[str, Array]) -> dict[Path, bytes]:
    folder = Path(f"{layout.DATA_SET_PREFIX}0")
    return {
        layout.tensor_file(folder, kind, number): protos.tensor_proto(name, np.asarray(values)).SerializeToString()
        for number, (name, values) in enumerate(tensors.items())
    }


def _dequantize_output(model: ModelProto, position: int, encoding: Encoding) -> str:
    """Returns the name of the float32 output that takes its place."""
    graph, output = model.graph, model.graph.output[position]
    names = protos.Names(name for node in protos.walk(graph.node) for name in (node.name, *node.input, *node.output))
    name, scale, zero_point = (names.fresh(f"{output.name}_real{end}") for end in ("", "_scale", "_zero_point"))
    graph.initializer.append(protos.tensor_proto(scale, dtypes.cast(encoding.scale, "float32")))
    graph.initializer.append(protos.tensor_proto(zero_point, dtypes.cast(encoding.zero_point, encoding.type)))
    dequantize = helper.make_node(
        "DequantizeLinear",
        [output.name, scale, zero_point],
        [name],
        name,
        domain=encoding.domain,
        axis=encoding.axis,
        block_size=encoding.block_size or None,
    )
    graph.node.append(dequantize)
    output.CopyFrom(protos.value_info(name, "float32", protos.declared_shape(output)))
    return name


def _has_two_answers(rule: OutputRule) -> bool:
    return rule.exact and rule.tolerance.against != "cpu" and not np.array_equal(rule.f, rule.c)


def _backends_answer(trial: Trial, rule: OutputRule) -> Array:
    """c, but f where the backend gives f. What the backend gets wrong is never written."""
    result = observe(trial.case, trial.prepared.compiled, trial.job.target).outputs.get(rule.name)
    comparison = rule.compare(result)
    return rule.c if comparison.mismatch else np.where(comparison.values == rule.f, rule.f, rule.c)
