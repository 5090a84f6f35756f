import ml_dtypes
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from tests.judge.constructed import encoding, later, rule

F = np.linspace(0, 255, 52, dtype=np.float32)
values = arrays(np.float32, 12, elements=st.floats(-1e3, 1e3, width=32))


def passes(t, f=F, c=F, **settings):
    return rule(f, c, **settings).compare(np.asarray(t, c.dtype)).passed


def wrong(judging, t):
    """The positions of the wrong elements."""
    comparison = judging.compare(np.asarray(t, judging.dtype))
    assert comparison.passed == (not comparison.wrong.any())
    return np.flatnonzero(comparison.wrong).tolist()


def assert_allows(judging, allowances):
    """Each element may be off by just under its allowance, in either direction, and no more."""
    for offset in (np.array(allowances), -np.array(allowances)):
        assert wrong(judging, judging.c + 0.99 * offset) == []
        assert wrong(judging, judging.c + 1.01 * offset) == list(range(judging.c.size))
    assert np.allclose(judging.allowed, allowances, rtol=1e-4, atol=0)


@given(values, values)
def test_the_cpus_own_result_always_passes(f, c):
    assert passes(c, f, c, tolerance={})


@given(values, values, values, st.floats(0, 1))
def test_the_rule_is_its_formula(f, c, t, share):
    span = float(f.max()) - float(f.min())
    wide_f, wide_c, wide_t = (x.astype(np.float64) for x in (f, c, t))
    ranges = np.minimum(span, np.maximum(10 * abs(wide_f), 2**-6))
    error = np.maximum(abs(wide_t - wide_f) - abs(wide_c - wide_f), abs(wide_t - wide_c) - 0.02 * ranges)
    margin = error - (0.5 + 0.1 * abs(wide_f) + share * ranges)
    found = rule(f, c, tolerance={"abs": 0.5, "rel": 0.1, "range": share}).compare(t).wrong
    decided = abs(margin) > 1e-3
    assert (found == (margin > 0))[decided].all()


@given(values, values)
def test_the_advised_tolerance_is_the_smallest_that_passes(f, t):
    share = rule(f, f, tolerance={}).compare(t).passing_range
    if share and 1e-20 < share < 1e20 and np.ptp(f) > 1e-20:
        assert passes(t, f, f, tolerance={"range": share * 1.001})
        assert not passes(t, f, f, tolerance={"range": share * 0.999})


@pytest.mark.parametrize(("type_name", "allowed"), [("uint4", 1), ("uint8", 1), ("uint16", 65)])
def test_the_default_allows_this_many_steps(type_name, allowed):
    f = F + 10000 if type_name == "uint16" else F
    assert wrong(rule(f, encoding=encoding(type_name)), f + allowed) == []
    assert len(wrong(rule(f, encoding=encoding(type_name)), f + allowed + 1)) == f.size


def test_float_defaults_follow_the_backends_precision():
    f = F + 30
    verdicts = {kind: passes(f + 2, f, f, float_type=kind) for kind in ("float32", "float16", "bfloat16")}
    assert verdicts == {"float32": False, "float16": False, "bfloat16": True}
    assert passes(f + 1, f, f, float_type="float16")
    assert not passes(f + 0.01, f, f, float_type="float32")


def test_quantization_noise_does_not_excuse_ignoring_the_graph():
    assert not passes(F, c=np.minimum(F, 100), encoding=encoding("uint8", 1))


def test_against_cpu_asks_for_the_same_bits():
    same_bits = {"encoding": encoding("uint8", 1), "tolerance": {"against": "cpu"}}
    assert passes(F + 1, c=F + 1, **same_bits)
    assert not passes(F, c=F + 1, **same_bits)


@pytest.mark.parametrize("special", [np.nan, np.inf, -np.inf])
def test_values_that_are_not_finite_must_sit_where_the_cpu_has_them(special):
    c, loose = np.array([special, 1, 2], np.float32), {"abs": 1e30, "rel": 1}
    assert passes(c, c, c, tolerance=loose)
    for t in ([0, 1, 2], [special, special, 2], [np.inf if special != np.inf else -np.inf, 1, 2]):
        assert not passes(t, c, c, tolerance=loose)


def test_integers_must_equal_a_reference_whatever_the_tolerance():
    f, c = np.array([2**60, 5]), np.array([2**60, 6])
    assert passes(f, f, c)
    assert not passes([2**60 + 1, 6], f, c, tolerance={"abs": 10})


def test_stored_outputs_are_dequantized_channel_by_channel():
    per_channel = encoding("uint8", [1, 100], axis=0)
    f, c = np.array([[10], [1000]], np.float32), np.array([[10], [10]], np.uint8)
    assert passes([[11], [11]], f, c, encoding=per_channel)
    assert not passes([[12], [10]], f, c, encoding=per_channel)


