"""Conditions on the target, which `when` and the record share."""

import pytest

from qnn_cases.case.conditions import holds
from qnn_cases.errors import CaseError
from qnn_cases.loader.condition_checks import check_target_conditions
from qnn_cases.targets import Target

TARGET = Target("htp", arch="v75", soc_model=57, sdk="2.53.0", provider="2.9.0", ort="1.32.0")


@pytest.mark.parametrize(
    ("key", "met", "not_met"),
    [
        ("arch", "v69-v75", "v68-v73"),
        ("arch", ">=v75", ">v75"),
        ("arch", "<=v75", "<v75"),
        ("soc", "sm8650", "SM8550"),
        ("soc", [43, 57], 43),
        ("provider", "2.9.0", "2.7.0"),
        ("provider", "<2.10", ">=2.10"),
        ("ort", ">=1.27", "<1.27"),
    ],
)
def test_a_condition_holds_or_does_not(key, met, not_met):
    check_target_conditions({key: met}, ())
    assert (holds({key: met}, TARGET), holds({key: not_met}, TARGET)) == (True, False)


@pytest.mark.parametrize(
    "conditions",
    [
        {"arch": "v79-v69"},
        {"arch": "v70"},
        {"soc": "SM865"},
        {"soc": "SM8650", "arch": "v68"},
        {"provider": ">=2.51"},
        {"provider": 2.9},
        {"ort": ">=2.7"},
        {"backend": "ort", "provider": "2.7.0"},
    ],
)
def test_one_that_can_never_hold_is_refused(conditions):
    with pytest.raises(CaseError):
        check_target_conditions(conditions, ())
