"""`tolerance: {sqnr: DB}`, above all where it must fail."""

import numpy as np
import pytest

from qnn_cases.case.types import Tolerance
from qnn_cases.judge.sqnr_rule import SqnrRule

RANDOM = np.random.RandomState(0)
SIGNAL, NOISE, OTHER_NOISE = RANDOM.randn(3, 4000).astype(np.float32)
LABELS = RANDOM.randint(1000, 2000, 4000)


def rule(f, c=None):
    return SqnrRule("y", f, f if c is None else c, tolerance=Tolerance(sqnr=30))


def noisy(decibels, noise=NOISE):
    return SIGNAL + noise * np.float32(10 ** (-decibels / 20))


def changed(values, value, count=1):
    copy = values.copy()
    copy[:count] = value
    return copy


@pytest.mark.parametrize(
    ("cpu", "backend", "passes"), [(99, 31, True), (99, 29, False), (15, 13, True), (15, 11, False)]
)
def test_an_output_fails_under_the_bar_and_3_db_under_the_cpu(cpu, backend, passes):
    assert rule(SIGNAL, noisy(cpu, OTHER_NOISE)).compare(noisy(backend)).passed is passes


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
def test_one_element_that_is_not_finite_on_one_side_fails(value):
    assert not rule(SIGNAL).compare(changed(SIGNAL, value)).passed
    assert not rule(changed(SIGNAL, value)).compare(SIGNAL).passed
    assert rule(changed(SIGNAL, value)).compare(changed(SIGNAL, value)).passed
    assert not rule(changed(SIGNAL, value)).compare(changed(noisy(10), value)).passed


def test_a_cpu_result_without_an_sqnr_does_not_let_everything_pass():
    assert not rule(changed(SIGNAL, np.nan), SIGNAL).compare(NOISE).passed


@pytest.mark.parametrize("fill", [-1e4, -1e9, np.finfo(np.float32).min, -np.inf])
def test_a_mask_may_saturate_but_must_stay_and_hides_no_noise(fill):
    masked = rule(changed(SIGNAL, fill, 2000))
    assert masked.compare(changed(noisy(40), max(fill, -65504), 2000)).passed
    assert not masked.compare(changed(noisy(10), fill, 2000)).passed
    assert not masked.compare(changed(changed(SIGNAL, fill, 2000), 0)).passed
    assert not masked.compare(changed(SIGNAL, np.nan, 2000)).passed
    assert not masked.blindness


@pytest.mark.parametrize("value", [1e9, -3.3e6])
def test_a_large_value_that_is_no_negative_mask_may_not_saturate(value):
    assert not rule(changed(SIGNAL, value)).compare(changed(SIGNAL, np.sign(value) * 65504)).passed


def test_integers_are_labels_however_close():
    assert not rule(LABELS).compare(LABELS + 1).passed
    assert not rule(LABELS).compare(changed(LABELS, 0, 5)).passed
    assert rule(LABELS).compare(changed(LABELS, 0, 3)).passed


def test_a_rare_label_may_not_vanish():
    nothing = np.zeros(100_000, np.bool_)
    assert not rule(changed(nothing, True, 5)).compare(nothing).passed


def test_zeros_allow_no_noise_and_an_empty_output_no_other_shape():
    assert not rule(SIGNAL * 0).compare(NOISE * np.float32(1e-6)).passed
    assert not rule(SIGNAL[:0]).compare(SIGNAL[:1]).passed


def test_an_output_that_a_constant_would_pass_shows_nothing():
    assert rule(SIGNAL + 4000).blindness
    assert rule(SIGNAL * 0 + 1).blindness
    assert rule(SIGNAL, noisy(1)).blindness
    assert not rule(SIGNAL, noisy(10)).blindness