def test_shape_and_type_must_match():
    for result in (F.reshape(1, -1), F.astype(np.float64), list(F), None):
        comparison = rule(F).compare(result)
        assert not comparison.passed
        assert (comparison.values.size, comparison.error.size, comparison.wrong.size) == (0, 0, 0)
        assert comparison.passing_range is None


@pytest.mark.parametrize(
    ("settings", "allowances"),
    [
        ({}, [1e-5 + 1e-5 * 1, 1e-5 + 1e-5 * 3]),
        ({"float_type": "float16"}, [0.004 * 2 + 0.002 * 1, 0.004 * 2 + 0.002 * 3]),
        ({"float_type": "bfloat16"}, [0.016 * 2 + 0.016 * 1, 0.016 * 2 + 0.016 * 3]),
        ({"encoding": encoding("int4", 2)}, 2 * (1 + 0.01)),
        ({"encoding": encoding("int8", 2)}, 2 * (0.004 * 255 + 0.01)),
        ({"encoding": encoding("int16", 1e-5)}, 1e-5 * (0.001 * 65535 + 0.01)),
        ({"encoding": encoding("uint8", 2), "tolerance": {"steps": 3, "abs": 1}}, 2 * (3 + 0.01) + 1),
        ({"encoding": encoding("uint8", 2), "tolerance": {}}, 2 * 0.01),
        ({"tolerance": {"steps": 3, "abs": 0.5}}, 0.5),
    ],
)
def test_an_element_is_allowed_the_sum_of_the_tolerances_terms(settings, allowances):
    assert_allows(rule(np.array([1.0, 3.0]), **settings), allowances)


@pytest.mark.parametrize(
    ("dtype", "float_type", "share"),
    [
        (np.float16, "float32", 0.004),
        (np.float16, "bfloat16", 0.016),
        (ml_dtypes.bfloat16, "float32", 0.016),
        (ml_dtypes.bfloat16, "float16", 0.016),
        (ml_dtypes.float8_e4m3fn, "float16", 0.004),
    ],
)
def test_the_default_follows_the_coarser_of_the_outputs_type_and_the_backends(dtype, float_type, share):
    judging = rule(np.array([1, 3], dtype), float_type=float_type)
    assert (judging.exact, judging.tolerance.range) == (False, share)


def test_an_error_equal_to_the_allowance_passes():
    assert wrong(rule([1, 3], tolerance={"abs": 0.5}), [1.5, 3.5001]) == [1]


def test_float64_is_compared_in_float64():
    assert wrong(rule(np.array([1.0, 3.0]), tolerance={}), [1 + 1e-12, 3]) == [0]


def test_a_wider_reference_is_rounded_to_a_float32_output():
    assert wrong(rule(np.array([0.1, 3]), dtype=np.dtype(np.float32), tolerance={}), [0.1, 3]) == []


def test_float16_is_compared_without_overflow():
    assert wrong(rule(np.float16([-60000, 60000]), tolerance={"abs": 1e5}), [30000, -60000]) == [1]


def test_a_result_must_have_the_stated_type_where_the_reference_has_another():
    judging = rule(F, dtype=np.dtype(np.float16))
    assert judging.compare(F.astype(np.float16)).passed
    assert not judging.compare(F).passed


def test_the_cpus_run_stands_in_for_a_float_run_of_another_shape():
    assert wrong(rule([9, 9, 9], [1, 2]), [1, 9]) == [1]


def test_a_backend_may_be_as_far_from_float_as_the_cpu_within_a_fiftieth_of_the_range():
    f, c = [100, 100, 100, 100, 200], [100.5, 100.5, 110, 110, 200]
    assert wrong(rule(f, c, tolerance={}), [99.5, 99.4, 108.1, 107.9, 200]) == [1, 3]


@pytest.mark.parametrize("dtype", [np.int64, np.uint8, np.bool_, ml_dtypes.int4])
@pytest.mark.parametrize(("tolerance", "positions"), [(None, [2]), ({"against": "cpu"}, [0, 2])])
def test_an_integer_may_equal_the_float_runs_unless_it_is_held_against_the_cpu(dtype, tolerance, positions):
    judging = rule(np.array([1, 1, 0, 0], dtype), np.array([0, 0, 0, 0], dtype), tolerance=tolerance)
    assert wrong(judging, [1, 0, 1, 0]) == positions


def test_a_comparison_of_integers_keeps_the_values_and_marks_each_wrong_one_with_an_error():
    comparison = rule(np.array([1, 2])).compare(np.array([1, 9]))
    assert (comparison.values.tolist(), comparison.error.astype(bool).tolist()) == ([1, 9], [False, True])


