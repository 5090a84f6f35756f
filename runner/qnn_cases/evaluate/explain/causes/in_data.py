"""Causes in the case's own data: ties, rounding edges, and values outside an op's domain."""

from collections.abc import Iterator, Sequence

import numpy as np

from qnn_cases.evaluate.explain.causes.guess import Evidence, Guess, nearest_of, real_values
from qnn_cases.evaluate.explain.causes.lab import Lab, Op
from qnn_cases.evaluate.fair_data.domains import leaves_domain
from qnn_cases.evaluate.fair_data.draw import Draw
from qnn_cases.evaluate.fair_data.edges import Bounds, Edges, jumps, order_axis, takes_least
from qnn_cases.graph import dtypes
from qnn_cases.graph.encoding import Array
from qnn_cases.judge.pass_rule import Comparison
from qnn_cases.op_facts import facts

_REMEDY = "Only such elements differ. To avoid that, state values that lie further apart, or use random data"
# Shares of the default tolerance by which a computed operand may be off.
_CAUTIONS = (1 / 16, 1)
# Of a step. HTP's Quantize is off by up to half of this.
_NEAR_A_HALF = 1 / 16
_FEW_ELEMENTS = 16
_MOST_FLIPPED_SHARE = 0.75


def outside_a_domain(lab: Lab, comparisons: Sequence[Comparison]) -> Iterator[Guess]:
    op = next(
        (op for op in lab.ops if leaves_domain(op.node, [entry.values for entry in op.operands], op.result)), None
    )
    operand = op.operand(facts(op.type).limited_slot) if op else None
    if op is None or operand is None:
        return
    # Where the reference has no number, whatever the backend gives will do.
    outputs = {
        entry.rule.name: entry.rule.c
        if entry.rule.exact
        else np.where(np.isfinite(entry.rule.c), entry.rule.c, entry.values)
        for entry in comparisons
    }
    count = f"{np.count_nonzero(~np.isfinite(op.result)):,} of its {op.result.size:,} results"
    span = f"{float(operand.values.min()):.4g} to {float(operand.values.max()):.4g}"
    detail = f"'{operand.name}' spans {span}, so {count} are NaN or infinite on the CPU, and only those differ. "
    detail += "Give the input a `range` inside the domain"
    yield Guess(
        f"the data is outside the domain of {op.type}", outputs, detail, op.type, Evidence.POINTED, is_in_data=True
    )


def on_edges(lab: Lab, comparisons: Sequence[Comparison]) -> Iterator[Guess]:
    prepared = lab.trial.prepared
    ops = [op for op in lab.ops if jumps(op.node) and op.operands and dtypes.holds_floats(op.operands[0].values)]
    if prepared.is_model or not ops:
        return
    written = {node.name: node for node in prepared.graph.nodes}
    edges = Edges(Draw(prepared.case, prepared.graph), [written[op.node.name] for op in ops])
    for op in ops:
        is_ordering = facts(op.type).jumps == "in order"
        if is_ordering:
            exact = op.operands[0].values.astype(np.float64)
            cause = f"{op.type} does not put the first of equal values first"
            for outputs in _in_another_order(op, Bounds(exact, exact), comparisons):
                yield Guess(cause, outputs, f"the values that it picks are right. {_REMEDY}", op.type, Evidence.POINTED)
        cause = f"values that {op.type} compares nearly tie"
        if facts(op.type).jumps == "at values":
            cause = f"values lie on a rounding edge of {op.type}"
        detail = f"the backend's rounding decides. {_REMEDY}"
        for caution in _CAUTIONS:
            bounds = edges.bounds(written[op.node.name], caution)
            find = (
                _in_another_order(op, bounds[0], comparisons)
                if is_ordering
                else _on_either_side(lab, op, bounds, comparisons)
            )
            for outputs in find:
                yield Guess(cause, outputs, detail, op.type, Evidence.POINTED, is_in_data=True)


def _on_either_side(
    lab: Lab, op: Op, bounds: list[Bounds], comparisons: Sequence[Comparison]
) -> Iterator[dict[str, Array]]:
    # The second operand of a comparison moves against the first.
    runs = [
        lab.with_operands(op, {slot: ends[(side + slot) % 2] for slot, ends in enumerate(bounds)}) for side in (0, 1)
    ]
    for comparison in comparisons:
        low, high = (real_values(comparison.rule, run) for run in runs)
        if low is None or high is None:
            return
        # Chance takes about half of them across. A fault may take them all.
        if np.count_nonzero(comparison.wrong) > max(_FEW_ELEMENTS, _MOST_FLIPPED_SHARE * np.count_nonzero(low != high)):
            return
    yield nearest_of(comparisons, runs)


def _in_another_order(op: Op, bounds: Bounds, comparisons: Sequence[Comparison]) -> Iterator[dict[str, Array]]:
    """The backend's own indices, if they are in order for some values within the bounds."""
    name = op.node.output[-1]
    picked = next((np.asarray(entry.values) for entry in comparisons if entry.rule.name == name), None)
    if picked is None or picked.dtype.kind != "i":
        return
    axis = order_axis(op.node)
    indices = picked if picked.ndim == bounds.low.ndim else np.expand_dims(picked, axis)
    if indices.min() < 0 or indices.max() >= bounds.low.shape[axis]:
        return
    low, high = (-bounds.high, -bounds.low) if takes_least(op.node) else bounds
    places = np.arange(indices.shape[axis])
    least, most = (np.flip(np.sort(end, axis), axis).take(places, axis) for end in (low, high))
    is_in_order = (np.take_along_axis(high, indices, axis) >= least) & (np.take_along_axis(low, indices, axis) <= most)
    if is_in_order.all() and np.diff(np.sort(indices, axis), axis=axis).all():
        yield {entry.rule.name: entry.rule.c for entry in comparisons} | {name: picked}


def near_a_half(lab: Lab, quantizer: Op, comparisons: Sequence[Comparison]) -> Iterator[Guess]:
    """For the Q of an input, whose values the backend has exactly."""
    source, encoding = quantizer.operand(0), quantizer.encoding
    if source is None or encoding is None or quantizer.node.input[0] not in lab.trial.prepared.compiled.feeds:
        return
    nudge = _NEAR_A_HALF * encoding.spread(encoding.scale, source.values.shape)
    runs = [lab.with_operands(quantizer, {0: source.values + sign * nudge}) for sign in (-1, 1)]
    detail = f"'{source.name}' is then one step off. With `stored: true` in its `quant`, the backend gets integers"
    cause = "a Quantize rounds values near a half the other way"
    yield Guess(cause, nearest_of(comparisons, runs), detail, quantizer.type, Evidence.POINTED)
