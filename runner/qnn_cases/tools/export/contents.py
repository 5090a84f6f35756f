"""Writes one case as an ONNX test folder, inside a worker, and says what the layout could not hold."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np

from qnn_cases import onnx_layout
from qnn_cases.case.parse import Spec
from qnn_cases.case.types import GRAPH_EXPECTATIONS, SCRIPT_KEYS, Case, Tolerance
from qnn_cases.evaluate.records import Job
from qnn_cases.evaluate.trial import CASE_ERRORS, Trial, trial_for
from qnn_cases.graph import dtypes
from qnn_cases.graph.encoding import Array
from qnn_cases.graph.tensor_files import tensor_bytes
from qnn_cases.judge.metrics import rounded_up
from qnn_cases.judge.pass_rule import NOISE_SHARE, OutputRule

_EXACT = "onnx_test_runner allows integer outputs no tolerance, so it may fail these for a single step"
_TIE = "an integer output has two right answers, and the layout holds only the one that the backend gave here"


_CARRIED = ("description", "link", "tags", "backends", "options", "extra_options", "session", "timeout")


# The rule is worked out in float32, so a result at its very edge may round to either side.
_ROUNDING = 1 + 1e-4


@dataclass(frozen=True)
class Exported:
    """What came of one variant."""

    files: list[str] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)
    left_out: str = ""
    failed: bool = False
    """Whether it was left out by accident rather than by design."""


def write_test_folder(job: Job, folder: Path) -> Exported:
    try:
        trial = trial_for(job)
        if reason := why_not_exportable(trial.case) or trial.reason_to_skip():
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
    rules = trial.references.rules()
    tolerance, lost = covering_tolerance(rules), losses(case)
    if passes_a_constant(rules, tolerance):
        lost.append("its one tolerance is so wide that a constant would pass")
    if any(is_stored(rule) and np.max(rule.allowed, initial=0) >= np.min(rule.step) for rule in rules):
        lost.append(_EXACT)
    if any(map(_has_two_answers, rules)):
        lost.append(_TIE)
    expected = {
        rule.name: _backends_answer(trial, rule).astype(rule.dtype) if _has_two_answers(rule) else expected_output(rule)
        for rule in rules
    }
    config = "".join(f"{key}: {asdict(tolerance)[term]!r}\n" for key, term in onnx_layout.CONFIG_KEYS.items())
    contents = {
        Path(onnx_layout.MODEL): compiled.serialized,
        Path(onnx_layout.CONFIG): config.encode(),
        Path(onnx_layout.SETTINGS): json.dumps(settings_for_running_back(trial.job.spec), indent=2).encode() + b"\n",
    }
    return contents | _data_set("input", compiled.feeds) | _data_set("output", expected), lost


def _data_set(kind: str, tensors: dict[str, Array]) -> dict[Path, bytes]:
    folder = Path(f"{onnx_layout.DATA_SET_PREFIX}0")
    return {
        onnx_layout.tensor_file(folder, kind, number): tensor_bytes(name, np.asarray(values))
        for number, (name, values) in enumerate(tensors.items())
    }


def _has_two_answers(rule: OutputRule) -> bool:
    return rule.exact and rule.tolerance.against != "cpu" and not np.array_equal(rule.f, rule.c)


def _backends_answer(trial: Trial, rule: OutputRule) -> Array:
    """c, but f where the backend gives f. What the backend gets wrong is never written."""
    result = trial.observe(trial.steps()).outputs.get(rule.name)
    comparison = rule.compare(result)
    return rule.c if comparison.mismatch else np.where(comparison.values == rule.f, rule.f, rule.c)


def why_not_exportable(case: Case) -> str:
    """The layout's only expectation is that the outputs match."""
    expect = case.expect
    reasons = {
        "it is disabled": case.disabled,
        "the layout cannot expect an error": expect.error,
        "the layout cannot load a model without running it": not expect.run,
        "the layout cannot leave outputs unchecked": expect.outputs == "unchecked",
        "the layout cannot expect a refusal": expect.is_refusal,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def losses(case: Case) -> list[str]:
    expect = case.expect
    dropped = {
        "expect.on_cpu": expect.on_cpu is not None,
        "expect.assignment": expect.assignment != "all",
        **{f"expect.{key}": key in expect.stated for key in GRAPH_EXPECTATIONS},
        **{key: key in case.stated for key in SCRIPT_KEYS},
        "xfail": case.xfail,
    }
    settings = {
        "options": case.provider_options,
        "session": case.session,
        "precision: bfloat16": case.precision == "bfloat16",
    }
    return [
        *(f"the layout cannot hold `{key}`" for key, is_set in dropped.items() if is_set),
        *(f"onnx_test_runner must be given `{key}` by hand" for key, is_set in settings.items() if is_set),
    ]


def settings_for_running_back(spec: Spec) -> Spec:
    settings = {key: spec[key] for key in _CARRIED if key in spec}
    if spec.get("precision") == "bfloat16":
        settings["precision"] = "bfloat16"
    placement = {key: value for key, value in spec.get("expect", {}).items() if key in ("assignment", "on_cpu")}
    return settings | {"expect": placement} if placement else settings


def covering_tolerance(rules: list[OutputRule]) -> Tolerance:
    """The smallest, to three digits, that lets through every result that these rules do, with c as expected."""
    inexact = [rule for rule in rules if not rule.exact]
    relative = max((rule.tolerance.rel for rule in inexact), default=0.0)
    absolute = max((_absolute_part(rule, relative) for rule in inexact), default=0.0)
    return Tolerance(abs=rounded_up(absolute * _ROUNDING), rel=relative, against="cpu")


def is_stored(rule: OutputRule) -> bool:
    """Whether the output is quantized and leaves the graph as integers."""
    return rule.encoding is not None and not dtypes.is_float(dtypes.name_of(rule.dtype))


def expected_output(rule: OutputRule) -> Array:
    """c, in the output's own type."""
    values = rule.encoding.quantize(rule.c) if rule.encoding and is_stored(rule) else rule.c
    return values.astype(rule.dtype)


def passes_a_constant(rules: list[OutputRule], tolerance: Tolerance) -> bool:
    """On any one output: the largest sets the tolerance for all."""
    held = (
        OutputRule(rule.name, rule.c, rule.c, tolerance=tolerance, is_stated=True) for rule in rules if not rule.exact
    )
    return any(rule.blindness for rule in held)


def _absolute_part(rule: OutputRule, relative: float) -> float:
    with np.errstate(invalid="ignore", over="ignore"):
        # A result may lie as far beyond f as c lies before it.
        noise = (
            0 if rule.tolerance.against == "cpu" else 2 * abs(rule.c - np.where(np.isfinite(rule.f), rule.f, rule.c))
        )
        # `expect.values` may lie between the values that the output can hold.
        expected = rule.real(expected_output(rule))
        reach = np.minimum(noise, NOISE_SHARE * rule.ranges) + rule.allowed + abs(expected - rule.c)
        needed = np.asarray(reach - relative * abs(expected))
    return float(needed.max(initial=0, where=np.isfinite(needed)))