def test_strings_must_be_equal():
    judging = rule(np.array(["a", "b"], object))
    assert (wrong(judging, ["a", "c"]), judging.blindness) == ([1], "")


def test_scalars_and_empty_outputs_are_judged_like_any_other():
    assert (wrong(rule(np.array(2.0)), 2), wrong(rule(np.array(2.0)), 3), wrong(rule([]), [])) == ([], [0], [])


@pytest.mark.parametrize("special", [np.nan, np.inf, -np.inf])
def test_a_value_that_is_not_finite_changes_no_other_elements_allowance(special):
    judging = rule([special, 10, 20, 20], tolerance={"range": 0.1, "rel": 0.1})
    assert wrong(judging, [special, 11.9, 22.9, 23.1]) == [3]
    assert wrong(judging, [10, np.nan, np.inf, 20]) == [0, 1, 2]
    assert wrong(rule([special, 1], tolerance={}), [special, 1]) == []


def test_a_nan_elsewhere_does_not_take_the_float_run_from_an_element():
    assert wrong(rule([np.nan, 100, 200], [np.nan, 100.5, 200], tolerance={}), [np.nan, 99.5, 200]) == []


def test_an_infinity_has_no_relative_allowance():
    assert wrong(rule([np.inf, 1], tolerance={"rel": 2}), [5, 1]) == [0]


@pytest.mark.parametrize("special", [np.nan, np.inf])
def test_where_only_one_reference_is_finite_the_cpus_decides(special):
    assert wrong(rule([special, special, 1], [5, 5, 1], tolerance={"rel": 0.1}), [5.4, 5.6, 1]) == [1]
    assert wrong(rule([5, 5, 1], [special, special, 1]), [special, 5, 1]) == [1]


@pytest.mark.parametrize("f", [[np.nan, np.inf], [5, np.inf]])
def test_fewer_than_two_finite_values_have_no_range(f):
    assert rule(f).span == 0


# The range of an element


@pytest.mark.parametrize("masked", [1, 99])
def test_a_mask_widens_no_other_elements_allowance_whether_it_covers_few_or_most(masked):
    judging = rule([0.5, 1] + [-10000] * masked, float_type="float16")
    assert wrong(judging, [0.6, 1.01] + [-10008] * masked) == [0]


def test_an_elements_range_is_ten_times_its_size_between_a_floor_and_the_span():
    judging = rule(np.array([0, 1e-3, -0.5, 2, 50, -50]), tolerance={"range": 0.01})
    assert_allows(judging, 0.01 * np.array([2**-6, 2**-6, 5, 20, 100, 100]))


def test_the_floor_never_raises_a_range_above_the_span():
    assert_allows(rule(np.array([0, 1e-3]), tolerance={"range": 0.01}), 1e-5)


def test_a_16_bit_elements_range_is_at_least_a_quarter_of_the_encodings():
    judging = rule([0, 6000, 60000], encoding=encoding("uint16", 2))
    assert_allows(judging, 0.001 * np.array([2 * 2**14, 60000, 2 * 65535]) + 0.02)


def test_each_channel_has_the_range_of_its_own_scale():
    judging = rule([[0], [0]], encoding=encoding("uint16", [1, 100], axis=0))
    assert_allows(judging, (0.001 * 2**14 + 0.01) * np.array([[1], [100]]))


def test_large_terms_widen_a_small_elements_range_up_to_the_span():
    terms = {"y": np.array([0, 3, 1e6, 0]), "z": np.full(4, 1e6)}
    judging = rule(np.array([1.0, 1, 1, 1001]), tolerance={"range": 0.01}, terms=lambda: terms)
    assert_allows(judging, [0.1, 0.3, 10, 10])


@pytest.mark.parametrize("terms", [{}, {"z": np.full(2, 1e6)}, {"y": np.full(1, 1e6)}])
def test_terms_of_another_output_or_shape_widen_nothing(terms):
    assert_allows(rule(np.array([1.0, 1001]), tolerance={"range": 0.01}, terms=lambda: terms), [0.1, 10])


def test_terms_are_not_computed_where_they_cannot_matter():
    def terms():
        raise AssertionError("the terms were asked for")

    assert wrong(rule([1, 1001], terms=terms), [1, 1001]) == []
    assert wrong(rule([1, 200], encoding=encoding("uint8"), terms=terms), [9, 200]) == [0]


@pytest.mark.parametrize(("t", "hides"), [([1, 1001], False), ([2, 1001], True), ([20, 1001], False)])
def test_a_failure_knows_whether_the_whole_span_would_have_hidden_it(t, hides):
    assert rule([1, 1001], tolerance={"range": 0.01}).compare(np.float32(t)).hides_behind_large_values == hides


