"""Gives an input whose data the case leaves open another range, where -1 to 1 takes an op outside its domain."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from onnx import NodeProto

from qnn_cases.case.types import Pair
from qnn_cases.compiler.float_graph import build_graph
from qnn_cases.evaluate.fair_data.draw import Draw
from qnn_cases.graph import dtypes
from qnn_cases.graph.encoding import Array
from qnn_cases.op_facts import facts

_RANGES: tuple[Pair, ...] = ((0.5, 2), (2, 4), (-0.9, 0.9), (-0.25, 0.25), (0.125, 0.5), (-2, -0.5))
_INTEGER_DIVISORS = (1, 3)
_MOST_INPUTS = 4
# A divisor under this share of the largest has lost most of its digits to rounding.
_NEAR_A_POLE = 1 / 64


def inside_domains(draw: Draw) -> Draw:
    limited = [(node, names) for node in draw.graph.nodes if (names := _open_inputs(draw, node))]
    # These come first, since the CPU provider cannot run a graph that divides an integer by zero.
    for node, _ in limited:
        if _divides_by_integer_zero(draw, node):
            draw = _with_range(draw, [node.input[1]], _INTEGER_DIVISORS)
    settled: list[NodeProto] = []
    for node, names in limited:
        if _is_at_fault(draw, node):
            suitable = (
                other
                for other in _other_draws(draw, names)
                if not any(_is_at_fault(other, checked) for checked in (*settled, node)) and not other.flattens(draw)
            )
            draw = next(suitable, draw)
        if not _is_at_fault(draw, node):
            settled.append(node)
    return draw


def leaves_domain(node: NodeProto, operands: Iterable[Array], result: Array) -> bool:
    """Whether the node makes NaN or an infinity of finite operands, for which ONNX has no finite result."""
    if facts(node.op_type).limited_slot is None:
        return False
    return all(np.isfinite(operand).all() for operand in operands) and not np.isfinite(result).all()


def is_outside_its_domain(draw: Draw, node: NodeProto) -> bool:
    if facts(node.op_type).limited_slot is None:
        return False
    return leaves_domain(node, (draw.values[name] for name in node.input if name), draw.values[node.output[0]])


def _is_at_fault(draw: Draw, node: NodeProto) -> bool:
    return is_outside_its_domain(draw, node) or _is_near_a_pole(draw, node)


def _is_near_a_pole(draw: Draw, node: NodeProto) -> bool:
    known = facts(node.op_type)
    name = node.input[known.limited_slot or 0]
    divisor = draw.values[name]
    divides = known.divides or (node.op_type == "Pow" and (draw.values[node.input[1]] < 0).any())
    if not divides or not dtypes.holds_floats(divisor) or not divisor.size:
        return False
    # A float input reaches the op exactly, however small it is.
    if name in draw.graph.inputs and not draw.case.quantized:
        return bool(abs(draw.values[node.output[0]]).max(initial=0) > dtypes.LARGEST_FLOAT16)
    return bool(abs(divisor).min() < _NEAR_A_POLE * abs(divisor).max())


def _divides_by_integer_zero(draw: Draw, node: NodeProto) -> bool:
    entry = draw.graph.inputs.get(node.input[-1])
    if entry is None or facts(node.op_type).overflow != "quotient":
        return False
    return entry.values.dtype.kind == "i" and not entry.values.all()


def _open_inputs(draw: Draw, node: NodeProto) -> list[str]:
    """Those without a source of data that the node's limited operand depends on."""
    slot = facts(node.op_type).limited_slot
    sources = [] if slot is None else draw.sources(node.input[slot])
    return [name for name in sources if not draw.graph.inputs[name].written.sources]


def _other_draws(draw: Draw, names: list[str]) -> Iterator[Draw]:
    """Those that change one input come first."""
    floats = [name for name in names if dtypes.holds_floats(draw.graph.inputs[name].values)]
    if len(floats) > _MOST_INPUTS:
        return
    groups = [[name] for name in floats]
    if len(floats) > 1:
        groups.append(floats)
    for group in groups:
        for bounds in _RANGES:
            yield _with_range(draw, group, bounds)


def _with_range(draw: Draw, names: list[str], bounds: Pair) -> Draw:
    inputs = {name: replace(draw.case.inputs[name], range=bounds) for name in names}
    case = replace(draw.case, inputs={**draw.case.inputs, **inputs})
    return Draw(case, build_graph(case))
