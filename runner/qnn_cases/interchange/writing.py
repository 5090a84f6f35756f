"""Writes one case as a test folder, inside a worker."""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np

from qnn_cases.compile import protos
from qnn_cases.encoding import Array
from qnn_cases.execute.backend import observe
from qnn_cases.interchange import layout
from qnn_cases.interchange.losses import Exported, losses, settings_for_running_back, why_not_exportable
from qnn_cases.interchange.tolerance import covering_tolerance, expected_output, is_stored, passes_a_constant
from qnn_cases.judge.pass_rule import OutputRule
from qnn_cases.run.finding import Job
from qnn_cases.run.trial import CASE_ERRORS, Trial, reason_to_skip, trial_for

_EXACT = "onnx_test_runner allows integer outputs no tolerance, so it may fail these for a single step"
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
    rules = trial.prepared.references(case, trial.job.target).rules()
    tolerance, lost = covering_tolerance(rules), losses(case)
    lost += ["its one tolerance is so wide that a constant would pass"] * passes_a_constant(rules, tolerance)
    lost += [_EXACT] * any(is_stored(rule) and np.max(rule.allowed, initial=0) >= np.min(rule.step) for rule in rules)
    lost += [_TIE] * any(map(_has_two_answers, rules))
    expected = {
        rule.name: _backends_answer(trial, rule).astype(rule.dtype) if _has_two_answers(rule) else expected_output(rule)
        for rule in rules
    }
    config = "".join(f"{key}: {asdict(tolerance)[term]!r}\n" for key, term in layout.CONFIG_KEYS.items())
    contents = {
        Path(layout.MODEL): compiled.serialized,
        Path(layout.CONFIG): config.encode(),
        Path(layout.SETTINGS): json.dumps(settings_for_running_back(case), indent=2).encode() + b"\n",
    }
    return contents | _data_set("input", compiled.feeds) | _data_set("output", expected), lost


def _data_set(kind: str, tensors: dict[str, Array]) -> dict[Path, bytes]:
    folder = Path(f"{layout.DATA_SET_PREFIX}0")
    return {
        layout.tensor_file(folder, kind, number): protos.tensor_proto(name, np.asarray(values)).SerializeToString()
        for number, (name, values) in enumerate(tensors.items())
    }


def _has_two_answers(rule: OutputRule) -> bool:
    return rule.exact and rule.tolerance.against != "cpu" and not np.array_equal(rule.f, rule.c)


def _backends_answer(trial: Trial, rule: OutputRule) -> Array:
    """c, but f where the backend gives f. What the backend gets wrong is never written."""
    result = observe(trial.case, trial.prepared.compiled, trial.job.target).outputs.get(rule.name)
    comparison = rule.compare(result)
    return rule.c if comparison.mismatch else np.where(comparison.values == rule.f, rule.f, rule.c)
