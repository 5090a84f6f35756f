"""Puts what a search found into words and figures."""

import math
from collections.abc import Sequence

import numpy as np

from qnn_cases.backend import log_reasons
from qnn_cases.evaluate.blame.bench import Bench, Score
from qnn_cases.evaluate.blame.parts import Parts, Unit
from qnn_cases.evaluate.blame.search import Attempt, Kind
from qnn_cases.evaluate.blame.suspects import FLOAT16_LEAST, Error, Suspect, by_kind, float_tensors, peak
from qnn_cases.graph import dtypes
from qnn_cases.judge.sqnr_rule import in_decibels
from qnn_cases.results import Culprit, CulpritKind
from qnn_cases.text import counted, shorten, some_of

# Costs need finite ends: an exact output counts as this, and one that is no use at all as 0 dB.
_EXACT_SQNR = 100.0
_MESSAGE_CHARACTERS = 240
_MOST_NAMED = 3


def culprit(bench: Bench, kind: Kind, left_in: Attempt, repaired: Attempt) -> Culprit:
    """`left_in` is the run in which only these suspects are not on the CPU."""
    parts = bench.parts
    places = sorted(kind, key=lambda suspect: suspect.units[0])
    worst = min(places, key=lambda suspect: (suspect.sqnr, -_peak(parts, suspect)))
    is_chain = worst.is_out_of_range
    ops = parts.op_types(unit for suspect in places for unit in (suspect.units[:1] if is_chain else suspect.units))
    first = parts.nodes(places[0].units)[0].name
    subject = some_of(ops, 4).replace(", ", " + ")
    if worst.kind is CulpritKind.ROUNDING:
        where = f"{counted(len(places), 'place')} ({some_of(ops, 3)})"
        cause = f"rounding adds up over {where}, though none is under {in_decibels(worst.sqnr)}, first at '{first}'"
    elif len(by_kind(parts, kind)) > 1:
        node = parts.nodes(worst.units)[0]
        where = f"{len(places)} places ({some_of(ops, 3)})"
        cause = f"lesser faults in {where}, of which {node.op_type} '{node.name}' {_predicate(bench, worst)}"
    elif len(places) == 1:
        nodes = parts.nodes(worst.units[:1] if is_chain else worst.units)
        named = " + ".join(f"{node.op_type} '{node.name}'" for node in nodes)
        subject = named if len(nodes) <= _MOST_NAMED else f"{subject} from '{first}'"
        cause = f"{subject} {_predicate(bench, worst)}"
    else:
        cause = f"{subject} in {len(places)} places {_predicate(bench, worst)}, first at '{first}'"
    if bench.fallen_back.issuperset(worst.units) and not worst.magnifier:
        cause += ". That is on the CPU provider, to which it falls back"
    if left_in.failure and not worst.failure:
        cause += f", so that the model ends in `{left_in.failure.outcome}`"
    lost = None if left_in.failure else cost(left_in.score, repaired.score)
    return Culprit(
        _names(parts, [unit for suspect in places for unit in suspect.all_units]),
        cause,
        # A backend that skips a Q/DQ pair is wrong, and yet nearer to the float run.
        None if lost is None or lost < 0 else lost,
        worst.kind,
        list(ops),
        _names(parts, worst.all_units),
        is_proven=repaired.score.passed or bool(left_in.failure and worst.failure and repaired.score.has_outputs),
    )


def cost(with_it: Score, without_it: Score) -> float:
    """In dB, at the output that loses most, of those that fail with it."""

    def bounded(sqnr: float) -> float:
        return min(sqnr, _EXACT_SQNR) if sqnr > -math.inf else 0.0

    outputs = with_it.failing or with_it.sqnrs
    return round(max(bounded(without_it.sqnrs[name]) - bounded(with_it.sqnrs[name]) for name in outputs), 1)


def _names(parts: Parts, units: Sequence[Unit]) -> list[str]:
    return [node.name for node in parts.nodes(set(units))]


def _peak(parts: Parts, suspect: Suspect) -> float:
    return max((peak(values) for _, values in float_tensors(parts, suspect.units[0])), default=0.0)


def _predicate(bench: Bench, suspect: Suspect) -> str:
    parts = bench.parts
    if suspect.failure:
        return _failure(bench, suspect)
    if suspect.kind is CulpritKind.OVERFLOW:
        return f"exceeds float16 (values reach {_peak(parts, suspect):.3g}, and 65504 is the most)"
    if suspect.kind is CulpritKind.UNDERFLOW:
        least = min(filter(None, (peak(values) for _, values in float_tensors(parts, suspect.units[0]))))
        return f"is too small for float16 (values stay under {least:.3g}, and {FLOAT16_LEAST:.2g} is the least)"
    if not suspect.errors:
        return "is wrong only in the graph, and not when cut out"
    error = min(suspect.errors.values(), key=lambda error: error.sqnr)
    if suspect.magnifier:
        node = parts.nodes([suspect.magnifier])[-1]
        side = "" if suspect.magnifier in parts.candidates else " on the CPU"
        return f"{_example(error, relative=True)}, which {node.op_type} '{node.name}'{side} turns into a large error"
    when = " only together" if suspect.kind is CulpritKind.TOGETHER else ""
    return f"is wrong{when} ({in_decibels(error.sqnr)} from the CPU's result: it {_example(error)})"


def _example(error: Error, relative: bool = False) -> str:
    expected, found = error.expected, error.found
    if expected.shape != found.shape:
        return f"has the shape {list(found.shape)} for {list(expected.shape)}"
    at = int(np.argmax(expected != found))
    if dtypes.holds_floats(expected):
        with np.errstate(all="ignore"):
            distance = abs(found.astype(np.float64) - expected.astype(np.float64))
            distance /= np.maximum(abs(expected), abs(found)) if relative else 1
        is_same = (expected == found) | (np.isnan(expected) & np.isnan(found))
        at = int(np.argmax(np.where(is_same, 0, np.nan_to_num(distance, nan=np.inf))))
        if not relative:
            return f"gives {float(found.flat[at]):.5g} for {float(expected.flat[at]):.5g}"
    return f"gives {found.flat[at]!s} for {expected.flat[at]!s}"


def _failure(bench: Bench, suspect: Suspect) -> str:
    assert suspect.failure
    # What comes before that only names the partition.
    message = shorten(suspect.failure.message.rpartition("Status Message: ")[2], _MESSAGE_CHARACTERS)
    if suspect.kind is CulpritKind.CRASH:
        return f"crashes the backend ({message})"
    if suspect.kind is CulpritKind.RUN:
        return f"does not run ({message})"
    parts = bench.parts
    log = bench.backend.run(parts.model(parts.section(suspect.units), parts.reference), verbose=True).log
    said = log_reasons.finalize_errors(log) or [refusal.reason for refusal in log_reasons.refusals(log)[:1]]
    return f"does not compile ({shorten('; '.join(said), _MESSAGE_CHARACTERS) or message})"
