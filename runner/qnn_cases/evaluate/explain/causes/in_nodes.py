"""Causes in how a node is read: a part of it is dropped, or taken for something else."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from onnx import helper

from qnn_cases.backend.sessions import Values
from qnn_cases.case.types import DEFAULT_OPSET
from qnn_cases.evaluate.explain.causes.guess import Evidence, Guess
from qnn_cases.evaluate.explain.causes.lab import Lab, Op
from qnn_cases.evaluate.explain.operands import Operand, schema_in
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array, integer_limits
from qnn_cases.judge.pass_rule import Comparison
from qnn_cases.op_facts import facts

_COORDINATES = ("half_pixel", "asymmetric", "align_corners", "output_half_pixel")
_SWITCH = (0, 1)
# By attribute. The CPU refuses a value that the op at hand does not have.
_CHOICES: dict[str, tuple[str | int, ...]] = {
    "coordinate_transformation_mode": _COORDINATES,
    "nearest_mode": ("floor", "round_prefer_ceil", "round_prefer_floor", "ceil"),
    "mode": ("nearest", "linear", "constant", "edge", "reflect", "DCR", "CRD", "avg", "max"),
    "padding_mode": ("zeros", "border", "reflection"),
    "auto_pad": ("SAME_UPPER", "SAME_LOWER"),
    "sampling_ratio": (1, 2),
    "axis": (0, 1, -1),
    **dict.fromkeys(("align_corners", "count_include_pad", "exclusive", "reverse", "largest", "fmod"), _SWITCH),
    **dict.fromkeys(("transA", "transB", "linear_before_reset", "interleaved", "upper", "is_causal"), _SWITCH),
}
_PADS_WITH_LOWEST = "pads with the integer 0, and not with its input's zero point"
_DROPPED = "is dropped, and its input passed on"
_CLAMPS = ("Clip", "Relu")
_OF_ANY_NUMBER = ("Max", "Min", "Sum")
_MISTAKEN_FOR = {
    "ArgMax": ("ArgMin",),
    "ArgMin": ("ArgMax",),
    "Ceil": ("Floor", "Round"),
    "Einsum": ("MatMul",),
    "Floor": ("Ceil", "Round"),
    "Greater": ("GreaterOrEqual",),
    "GreaterOrEqual": ("Greater",),
    "HardSigmoid": ("HardSwish",),
    "Less": ("LessOrEqual",),
    "LessOrEqual": ("Less",),
    "Round": ("Floor", "Ceil"),
}


def at_op(lab: Lab, op: Op) -> Iterator[Guess]:
    """Of guesses that give the same outputs, the first is named, so the plainer ones come first."""
    for what, outputs in (*_special_values(lab, op), *_casts(lab, op), *_other_paddings(lab, op)):
        yield Guess(f"{op.type} {what}", outputs, op=op.type, evidence=Evidence.POINTED)
    for find in (
        _dropped,
        _other_attributes,
        _other_op,
        _other_layouts,
        _padded_with_lowest,
        _particular,
    ):
        for what, outputs in find(lab, op):
            yield Guess(f"{op.type} {what}", outputs, op=op.type)


def passed_on(lab: Lab, comparisons: Sequence[Comparison]) -> Iterator[Guess]:
    """Several ops are dropped, and with them any Q that would saturate the output."""
    right = {comparison.rule.name: comparison.rule.c for comparison in comparisons}
    for rule in (comparison.rule for comparison in comparisons if not comparison.passed):
        last = lab.graph.source(rule.name)
        for op in (op for op in lab.ops if op.node.output[0] != last):
            for operand in op.operands:
                if operand.values.shape == rule.shape and not operand.is_static:
                    detail = f"'{rule.name}' is '{operand.name}'"
                    yield Guess(
                        "several ops are dropped, and their input passed on",
                        right | {rule.name: operand.values},
                        detail,
                    )


_Misreading = tuple[str, Values]
"""What is said of the op, and the graph's outputs then."""


def _dropped(lab: Lab, op: Op) -> Iterator[_Misreading]:
    schema = schema_in(lab.graph.model, op.node)
    for attribute in op.node.attribute:
        if schema and attribute.name not in schema.required:
            yield f"ignores its attribute {attribute.name}", lab.with_node(op, op.changed({attribute.name: None}))
    # The CPU provider crashes on a gap among variadic operands.
    is_variadic = schema is None or schema.input_count[-1] > len(schema.inputs)
    for operand in () if is_variadic else op.operands:
        if schema and operand.slot and schema.input(operand.slot).optional:
            node = op.copy()
            node.input[operand.slot] = ""
            is_bias = operand.slot == facts(op.type).bias_slot
            yield "drops its bias" if is_bias else f"ignores its operand {operand.role}", lab.with_node(op, node)
    for operand in op.operands if op.type in _OF_ANY_NUMBER and len(op.operands) > 2 else ():
        node = op.copy()
        del node.input[operand.slot]
        yield f"ignores its operand {operand.slot + 1}", lab.with_node(op, node)
    for operand in op.operands[:2]:
        if operand.values.shape == op.result.shape and not operand.is_static:
            yield _DROPPED, lab.with_result(op, operand.values)
            # The range of its output may have done an activation's work, unless that goes with it.
            for name in lab.dequantized(op) if op.type in _CLAMPS else ():
                yield f"{_DROPPED}, past its output's range too", lab.with_tensor(name, operand.values)


