"""Graphs that have no one right answer: what ONNX leaves open, and what float16 cannot hold."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from onnx import NodeProto, shape_inference

from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array
from qnn_cases.graph.protos import attribute

_HALF = Fraction(1, 2)
_OVERFLOW = "it overflows float16"
_INTEGER_ARITHMETIC: dict[str, np.ufunc] = {
    "Abs": np.abs,
    "Add": np.add,
    "Div": np.divide,
    "Mul": np.multiply,
    "Neg": np.negative,
    "Pow": np.power,
    "Sub": np.subtract,
}

_Rule = Callable[[NodeProto, list[Any], Array], str]
"""Takes a node, its operands and its first result."""


def undefined_behaviour(prepared: Prepared) -> str:
    if prepared.is_model:
        return ""
    values = prepared.float_values | {name: entry.values for name, entry in prepared.graph.inputs.items()}
    for tensor in filter(dtypes.holds_floats, values.values()):
        if not (abs(tensor) <= dtypes.LARGEST_FLOAT16).all():
            return _OVERFLOW if np.isfinite(tensor).all() else "it has NaN or an infinity"
    for node in prepared.graph.nodes:
        rule = _RULES.get(node.op_type)
        if rule and (reason := rule(node, [values.get(name) for name in node.input], values[node.output[0]])):
            return reason
    return _disputed_shape(prepared)


def _disputed_shape(prepared: Prepared) -> str:
    """As for a pool with `ceil_mode` whose last window starts outside the image, which opset 22 settled."""
    graph = shape_inference.infer_shapes(prepared.graph.model([])).graph
    for info in graph.value_info:
        inferred, values = protos.declared_shape(info), prepared.float_values.get(info.name)
        if inferred is not None and isinstance(values, np.ndarray) and not protos.fits(inferred, values.shape):
            return "the CPU provider and ONNX's shape inference disagree"
    return ""


def _integer_arithmetic(node: NodeProto, operands: list[Array], result: Array) -> str:
    if result.dtype.kind not in "iu":
        return ""
    if node.op_type == "Pow" and (operands[1] < 0).any():
        return "an integer has a negative exponent"
    with np.errstate(all="ignore"):
        exact = _INTEGER_ARITHMETIC[node.op_type](*(operand.astype(np.float64) for operand in operands))
    return "" if _fits(exact, result) else "an integer overflows"


def _cast(_: NodeProto, operands: list[Array], result: Array) -> str:
    return "" if result.dtype.kind not in "iu" or _fits(operands[0], result) else "a value is outside its new type"


def _fits(exact: Array, result: Array) -> bool:
    limits = np.iinfo(result.dtype)
    return bool(((exact >= limits.min) & (exact <= limits.max)).all())


def _scatter(node: NodeProto, operands: list[Array], _: Array) -> str:
    data, indices = operands[:2]
    if attribute(node, "reduction", b"none") != b"none" or not indices.size:
        return ""
    if node.op_type == "ScatterND":
        places = indices.reshape(-1, indices.shape[-1]) % data.shape[: indices.shape[-1]]
    else:
        axis, grid = protos.int_attribute(node, "axis", 0), np.indices(indices.shape)
        grid[axis] = indices % data.shape[axis]
        places = grid.reshape(indices.ndim, -1).T
    return "" if len(np.unique(places, axis=0)) == len(places) else "an element is written twice"


def _sum_of_squares(_: NodeProto, operands: list[Array], __: Array) -> str:
    return _OVERFLOW if np.square(operands[0], dtype=np.float64).sum() > dtypes.LARGEST_FLOAT16 else ""


def _exponential(_: NodeProto, operands: list[Array], __: Array) -> str:
    return _OVERFLOW if (operands[0] > np.log(dtypes.LARGEST_FLOAT16)).any() else ""


def _nearest_tie(node: NodeProto, operands: list[Any], result: Array) -> str:
    """ONNX says which way a tie goes, but a ratio that floats cannot hold may fall on either side of one."""
    if attribute(node, "mode", b"nearest") != b"nearest" or attribute(node, "axes"):
        return ""
    scales = operands[2] if len(operands) == 3 else None
    transformation = attribute(node, "coordinate_transformation_mode", b"half_pixel")
    tie = 0 if attribute(node, "nearest_mode") in (b"floor", b"ceil") else _HALF
    for axis, (old, new) in enumerate(zip(operands[0].shape, result.shape, strict=True)):
        if not old or not new:
            return ""
        ratio = Fraction(old, new) if scales is None else 1 / Fraction(float(scales[axis])).limit_denominator(1000)
        offset = 0 if transformation in (b"asymmetric", b"align_corners") else (ratio - 1) / 2
        if transformation == b"align_corners":
            ratio = Fraction(old - 1, max(new - 1, 1))
        elif transformation == b"half_pixel_symmetric":
            offset += (old - new * ratio) / 2
        is_exact = ratio.denominator.bit_count() == 1
        if not is_exact and any(place and place % 1 == tie for place in (ratio * i + offset for i in range(new))):
            return "a coordinate falls on a tie"
    return ""


_RULES: dict[str, _Rule] = {
    **dict.fromkeys(_INTEGER_ARITHMETIC, _integer_arithmetic),
    **dict.fromkeys(("ScatterElements", "ScatterND"), _scatter),
    **dict.fromkeys(("Mish", "ReduceLogSumExp", "Softplus"), _exponential),
    **dict.fromkeys(("GroupNormalization", "InstanceNormalization", "LayerNormalization"), _sum_of_squares),
    **dict.fromkeys(("LpNormalization", "LpPool", "ReduceL2", "RMSNormalization"), _sum_of_squares),
    "Cast": _cast,
    "Resize": _nearest_tie,
}
