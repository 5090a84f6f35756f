"""Causes in how numbers are held: too few bits, too small a range, or other quantization parameters."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np
from onnx import NodeProto, TensorProto, helper

from qnn_cases.evaluate.explain.causes.guess import Evidence, Guess, nearest_of
from qnn_cases.evaluate.explain.causes.in_outputs import LARGEST_ON_HTP
from qnn_cases.evaluate.explain.causes.lab import Lab, Op
from qnn_cases.evaluate.explain.operands import Operand, written_tensor
from qnn_cases.evaluate.records import OVERFLOW, ROUNDING, UNDERFLOW
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array, Encoding, bits, integer_limits, parameters
from qnn_cases.judge.pass_rule import Comparison
from qnn_cases.op_facts import facts

_LEAST_NORMAL_FLOAT16 = 2.0**-14
_FLOAT16_LIMITS = (dtypes.LARGEST_FLOAT16, LARGEST_ON_HTP)
# HTP does not round a half to even.
_TIE_BREAKERS = (1, 1 + 2**-15, 1 - 2**-15)
# Split into two signed bytes, a weight ends at 127 * 256 + 127, or at 127 * 256. That is this much short of 16 bits.
_LOST_BY_SPLITTING = (128, 255)
_MOST_LENDERS = 3
# With more, as in a tensor of two values, any mistake would look like wrapping around.
_FEW_AT_THE_ENDS = 1 / 4


def in_whole_graph(lab: Lab, comparisons: Sequence[Comparison]) -> Iterator[Guess]:
    floats = [op for op in lab.ops if op.result.dtype == np.float32]
    tensors = {operand.name: operand.values for op in floats for operand in op.operands if not operand.steers}
    tensors |= {written_tensor(op.node.output[0]): op.result for op in floats}
    peaks = {name: _peak(values) for name, values in tensors.items() if values.dtype == np.float32}
    first_over = next((name for name in peaks if peaks[name] > dtypes.LARGEST_FLOAT16), None)
    if first_over:
        detail = f"the backend computes this in float16, which ends at 65,504, and '{first_over}' reaches "
        detail += f"{peaks[first_over]:,.6g}. Scale the data down"
        for limit in _FLOAT16_LIMITS:
            yield Guess(OVERFLOW, lab.with_every_float(_limited_to(limit)), detail, evidence=Evidence.POINTED)
        infinite = lab.with_every_float(_cast_through(lab, TensorProto.FLOAT16))
        yield Guess(OVERFLOW, infinite, detail, evidence=Evidence.POINTED)
    elif peaks and not lab.quantizers:
        runs = [lab.with_every_float(_cast_through(lab, TensorProto.FLOAT16, gain)) for gain in _TIE_BREAKERS]
        rounded = nearest_of(comparisons, runs)
        if smallest := next((name for name in peaks if 0 < peaks[name] < _LEAST_NORMAL_FLOAT16), None):
            detail = f"the backend computes this in float16, and '{smallest}' stays under {peaks[smallest]:.3g}"
            yield Guess(UNDERFLOW, rounded, detail, evidence=Evidence.POINTED)
        elif len(floats) > 1:
            detail = "the backend rounds every tensor to float16, and no one op is at fault"
            yield Guess(ROUNDING, rounded, detail)
        else:
            yield Guess("float16 is too coarse for this data", rounded, "the backend rounds every tensor to float16")
        yield Guess("the backend computes in bfloat16", lab.with_every_float(_cast_through(lab, TensorProto.BFLOAT16)))


def _peak(values: Array) -> float:
    return float(abs(values[np.isfinite(values)]).max(initial=0))


_Change = Callable[[str, str, Callable[[Array], str]], list[NodeProto]]


def _limited_to(limit: float) -> _Change:
    def change(source: str, result: str, constant: Callable[[Array], str]) -> list[NodeProto]:
        ends = [constant(np.asarray(end, np.float32)) for end in (-limit, limit)]
        return [helper.make_node("Clip", [source, *ends], [result])]

    return change


def _cast_through(lab: Lab, code: int, gain: float = 1) -> _Change:
    def change(source: str, result: str, constant: Callable[[Array], str]) -> list[NodeProto]:
        scaled, narrow = lab.fresh_name(), lab.fresh_name()
        return [
            helper.make_node("Mul", [source, constant(np.asarray(gain, np.float32))], [scaled]),
            helper.make_node("Cast", [scaled], [narrow], to=code),
            helper.make_node("Cast", [narrow], [result], to=TensorProto.FLOAT),
        ]

    return change


def at_quantizer(lab: Lab, quantizer: Op, comparisons: Sequence[Comparison]) -> Iterator[Guess]:
    source, encoding = quantizer.operand(0), quantizer.encoding
    if source is None or encoding is None:
        return
    least, most = integer_limits(encoding.type)
    integers = np.nan_to_num(encoding.unclamped(source.values)).astype(np.int64)
    if not ((integers <= least) | (integers >= most)).any():
        return
    graph, name = lab.graph, quantizer.node.output[0]
    maker = graph.producers.get(graph.source(name))
    op_type = quantizer.type if maker is None else graph.nodes[maker].op_type
    subject = "a Quantize" if maker is None else op_type
    low, high = _range_of(encoding)
    detail = f"'{source.name}' goes past its range, {low:.6g} to {high:.6g}"
    runs = [lab.with_result(quantizer, (integers - least) % (encoding.levels + 1) + least)]
    # What the CPU rounds to an end of the range, the backend may round to one step past it.
    outward = (integers == most).astype(np.int64) - (integers == least)
    if maker is not None and np.count_nonzero(outward) < _FEW_AT_THE_ENDS * integers.size:
        nudged = lab.with_result(quantizer, (integers + outward - least) % (encoding.levels + 1) + least)
        runs.append(nearest_of(comparisons, [runs[0], nudged]))
    for wrapped in runs:
        yield Guess(f"{subject} wraps around where it should saturate", wrapped, detail, op_type, Evidence.POINTED)
    for reader in (graph.nodes[at] for at in graph.consumers.get(name, ())):
        if reader.op_type == "DequantizeLinear":
            unsaturated = lab.with_tensor(reader.output[0], encoding.dequantize(integers))
            yield Guess(f"{subject} does not saturate to its output's range", unsaturated, detail, op_type)


def at_op(lab: Lab, op: Op, comparisons: Sequence[Comparison]) -> Iterator[Guess]:
    for what, values, detail in _other_results(op):
        yield Guess(f"{op.type} {what}", lab.with_result(op, values), detail, op.type)
    for what, values, detail in _past_a_limit(op):
        yield Guess(f"{op.type} {what}", lab.with_result(op, values), detail, op.type, Evidence.POINTED)
    if facts(op.type).jumps == "in order" and op.result.dtype.kind == "i":
        # A long axis is searched in parts, of which only some may lose the bits.
        cut = nearest_of(comparisons, [lab.with_result(op, op.result.astype(np.uint16))])
        yield Guess(f"{op.type} keeps only 16 bits of an index", cut, op=op.type)
    for operand in op.operands:
        for what, values, detail in _other_readings(op, operand):
            if not np.array_equal(values, operand.values):
                yield Guess(f"{op.type} {what}", lab.with_operands(op, {operand.slot: values}), detail, op.type)


_Changed = tuple[str, Array, str]
"""What is said of the op, the values of a tensor then, and the details."""


def _other_results(op: Op) -> Iterator[_Changed]:
    if op.result.dtype.kind in "iu":
        for width in (32, 16, 8):
            for type_name in (f"int{width}", f"uint{width}") if width < 8 * op.result.itemsize else ():
                yield f"keeps only {width} bits of an integer", op.result.astype(type_name), ""
    if op.type == "BatchNormalization" and op.encoding is not None:
        yield from _with_folded_factors(op)
    if op.encoding is not None:
        yield from _under_other_parameters(op, op.encoding)
        yield from _saturated_on_the_way(op, op.encoding)
        if bits(op.encoding.type) > 8:
            for narrow in _in_eight_bits(op.encoding):
                yield "computes its result in 8 bits", _through(narrow, op.result), "it is widened only afterwards"


def _past_a_limit(op: Op) -> Iterator[_Changed]:
    """Results where a step inside the op leaves what float16 holds."""
    if op.type == "ReduceL2" and _peak(op.result) ** 2 > dtypes.LARGEST_FLOAT16:
        for limit in _FLOAT16_LIMITS:
            yield "overflows float16 in its sum of squares", np.minimum(op.result, limit**0.5), "scale the data down"
    if op.type == "Mod" and op.result.dtype.kind == "i":
        dividend, divisor = (operand.values.astype(np.float16) for operand in op.operands)
        remainder = dividend - divisor * np.floor(dividend * (1 / divisor))
        yield "computes integers in float16", np.nan_to_num(remainder), "it multiplies by the divisor's reciprocal"


def _with_folded_factors(op: Op) -> Iterator[_Changed]:
    data, scale, _, _, variance = (operand.values for operand in op.operands)
    factors = scale / np.sqrt(variance + np.asarray(protos.attribute(op.node, "epsilon", 1e-5)))
    for type_name, symmetric in (("uint8", False), ("int8", True)):
        narrow = Encoding(type_name, *parameters(type_name, factors.min(), factors.max(), symmetric))
        change = (_through(narrow, factors) - factors).reshape(-1, *[1] * (data.ndim - 2))
        detail = "those are its scale over the root of its variance, and the small ones lose most"
        yield "holds the factors of all its channels in 8 bits, under one scale", op.result + change * data, detail


def _under_other_parameters(op: Op, own: Encoding) -> Iterator[_Changed]:
    def read_back(encoding: Encoding) -> Array:
        return own.dequantize(encoding.quantize(op.result))

    for operand in op.operands:
        if operand.encoding and operand.encoding.axis is None and operand.encoding.type == own.type:
            is_copy = facts(op.type).moves_values or facts(op.type).picks_values
            verb = "copies its input's integers" if is_copy else "writes its result in its input's parameters"
            detail = f"the output holds the integers of {_parameters(operand.encoding)}, as '{operand.name}' has, "
            detail += f"and they are read with {_parameters(own)}"
            yield f"{verb}, though the output has other parameters", read_back(operand.encoding), detail
    if own.axis is not None:
        return
    yield "ignores its output's zero point", read_back(replace(own, zero_point=np.asarray(0))), ""
    # What such an op is given may span -1 to 1 by chance.
    if facts(op.type).moves_values or facts(op.type).picks_values:
        return
    count, (least, _) = own.levels + 1, integer_limits(own.type)
    for scale, zero_point in ((1 / count, least), (2 / count, least + count // 2)):
        fixed = Encoding(own.type, np.asarray(scale, np.float32), np.asarray(zero_point))
        detail = f"the integers are those of {_parameters(fixed)}, and they are read with {_parameters(own)}"
        yield "writes its output in fixed parameters", read_back(fixed), detail


def _saturated_on_the_way(op: Op, encoding: Encoding) -> Iterator[_Changed]:
    low, high = _range_of(encoding)
    detail = f"that is {low:.6g} to {high:.6g}"
    bias = op.operand(facts(op.type).bias_slot)
    if bias and op.type in ("Gemm", "LayerNormalization"):
        clamped = np.clip(op.result - bias.values, low, high) + bias.values
        yield "saturates to its output's range before it adds the bias", clamped, detail
    if op.type == "CumSum" and not any(attribute.i for attribute in op.node.attribute):
        clamped = _summed(op, lambda sums: np.clip(sums, low, high))
        yield "saturates each partial sum to its output's range", clamped, detail
        yield "rounds each partial sum to its output's steps", _summed(op, partial(_through, encoding)), "that adds up"
    if op.type == "AveragePool" and op.result.ndim == 4:
        for clamped in _averaged_in_two_stages(op, low, high):
            yield "averages blocks of 2 by 2 first, and saturates those to its output's range", clamped, detail
    if op.type == "ScatterElements" and protos.attribute(op.node, "reduction") in (b"add", b"mul"):
        yield "saturates each partial result to its output's range", _scattered_within(op, low, high), detail
    if op.type == "Pow":
        yield "saturates at minus its output's maximum", np.maximum(op.result, -high), f"that is {-high:.6g}"


def _summed(op: Op, held: Callable[[Array], Array]) -> Array:
    """`held` gives what a partial sum becomes before the next term is added."""
    terms, axis = op.operands[0].values, int(op.operands[1].values.item())
    sums = np.moveaxis(terms, axis, 0).copy()
    for index in range(1, len(sums)):
        sums[index] += held(sums[index - 1])
    return np.moveaxis(sums, 0, axis)


def _averaged_in_two_stages(op: Op, low: float, high: float) -> Iterator[Array]:
    """For windows of an even size that tile the image."""
    data, (batch, channels, rows, columns) = op.operands[0].values, op.result.shape
    height, width = data.shape[2] // max(2 * rows, 1), data.shape[3] // max(2 * columns, 1)
    if height * width > 1 and data.shape[2:] == (2 * rows * height, 2 * columns * width):
        blocks = data.reshape(batch, channels, rows, height, 2, columns, width, 2).mean((4, 7))
        yield np.clip(blocks, low, high).mean((3, 5))


def _scattered_within(op: Op, low: float, high: float) -> Array:
    data, indices, updates = (operand.values for operand in op.operands)
    combine = np.add if protos.attribute(op.node, "reduction") == b"add" else np.multiply
    axis, result = protos.int_attribute(op.node, "axis", 0), np.clip(data, low, high)
    places: list[Array] = [*np.indices(indices.shape)]
    places[axis] = indices
    for index in range(indices.shape[axis]):
        place = tuple(coordinates.take(index, axis) for coordinates in places)
        result[place] = np.clip(combine(result[place], updates.take(index, axis)), low, high)
    return result


def _other_readings(op: Op, operand: Operand) -> Iterator[_Changed]:
    values, role = operand.values, operand.role
    if values.dtype.kind in "iu" and values.itemsize > 2:
        yield "keeps only 32 bits of an integer", values.astype(np.int32), f"'{operand.name}' holds more"
        if op.type != "Div" and _peak(values) <= dtypes.LARGEST_FLOAT16:
            yield "computes integers in float16", values.astype(np.float16), "that is exact only up to 2,048"
    if op.type in ("ReduceL2", "LpPool") and not operand.slot and _peak(values) ** 2 < _LEAST_NORMAL_FLOAT16:
        yield (
            "underflows float16 in its squares",
            np.sqrt((values**2).astype(np.float16), dtype=np.float32),
            "scale the data up",
        )
    first = op.operands[0]
    if first.encoding and operand is not first and dtypes.holds_floats(values):
        low, high = _range_of(first.encoding)
        if values.size == 1:
            what = f"saturates its operand {role} to the range of {first.role}"
            yield what, np.clip(values, low, high), f"that is {low:.6g} to {high:.6g}"
    if op.encoding and operand.encoding and not operand.is_static:
        low, high = _range_of(op.encoding)
        what = f"saturates its operand {role} to its output's range"
        yield what, np.clip(values, low, high), f"that is {low:.6g} to {high:.6g}"
    is_float_bias = operand.slot == facts(op.type).bias_slot and values.dtype == np.float32 and not operand.encoding
    if is_float_bias and (usual := usual_bias_scale(op.operands)) is not None:
        yield "reads the bits of its float bias as integers", values.view(np.int32) * usual, "quantize the bias"
    if operand.encoding and operand.integers is not None:
        yield from _with_other_parameters(op, operand, operand.encoding, operand.integers)
        yield from _with_fewer_bits(op, operand, operand.encoding, operand.integers)


def _with_other_parameters(op: Op, operand: Operand, encoding: Encoding, integers: Array) -> Iterator[_Changed]:
    role = f"its operand {operand.role}"
    for factor, verb in ((0, "ignores"), (-1, "negates")):
        other = replace(encoding, zero_point=factor * encoding.zero_point)
        yield f"{verb} the zero point of {role}", other.dequantize(integers), ""
    if encoding.axis is None and len(op.operands) > 1:
        lenders = {"its output": op.encoding, **{other.role: other.encoding for other in op.operands[:_MOST_LENDERS]}}
        for lender, lent in lenders.items():
            if lent and lent.axis is None and lent.type == encoding.type:
                detail = f"'{operand.name}' has {_parameters(encoding)}, and {lender} has {_parameters(lent)}"
                yield f"reads an operand in the parameters of {lender}", lent.dequantize(integers), detail
                other = replace(encoding, zero_point=lent.zero_point)
                yield f"reads an operand with the zero point of {lender}", other.dequantize(integers), detail
    if encoding.axis is not None and not encoding.block_size:
        first = replace(encoding, scale=np.full_like(encoding.scale, encoding.scale.flat[0]))
        yield f"gives every channel of {role} the first one's scale", first.dequantize(integers), ""
        for axis, size in enumerate(integers.shape):
            scale, zero_point = np.resize(encoding.scale, size), np.resize(encoding.zero_point, size)
            other = replace(encoding, scale=scale, zero_point=zero_point, axis=axis)
            detail = f"those of '{operand.name}' lie along axis {encoding.axis}, and are applied along axis {axis}"
            yield f"applies the scales of {role} along another axis", other.dequantize(integers), detail
    if operand.slot == facts(op.type).bias_slot and (usual := usual_bias_scale(op.operands)) is not None:
        detail = f"'{operand.name}' has another scale, and its integers are not converted"
        yield "reads its bias at input scale times weight scale", integers * usual, detail


def usual_bias_scale(operands: list[Operand]) -> Array | None:
    """For an op with a bias: the scale of its first operand times that of its second, if that fits the bias."""
    if len(operands) < 3:
        return None
    data, weight = operands[0].encoding, operands[1].encoding
    if data is None or weight is None or data.axis is not None or weight.block_size:
        return None
    scale = np.asarray(data.scale.reshape(()) * weight.scale)
    return scale if scale.size == 1 or scale.shape == operands[2].values.shape[-1:] else None


def _with_fewer_bits(op: Op, operand: Operand, encoding: Encoding, integers: Array) -> Iterator[_Changed]:
    role, width = f"its operand {operand.role}", bits(encoding.type)
    is_weight = operand.slot == 1 and facts(op.type).is_product
    if encoding.axis is None and width == 16:
        narrow = list(_in_eight_bits(encoding))
        readings = [_through(other, operand.values) for other in narrow]
        if is_weight:
            readings += _fitted_to_int8(narrow[0], narrow[0].quantize(operand.values))
        for values in readings:
            yield f"narrows {role} to 8 bits", values, f"that is '{operand.name}'"
    if encoding.axis is None and width == 8 and is_weight:
        detail = f"'{operand.name}' is asymmetric, so each channel is rounded a second time. Quantize it symmetrically"
        for values in _fitted_to_int8(encoding, integers):
            yield f"quantizes {role} again, to fit int8", values, detail
    for lost in _LOST_BY_SPLITTING if width == 16 else ():
        largest = integer_limits(encoding.type)[1] - lost
        clipped = encoding.dequantize(np.minimum(integers, largest))
        yield f"saturates the integers of {role} at {largest:,}", clipped, f"that is '{operand.name}'"


def _fitted_to_int8(encoding: Encoding, integers: Array) -> Iterator[Array]:
    """The real values of 8-bit weights, once each channel that is too wide for int8 has a coarser scale."""
    steps = integers - encoding.zero_point
    for channel_axis, most in product(range(steps.ndim), (127, 128)):
        summed = [axis for axis in range(steps.ndim) if axis != channel_axis]
        # A MatMul has the channels of each batch apart.
        for others in dict.fromkeys([tuple(summed), tuple(summed[-1:])]):
            coarser = np.maximum(abs(steps).max(others, keepdims=True, initial=0) / most, 1)
            yield np.rint(steps / coarser) * coarser * encoding.scale


def _in_eight_bits(encoding: Encoding) -> Iterator[Encoding]:
    """The ways in which a backend might fit this range into 8 bits."""
    low, high = _range_of(encoding)
    yield Encoding("uint8", *parameters("uint8", low, high, symmetric=False))
    yield Encoding("int8", *parameters("int8", low, high, symmetric=True))
    for steps in (127, 128):
        yield Encoding("int8", np.asarray(max(-low, high) / steps, np.float32), np.asarray(0))
    if bits(encoding.type) == 16 and encoding.axis is None:
        yield Encoding(encoding.type.replace("16", "8"), encoding.scale * 256, np.rint(encoding.zero_point / 256))


def _through(encoding: Encoding, values: Array) -> Array:
    return encoding.dequantize(encoding.quantize(values))


def _range_of(encoding: Encoding) -> tuple[float, float]:
    least, most = integer_limits(encoding.type)
    low, high = ((end - encoding.zero_point) * encoding.scale for end in (least, most))
    return float(np.min(low)), float(np.max(high))


def _parameters(encoding: Encoding) -> str:
    return f"scale {encoding.scale.flat[0]:.6g} and zero point {encoding.zero_point.flat[0]}"