@pytest.mark.parametrize(
    ("make", "t", "share"),
    [
        (later([1, 1001], tolerance={"range": 0.5}), [2, 1001], 1 / 1000),
        (later([1, 1001]), [2, 1001], 1 / 10),
        (later([0, 100], encoding=encoding("uint8", 2)), [10, 100], (10 - 0.02) / 510),
        (later([0, 100], encoding=encoding("uint8", 2)), [0, 100], 0),
        (later([1, 2]), [1, np.nan], None),
        (later([1]), [2], None),
        (later([]), [], None),
        (later(np.arange(2)), [0, 5], None),
    ],
)
def test_the_worst_error_is_given_as_a_share_of_the_range_where_there_is_one(make, t, share):
    judging = make()
    assert judging.compare(np.asarray(t, judging.dtype)).passing_range == pytest.approx(share)


# Outputs that cannot show a fault


@pytest.mark.parametrize(
    "c", [F * 0, np.float32([7, 7]), np.float32([np.nan, np.nan]), np.array([3, 3]), np.array([True, True])]
)
def test_several_equal_elements_are_blind_unless_the_case_states_them(c):
    assert "every element of y" in rule(c).blindness
    assert rule(c, is_stated=True).blindness == ""


@pytest.mark.parametrize(
    "c", [[], [7], [0], [np.nan], [7, 7, 8], [np.nan, 7], [7, np.nan], F, np.array([0, 1]), np.array([3])]
)
def test_one_element_or_elements_that_differ_are_not_blind(c):
    assert rule(c).blindness == ""


@pytest.mark.parametrize("is_stated", [False, True])
@pytest.mark.parametrize("f", [[10, 11, 14], [14, 10, 11], [[10, 14], [11, 12]]])
def test_an_output_is_blind_if_the_middle_of_its_values_would_pass(f, is_stated):
    assert "constant 12 would pass" in rule(f, tolerance={"abs": 2}, is_stated=is_stated).blindness
    assert rule(f, tolerance={"abs": 1.9}, is_stated=is_stated).blindness == ""


@pytest.mark.parametrize(
    ("make", "blind"),
    [
        (later([10, 14], tolerance={"range": 0.5}), True),
        (later([0, 14], tolerance={"range": 0.5}), False),
        (later([10, 14], tolerance={"rel": 0.21}), True),
        (later([10, 14], tolerance={"rel": 0.19}), False),
        (later([10, 14], [12.01, 11.99], tolerance={}), True),
        (later([[10], [14]], encoding=encoding("uint8", [2, 3], axis=0)), True),
        (later([[10], [14]], encoding=encoding("uint8", [1, 3], axis=0)), False),
        (later(np.array([1, 2, 3]), np.array([2, 5, 2])), True),
        (later(np.array([False, True]), np.array([True, False])), True),
    ],
)
def test_the_constant_is_held_to_the_whole_rule_on_every_element(make, blind):
    assert bool(make().blindness) == blind


@pytest.mark.parametrize("make", [later([1e-6]), later([-1e-6]), later([1e-6, 1e-6], is_stated=True)])
def test_a_constant_so_small_that_zero_would_pass_is_blind(make):
    assert "0 would pass" in make().blindness


@pytest.mark.parametrize("type_name", ["float32", "float64"])
def test_a_range_past_the_largest_float_excuses_nothing(type_name):
    largest = np.finfo(type_name).max * 0.9
    judge = rule(np.array([-largest, largest, 1], type_name), float_type="float16")
    assert not judge.compare(np.array([0, 0, 1], type_name)).passed


@pytest.mark.parametrize("tolerance", [{"abs": 1e39}, {"range": 1e39}, {"rel": 1e39}])
def test_no_tolerance_lets_a_nan_stand_for_a_number(tolerance):
    with np.errstate(over="ignore"):
        assert not rule([1, 2], tolerance=tolerance).compare(np.float32([1, np.nan])).passed


@pytest.mark.parametrize(
    ("settings", "levels"), [({"encoding": encoding("uint16", 255 / 65535)}, 1023), ({"float_type": "float16"}, 255)]
)
def test_tight_fails_the_lost_bits_that_the_default_lets_through(settings, levels):
    f = np.linspace(70, 130, 200, dtype=np.float32)
    f[0], f[-1] = 0, 255
    coarse = np.rint(f / 255 * levels) * 255 / levels
    assert passes(coarse, f, f, **settings)
    assert not passes(coarse, f, f, tolerance={"is_tight": True}, **settings)
    assert passes(f * 1.0001, f, f, tolerance={"is_tight": True}, **settings)
