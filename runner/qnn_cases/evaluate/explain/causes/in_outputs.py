"""Causes that show in the outputs alone, whatever the graph."""

from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np

from qnn_cases.evaluate.explain.causes.guess import Evidence, Guess
from qnn_cases.evaluate.records import OVERFLOW
from qnn_cases.graph.dtypes import LARGEST_FLOAT16
from qnn_cases.graph.encoding import Array, bits, integer_limits
from qnn_cases.judge.pass_rule import Comparison
from qnn_cases.text import some_of

# HTP's float16 has no infinity, and uses that exponent for numbers up to this.
LARGEST_ON_HTP = 131008
_MOST_SHIFT = 3
_FEWEST_SHIFTED = 8
_MOST_PERMUTED_RANK = 4
_ELEMENTS_FOR_A_NUMBER = 4
_LEAST_GAIN = 0.02


def guesses(comparisons: Sequence[Comparison], subject: str) -> Iterator[Guess]:
    """`subject` stands for what computes the outputs. Only one may be wrong, but for an overflow."""
    yield from _overflow(comparisons)
    yield from _not_packed(comparisons)
    wrong = [comparison for comparison in comparisons if not comparison.passed]
    if len(wrong) > 1:
        return
    right = {comparison.rule.name: comparison.rule.c for comparison in comparisons}
    [comparison] = wrong
    name = comparison.rule.name
    for what, values, detail in (*_moved(comparison), *_left_blank(comparison)):
        yield Guess(f"{subject} {what}", right | {name: values}, detail)
    if not comparison.rule.exact and np.isfinite(comparison.values).all() and np.isfinite(comparison.rule.c).all():
        for what, values, detail in (*_clamped(comparison), *_rescaled(comparison)):
            yield Guess(f"{subject} {what}", right | {name: values}, detail, evidence=Evidence.FITTED)


def _overflow(comparisons: Sequence[Comparison]) -> Iterator[Guess]:
    if any(comparison.rule.exact and not comparison.passed for comparison in comparisons):
        return
    outputs, peak = {}, 0.0
    for comparison in comparisons:
        rule, found = comparison.rule, comparison.values
        outputs[rule.name] = rule.c
        if not comparison.passed:
            is_at_limit = (abs(found) + rule.step >= LARGEST_FLOAT16) & (abs(found) <= LARGEST_ON_HTP + rule.step)
            is_over = (abs(rule.c) > LARGEST_FLOAT16) & (np.sign(found) == np.sign(rule.c))
            outputs[rule.name] = np.where(is_over & (is_at_limit | np.isinf(found)), found, rule.c)
            peak = max(peak, float(np.nan_to_num(abs(rule.c[comparison.wrong]), posinf=np.inf).max()))
    if np.isinf(peak):
        detail = "the backend computes in float16, and gives a large number for it"
        yield Guess("an infinity becomes finite", outputs, detail, evidence=Evidence.POINTED)
    else:
        detail = f"the backend computes this in float16, which ends at 65,504, and the results reach {peak:,.6g}"
        yield Guess(OVERFLOW, outputs, f"{detail}. Scale the data down", evidence=Evidence.POINTED)


def _not_packed(comparisons: Sequence[Comparison]) -> Iterator[Guess]:
    outputs = {comparison.rule.name: comparison.rule.c for comparison in comparisons}
    for rule in (comparison.rule for comparison in comparisons):
        if rule.encoding and bits(rule.encoding.type) == 4:
            integers = rule.encoding.quantize(rule.c).ravel().astype(np.int64)
            # The upper half of each byte holds only the sign.
            halves = np.stack([integers, integers >> 4], axis=1).ravel()[: integers.size]
            outputs[rule.name] = rule.encoding.dequantize(halves.reshape(rule.shape))
    yield Guess("a 4-bit output has one value in each byte, where ONNX packs two", outputs)


_Changed = tuple[str, Array, str]
"""What is said of the output, its values then, and the details."""


