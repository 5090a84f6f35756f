import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from qnn_cases.encoding import Encoding
from qnn_cases.judge.pass_rule import OutputRule, is_vacuous
from qnn_cases.load.case import Tolerance

F = np.linspace(0, 255, 52, dtype=np.float32)
values = arrays(np.float32, 12, elements=st.floats(-1e3, 1e3, width=32))


def encoding(type_name, scale):
    return Encoding(type_name, np.array(scale, np.float32), np.array(0))


def passes(t, f=F, c=F, **settings):
    return OutputRule("y", f, c, **settings).compare(np.asarray(t, c.dtype)).passed


@given(values, values)
def test_the_cpus_own_result_always_passes(f, c):
    assert passes(c, f, c, tolerance=Tolerance())


@given(values, values, values, st.floats(0, 1))
def test_the_rule_is_its_formula(f, c, t, share):
    span = float(f.max()) - float(f.min())
    wide_f, wide_c, wide_t = (x.astype(np.float64) for x in (f, c, t))
    error = np.maximum(abs(wide_t - wide_f) - abs(wide_c - wide_f), abs(wide_t - wide_c) - 0.02 * span)
    margin = error - (0.5 + 0.1 * abs(wide_f) + share * span)
    wrong = OutputRule("y", f, c, tolerance=Tolerance(abs=0.5, rel=0.1, range=share)).compare(t).wrong
    decided = abs(margin) > 1e-3
    assert (wrong == (margin > 0))[decided].all()


@given(values, values)
def test_the_advised_tolerance_is_the_smallest_that_passes(f, t):
    share = OutputRule("y", f, f, tolerance=Tolerance()).compare(t).passing_range
    if share and 1e-20 < share < 1e20 and np.ptp(f) > 1e-20:
        assert passes(t, f, f, tolerance=Tolerance(range=share * 1.001))
        assert not passes(t, f, f, tolerance=Tolerance(range=share * 0.999))


@pytest.mark.parametrize(("type_name", "allowed"), [("uint4", 1), ("uint8", 1), ("uint16", 65)])
def test_the_default_allows_this_many_steps(type_name, allowed):
    assert passes(F + allowed, encoding=encoding(type_name, 1))
    assert not passes(F + allowed + 1, encoding=encoding(type_name, 1))


def test_float_defaults_follow_the_backends_precision():
    verdicts = {kind: passes(F + 2, float_type=kind) for kind in ("float32", "float16", "bfloat16")}
    assert verdicts == {"float32": False, "float16": False, "bfloat16": True}
    assert passes(F + 1, float_type="float16")
    assert not passes(F + 0.01, float_type="float32")


def test_quantization_noise_does_not_excuse_ignoring_the_graph():
    assert not passes(F, c=np.minimum(F, 100), encoding=encoding("uint8", 1))


def test_against_cpu_asks_for_the_same_bits():
    same_bits = {"encoding": encoding("uint8", 1), "tolerance": Tolerance(against="cpu")}
    assert passes(F + 1, c=F + 1, **same_bits)
    assert not passes(F, c=F + 1, **same_bits)


@pytest.mark.parametrize("special", [np.nan, np.inf, -np.inf])
def test_values_that_are_not_finite_must_sit_where_the_cpu_has_them(special):
    c, loose = np.array([special, 1, 2], np.float32), Tolerance(abs=1e30, rel=1)
    assert passes(c, c, c, tolerance=loose)
    for t in ([0, 1, 2], [special, special, 2], [np.inf if special != np.inf else -np.inf, 1, 2]):
        assert not passes(t, c, c, tolerance=loose)


def test_integers_must_equal_a_reference_whatever_the_tolerance():
    f, c = np.array([2**60, 5]), np.array([2**60, 6])
    assert passes(f, f, c)
    assert not passes([2**60 + 1, 6], f, c, tolerance=Tolerance(abs=10))


def test_stored_outputs_are_dequantized_channel_by_channel():
    per_channel = Encoding("uint8", np.array([1, 100], np.float32), np.array([0, 0]), axis=0)
    f, c = np.array([[10], [1000]], np.float32), np.array([[10], [10]], np.uint8)
    assert passes([[11], [11]], f, c, encoding=per_channel)
    assert not passes([[12], [10]], f, c, encoding=per_channel)


def test_shape_and_type_must_match():
    rule = OutputRule("y", F, F)
    assert not rule.compare(F.reshape(1, -1)).passed
    assert not rule.compare(F.astype(np.float64)).passed


def test_a_case_is_vacuous_only_if_a_constant_passes_on_every_output():
    flat = OutputRule("y", F / 255, F / 255, encoding("uint8", 1))
    assert is_vacuous([flat])
    assert not is_vacuous([flat, OutputRule("z", F, F, encoding("uint8", 1))])
    assert not is_vacuous([OutputRule("y", F * 0, F * 0)])
