"""What a case can ask for and the test layout cannot hold. docs/interchange.md lists the same."""

from dataclasses import dataclass, field

from qnn_cases.load.case import Case
from qnn_cases.load.variant import Spec

_CARRIED = ("description", "link", "tags", "backends", "options", "extra_options", "session", "timeout")


@dataclass(frozen=True)
class Exported:
    """What came of one variant."""

    files: list[str] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)
    left_out: str = ""
    failed: bool = False
    """Whether it was left out by accident rather than by design."""


def why_not_exportable(case: Case) -> str:
    """The layout's only expectation is that the outputs match."""
    expect = case.expect
    reasons = {
        "it is disabled": "disabled" in case.spec,
        "the layout cannot expect an error": expect.error,
        "the layout cannot load a model without running it": not expect.run,
        "the layout cannot leave outputs unchecked": expect.outputs == "unchecked",
        "the layout cannot expect a refusal": expect.is_refusal,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def losses(case: Case) -> list[str]:
    expect, spec = case.expect, case.spec
    dropped = {
        "expect.on_cpu": expect.on_cpu is not None,
        "expect.assignment": expect.assignment != "all",
        "expect.qnn_ops": expect.qnn_ops,
        "expect.ops": expect.ops is not None,
        "expect.shapes": expect.shapes,
        "context_cache": "context_cache" in spec,
        "xfail": "xfail" in spec,
    }
    settings = {"options": case.options, "session": case.session, "precision: bfloat16": case.precision == "bfloat16"}
    return [
        *(f"the layout cannot hold `{key}`" for key, is_set in dropped.items() if is_set),
        *(f"onnx_test_runner must be given `{key}` by hand" for key, is_set in settings.items() if is_set),
    ]


def settings_for_running_back(case: Case) -> Spec:
    settings = {key: case.spec[key] for key in _CARRIED if key in case.spec}
    if case.precision == "bfloat16":
        settings["precision"] = case.precision
    if placement := {
        key: value for key, value in case.spec.get("expect", {}).items() if key in ("assignment", "on_cpu")
    }:
        settings["expect"] = placement
    return settings