def _moved(comparison: Comparison) -> Iterator[_Changed]:
    right, found = comparison.rule.c, comparison.values
    for order in permutations(range(right.ndim)) if right.ndim <= _MOST_PERMUTED_RANK else ():
        yield "gives its results transposed", right.transpose(order).reshape(right.shape), f"by perm {list(order)}"
    spaced = np.stack([right.ravel(), np.zeros(right.size, right.dtype)], axis=1).ravel()[: right.size]
    yield "writes its results to every second place", spaced.reshape(right.shape), "the others are zero"
    for axis, size in enumerate(right.shape):
        yield "gives its results in reverse", np.flip(right, axis), f"along axis {axis}"
        # What is shifted in could be anything, so most of the axis must be left to go by.
        for distance in range(1, min(_MOST_SHIFT, size // 3) + 1):
            for shift in (distance, -distance):
                shifted = np.roll(right, shift, axis)
                entering = (*[slice(None)] * axis, slice(shift) if shift > 0 else slice(shift, None))
                shifted[entering] = found[entering]
                is_explained = comparison.wrong.copy()
                is_explained[entering] = False
                if np.count_nonzero(is_explained) > max(_FEWEST_SHIFTED, np.count_nonzero(comparison.wrong) / 2):
                    yield "gives its results shifted", shifted, f"by {shift} along axis {axis}"


def _left_blank(comparison: Comparison) -> Iterator[_Changed]:
    """One block of the output is zero, or all but one. Scattered zeros could come from anything."""
    rule, found, wrong = comparison.rule, np.asarray(comparison.values), comparison.wrong
    blank = found[wrong].flat[0]
    has_no_bits = rule.encoding and (rule.encoding.quantize(found)[wrong] == 0).all()
    if not (blank == 0 or has_no_bits) or np.count_nonzero(wrong) < _ELEMENTS_FOR_A_NUMBER:
        return
    values, block = rule.c.copy(), _block_around(wrong)
    values[block] = blank
    yield "leaves a block of its output at zero", values, f"that is {_spelled(block)}"
    if (found == blank).all():
        return
    values, block = np.full_like(rule.c, blank), _block_around(found != blank)
    values[block] = rule.c[block]
    yield "leaves all but a block of its output at zero", values, f"it writes only {_spelled(block)}"


def _block_around(marked: Array) -> tuple[slice, ...]:
    return tuple(slice(int(places.min()), int(places.max()) + 1) for places in np.nonzero(marked))


def _spelled(block: tuple[slice, ...]) -> str:
    return f"[{', '.join(f'{part.start}:{part.stop}' for part in block)}]"


def _clamped(comparison: Comparison) -> Iterator[_Changed]:
    right, found = comparison.rule.c, comparison.values
    low, high = float(found.min()), float(found.max())
    if np.unique(found).size < _ELEMENTS_FOR_A_NUMBER:
        return
    mistaken = right[comparison.wrong]
    ends = [f"below {low:.6g}"] if (mistaken < low).any() else []
    if (mistaken > high).any():
        ends.append(f"above {high:.6g}")
    detail = f"it gives nothing {' or '.join(ends)}, where the CPU's span {right.min():.6g} to {right.max():.6g}"
    yield "saturates too early", np.clip(right, low, high), detail


def _rescaled(comparison: Comparison) -> Iterator[_Changed]:
    """The plainest fit comes first."""
    rank = comparison.rule.c.ndim
    groupings = [(), *((axis,) for axis in dict.fromkeys((1, rank - 1, 0)) if rank > 1)]
    if rank > 2:
        groupings.append((0, 1))
    for axes in groupings:
        for has_gain, has_offset in ((False, True), (True, False), (True, True)):
            yield from _fitted(comparison, axes, has_gain, has_offset)


def _fitted(comparison: Comparison, axes: tuple[int, ...], has_gain: bool, has_offset: bool) -> Iterator[_Changed]:
    """Least squares for each channel along these axes, over the elements that do not saturate."""
    rule = comparison.rule
    right, found = rule.c.astype(np.float64), comparison.values.astype(np.float64)
    others = tuple(axis for axis in range(right.ndim) if axis not in axes)
    low, high = _limits(comparison)
    is_free = (found > low) & (found < high)

    def mean(values: Array) -> Array:
        return np.asarray((values * is_free).sum(others, keepdims=True) / is_free.sum(others, keepdims=True))

    centre, found_centre = (mean(right), mean(found)) if has_offset else (np.zeros(()), np.zeros(()))
    gain = mean((right - centre) * (found - found_centre)) / mean((right - centre) ** 2) if has_gain else np.ones(())
    offset = found_centre - gain * centre
    counts = is_free.sum(others, keepdims=True)
    is_off = comparison.wrong.any(others, keepdims=True)
    is_settled = (counts >= _ELEMENTS_FOR_A_NUMBER * (has_gain + has_offset)) & (abs(gain) > _LEAST_GAIN)
    # With one value in a channel, any fault would fit.
    is_settled &= mean((right - mean(right)) ** 2) > 0
    if not is_settled[is_off].all():
        return
    values = np.where(is_off, np.clip(gain * right + offset, low, high), right)
    worst = np.unravel_index(comparison.error.max(others, keepdims=True).argmax(), is_off.shape)
    terms = [f"times {np.broadcast_to(gain, is_off.shape)[worst]:.4g}"] if has_gain else []
    if has_offset:
        terms.append(f"plus {np.broadcast_to(offset, is_off.shape)[worst]:.4g}")
    what = "a wrong scale and offset" if len(terms) > 1 else "a wrong scale" if has_gain else "a wrong offset"
    if not axes:
        yield f"gives all its results {what}", values, f"each is the right one {' '.join(terms)}"
        return
    places = [str(place[axes[0]] if len(axes) == 1 else place[:2].tolist()) for place in np.argwhere(is_off)]
    where = f"{some_of(places)} along {f'axis {axes[0]}' if len(axes) == 1 else 'axes 0 and 1'}"
    yield f"gives channels {what}", values, f"{where}. The worst has the right results {' '.join(terms)}"


def _limits(comparison: Comparison) -> tuple[Array, Array]:
    encoding, shape = comparison.rule.encoding, comparison.rule.shape
    if encoding is None:
        return np.asarray(-np.inf), np.asarray(np.inf)
    least, most = integer_limits(encoding.type)
    return encoding.dequantize(np.full(shape, least)), encoding.dequantize(np.full(shape, most))
