"""A possible cause with the outputs that it would give, and whether those are the backend's."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from qnn_cases.graph import dtypes
from qnn_cases.graph.encoding import Array
from qnn_cases.judge.pass_rule import Comparison, OutputRule, default_tolerance

# A faulty kernel still rounds, so a guess may miss each element by this many default tolerances.
_SLACK = 2
_MOST_ERROR_LEFT = 1 / 3
_MOST_UNEXPLAINED = 1 / 2
_MOST_GROWTH = 4
_MOST_BITS_OF_COPIES = 6
_FLOAT16_STEP = 2**-11


class Evidence(Enum):
    """How many bits of the wrong values a guess must get right, since it could get a few by chance."""

    POINTED = 0
    """It changes only elements that are special already, such as ties or NaN."""
    ACTED = 12
    """More than one element has, since that could equal some other number of the case."""
    FITTED = 24
    """Its numbers are taken from the backend's outputs."""


@dataclass(frozen=True)
class Guess:
    cause: str
    """Without the names and numbers of this case, so that it is the same for every case that has it."""
    outputs: Mapping[str, object]
    """As the backend would return them, or in real values. Empty if the graph does not run this way."""
    detail: str = ""
    """What is particular to this case, or what to do."""
    op: str = ""
    evidence: Evidence = Evidence.ACTED
    is_in_data: bool = False
    """No node is at fault."""
    rivals: Sequence[str] = ()
    """Other causes that give the same outputs on this data."""

    def __str__(self) -> str:
        return f"{self.cause}: {self.detail}" if self.detail else self.cause


def error_left(guess: Guess, comparisons: Sequence[Comparison]) -> float | None:
    """The share of the backend's error that the guess leaves. None unless it reproduces every output."""
    worst, bits = 0.0, 0.0
    for comparison in comparisons:
        rule, guessed = comparison.rule, real_values(comparison.rule, guess.outputs)
        if guessed is None:
            return None
        found, wrong = np.asarray(comparison.values), comparison.wrong
        misses = _distance(found, guessed)
        if (misses > _allowed(comparison, guessed)).any():
            return None
        if not wrong.any():
            continue
        # A dead kernel gives one value throughout, and so do many guesses.
        if guess.evidence is not Evidence.POINTED and found.size > 1 and (found == found.flat[0]).all():
            return None
        errors = np.minimum(_distance(found, rule.c)[wrong], np.finfo(np.float32).max)
        worst = max(worst, float(np.linalg.norm(misses[wrong]) / max(np.linalg.norm(errors), np.finfo(float).tiny)))
        # A few huge errors, which a guess may simply copy, would hide that it explains none of the rest.
        if worst > _MOST_ERROR_LEFT or np.mean(misses[wrong] > errors / 2) > _MOST_UNEXPLAINED:
            return None
        bits += _bits(comparison, errors, misses[wrong], guess.evidence)
    return worst if bits >= guess.evidence.value else None


def real_values(rule: OutputRule, outputs: Mapping[str, object]) -> Array | None:
    values = outputs.get(rule.name)
    return rule.real(values) if isinstance(values, np.ndarray) and values.shape == rule.shape else None


def nearest_of(comparisons: Sequence[Comparison], runs: Sequence[Mapping[str, object]]) -> dict[str, Array]:
    """For a cause that leaves each element to chance: of these runs and the CPU's, the value nearest the backend's."""
    chosen = {}
    for comparison in comparisons:
        others = (real_values(comparison.rule, run) for run in runs)
        options = np.stack([comparison.rule.c, *(values for values in others if values is not None)])
        nearest = _distance(options, comparison.values).argmin(axis=0)
        chosen[comparison.rule.name] = np.asarray(np.take_along_axis(options, nearest[None], 0)[0])
    return chosen


def _distance(first: Array, second: Array) -> Array:
    is_same = (first == second) | ((first != first) & (second != second))
    distance = np.nan_to_num(abs(first.astype(np.float64) - second.astype(np.float64)), nan=np.inf, posinf=np.inf)
    # Large integers can differ by less than a float64 shows.
    return np.where(is_same, 0, np.maximum(distance, 0 if dtypes.holds_floats(first) else 1))


def _allowed(comparison: Comparison, guessed: Array) -> Array | float:
    rule = comparison.rule
    if rule.exact:
        return 0.0
    tolerance = default_tolerance(rule.encoding, "float16")
    sizes = np.nan_to_num(abs(guessed.astype(np.float64)), posinf=0)
    # Garbage that a guess has copied or fitted must not widen the tolerance of its other elements.
    span = np.minimum(OutputRule(rule.name, guessed, guessed, rule.encoding).span, _MOST_GROWTH * (rule.span + sizes))
    usual = tolerance.range * span + tolerance.steps * rule.step + tolerance.rel * sizes
    # An element that passes under a wide tolerance need not be met more closely than the CPU meets it.
    as_the_cpu = np.where(comparison.wrong, 0, _distance(comparison.values, rule.c))
    return np.asarray(np.maximum(_SLACK * usual, as_the_cpu))


def _bits(comparison: Comparison, errors: Array, misses: Array, evidence: Evidence) -> float:
    """Copies of one mistake count once, unless a bool can make no other."""
    rule, wrong = comparison.rule, comparison.wrong
    if rule.dtype == bool:
        return errors.size
    found = np.asarray(comparison.values)[wrong].astype(np.float64)
    finest = 0.5 if rule.exact else np.broadcast_to(rule.step, rule.shape)[wrong] / 2 + _FLOAT16_STEP * errors
    bits = np.nan_to_num(np.log2(errors / np.maximum(misses, finest)), posinf=0, neginf=0)
    _, distinct = np.unique(np.stack([found, rule.c[wrong].astype(np.float64)]), axis=1, return_index=True)
    # One offset throughout is a single number, which some zero point of the case may well give by chance.
    if evidence is Evidence.ACTED and np.ptp(found - rule.c[wrong]) <= _SLACK * 2 * np.max(finest):
        distinct = distinct[:1]
    # One element settles each number that is fitted, and so shows nothing.
    counted = np.sort(bits[distinct])[:-1] if evidence is Evidence.FITTED else bits[distinct]
    # That a guess has the places of the copies right shows a little too.
    return math.fsum(np.maximum(counted, 0)) + min(errors.size - distinct.size, _MOST_BITS_OF_COPIES)
