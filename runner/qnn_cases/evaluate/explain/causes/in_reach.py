"""Causes in how far an op reaches: it reads only a part of an operand, or writes only a part of its result."""

from collections.abc import Iterator

import numpy as np

from qnn_cases.backend.sessions import Values
from qnn_cases.evaluate.explain.causes.guess import Guess
from qnn_cases.evaluate.explain.causes.lab import Lab, Op
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array, Encoding
from qnn_cases.op_facts import facts

_REST_BLANK = "and leaves the rest of its output at zero"

_Misreading = tuple[str, Values]
"""What is said of the op, and the graph's outputs then."""


def at_op(lab: Lab, op: Op) -> Iterator[Guess]:
    for find in (_not_broadcast, _smaller_results, _scalars_read_past):
        for what, outputs in find(lab, op):
            yield Guess(f"{op.type} {what}", outputs, op=op.type)


def _not_broadcast(lab: Lab, op: Op) -> Iterator[_Misreading]:
    """Along one axis, the op computes the first slice alone."""
    if len(op.operands) < 2 or facts(op.type).moves_values:
        return
    for axis, size in enumerate(op.result.shape):
        from_end = axis - op.result.ndim
        is_single = [
            operand.values.shape[from_end:][:1] == (1,) or operand.values.ndim < -from_end for operand in op.operands
        ]
        if size > 1 and any(is_single) and not all(is_single):
            yield f"does not broadcast, {_REST_BLANK}", _with_corner(lab, op, op.result.take([0], axis))


def _smaller_results(lab: Lab, op: Op) -> Iterator[_Misreading]:
    for name in ("ceil_mode", "noop_with_empty_axes"):
        smaller = lab.own_result(op, op.changed({name: None})) if protos.int_attribute(op.node, name, 0) else None
        if smaller is not None:
            yield f"ignores {name}, {_REST_BLANK}", _with_corner(lab, op, smaller)
        if smaller is not None and name == "ceil_mode":
            columns = op.result[..., : smaller.shape[-1]]
            yield f"ignores {name} along its last axis, {_REST_BLANK}", _with_corner(lab, op, columns)
    if op.type == "Resize" and op.result.ndim == 5:
        data = op.operands[0].values
        node = op.copy()
        node.input[1:] = ["", "", "sizes"]
        flat = lab.result_of(node, [data, np.array([*data.shape[:3], *op.result.shape[3:]])])
        if flat is not None:
            yield f"resizes only its last two axes, {_REST_BLANK}", _with_corner(lab, op, flat)


def _scalars_read_past(lab: Lab, op: Op) -> Iterator[_Misreading]:
    if len(op.operands) != 2 or facts(op.type).moves_values:
        return
    for operand in op.operands:
        values = operand.values
        if values.size == 1 and values.ndim <= op.result.ndim and dtypes.holds_floats(values) and not operand.steers:
            spread = _filled(op.result.shape, operand.encoding, values)
            what = f"does not broadcast its operand {operand.role}, and reads zeros past it"
            yield what, lab.with_operands(op, {operand.slot: spread})


def _with_corner(lab: Lab, op: Op, corner: Array) -> Values:
    if corner.ndim > op.result.ndim or any(map(int.__gt__, corner.shape[::-1], op.result.shape[::-1])):
        return {}
    return lab.with_result(op, _filled(op.result.shape, op.encoding, corner))


def _filled(shape: tuple[int, ...], encoding: Encoding | None, corner: Array) -> Array:
    """A tensor that starts with these values, and has all bits 0 elsewhere."""
    tensor = np.zeros(shape, corner.dtype)
    if encoding and encoding.axis is None:
        tensor[...] = encoding.dequantize(np.zeros((), np.int64))
    corner = corner.reshape((1,) * (len(shape) - corner.ndim) + corner.shape)
    tensor[tuple(map(slice, corner.shape))] = corner
    return tensor