def _other_attributes(lab: Lab, op: Op) -> Iterator[_Misreading]:
    schema = schema_in(lab.graph.model, op.node)
    if schema is None:
        return
    settings = [{name: value} for name in _CHOICES if name in schema.attributes for value in _CHOICES[name]]
    if "nearest_mode" in schema.attributes:
        pairs = product(_COORDINATES, _CHOICES["nearest_mode"])
        settings += [{"coordinate_transformation_mode": mode, "nearest_mode": rounding} for mode, rounding in pairs]
    for setting in settings:
        # A Gather along another axis could read outside its data.
        if "axis" not in setting or len(op.operands) == 1:
            stated = " and ".join(f"{name} were {value}" for name, value in setting.items())
            yield f"acts as if {stated}", lab.with_node(op, op.changed(setting))
    pads = protos.attribute(op.node, "pads")
    if isinstance(pads, list):
        swapped = [*pads[len(pads) // 2 :], *pads[: len(pads) // 2]]
        yield "swaps its leading and trailing pads", lab.with_node(op, op.changed({"pads": swapped}))
    if schema.standard and schema.version < DEFAULT_OPSET:
        node = op.copy()
        if op.type == "Resize" and len(node.input) == 2:
            node.input.insert(1, "")
        yield "acts as in a later opset", lab.with_node(op, node, opset=DEFAULT_OPSET)


def _other_op(lab: Lab, op: Op) -> Iterator[_Misreading]:
    for other in _MISTAKEN_FOR.get(op.type, ()):
        node = op.copy()
        node.op_type = other
        schema = schema_in(lab.graph.model, node)
        del node.attribute[:]
        node.attribute.extend(entry for entry in op.node.attribute if schema and entry.name in schema.attributes)
        yield f"is run as {other}", lab.with_node(op, node)
    if len(op.operands) == 2 and all(dtypes.holds_floats(operand.values) for operand in op.operands):
        node = op.copy()
        node.input[:2] = op.node.input[1::-1]
        yield "swaps its operands", lab.with_node(op, node)


def _other_layouts(lab: Lab, op: Op) -> Iterator[_Misreading]:
    for operand in op.operands:
        if dtypes.holds_floats(operand.values) and not operand.steers:
            for how, values in _rearranged(op, operand):
                if not np.array_equal(values, operand.values):
                    yield f"reads its operand {operand.role} {how}", lab.with_operands(op, {operand.slot: values})


def _rearranged(op: Op, operand: Operand) -> Iterator[tuple[str, Array]]:
    values = operand.values
    if values.size == 1 and operand.is_static:
        yield "without its sign", abs(values)
    if not facts(op.type).is_product:
        return
    for axes in dict.fromkeys([(0, 1), (values.ndim - 2, values.ndim - 1)]) if values.ndim > 1 else ():
        swapped = values.swapaxes(*axes)
        yield "transposed", swapped.reshape(values.shape)
        yield "transposed", values.reshape(swapped.shape).swapaxes(*axes)
    if op.type.startswith("Conv") and operand.slot == 1:
        yield "back to front", np.flip(values, tuple(range(2, values.ndim)))


def _special_values(lab: Lab, op: Op) -> Iterator[_Misreading]:
    floats = [operand for operand in op.operands if dtypes.holds_floats(operand.values)]
    if any(np.isnan(operand.values).any() for operand in floats):
        large = {operand.slot: np.where(np.isnan(operand.values), np.inf, operand.values) for operand in floats}
        yield "takes NaN for the largest number", lab.with_operands(op, large)
    if any(np.isneginf(operand.values).any() for operand in floats):
        largest = dtypes.LARGEST_FLOAT16
        large = {operand.slot: np.where(np.isneginf(operand.values), largest, operand.values) for operand in floats}
        yield "takes minus infinity for the largest number", lab.with_operands(op, large)
    if op.type == "Pow" and floats and (op.operands[0].values < 0).any():
        undefined = np.where(op.operands[0].values < 0, np.nan, op.result)
        yield "gives NaN for a negative base, as if through its logarithm", lab.with_result(op, undefined)
    indices = op.operand(1) if op.type in ("Gather", "GatherElements") else None
    if indices and (indices.values < 0).any():
        data, axis = op.operands[0].values, protos.int_attribute(op.node, "axis", 0)
        padded = np.concatenate([data, np.zeros_like(data.take([0], axis))], axis)
        moved = np.where(indices.values < 0, data.shape[axis], indices.values)
        yield "gives zero for a negative index", lab.with_operands(op, {0: padded, 1: moved})
    if op.type in ("ScatterElements", "ScatterND") and (op.operands[1].values < 0).any():
        yield from _without_negative_indices(lab, op)
    if op.type == "Div" and op.result.dtype.kind == "i" and (op.operands[1].values != 0).all():
        floored = op.operands[0].values // op.operands[1].values
        yield "rounds integers down, and not toward zero", lab.with_result(op, floored)


def _without_negative_indices(lab: Lab, op: Op) -> Iterator[_Misreading]:
    """Those updates go to a slice that is added for them, and cut off again."""
    data, indices, updates = (operand.values for operand in op.operands)
    node = op.copy()
    node.input[:] = ["data", "indices", "updates"]
    is_nd = op.type == "ScatterND"
    axis = 0 if is_nd else protos.int_attribute(op.node, "axis", 0)
    moved = np.where(indices < 0, data.shape[axis], indices)
    if is_nd:
        moved = np.maximum(indices, 0)
        moved[..., 0] = np.where((indices < 0).any(axis=-1), len(data), indices[..., 0])
    result = lab.result_of(node, [np.concatenate([data, data.take([0], axis)], axis), moved, updates])
    if result is not None:
        yield "skips the updates that have a negative index", lab.with_result(op, np.delete(result, -1, axis))


def _casts(lab: Lab, op: Op) -> Iterator[_Misreading]:
    if op.type != "Cast" or not op.operands or not protos.is_native(op.result):
        return
    source = op.operands[0].values
    if op.result.dtype == bool:
        yield "makes negative values false", lab.with_result(op, source > 0)
    elif dtypes.holds_floats(source) and op.result.dtype.kind in "iu":
        yield "rounds to the nearest integer, and not toward zero", lab.with_result(op, np.rint(source))
    elif source.dtype.kind in "iu":
        yield "reads its input as bool", lab.with_result(op, source != 0)
        if op.result.dtype.kind in "iu":
            limits = np.iinfo(op.result.dtype)
            saturated = np.clip(source.astype(np.float64), limits.min, limits.max)
            yield "saturates, where ONNX drops the high bits", lab.with_result(op, saturated)


def _other_paddings(lab: Lab, op: Op) -> Iterator[_Misreading]:
    data = op.operand(0)
    if op.type != "Pad" or data is None or data.encoding is None or data.encoding.axis is not None:
        return
    least, most = integer_limits(data.encoding.type)
    unsigned = int(data.encoding.zero_point.item()) - least
    integers = {_PADS_WITH_LOWEST: 0}
    if least < 0:
        integers["pads with its input's zero point as if that were unsigned"] = unsigned + 2 * least * (unsigned > most)
    for what, integer in integers.items():
        padding = data.encoding.dequantize(np.asarray(integer)).astype(data.values.dtype)
        yield what, lab.with_node(op, op.copy(), {2: padding})


def _padded_with_lowest(lab: Lab, op: Op) -> Iterator[_Misreading]:
    data = op.operand(0)
    if data is None or data.encoding is None or data.encoding.axis is not None:
        return
    lowest = data.encoding.dequantize(np.zeros((), np.int64))
    if op.type == "Conv":
        node, weights = op.copy(), op.operands[1].values.astype(np.float32)
        del node.input[2:]
        inside = lab.result_of(node, [np.ones(data.values.shape, np.float32), weights])
        if inside is not None:
            whole = weights.reshape(len(weights), -1).sum(axis=1).reshape(-1, *[1] * (weights.ndim - 2))
            yield _PADS_WITH_LOWEST, lab.with_result(op, op.result + lowest * (whole - inside))


def _particular(lab: Lab, op: Op) -> Iterator[_Misreading]:
    if op.type == "Resize" and op.operand(2):
        node = op.copy()
        node.input[2] = ""
        sizes = {3: np.asarray(op.result.shape, np.int64)}
        yield "derives its scales from the output's size", lab.with_node(op, node, sizes)
    if op.type == "MaxPool" and len(op.node.output) == 1:
        data = op.operands[0].values
        # A window has padding if the average of ones over it is less than 1.
        average = op.changed({"count_include_pad": 1, "storage_order": None})
        average.op_type = "AveragePool"
        filled = lab.result_of(average, [np.ones(data.shape, np.float32)])
        if filled is not None and filled.shape == op.result.shape:
            padded = np.where(filled < 1 - 1e-4, np.maximum(op.result, 0), op.result)
            yield "counts its padding as zero", lab.with_result(op, padded)
    if op.type == "Mul":
        for source in _inputs_of_gelu(lab):
            gelu = lab.result_of(helper.make_node("Gelu", ["x"], ["y"]), [source.astype(np.float32)])
            if gelu is not None and gelu.shape == op.result.shape:
                yield "and the ops before it are run as Gelu, whatever their constants", lab.with_result(op, gelu)


def _inputs_of_gelu(lab: Lab) -> Iterator[Array]:
    """What is scaled and then given to an Erf."""
    scaled = {lab.graph.source(op.node.input[0]) for op in lab.ops if op.type == "Erf"}
    for op in lab.ops:
        if op.node.output[0] in scaled:
            yield from (operand.values for operand in op.operands if not operand.is_static)
